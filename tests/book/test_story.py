"""What a correction changes in the story."""

import os
from collections import Counter
from pathlib import Path

import pytest

from ledger.book.book import Book
from ledger.store import snapshots
from ledger.store.log import Log
from projections.engine.context import Fold
from projections.engine.state import State
from tests.faults import fault
from tests.random_play import PARTY_NAMES, attempt, campaign_for, weighty_correction


def story(answer):
    return [(each["name"], each["what"], each["was"], each["now"]) for each in answer["story"]]


def test_she_survives_the_blow_and_bleeds_to_death_on_the_road():
    ref, line = fault("would-she-have-lived"), "whatif \"insert 5 'heal Yrsa 7'\""
    assert story(ref.asks(line)) == [("Yrsa", "death", 6, 9), ("Yrsa", "fall", None, 6)]
    said = ref.says(line)
    assert (
        "Yrsa survives the blow in entry 6, at -4. Nobody binds Yrsa, who bleeds to death in entry 9." in said
    )
    assert said.index("in the story") < said.index("Today")


def test_those_who_have_since_retired_count():
    ref = fault("retired-not-mended")
    assert story(ref.asks("amend 8 'hit Bran 4' --why x")) == [("Bran", "death", 8, None)]
    assert "Oda no longer suffers a lasting injury (injured right leg) in entry 10." in ref.says(
        "void 10 --why x"
    )


def test_a_save_against_death_is_not_the_save_against_paralysis_that_it_replaces(ref):
    ref.play("add Bran --hp 40 --con 12\nhit Bran 32 --card 4")
    assert sorted(story(ref.asks("amend 3 'hit Bran 41' --why x")), key=str) == [
        ("Bran", "fall", None, 3),
        ("Bran", "save", 3, None),
        ("Bran", "save", None, 3),
    ]


def test_a_healer_who_now_collapses_is_told(dispute):
    assert "Ilse now collapses from the drain in entry 9" in dispute.says("insert 4 'hurt Ilse 10' --why x")


def test_monsters_are_counted_in_a_line(ref):
    ref.play("add Rat --monster --hp 3 --count 4\nhit rat* 2")
    said = ref.says("whatif \"amend 3 'hit rat* 3'\"").partition("Today")[0]
    assert said.splitlines()[1:] == ["  Among the monsters: 4 deaths more."]


def test_a_long_list_is_cut_short_with_deaths_first(ref):
    ref.play("rules attrition\nadd Ox --npc --hp 9 --con 10 --count 12\nadd Oda --hp 5 --con 10")
    ref.play("hurt ox* 1\nhurt Oda 1")
    said = ref.says("whatif \"amend 5 'hurt ox* 10'\" \"amend 6 'hurt Oda 30'\"").partition("Today")[0]
    _, first, *_, last = said.splitlines()
    assert (first.startswith("  Oda now dies in entry 6"), "3 more" in last) == (True, True)


def happenings(path):
    """From a replay of the whole log that uses no snapshot."""
    book = Book(Log.open(Path(path)), use_cache=False)
    book.sync()
    trace = book.history().finish(Fold(State(), []), 0).trace
    book.log.close()
    found = {}
    for step in trace:
        what = {"died": "death", "collapsed": "collapse", "owed": "save"}.get(step.kind)
        if step.kind == "fell" and not step.again:
            what = "fall"
        if step.kind == "afflicted" and step.is_lasting_injury:
            what = "injury"
        if what:
            which = getattr(step, "against", None) or getattr(step, "condition", None)
            found[step.who, what, which, step.entry] = step.name if step.name in PARTY_NAMES else None
    return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "8"))))
def test_the_story_is_the_difference_between_two_full_replays(seed, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)
    campaign, dice = campaign_for(seed, "a.db", corrections=0.05)
    before, told = happenings("a.db"), 0
    for _ in range(40):
        if not (answer := attempt(campaign, weighty_correction(dice, campaign.status()["entry"], seed % 2))):
            continue
        after = happenings("a.db")
        for side, these, those in (("was", before, after), ("now", after, before)):
            assert Counter(
                (each["name"] if each["name"] in PARTY_NAMES else None, each["what"], each[side])
                for each in answer["story"]
                if each[side]
            ) == Counter((name, key[1], key[3]) for key, name in these.items() if key not in those)
        before, told = after, told + len(answer["story"])
    assert told
