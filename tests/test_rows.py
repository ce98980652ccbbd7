"""Events are read in the order recorded, however SQLite chooses to find them."""

import sqlite3
from contextlib import closing

import pytest

from ledger.store.rows import in_bulk

RECORDED = [(1, "a", "{}"), (2, "b", '{"who":"Zoë, the\\u001e"}'), (2, "a", "{}"), (3, "a", '{\n"n":1\n}')]
NO_INDEX = "DROP INDEX idx_events_entry"
# A referee's own, which SQLite would prefer, and which sorts an entry's events by type.
COVERING = "CREATE INDEX mine ON events (entry, type, data)"
BACKWARD = "PRAGMA reverse_unordered_selects = ON"


def fetched(rows, *changes, entries=(1, 3), longest=-1):
    with closing(sqlite3.connect(":memory:")) as connection:
        connection.execute(
            "CREATE TABLE events (seq INTEGER PRIMARY KEY, entry INTEGER, type TEXT, data TEXT)"
        )
        connection.execute("CREATE INDEX idx_events_entry ON events (entry)")
        connection.executemany("INSERT INTO events VALUES (NULL, ?, ?, ?)", rows)
        for change in changes:
            connection.execute(change)
        connection.setlimit(sqlite3.SQLITE_LIMIT_LENGTH, longest)
        return list(in_bulk(connection, "entry BETWEEN ? AND ?", entries))


@pytest.mark.parametrize("changes", [(), (NO_INDEX,), (BACKWARD,), (COVERING,), (COVERING, NO_INDEX)])
@pytest.mark.parametrize(("first", "last"), [(1, 3), (2, 3), (2, 2), (4, 9)])
def test_the_order_is_the_same_by_any_plan(changes, first, last):
    wanted = [row for row in RECORDED if first <= row[0] <= last]
    assert fetched(RECORDED, *changes, entries=(first, last)) == wanted


def test_a_campaign_is_read_in_bulk(dispute, monkeypatch):
    wanted = dispute.sql("SELECT entry, type, data FROM events ORDER BY seq")
    monkeypatch.delattr("ledger.store.rows.one_by_one")
    with closing(sqlite3.connect(dispute.path)) as connection:
        assert list(in_bulk(connection, "entry > ?", [0])) == wanted


def test_more_than_one_text_can_hold_is_read():
    rows = [(entry, "a", "x" * 400) for entry in (1, 2, 3)]
    assert fetched(rows, longest=1000) == rows


def test_an_event_stored_out_of_turn_stands_with_its_entry():
    rows = [(1, "a", "{}"), (2, "b", "{}"), (1, "c", "{}"), (3, "d", "{}")]
    assert [kind for _, kind, _ in fetched(rows)] == ["a", "c", "b", "d"]


@pytest.mark.parametrize(
    "damaged", [("a\x1eb", "{}"), ("a", "{}\x1e{}"), ("a\x1eb", "{}\x1e{}"), ("a", None)]
)
def test_a_damaged_row_shifts_no_other(damaged):
    rows = [RECORDED[0], (2, *damaged), RECORDED[3]]
    assert fetched(rows) == rows


@pytest.mark.parametrize("data", ["'junk'", "x'ff00'", "''", "data || char(30) || data"])
def test_a_damaged_entry_is_named(dispute, data):
    dispute.tamper(f"UPDATE events SET data = {data} WHERE entry = 6")
    assert "entry 6 of" in dispute.is_refused("status")
