"""A log that has changed on the disk gives no answer, no backup and no export."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.store import snapshots


def flip(ref, old, new):
    whole = ref.path.read_bytes()
    assert whole.count(old) == 1
    ref.path.write_bytes(whole.replace(old, new))


@pytest.fixture
def flipped(dispute):
    """The 11 of entry 6 has become 14."""
    flip(dispute, b'"amount":11', b'"amount":14')
    return dispute


@pytest.mark.parametrize(
    "line",
    [
        *("status", "status --at 7", "why Bran", "log --json", "round", "undo", "review", "recap", "rebuild"),
        *("whatif 'void 7'", "backup out", "export", "export --format csv"),
        *("export --output out", "export --format sqlite --output out"),
    ],
)
def test_one_changed_digit_is_refused_by_its_entry_with_the_way_out(flipped, line):
    before, result = flipped.path.read_bytes(), flipped.tries(line)
    assert (result.code, "entry 6" in result.err, "--salvage" in result.err) == (1, True, True)
    assert (flipped.path.read_bytes(), Path("out").exists()) == (before, False)


def test_damage_behind_a_snapshot_stops_a_backup_and_an_export(ref):
    ref.play("add Bran --hp 24 --con 12\nhit Bran 11\n" + "round\n" * snapshots.EVERY)
    flip(ref, b'"amount":11', b'"amount":14')
    assert ref.sees("Bran", "hp") == 24 - 11
    for line in ("backup out", "export", "--no-cache status"):
        assert "entry 3" in ref.is_refused(line)


def test_text_that_damage_has_made_null_is_named_by_its_entry(dispute):
    with closing(sqlite3.connect(dispute.path)) as connection:
        connection.executescript("""PRAGMA writable_schema = ON;
            UPDATE sqlite_master SET sql = replace(sql, 'NOT NULL', '') WHERE name = 'entries'""")
    dispute.tamper("UPDATE entries SET line = NULL WHERE id = 6")
    assert "entry 6" in dispute.is_refused("status")
    assert [each["entry"] for each in dispute.asks("backup --salvage saved.db")["lost"]] == [6]


def test_a_damaged_correction_is_not_applied_to_the_past(dispute):
    dispute.says("amend 5 'hit Bran 13' --why misheard")
    flip(dispute, b'"amount":13', b'"amount":12')
    assert "entry 12" in dispute.is_refused("status --at 5")


def test_an_index_that_hides_a_correction_is_found(dispute):
    dispute.says("void 6 --why missed")
    ((page,),), ((size,),) = (
        dispute.sql("SELECT rootpage FROM sqlite_master WHERE name = 'idx_events_type'"),
        dispute.sql("PRAGMA page_size"),
    )
    whole = bytearray(dispute.path.read_bytes())
    at = whole.index(b"entry-voided", (page - 1) * size, page * size)
    whole[at : at + 12] = b"entry-upheld"
    dispute.path.write_bytes(whole)
    for line in ("verify", "backup out"):
        assert "index of events" in dispute.is_refused(line)


@pytest.mark.parametrize(
    "data", [{"who": "Bran#3", "amount": 1, "shield": 2}, {"who": "Bran#3", "amount": "1"}]
)
def test_a_sound_entry_that_this_release_cannot_read_whole_is_refused(dispute, data):
    dispute.forge(f"UPDATE events SET data = '{json.dumps(data)}' WHERE entry = 6")
    for line in ("status", "verify"):
        assert "A newer ledger may have written it" in dispute.is_refused(line)
