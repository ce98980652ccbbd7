"""`play`, through a real pseudo-terminal."""

import os
import signal
import sys

import pytest

from tests.referee import PROGRAM

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")


class Terminal:
    def __init__(self, *words):
        environment = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "COLUMNS": "200"}
        self.child = pexpect.spawn(
            PROGRAM[0],
            [*PROGRAM[1:], *words],
            env=environment,
            encoding="utf-8",
            dimensions=(40, 200),
            timeout=30,
            # A job in the background hands down its deafness to Ctrl-C.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def shows(self, text):
        return self.child.expect_exact(text) == 0

    def ready(self):
        # The bar is drawn only once the terminal has said where its cursor is.
        self.shows("\x1b[6n")
        self.child.send("\x1b[5;1R")
        return self

    def types(self, keys):
        self.child.send(keys)
        return self


@pytest.fixture
def prompt(ref):
    ref.play("add Bran --hp 20 --con 12 --save 14\nadd 'Lord Ashe' --npc --hp 9\nfight Ford")
    terminal = Terminal("play").ready()
    yield terminal
    terminal.child.close(force=True)


def test_each_line_is_saved_at_once_and_the_bar_follows(prompt, ref):
    assert prompt.shows("Day 1 08:00 | round 1")
    prompt.types("hit Bran 22 --card 3\r").shows("deadly wound")
    assert ref.sees("Bran", "hp") == -2
    assert prompt.ready().shows("Bleeding: Bran (10 to live) | Owed: Bran vs death")


@pytest.mark.parametrize(
    ("keys", "completed"),
    [
        ("affl", "ict"),
        ("hit br", "Bran"),
        ("hit lo", 'Ashe"'),
        ('hit "Lord A', 'she"'),
        ("afflict Bran blin", "dness"),
        ("hit Bran 3 --card st", "omach"),
    ],
)
def test_tab_completes(prompt, keys, completed):
    assert prompt.types(keys + "\t").shows(completed)


def test_neither_a_mistake_nor_ctrl_c_ends_it(prompt, ref):
    for keys, answer in (
        ("hitt\r", "Did you mean hit?"),
        ('note "open\r', "never closed"),
        ("hit Bran 9\x03", "Cancelled"),
        ("help hit\r", "Examples"),
    ):
        prompt.types(keys).shows(answer)
        prompt.ready()
    prompt.types("hit Bran 1\r").shows("takes 1")
    prompt.ready().types("\x04").shows("All is saved")
    assert prompt.child.wait() == 0
    assert ref.sees("Bran", "hp") == 19


def test_it_notices_what_another_process_appended(prompt, ref):
    ref.says("hit Bran 16 --card 2")
    assert prompt.shows("vs paralysis")
    assert prompt.types("save Bran pass\r").shows("5  hit Bran 16")
    assert prompt.shows("6  Bran saves against paralysis")


def test_its_history_outlasts_it(prompt):
    prompt.types("round +7\r").shows("7 rounds")
    prompt.ready().types("\x04").shows("All is saved")
    again = Terminal("play").ready()
    again.shows("round 8")
    assert again.types("\x1b[A").shows("round +7")
    again.child.close(force=True)


def test_slow_work_shows_progress_on_a_terminal(ref, tmp_path):
    (tmp_path / "long.txt").write_text("".join(f"note {number}\n" for number in range(300_000)))
    terminal = Terminal("run", "long.txt")
    terminal.shows("Recording")
    terminal.types("\x03").shows("Interrupted")
    terminal.child.close()
    assert ref.asks("status")["entry"] == 1
