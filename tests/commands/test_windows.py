"""What Windows does differently. Most of it can be checked on any system."""

import csv
import errno
import io
import os
import subprocess
import sys
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger import cli, streams
from ledger.parsing import shells, words
from ledger.store import files
from ledger.views.terminal import escape_codes
from ledger.views.terminal.screen import Screen
from tests.referee import PROGRAM, Referee, shell

windows = pytest.mark.skipif(sys.platform != "win32", reason="needs Windows")
EVENTS = "SELECT entry, type, data FROM events WHERE entry > 1"


@pytest.mark.parametrize(
    ("path", "as_argument", "as_program"),
    [
        (r"C:\games\x", r"C:\games\x", r"C:\games\x"),
        (r"C:\Zoë's games\x", '"C:\\Zoë\'s games\\x"', 'C:\\"Zoë\'s games"\\x'),
        (r"\\nas\games\x", r"\\nas\games\x", r"\\nas\games\x"),
        (r"D&D\x", r'"D&D\x"', r'.\"D&D"\x'),
    ],
)
def test_a_path_is_quoted_for_cmd_and_powershell(path, as_argument, as_program):
    assert (shells.quote(path, "win32"), shells.program(path, "win32")) == (as_argument, as_program)
    assert words.split(as_argument) == [path]


def test_what_the_demo_suggests_runs_in_the_systems_own_shell():
    Path("my games").mkdir()
    shown = subprocess.run([*PROGRAM, "demo", Path("my games/a.db")], capture_output=True, check=True).stdout
    why, whatif, *_ = shown.decode(errors="replace").split("Try next:")[1].strip().splitlines()
    for line in (why, whatif):
        assert b"Bran" in subprocess.run(line.strip(), shell=True, capture_output=True, check=True).stdout


@pytest.mark.parametrize("obeys", [True, False])
def test_a_console_gets_escape_codes_only_if_it_obeys_them(monkeypatch, obeys):
    class Console(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(escape_codes, "switch_on", lambda _: obeys)
    screen = Screen(Console())
    screen.say("Bran falls", "red")
    screen.caption("Ilse stands")
    assert ["\x1b" in line for line in screen.stream.getvalue().splitlines()] == [obeys, obeys]


@windows
def test_the_null_device_is_no_console_though_it_claims_to_be():
    with Path(os.devnull).open("w") as null:
        assert not Screen(null).colour


@pytest.mark.parametrize(
    ("path", "uri"),
    [
        (PureWindowsPath(r"\\nas\games\a #1.db"), "file:////nas/games/a%20%231.db"),
        (PureWindowsPath(r"C:\games\a.db"), "file:///C:/games/a.db"),
        (PurePosixPath("/games/a?.db"), "file:///games/a%3F.db"),
    ],
)
def test_a_uri_never_names_a_host(path, uri):
    assert files.uri_of(path) == uri


@windows
def test_a_campaign_opens_by_a_path_that_begins_with_two_backslashes(ref):
    assert Referee(rf"\\.\{ref.path}").asks("round")["entry"] == 2


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        (r"\\nas\games\party.csv", r"\\nas\games\party.csv"),
        (r'"\\nas\my games\party.csv"', r"\\nas\my games\party.csv"),
        (r"'\\nas\games'", r"\\nas\games"),
        (r"--file=\\10.0.0.2\c$\x", r"--file=\\10.0.0.2\c$\x"),
        (r"\\\\nas\\games", r"\\nas\games"),
        (r'"\\nas\\games"', r"\nas\games"),
        (r"a\\b\c", r"a\b\c"),
    ],
)
def test_a_network_path_keeps_its_backslashes(typed, meant):
    assert words.split(f"import {typed}") == ["import", meant]


@given(
    st.lists(st.sampled_from(["\\", "\\\\", "\\nas", "games", " ", "'", '"', "$", "=", "\n"])).map("".join)
)
def test_a_quoted_word_reads_back(word):
    assert words.split(words.quote(word)) == [word]


def test_a_line_within_an_exported_correction_keeps_the_meaning_of_its_day():
    Path("old.txt").write_text("new  # 1\nnote x  # 2\n" + r"amend 2 'note \\nas\old' --why slip  # 3")
    ref = Referee("game.db")
    ref.says("run old.txt")
    ref.play(r"insert 2 'note \\nas\new' --why forgotten")
    noted = ref.sql(
        """SELECT json_extract(data, '$.text') FROM events WHERE type = 'note-taken' AND entry > 2"""
    )
    assert noted == [(r"\nas\old",), (r"\\nas\new",)]
    ref.says("export --output again.txt")
    copy = Referee("copy.db")
    copy.says("run again.txt")
    assert copy.sql(EVENTS) == ref.sql(EVENTS)


@pytest.mark.parametrize("slash", sorted({"/", os.sep}))
def test_a_tilde_is_the_home_folder(tmp_path, monkeypatch, slash):
    (home := tmp_path / "home").mkdir()
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(home))
    monkeypatch.setenv("LEDGER_CAMPAIGN", f"~{slash}x.db")
    for line in (("new", f"~{slash}x.db"), ("publish", f"~{slash}site"), ("backup", "~old.db")):
        assert shell(*line).code == 0
    assert sorted(each.name for each in home.iterdir()) == ["site", "x.db"]
    assert Path("~old.db").exists()


@pytest.mark.parametrize(
    ("error", "platform", "is_closed"),
    [
        (OSError(errno.EINVAL, ""), "win32", True),
        (OSError(errno.EPIPE, ""), "linux", True),
        (OSError(errno.EINVAL, ""), "linux", False),
        (OSError(errno.EINVAL, "", "a?.db"), "win32", False),
        (OSError(errno.ENOSPC, ""), "win32", False),
    ],
)
def test_a_closed_pipe_is_told_from_other_errors(error, platform, is_closed):
    assert streams.is_closed_pipe(error, platform) == is_closed


@pytest.mark.parametrize(
    ("line", "code", "entries"), [("round", 0, 2), ("hit Nobody 1 --json", 1, 1), ("hitt", 2, 1)]
)
def test_the_exit_code_is_true_though_nobody_reads(ref, line, code, entries):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run([*PROGRAM, *line.split()], stdout=writing, stderr=writing)
    os.close(writing)
    assert (result.returncode, ref.asks("status")["entry"]) == (code, entries)


@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_piped_lines_are_all_recorded_though_nobody_reads(ref, unbuffered):
    reading, writing = os.pipe()
    os.close(reading)
    environment = os.environ | {"PYTHONUNBUFFERED": unbuffered}
    lines = b"round\nstatus\nhitt\nnote Zo\xeb\nround\n"
    result = subprocess.run([*PROGRAM, "play"], input=lines, stdout=writing, stderr=writing, env=environment)
    os.close(writing)
    assert (result.returncode, ref.asks("status")["entry"]) == (0, 4)


def pipe_into_play(data):
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    return subprocess.run([*PROGRAM, "play"], input=data, env=environment, capture_output=True, check=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_piped_lines_keep_their_letters(ref, encoding):
    pipe_into_play("add Zoë --hp 9 --con 9\r\n\r\nhit Zoë 2".encode(encoding))
    assert ref.sees("Zoë", "name", "hp") == ("Zoë", 7)


def test_a_piped_line_that_is_no_text_is_refused_and_the_next_is_read(ref):
    assert b"not a plain text" in pipe_into_play(b"note a\0b\nround\n").stderr
    assert ref.sql("SELECT line FROM entries WHERE id > 1") == [("round",)]


def test_a_csv_in_a_file_opens_with_the_mark_that_excel_needs(ref):
    ref.says("add Zoë --hp 9 --con 9")
    ref.says("export --format csv --output events.csv")
    written = Path("events.csv").read_bytes()
    assert written.startswith(b"\xef\xbb\xbfseq,")
    *_, last = csv.DictReader(written.decode("utf-8-sig").splitlines())
    assert last["line"] == "add Zoë --hp 9 --con 9"


@pytest.mark.parametrize("program", ["ledger", "campaign-ledger"])
def test_the_documented_variable_completes_under_either_name(monkeypatch, capfd, program):
    monkeypatch.setenv("_LEDGER_COMPLETE", "zsh_source")
    with pytest.raises(SystemExit):
        cli.run([], program)
    script = capfd.readouterr().out
    assert f"#compdef {program}" in script
    assert f"_LEDGER_COMPLETE=zsh_complete {program}" in script


def test_no_query_numbers_its_placeholders():
    """Python 3.12.3 warns of them."""
    sources = Path(files.__file__).parents[1].rglob("*.py")
    assert [each.name for each in sources if "?1" in each.read_text(encoding="utf-8")] == []
