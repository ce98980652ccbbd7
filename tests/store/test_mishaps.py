"""What syncs, leftovers, power cuts, Ctrl-C and threads must not cost."""

import io
import os
import shutil
import sqlite3
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.store.log import Log
from tests.referee import Referee, shell


@pytest.mark.parametrize("read_first", [True, False])
@pytest.mark.parametrize("put", [shutil.copyfile, os.replace])
def test_an_open_campaign_follows_a_file_of_the_same_length_that_is_put_in_its_place(ref, put, read_first):
    ref.says("add Bran --hp 24 --con 12 --wounds basic")
    shutil.copyfile(ref.path, "other.db")
    Referee("other.db").says("hit Bran 9")
    with Campaign(ref.path) as campaign:
        campaign.do("hit Bran 2")
        try:
            put("other.db", ref.path)
        except PermissionError:
            pytest.skip("this system lets no open file be replaced")
        if read_first:
            assert campaign.status()["creatures"][0]["hp"] == 15
        campaign.do("hit Bran 1")
        assert campaign.status()["creatures"][0]["hp"] == 14
    assert (ref.sees("Bran", "hp"), ref.asks("verify")["ok"]) == (14, True)


@pytest.mark.parametrize("ending", ["-journal", "-wal"])
@pytest.mark.parametrize(
    "line", ["new m.db", "demo m.db", "backup m.db", "export --format sqlite --output m.db"]
)
def test_no_file_is_made_beside_a_leftover_that_would_be_replayed_into_it(ref, line, ending):
    Path(f"m.db{ending}").write_bytes(b"left over")
    result = shell(*["-c", ref.path] * line.startswith(("backup", "export")), *line.split())
    assert (result.code, f"m.db{ending} is in the way" in result.err) == (1, True)
    assert [each.read_bytes() for each in Path().glob("m.db*")] == [b"left over"]


@pytest.mark.parametrize("line", ["backup", "export --output", "rules --export", "recap --html"])
def test_no_file_is_given_a_name_that_the_next_command_would_delete(dispute, line):
    assert "would be taken for part of game.db" in dispute.is_refused(f"{line} game.db-journal")
    dispute.says(f"{line} my-journal")
    assert Path("my-journal").stat().st_size


def test_a_commit_syncs_its_folder(ref):
    log = Log.open(ref.path)
    # SQLite's number for EXTRA.
    assert log.connection.execute("PRAGMA synchronous").fetchone() == (3,)
    log.connection.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
@pytest.mark.parametrize("line", ["backup made", "export --output made", "new made"])
def test_a_new_file_is_synced_into_its_folder(ref, monkeypatch, line):
    synced = []
    monkeypatch.setattr(
        os,
        "fsync",
        lambda file: synced.append(
            (isinstance(file, int) and stat.S_ISDIR(os.fstat(file).st_mode), Path("made").exists())
        ),
    )
    assert shell(*line.split()).code == 0
    assert synced[-1] == (True, True)


class FailingDisk(sqlite3.Connection):
    """Its commit fails `before` or `after` taking effect, or leaves it `unreadable`."""

    when = ""
    has_failed = False

    def execute(self, query, *parameters):
        if self.has_failed and self.when == "unreadable" and query.startswith("SELECT"):
            self.fail()
        if query == "COMMIT" and self.total_changes:
            super().execute("ROLLBACK" if self.when == "before" else query)
            self.fail()
        return super().execute(query, *parameters)

    def fail(self):
        self.has_failed, error = True, sqlite3.OperationalError("disk I/O error")
        error.sqlite_errorname = "SQLITE_IOERR_FSYNC"
        raise error


@pytest.mark.parametrize("line", ["hit Bran 5", "run notes.txt"])
@pytest.mark.parametrize(
    ("when", "code", "said", "hp"),
    [
        ("before", 1, "Nothing was recorded", 24),
        ("after", 0, "Entry 3 is recorded, but the disk reported a fault", 19),
        ("unreadable", 1, "may or may not be in it", 19),
    ],
)
def test_a_commit_that_fails_says_whether_it_took_effect(
    ref, monkeypatch, caplog, line, when, code, said, hp
):
    ref.says("add Bran --hp 24 --con 12")
    Path("notes.txt").write_text("hit Bran 5")
    with monkeypatch.context() as patched:
        patched.setattr(FailingDisk, "when", when)
        patched.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=FailingDisk))
        result = ref.tries(line)
    assert (result.code, said in result.err + caplog.text, ref.sees("Bran", "hp")) == (code, True, hp)


def test_a_lock_taken_straight_after_an_entry_does_not_make_it_a_refusal(dispute, monkeypatch):
    monkeypatch.setenv("LEDGER_WAIT", "0")
    commit = Log._commit
    with closing(sqlite3.connect(dispute.path)) as other, monkeypatch.context() as patched:
        patched.setattr(
            Log, "_commit", lambda log, **how: (commit(log, **how), other.execute("BEGIN EXCLUSIVE"))
        )
        assert "Voided entry 6: hit Bran 11" in dispute.says("void 6 --why missed")


def test_threads_take_turns_at_one_campaign(ref):
    with Campaign(ref.path) as campaign, ThreadPoolExecutor(4) as threads:
        campaign.do("add Troll --monster --hp 100")
        list(threads.map(campaign.do, ["hit Troll 2", "status"] * 20))
        assert threads.submit(campaign.status).result()["creatures"][0]["hp"] == 60


def interrupt(*_, **__):
    raise KeyboardInterrupt


CTRL_C_WHILE_LOADING = """
import sys
class Hook:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Hook())
import ledger.__main__
"""


def test_ctrl_c_during_start_up_gives_no_traceback():
    done = subprocess.run(
        [sys.executable, "-c", CTRL_C_WHILE_LOADING], capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (130, "Interrupted. Nothing was recorded.\n")


@pytest.mark.parametrize("at_the_prompt", [False, True])
@pytest.mark.parametrize(
    ("where", "said", "hp"),
    [
        ("ledger.book.book.Outcome", "was not recorded", 24),
        ("ledger.views.answer.Answer.show", "it was recorded, up to entry 3: hit Bran 5", 19),
    ],
)
def test_ctrl_c_says_whether_the_blow_was_recorded(ref, monkeypatch, where, said, hp, at_the_prompt):
    ref.says("add Bran --hp 24 --con 12")
    with monkeypatch.context() as patched:
        patched.setattr(where, interrupt)
        patched.setattr(sys, "stdin", io.StringIO("hit Bran 5\n"))
        result = ref.tries("play" if at_the_prompt else "hit Bran 5")
    assert (said in result.out + result.err, ref.sees("Bran", "hp")) == (True, hp)


def test_a_page_replaces_only_one_that_the_ledger_made(dispute):
    Path("index.html").write_text(mine := "<!doctype html><p>Kept with campaign-ledger")
    assert "no web page that the ledger made" in dispute.is_refused("recap --html index.html")
    assert Path("index.html").read_text() == mine
    dispute.says("recap --html own.html")
    dispute.says("session Tonight")
    dispute.says("recap --html own.html")
    assert "Tonight" in Path("own.html").read_text(encoding="utf-8")
