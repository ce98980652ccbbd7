"""`writeup`'s questions, through a real pseudo-terminal. The pages are model-written."""

import shlex
import sys

import pytest

from tests.commands.test_prompt import Terminal, pexpect
from tests.commands.test_writeup import PARTY, UNCLEAR, hp, page
from tests.referee import PROGRAM

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
ASKED, REVIEW = "q stops.", "line to change:"


class Referees(Terminal):
    def answers(self, *exchanges):
        """Waits for each question, and types what follows it."""
        for question, answer in zip(exchanges[::2], exchanges[1::2], strict=True):
            self.shows(question)
            # Until the prompt has taken the terminal over, Ctrl-D is not a key.
            if question == ASKED:
                self.shows("\x1b[6n")
            self.types(answer if answer < " " else f"{answer}\r")
        return self

    def ends(self):
        self.child.expect(pexpect.EOF)
        self.child.close()
        return self.child.exitstatus, self.child.before


@pytest.fixture
def start(ref):
    ref.play(f"{PARTY}\nadd Leader --monster --hp 16")
    started = []

    def writeup(text, *options):
        started.append(Referees("writeup", page(text), *options))
        return started[-1]

    yield writeup
    for each in started:
        each.child.close(force=True)


def test_an_answer_may_be_talk_and_several_commands(start, ref):
    code, said = (
        start(UNCLEAR).answers(ASKED, "add Zork --monster --hp 5 ; zork hits bran for 4", REVIEW, "y").ends()
    )
    assert (code, "Recorded as entries 6 to 9" in said) == (0, True)
    assert hp(ref) == {"Bran": 18, "Kesh": 13, "Leader": 16, "Zork": 5}


def test_lines_that_waited_on_an_answer_are_read_again(start, ref):
    terminal = start("zork hits bran for 4\nkesh hits zork for 2\n")
    terminal.answers(ASKED, "add Zork --monster --hp 5", REVIEW, "y").ends()
    assert ref.sees("Zork", "hp") == 3


@pytest.mark.parametrize("naming", [("zork is the Leader",), ("w", "Who is", "lead")])
def test_a_name_holds_for_the_rest_of_the_page(start, ref, naming):
    start("zork hits bran for 4\nkesh hits zork for 2\n").answers(ASKED, *naming, REVIEW, "y").ends()
    assert hp(ref) == {"Bran": 20, "Kesh": 18, "Leader": 14}


def test_only_the_gap_is_asked(start, ref):
    terminal = start("leader hits kesh for 2, bran frobnicates 3\n")
    terminal.shows("Understood: hit Kesh 2 --by Leader ; ...")
    terminal.answers(ASKED, "bran -3", REVIEW, "y").ends()
    assert hp(ref) == {"Bran": 21, "Kesh": 16, "Leader": 16}


def test_a_likely_reading_can_be_chosen(start, ref):
    ref.play("add Gnoll --monster --count 2 --hp 9")
    name = page("bran hits gnoll for 4\n")
    (line,) = ref.asks(f"writeup {name}")["lines"]
    choice = line["choices"].index(["hit Gnoll-2 4 --by Bran"]) + 1
    start("bran hits gnoll for 4\n").answers(ASKED, str(choice), REVIEW, "y").ends()
    assert (ref.sees("Gnoll-1", "hp"), ref.sees("Gnoll-2", "hp")) == (9, 5)


def test_an_answer_that_fails_half_way_leaves_nothing_and_is_asked_again(start, ref):
    terminal = start(UNCLEAR).answers(ASKED, "bran -9 ; hit Nobody 3")
    terminal.shows("Your answer will not do")
    terminal.answers(ASKED, "n", REVIEW, "y").ends()
    assert ref.sees("Bran", "hp") == 22
    assert "Note: zork hits bran for 4" in ref.says("log")


def test_any_line_can_be_changed_and_the_dice_stay_as_shown(start, ref):
    ref.play("add Giant --monster --hp 9000")
    terminal = start("kesh -5\nhit Giant d1000\n")
    terminal.child.expect(r"d1000 = ([0-9]+)\)")
    rolled = int(terminal.child.match[1])
    terminal.answers(REVIEW, "1", "Enter leaves it.", "kesh -4", REVIEW, "y").ends()
    assert (ref.sees("Kesh", "hp"), ref.sees("Giant", "hp")) == (14, 9000 - rolled)


@pytest.mark.parametrize(("key", "code"), [("\x03", 130), ("\x04", 0), ("q", 0)])
def test_stopping_records_nothing_and_loses_no_answer(start, ref, key, code):
    stored, text = ref.path.read_bytes(), f"{UNCLEAR}blorp hits kesh for 1\n"
    ended, said = start(text).answers(ASKED, "bran -4", ASKED, key).ends()
    assert (ended, "Your answers are kept" in said, ref.path.read_bytes()) == (code, True, stored)
    edited = "The mill, at dusk.\n" + text.replace("bran -2", "bran -3")
    start(edited).answers("[Y/n]", "y", ASKED, "n", REVIEW, "y").ends()
    assert hp(ref) == {"Bran": 17, "Kesh": 13, "Leader": 16}


def test_declining_records_nothing(start, ref):
    stored = ref.path.read_bytes()
    assert "Nothing was recorded" in start("kesh -5\n").answers(REVIEW, "n").ends()[1]
    assert ref.path.read_bytes() == stored


def test_the_table_can_play_on_meanwhile_and_the_page_is_shown_again(start, ref):
    terminal = start("kesh -5\n")
    terminal.shows(REVIEW)
    ref.says("hit Kesh 1")
    terminal.types("y\r").shows("the log has changed")
    assert terminal.shows("12/18")
    assert ref.sees("Kesh", "hp") == 17
    terminal.answers(REVIEW, "y").ends()
    assert ref.sees("Kesh", "hp") == 12


def test_a_pasted_page_is_asked_about_at_the_same_terminal(start, ref):
    terminal = Referees("writeup", "-")
    terminal.shows("Paste the page")
    terminal.types(f"{UNCLEAR}\x04").answers(ASKED, "bran -4", REVIEW, "y").ends()
    assert ref.sees("Bran", "hp") == 18


def test_so_is_a_piped_one(start, ref, monkeypatch):
    piped = ["sh", "-c", f'cat {page(UNCLEAR)} | {shlex.join(PROGRAM)} "$@"', "sh"]
    monkeypatch.setattr("tests.commands.test_prompt.PROGRAM", piped)
    Referees("writeup", "-").answers(ASKED, "bran -4", REVIEW, "y").ends()
    assert ref.sees("Bran", "hp") == 18
