"""Long stretches of time, big rulebooks, many amendments and crowded evenings."""

import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.book import in_one_walk
from ledger.parsing.words import quote
from ledger.queries.roll_call import RollCall
from projections.queries.standing import standing
from projections.rulebook.rulebook import Rulebook
from projections.rules import time
from tests.random_play import any_correction, attempt, campaign_for, story_line
from tests.referee import Referee
from tests.work import work_of

RATS = "rules no-rest=0\nadd Rat --monster --hp 20 --count 4\nhurt rat* 10"


def test_one_step_of_time_takes_only_so_many_days_of_the_wounded(ref, monkeypatch):
    monkeypatch.setattr(time, "MOST_CHANGES", 100)
    ref.play(RATS)
    assert "too long for Rat-4" in ref.tries("travel 26 days").err
    assert ref.asks("travel 25 days")["entry"] == 5
    assert "too long" in ref.tries("amend 5 'travel 26 days' --why w").err


def test_rounds_of_regeneration_count_too(ref, monkeypatch):
    monkeypatch.setattr(time, "MOST_CHANGES", 100)
    ref.play("add Troll --monster --hp 900 --regenerates 1\nhurt Troll 800")
    assert "too long for Troll" in ref.tries("wait 1 day").err


def test_a_stored_step_past_that_limit_still_replays_and_can_be_corrected(ref, monkeypatch):
    ref.play(f"{RATS}\ntravel 50 days")
    before = ref.asks("status --all")
    monkeypatch.setattr(time, "MOST_CHANGES", 100)
    assert ref.asks("status --all") == before
    ref.says("amend 4 'hurt rat* 5' --why w")
    assert {each["hp"] for each in ref.asks("status --all")["creatures"]} == {15}


def test_a_century_of_rest_for_a_crowd_is_refused(ref):
    ref.play("add Rat --monster --hp 20 --count 28")
    assert "limit of 1,000,000" in ref.tries("rest 36500 days").err


def test_why_adds_up_the_middle_of_a_long_run_and_keeps_the_death(ref):
    ref.play("add Ox --monster --hp 600\nafflict Ox poisoned --hurts 1\nwait 1 day")
    lines = [each for each in ref.asks("why Ox")["lines"] if each["entry"] == 4]
    assert [each["change"] for each in lines[:11]] == [-1] * 5 + [-590] + [-1] * 5
    assert (lines[5]["balance"], lines[5]["cause"]) == (
        5,
        "over 9 hours 50 minutes, in all: loses 590 to poison",
    )
    assert "dies" in lines[11]["cause"]


def test_a_rulebook_is_not_copied_for_each_record(ref, monkeypatch):
    ref.says("rules " + " ".join(f"conditions.c{number}.hurts=1" for number in range(50)))
    seen, as_printed = [], Rulebook.as_printed
    monkeypatch.setattr(
        Rulebook, "as_printed", lambda own, *given: seen.append(own) or as_printed(own, *given)
    )
    ref.says("status")
    assert len(seen) >= 50 and len(set(map(id, seen))) <= 2


def test_a_long_book_of_house_rules_does_not_fill_the_log(ref):
    ref.says("rules " + " ".join(f"conditions.c{number}.hurts=1" for number in range(500)))
    assert len(ref.says("log")) < 1500
    assert ref.asks("log")["entries"][1]["line"].endswith("conditions.c499.hurts=1")


def test_three_times_the_amendments_are_three_times_the_work():
    work = []
    for count in (60, 180):
        ref = Referee.starting(Path(f"{count}.db"), "basic")
        ref.play("add Bran --hp 9000 --con 12\n" + "hurt Bran 1\n" * count)
        Path("notes.txt").write_text("".join(f"amend {n + 3} 'hurt Bran 2' --why w\n" for n in range(count)))
        work.append(work_of(ref, "run notes.txt --quiet"))
        assert ref.asks("status")["creatures"][0]["hp"] == 9000 - 2 * count
    assert all(work[1][kind] <= 3.3 * work[0][kind] for kind in ("rows", "scenes", "corrections"))


def test_a_fault_among_amendments_is_named_by_its_line(ref):
    ref.play("add Bran --hp 90 --con 12\n" + "hurt Bran 1\n" * 4)
    names = enumerate(["Bran", "Bran", "Zed", "Bran"], 3)
    Path("notes.txt").write_text("".join(f"amend {n} 'hurt {name} 2' --why w\n" for n, name in names))
    assert "line 3 of notes.txt" in ref.tries("run notes.txt --quiet").err
    assert ref.asks("status")["entry"] == 6


def test_amendments_in_one_walk_come_to_the_same_as_one_by_one(monkeypatch):
    walked, record = [], in_one_walk.record
    monkeypatch.setattr(in_one_walk, "record", lambda *given: walked.append(record(*given)) or walked[-1])
    for seed in range(12):
        typed, dice = campaign_for(seed, f"{seed}.db", length=30, corrections=0.1)
        typed.close()
        shutil.copy(f"{seed}.db", quiet := f"quiet{seed}.db")
        with Campaign(f"{seed}.db") as typed:
            entries = sorted(dice.sample(range(5, typed.status()["entry"]), 8))
            tried = (f"amend {entry} {quote(story_line(dice))} --why w" for entry in entries)
            Path("notes.txt").write_text("\n".join(line for line in tried if attempt(typed, line)))
            Referee(quiet).says("run notes.txt --quiet")
            for query in (
                "SELECT line FROM entries",
                "SELECT entry, data FROM events WHERE type = 'amended'",
            ):
                assert Referee(quiet).sql(query) == Referee(f"{seed}.db").sql(query)
            assert Referee(quiet).asks("status --all") == typed.do("status --all")
    assert any(walked)


def characters(count):
    return "".join(f"add Hero{each} --hp 30 --con 12\nhurt Hero{each} 20\n" for each in range(count))


def parties(count):
    return "".join(
        f"party Band{each} --on 'day 1'\nadd Hero{each} --hp 30 --con 12 --count 3\n"
        f"fight Ford\nhurt Hero{each}-1 20\nround\nfight --end\nrest 2 days\n"
        for each in range(count)
    )


@pytest.mark.parametrize("notes", [characters, parties])
def test_a_recap_of_three_times_as_many_is_three_times_the_work(notes):
    work = []
    for count in (10, 30):
        ref = Referee.starting(Path(f"{count}.db"), "basic")
        ref.play("session\n" + notes(count))
        work.append(work_of(ref, "recap")["standings"])
    assert 0 < work[1] <= 3.3 * work[0]


@pytest.mark.parametrize("seed", range(12))
def test_a_roll_call_misses_no_change(seed, monkeypatch):
    known, take = {}, RollCall.take

    def checked(call, scene):
        known.update(changes := take(call, scene))
        state = call._fold.state
        everyone = (each for each in state.creatures.values() if each.sheet.kind != "monster")
        assert {who: each for who, each in known.items() if each} == {
            each.id: standing(state, each) for each in everyone
        }
        return changes

    campaign, _ = campaign_for(seed, "a.db", correct=any_correction)
    monkeypatch.setattr(RollCall, "take", checked)
    campaign.do("recap")
    assert known


def test_a_recap_follows_a_leaders_new_name(ref):
    ref.play("add Bran --hp 9 --con 12\nadd Pim --hp 4 --con 9 --follows Bran\nset Bran name=Brand --why w")
    assert ref.asks("recap")["creatures"][1]["follows"] == "Brand"
