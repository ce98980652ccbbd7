"""What the ledger says will happen is what then happens. LEDGER_SEEDS=500 tries more campaigns."""

import os
import shutil

import pytest

from ledger import Campaign
from ledger.parsing.words import quote
from projections.engine.clock import DAY, day_of
from projections.engine.events import CardDrawn, Rolled, TicksRolled
from tests.random_play import CONDITIONS, EFFECTS, PARTY_NAMES, any_correction, attempt, campaign_for
from tests.referee import Referee

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "12"))))
FACES = [None, "J", "Q", "K", "A"]
DRAWN = (CardDrawn.type, Rolled.type, TicksRolled.type)


def is_reached(milestone, creature):
    which = milestone["which"]
    match milestone["what"]:
        case "card":
            return FACES.index(creature["card"]) < FACES.index(which)
        case "exhaustion":
            return creature["exhaustion"] is None
        case "condition":
            return which not in creature["conditions"]
        case "wakes":
            return creature["state"] == "up"
        case "half":
            return 2 * creature["hp"] >= creature["max_hp"]
        case "full":
            return creature["hp"] == creature["max_hp"]
        case "raised":
            return creature["state"] != "dead"
        case "dies":
            return creature["state"] == "dead"
    raise AssertionError(milestone)


def status_at(campaign, name, clock, earlier=0):
    hour, minute = map(int, clock["time"].split(":"))
    hour, minute = divmod((hour * 60 + minute - earlier) % DAY, 60)
    when = f"day {day_of(clock['rounds'] - earlier)} {hour}:{minute:02}"
    return campaign.do(f"status {name} --at '{when}'")["creatures"][0]


@pytest.mark.parametrize(("course", "verb"), [("resting", "rest"), ("not_resting", "wait")])
def test_every_figure_of_a_forecast_comes_true(seed, course, verb):
    campaign, dice = campaign_for(seed, "a.db", length=25, corrections=0, exact=True)
    campaign.do("add Oda --hp 20 --current 9 --con 12")
    for name in (*PARTY_NAMES, "Oda"):
        # Ends that fall in the same round as a day's healing, or as each other.
        for what in (dice.choice(EFFECTS[1:]), dice.choice(CONDITIONS[-3:])):
            attempt(campaign, f"afflict {name} {what} --for {dice.choice(['6 rounds', '1 day', '2 days'])}")
    prospects = [(each, False) for each in campaign.do("forecast")["creatures"]]
    prospects += [(each, True) for each, _ in prospects if each["if_bound"]]
    checked = 0
    for number, (prospect, bound) in enumerate(prospects):
        name, milestones = prospect["name"], (prospect["if_bound"] if bound else prospect)[course]
        with Campaign(shutil.copy("a.db", f"{number}.db")) as real:
            for other in {*PARTY_NAMES, "Oda"} - {name}:
                real.do(f"retire {other}")
            if bound:
                real.do(f"bind {name}")
            real.do(f"{verb} {max([0, *(each['rounds'] for each in milestones)]) // DAY + 1} days --anyway")
            for milestone in milestones:
                then = status_at(real, name, milestone["clock"])
                assert then["hp"] == milestone["hp"], milestone
                before = milestone["rounds"] and status_at(real, name, milestone["clock"], earlier=1)
                if milestone["what"] == "drain":
                    assert then["drained"] < before["drained"], milestone
                else:
                    assert is_reached(milestone, then), milestone
                    assert not (before and is_reached(milestone, before)), milestone
                checked += 1
    assert checked


def compare_whatif_with_the_correction(campaign, line):
    """False if there is nothing to compare, since `whatif` draws no card and rolls no die."""
    log = Referee("a.db")
    supposed = attempt(campaign, f"whatif {quote(line)}")
    if not (supposed and (real := attempt(campaign, line))):
        return False
    if log.sql("SELECT 1 FROM events WHERE entry = ? AND type IN (?, ?, ?)", real["entry"], *DRAWN):
        return False
    for field in ("story", "changes", "findings"):
        assert supposed[field] == real[field], line
    assert supposed["creatures"] == campaign.do("status --all")["creatures"], line
    return True


def test_whatif_gives_what_the_correction_then_does(seed):
    campaign, dice = campaign_for(seed, "a.db", length=30)
    dated = campaign.do("calendar gregorian --start 4 March 1851")["entry"]
    for line in (
        f"amend {dated} 'calendar gregorian --start {dice.randint(1, 28)} May 1700' --why w",
        f"void {dated} --why w",
        f"insert {dice.randint(2, dated - 1)} 'calendar gregorian --start 9 June 1900' --why w",
    ):
        assert compare_whatif_with_the_correction(campaign, line)
    lines = (any_correction(dice, campaign.status()["entry"], seed % 2) for _ in range(20))
    assert sum(compare_whatif_with_the_correction(campaign, line) for line in lines)
