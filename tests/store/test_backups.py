"""Putting a backup back, and saving what is sound of a damaged campaign."""

import json
import os
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign
from tests.referee import Referee, shell
from tests.store.test_damage import flip

CRASH = """
import os, sqlite3
campaign = sqlite3.connect("game.db")
campaign.execute("PRAGMA cache_size = 1")
for entry in range(20, 900):
    campaign.execute("INSERT INTO entries VALUES (?, '', ?, NULL, '')", (entry, "x" * 999))
os._exit(1)
"""


@pytest.fixture
def later(dispute):
    """The backup has 11 entries and Bran at 4 HP. The campaign has since healed him by 5."""
    Path("backups").mkdir()
    dispute.says("backup backups/old.db")
    dispute.says("heal Bran 5")
    return dispute


def assert_is_the_backup(ref):
    assert ref.sees("Bran", "hp") == 4
    assert ref.asks("verify") == Referee("backups/old.db").asks("verify")


@pytest.mark.parametrize("crashed", [False, True])
def test_a_backup_is_put_back_and_what_it_replaces_is_kept(later, crashed):
    if crashed:
        subprocess.run([sys.executable, "-c", CRASH])
        assert Path("game.db-journal").stat().st_size
    answer = json.loads(shell("backup", "--restore", "backups/old.db", "--json").out)
    assert (answer["entry"], answer["left_behind"]) == (11, 1)
    assert_is_the_backup(later)
    kept = Referee(answer["kept"])
    assert (kept.sees("Bran", "hp"), kept.asks("verify")["entries"]) == (9, 12)
    assert shell("status").code == 0


def test_restoring_twice_keeps_both_files(later):
    kept = [later.asks("backup --restore backups/old.db")["kept"] for _ in range(2)]
    assert [Referee(each).sees("Bran", "hp") for each in kept] == [9, 4]


@pytest.mark.parametrize("wreck", [lambda whole: whole[:5000], lambda whole: bytes(200) + whole[200:]])
def test_a_file_too_damaged_to_open_is_kept_as_it_was(later, wreck):
    later.path.write_bytes(wrecked := wreck(later.path.read_bytes()))
    assert Path(later.asks("backup --restore backups/old.db")["kept"]).read_bytes() == wrecked
    assert_is_the_backup(later)


def test_the_journal_of_a_deleted_campaign_is_not_replayed_into_its_backup(later):
    subprocess.run([sys.executable, "-c", CRASH])
    later.path.unlink()
    assert later.asks("backup --restore backups/old.db")["kept"].endswith("-journal")
    assert_is_the_backup(later)


def test_an_open_campaign_carries_on_from_the_backup(later):
    with Campaign(later.path) as campaign:
        later.says("backup --restore backups/old.db")
        assert campaign.do("heal Bran 1")["entry"] == 12
    assert later.sees("Bran", "hp") == 5


def test_a_backup_beside_the_campaign_is_not_taken_for_it(dispute):
    dispute.says("backup beside.db")
    assert json.loads(shell("backup", "--restore", "beside.db", "--json").out)["campaign"] == "game.db"


def test_nothing_is_replaced_by_a_file_that_is_no_sound_backup(later):
    Path("notes.txt").write_text("hit Bran 3")
    flip(Referee("backups/old.db"), b'"amount":11', b'"amount":14')
    for file, cause in [
        ("backups/old.db", "old.db is damaged: entry 6"),
        ("notes.txt", "not a campaign"),
        ("nothing.db", "no campaign at"),
        ("game.db", "the campaign itself"),
    ]:
        assert cause in later.is_refused(f"backup --restore {file}")
    assert not Path("replaced").exists()


def test_a_campaign_that_is_being_written_or_is_read_only_is_not_replaced(later, monkeypatch):
    monkeypatch.setenv("LEDGER_WAIT", "0")
    with closing(sqlite3.connect(later.path, isolation_level=None)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert "locked" in later.tries("backup --restore backups/old.db").err
    later.path.chmod(0o444)
    assert "read-only" in later.is_refused("backup --restore backups/old.db")
    assert later.sees("Bran", "hp") == 9


def test_all_but_the_damaged_entry_is_saved_and_an_amendment_mends_that(dispute):
    flip(dispute, b'"amount":11', b'"amount":14')
    assert dispute.asks("backup --salvage saved.db")["lost"] == [{"entry": 6, "line": "hit Bran 11"}]
    assert dispute.asks("backup --restore saved.db")["left_behind"] == 1
    assert dispute.asks("verify")["entries"] == 11
    loose = json.loads(dispute.tries("review --json").out)["items"][0]
    assert (loose["entry"], "damaged" in loose["problem"]) == (6, True)
    dispute.says("amend 6 'hit Bran 11' --why damaged")
    assert (dispute.sees("Bran", "hp"), dispute.asks("review")["items"]) == (4, [])


def test_a_sound_campaign_is_saved_with_its_seal(dispute):
    assert dispute.asks("backup --salvage saved.db")["lost"] == []
    assert Referee("saved.db").asks("verify") == dispute.asks("verify")


@pytest.mark.parametrize(
    ("queries", "lost", "missing"),
    [
        (["UPDATE entries SET hash = 'f' WHERE id = 6"], [6], 0),
        (["UPDATE entries SET line = CAST(x'ff' AS TEXT) WHERE id = 6"], [6], 0),
        (["UPDATE events SET data = x'ff00' WHERE entry IN (1, 9)"], [1, 9], 0),
        # With entry 8 goes the hash that entry 9 was chained to.
        (["DELETE FROM entries WHERE id = 8"], [8, 9], 0),
        (["DELETE FROM events WHERE entry > 9", "DELETE FROM entries WHERE id > 9"], [], 2),
    ],
)
def test_only_what_cannot_be_proved_is_lost(dispute, queries, lost, missing):
    dispute.tamper(*queries)
    answer = dispute.asks("backup --salvage saved.db")
    assert ([each["entry"] for each in answer["lost"]], answer["missing"]) == (lost, missing)
    assert Referee("saved.db").asks("verify")["entries"] == 11 - missing


def test_the_beginning_of_a_file_that_is_cut_short_is_saved(ref):
    ref.play("add Bran --hp 9000 --con 12 --wounds basic\n" + "hit Bran 1\n" * 3000)
    os.truncate(ref.path, ref.path.stat().st_size // 2)
    answer = ref.asks("backup --salvage saved.db")
    sound = answer["entry"] - len(answer["lost"])
    assert (sound > 1200, answer["entry"] + answer["missing"]) == (True, 3002)
    assert Referee("saved.db").sees("Bran", "hp") == 9000 - (sound - 2)
