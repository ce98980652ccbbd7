"""Never losing an entry, with real processes and real files."""

import json
import os
import shutil
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Campaign, Refusal
from tests.referee import PROGRAM, ROOT, Referee

posix = pytest.mark.skipif(sys.platform == "win32", reason="needs fork, to limit or close files in the child")
FORMATS = ROOT / "tests" / "formats"


def start(*words, **options):
    return subprocess.Popen(
        [*PROGRAM, *words], stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options
    )


@pytest.mark.parametrize("next_command", ["status", "round"])
def test_a_writer_killed_in_a_long_run_leaves_none_of_it(ref, next_command):
    Path("long.txt").write_text(f"note {'x' * 300}\n" * 100_000)
    size, writer = ref.path.stat().st_size, start("run", "long.txt")
    # Once the file grows, uncommitted pages are in it and only the journal can take them out.
    while ref.path.stat().st_size == size and writer.poll() is None:
        time.sleep(0.005)
    writer.kill()
    writer.communicate()
    assert Path("game.db-journal").exists()
    assert ref.asks(next_command)["entry"] == {"status": 1, "round": 2}[next_command]
    assert ref.asks("verify")["ok"]


def test_of_28_racing_spends_at_21_hp_exactly_20_succeed(ref):
    ref.says("add Ash --hp 21 --con 12")
    racers = [start("spend", "Ash", "1") for _ in range(28)]
    errors = [racer.communicate()[1] for racer in racers]
    assert sorted(racer.returncode for racer in racers) == [0] * 20 + [1] * 8
    assert sum("must keep at least 1" in error for error in errors) == 8
    assert (ref.sees("Ash", "hp"), ref.asks("verify")["entries"]) == (1, 22)


@posix
@pytest.mark.parametrize("lines", [200, 20_000])
def test_a_full_disk_leaves_the_file_as_it_was(ref, lines):
    import resource

    Path("long.txt").write_text(f"note {'x' * 300}\n" * lines)
    before = ref.path.read_bytes()
    limit = (len(before) + 8192,) * 2
    writer = start("run", "long.txt", preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, limit))
    assert "the disk is full" in writer.communicate()[1]
    assert (writer.returncode, ref.path.read_bytes()) == (1, before)


def test_a_read_only_file_reads_and_refuses_to_write(dispute):
    dispute.path.chmod(0o444)
    assert "read-only" in dispute.is_refused("round")
    assert dispute.sees("Bran", "hp") == 4
    assert dispute.asks("verify")["ok"]


@pytest.mark.parametrize(
    ("lock", "line"), [("IMMEDIATE", "round"), ("EXCLUSIVE", "status"), ("EXCLUSIVE", "backup b.db")]
)
def test_a_long_held_lock_gets_a_message(ref, monkeypatch, lock, line):
    monkeypatch.setenv("LEDGER_WAIT", "1")
    holding = (
        "import sqlite3; c = sqlite3.connect('game.db'); "
        f"c.execute('BEGIN {lock}'); print(flush=True); input()"
    )
    with subprocess.Popen(
        [sys.executable, "-c", holding], stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as holder:
        holder.stdout.readline()
        message = ref.is_refused(line)
        holder.communicate(b"\n")
    assert "locked by another program" in message


@pytest.mark.parametrize("line", ["status", "round", "verify"])
@pytest.mark.parametrize("kept", [0.5, 0.999, 0.01])
def test_a_truncated_file_gets_a_message(dispute, line, kept):
    whole = dispute.path.read_bytes()
    dispute.path.write_bytes(whole[: int(len(whole) * kept)])
    assert "cut short" in dispute.is_refused(line)


def test_a_file_that_is_no_campaign_is_left_alone(tmp_path):
    with closing(sqlite3.connect("other.db")) as other:
        other.executescript("PRAGMA journal_mode = WAL; CREATE TABLE entries (id)")
    Path("notes.db").write_text("hit Bran 3\n" * 99)
    Path("empty.db").touch()
    for name in ("other.db", "notes.db", "empty.db"):
        assert "not a campaign file" in Referee(name).is_refused("round")
    assert len(list(tmp_path.iterdir())) == 3


def test_a_newer_format_and_an_unknown_event_are_refused_by_name(dispute):
    dispute.sql("INSERT INTO events VALUES (99, 11, 'dragon-summoned', '{}')")
    assert "dragon-summoned" in dispute.is_refused("status")
    assert "dragon-summoned" in dispute.is_refused("round")
    dispute.sql("PRAGMA user_version = 3")
    assert "format 3" in dispute.is_refused("status")


@pytest.mark.parametrize("line", ["log", "status", "export", "log --json", "round", "--help"])
def test_output_into_a_closed_pipe_is_quiet(dispute, line):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*PROGRAM, *line.split()], stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert result.stderr == b""


@posix
@pytest.mark.parametrize(("line", "closed"), [("status", 1), ("run -", 0)])
def test_a_closed_standard_stream_gives_no_traceback(dispute, line, closed):
    result = subprocess.run(
        [*PROGRAM, *line.split()], stderr=subprocess.PIPE, preexec_fn=lambda: os.close(closed)
    )
    assert b"Traceback" not in result.stderr


def test_a_backup_during_a_write_holds_what_was_committed(dispute):
    with closing(sqlite3.connect(dispute.path)) as writer:
        writer.execute("INSERT INTO entries VALUES (12, '', 'half done', NULL, '')")
        dispute.says("backup copy.db")
    assert Referee("copy.db").asks("verify") == dispute.asks("verify")
    assert "already exists" in dispute.is_refused("backup copy.db")


def test_a_file_of_format_1_is_raised_to_format_2_by_its_first_new_entry():
    old = Referee(shutil.copyfile(FORMATS / "format-1.db", "old.db"))
    seal = old.asks("verify")["seal"]
    for line in ("status", "round --dry-run", "rebuild", "export"):
        old.says(line)
    old.is_refused("hit Nobody 1")
    assert old.sql("PRAGMA user_version") == [(1,)]
    old.says("round")
    assert old.sql("PRAGMA user_version") == [(2,)]
    assert old.asks(f"verify --seal {seal}")["ok"]


def test_an_open_campaign_notices_that_a_newer_release_has_written_to_it(ref):
    with Campaign(ref.path) as campaign:
        ref.says("round")
        ref.sql("PRAGMA user_version = 3")
        for line in ("status", "round"):
            with pytest.raises(Refusal, match="format 3"):
                campaign.do(line)


def test_a_campaign_of_format_1_opens_whole():
    """The file is never regenerated. A release that adds an event adds a file beside it."""
    old = Referee(shutil.copyfile(FORMATS / "format-1.db", "old.db"))
    expected = json.loads((FORMATS / "format-1.json").read_text())
    assert len(old.sql("SELECT DISTINCT type FROM events")) == 37
    status = old.asks("status")
    assert status["entry"] == expected["entry"]
    assert status["clock"].items() >= expected["clock"].items()
    for found, creature in zip(status["creatures"], expected["creatures"], strict=True):
        assert found.items() >= creature.items()
    assert old.asks("verify")["ok"]
    assert old.asks("review") == {"items": []}
    assert old.asks("round")["entry"] == expected["entry"] + 1


@pytest.mark.parametrize("form", ["db", "txt"])
def test_the_frozen_campaign_of_houses_effects_and_parties_opens_whole(form):
    old = Referee("old.db")
    if form == "db":
        shutil.copyfile(FORMATS / "format-1-world.db", old.path)
    else:
        old.says(["run", FORMATS / "format-1-world.txt"])
    kinds = {kind for (kind,) in old.sql("SELECT type FROM events")}
    first = Referee(shutil.copyfile(FORMATS / "format-1.db", "first.db")).sql("SELECT type FROM events")
    assert len(kinds - {"newer-rules-used"} - {kind for (kind,) in first}) == 12
    # Set to 28 of 32, and then a day's rest at the house's 2 and 1 for CON.
    assert old.sees("Bran", "hp", "max_hp", "level", "conditions", "party") == (31, 32, 2, ["blessed"], None)
    assert old.sees("Ilse", "hp", "party") == (20, "Scouts")
    assert old.sees("Pim", "hp", "state") == (6, "up")
    assert old.asks("status Troll --at 13")["creatures"][0]["hp"] == 30 - 10 + 2 * 3
    assert old.asks("status Ilse --at 19")["creatures"][0]["hp"] == 18
    assert "5 Thaw 812" in old.says("status --all")
    assert old.asks("verify")["ok"]
    assert old.asks("review") == {"items": []}
    assert old.asks("add Gnoll --monster")["entry"] == 29
    assert old.sees("Gnoll", "hp") == 9
