"""Work does not grow with the campaign or its corrections. It is counted, and never timed."""

import io
import json
import random
import shutil
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout, suppress

import pytest

from ledger import Campaign, cli
from ledger.errors import Refusal
from ledger.store import snapshots
from projections.engine import settlement
from projections.queries import forecast
from tests.referee import ROOT, Referee
from tests.work import counted, work_of

# Fifty entries, so that campaigns of 11 and 41 evenings end equally far from a snapshot.
EVENING = (
    "session Evening\nfight Ford\n"
    + "hit Bran 2 --card 3\ndraw Bran 7\nhit Bran 1 --card 3\nundo\nheal Bran 2\n" * 9
    + "round\nfight --end\nwait 1 turn\n"
)


@pytest.fixture(scope="module")
def short_and_long(tmp_path_factory):
    made = []
    for evenings in (11, 41):
        ref = Referee.starting(tmp_path_factory.mktemp("growth") / "game.db", "advanced")
        ref.play("calendar gregorian\nadd Bran --hp 90 --con 12\n" + EVENING * evenings + "hit Bran 1")
        made.append(ref)
    return made


@pytest.mark.parametrize(
    "line",
    [
        *("status", "hit Bran 1", "round", "undo", "draw Bran 4", "why Bran"),
        *("replay", "recap", "log --last 5", "log --last 5 --player", "log --last 2 --search ford"),
    ],
)
def test_a_command_does_no_more_in_a_longer_campaign(short_and_long, line):
    short, long = (work_of(Referee(shutil.copy(each.path, "copy.db")), line) for each in short_and_long)
    assert short["rows"]
    assert long <= short


def test_status_counts_loose_ends_without_going_back_to_them(ref):
    ref.play("rules attrition\nadd Bran --hp 9 --con 12\nadd Pim --npc --hp 4 --con 9\nset Bran hp=8 --why x")
    ref.play("hit Pim 5\nwait 1 hour\nhit Bran 9\nbind Bran\nvoid 8 --why x\n" + "note quiet\n" * 600)
    assert "1 loose end" in ref.says("status")
    assert work_of(ref, "status")["scenes"] <= snapshots.EVERY


def test_a_fight_is_found_by_its_number(short_and_long):
    ref = short_and_long[1]
    for number in (1, 5, 6, 20, 40, 41):
        assert f"fight {number}" in ref.says(f"replay {number}").lower()
        # Three entries open the campaign, and a fight is the second of its evening.
        assert ref.asks(f"log --fight {number}")["entries"][0]["entry"] == 50 * (number - 1) + 5
    assert "there is no fight '42'" in ref.is_refused("replay 42")


@pytest.mark.parametrize("line", ["replay 1", "replay 20", "recap 3", "status --at 300"])
def test_a_look_at_the_past_settles_the_later_corrections_once(short_and_long, line):
    # Each evening has nine draws and nine undos. Today's state takes the last few again.
    assert work_of(short_and_long[1], line)["corrections"] <= 41 * 18 + snapshots.EVERY


def test_the_last_entries_are_the_end_of_the_whole_log(short_and_long):
    ref = short_and_long[0]
    for options in ("", "--player", "--search ford"):
        whole = ref.asks(f"log {options}")["entries"]
        assert ref.asks(f"log {options} --last 7")["entries"] == whole[-7:]


def test_the_log_begins_before_the_story_has_been_played(short_and_long):
    told = []

    class Pager(io.StringIO):
        def write(self, text):
            told.append(work["scenes"])
            return len(text)

    with counted() as work, redirect_stdout(Pager()):
        assert cli.run(["-c", str(short_and_long[1].path), "log"], "ledger") == 0
    assert told[50] <= snapshots.EVERY < 2000 < told[-1]


def test_notes_full_of_corrections_play_each_line_about_once(ref):
    ref.play("rules advanced\nadd Bran --hp 9000 --con 12")
    with counted() as work:
        ref.play("hit Bran 1\nhit Bran 2\ndraw Bran 7\nhit Bran 1\nhit Bran 3\nundo\n" * 200)
    assert max(work["scenes"], work["corrections"]) <= 2 * 1200
    assert ref.sees("Bran", "hp") == 9000 - 200 * 4


@pytest.mark.parametrize("correction", ["amend {} 'hit Bran 2'", "insert {} 'hit Bran 1'"])
def test_notes_amend_a_recent_line_without_going_back_to_a_snapshot(ref, correction):
    ref.play("rules advanced\nadd Bran --hp 9000 --con 12")
    notes = "".join(f"hit Bran 1\n{correction.format(entry)} --why x\n" for entry in range(4, 604, 2))
    with counted() as work:
        ref.play(notes)
    assert work["scenes"] <= 3 * 600
    assert ref.sees("Bran", "hp") == 9000 - 300 * 2


def test_review_is_linear_in_a_blows_targets(tmp_path):
    works, sizes = [], []
    for count in (30, 300):
        ref = Referee.starting(tmp_path / f"{count}.db")
        ref.play(f"add M --monster --hp 5 --count {count}\nhit M* 9")
        ref.says("insert 2 'hit M* 9' --why earlier")
        with counted() as work:
            sizes.append(len(ref.tries("review").out))
        works.append(work["rows"])
        assert len(json.loads(ref.tries("review --json").out)["items"]) == count
    assert works[1] <= 11 * works[0]
    assert sizes[1] <= 11 * sizes[0]


def test_a_forecast_does_not_live_every_day_of_a_century(ref):
    ref.play("add M --monster --hp 100000 --count 20\nhit M* 99999")
    assert 0 < work_of(ref, "forecast")["spans"] <= 20 * 20


@pytest.mark.parametrize("rules", ["advanced exhaustion=cards", "expert", "attrition"])
def test_days_passed_at_a_stroke_come_out_as_those_lived(ref, monkeypatch, rules):
    ref.play(f"rules {rules}")
    for number, (hp, con, blow) in enumerate(
        [(801, 12, 800), (640, 18, 642), (1000, 16, 500), (403, 3, 302)]
    ):
        ref.play(f"add P{number} --hp {hp} --con {con}\nhurt P{number} {blow}")
    ref.play("afflict P2 poisoned --hurts 1 --every '1 day' --for '9 days'")
    quick = ref.asks("forecast")
    monkeypatch.setattr(forecast, "LONG_MENDING", 10**9)
    assert quick == ref.asks("forecast")


@pytest.mark.parametrize("seed", range(4))
def test_snapshots_and_notes_agree_with_a_full_replay_under_tangled_corrections(tmp_path, monkeypatch, seed):
    monkeypatch.setattr(snapshots, "EVERY", 4)
    monkeypatch.setattr(settlement, "NEARBY", 6)
    ref, dice = Referee.starting(tmp_path / "game.db", "advanced"), random.Random(seed)
    ref.play("add Bran --hp 900 --con 12\nhit Bran 1")
    with Campaign(ref.path) as campaign:
        for _ in range(110):
            head = ref.sql("SELECT max(id) FROM entries")[0][0]
            entry, other = (max(3, head - dice.randrange(dice.choice((3, 20)))) for _ in range(2))
            blow, card = f"hit Bran {dice.randint(1, 9)}", f"draw Bran {dice.randint(2, 10)}"
            told = dice.choice((blow, card, "fight Ford", "calendar gregorian"))
            lines = [blow, told, card, "undo", f"restore {entry}", f"void {entry} {other} --why x"]
            lines += [f"{verb} {entry} '{told}' --why x" for verb in ("amend", "insert")]
            lines += [f"amend {entry} --{side} {other} --why x" for side in ("after", "before")]
            lines += [f"insert --before {entry} '{told}' --why x"]
            with suppress(Refusal):
                campaign.run(dice.choice(lines))
    (tmp_path / "export.txt").write_text(ref.says("export"))
    copy = Referee(tmp_path / "copy.db")
    copy.says("run export.txt --quiet")
    assert ref.asks("verify")["snapshots_checked"] > 0 < copy.asks("verify")["snapshots_checked"]
    moments = [f"status --at {at}{how}" for at in range(3, head, 7) for how in ("", " --as-recorded")]
    for line in ("status", "log --last 9", "replay --list", *moments):
        assert ref.says(line) == ref.says(f"--no-cache {line}") == copy.says(line)


def test_the_messy_workload_is_as_messy_as_it_says(ref):
    script = [sys.executable, ROOT / "benchmarks" / "messy_campaign.py", "1000"]
    notes = subprocess.run(script, check=True, capture_output=True, text=True).stdout
    verbs = Counter(line.split()[0] for line in notes.splitlines())
    corrections = sum(verbs[verb] for verb in ("undo", "void", "amend", "insert"))
    assert corrections / verbs.total() == pytest.approx(0.02, abs=0.003)
    assert verbs["draw"] / verbs["hit"] == pytest.approx(0.2, abs=0.01)
    ref.play(notes)
    assert len({each["party"] for each in ref.asks("status --all")["creatures"]}) == 4
    assert ref.asks("review")["items"] == []
