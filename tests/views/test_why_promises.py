"""Each day and round that `why` promises is the one on which resting or waiting really ends that part."""

import random
import re
import shutil
from collections import Counter

import pytest

from ledger import Campaign
from ledger.dates import moment
from projections.engine.clock import DAY
from tests.random_play import CONDITIONS, PARTY_NAMES, attempt, campaign_for, story_line
from tests.referee import Referee

NEVER = 60 * DAY
UNTIDY = (
    "afflict {} stung --hurts d4 --for '5 rounds'",
    "afflict {} salved --heals d3 --every '1 hour' --for '4 hours'",
    "afflict {} marsh-fever --hurts 2 --every '2 days'",
    "afflict {} coma --for '9 days'",
    "afflict {} severed-left-arm",
    "hit {} 9",
    "heal {} 6",
    "raise {}",
)


def untidy_campaign(seed):
    campaign, dice = campaign_for(seed, "a.db", length=14, corrections=0, parties=False)
    for _ in range(5):
        attempt(campaign, dice.choice(UNTIDY).format(dice.choice(PARTY_NAMES)))
        attempt(campaign, story_line(dice, exact=True))
    return campaign


def still_holds(lived, name, part, clock):
    """None for one who has died."""
    at = f"--at '{moment(clock, None)}'"
    (who,) = lived.do(f"status {name} {at}")["creatures"]
    is_dead, counting = who["state"] == "dead", [each["what"] for each in who["countdowns"]]
    if part["what"] in ("dying", "death"):
        return is_dead == (part["what"] == "death")
    if is_dead and not part["is_of_the_dead"]:
        return None
    if part["what"] in ("fall", "drain"):
        parts = lived.do(f"why {name} {at}")["answer"]["parts"]
        return any(
            each["what"] == part["what"] and (part["what"] == "fall" or each["entries"] == part["entries"])
            for each in parts
        )
    return {
        "card": who["card"] is not None,
        "exhaustion": bool(who["exhaustion"]) if part["which"] else 2 * who["hp"] < who["max_hp"],
        "condition": part["which"] in who["conditions"],
        "collapse": "collapse" in counting,
        "wounds": who["hp"] < who["max_hp"],
    }[part["what"]]


def check_ending(lived, name, part, ending, now):
    outcome, end = ending["outcome"], now + (ending["rounds"] or 0)
    if ending["on_dice"]:
        # The worst that can come: no better dice make it later, or bring a death.
        if outcome == "ends" and part["what"] != "dying" and not ending["returns"]:
            assert still_holds(lived, name, part, end) is False
        return
    if outcome in ("never", "too-far"):
        assert still_holds(lived, name, part, now + NEVER)
        return
    assert ending["clock"]["rounds"] == end
    assert still_holds(lived, name, part, end) is (False if outcome == "ends" else None)
    if end > now:
        assert still_holds(lived, name, part, end - 1)
        assert still_holds(lived, name, part, random.Random(end).randrange(now, end))
    for change in ending["cards"]:
        before, after = (
            lived.do(f"status {name} --at '{moment(now + change['rounds'] - back, None)}'")["creatures"][0]
            for back in (1, 0)
        )
        assert before["card"] != after["card"] == change["card"]


def check_promises(seed):
    campaign, checked = untidy_campaign(seed), Counter()
    now = campaign.status()["clock"]["rounds"]
    answers = {name: campaign.do(f"why {name}") for name in PARTY_NAMES}
    for course in ("resting", "not_resting"):
        for is_bound in (False, True):
            promises = [
                (name, part | {"is_of_the_dead": said["creature"]["state"] == "dead"}, ending)
                for name, said in answers.items()
                for part in said["answer"]["parts"]
                if (ending := ((part["if_bound"] or {}) if is_bound else part).get(course))
            ]
            if not promises:
                continue
            days = max(NEVER, *(ending["rounds"] or 0 for *_, ending in promises)) // DAY + 1
            with Campaign(shutil.copy("a.db", f"{course}-{is_bound}.db")) as lived:
                for name in PARTY_NAMES if is_bound else ():
                    attempt(lived, f"bind {name}")
                lived.do(f"{'rest' if course == 'resting' else 'wait'} {days} days --anyway")
                for name, part, ending in promises:
                    check_ending(lived, name, part, ending, now)
                    checked[part["what"], ending["outcome"]] += 1
    return checked


@pytest.mark.parametrize("seed", range(16))
def test_each_promise_is_kept(seed):
    assert check_promises(seed)


@pytest.mark.parametrize("seed", range(6))
def test_all_that_why_prints_is_in_the_tables_words(seed):
    head, ref = untidy_campaign(seed).status()["entry"], Referee("a.db")
    printed = [ref.says(f"why {name} --all") for name in PARTY_NAMES]
    for entry in range(1, head + 1):
        # What was typed is shown as it was typed.
        printed += [re.sub("(?m)^(Typed|Corrected).*", "", ref.says(f"why {entry}"))]
    jargon = [
        "band",
        "1,440",
        "marsh-fever",
        "injured-",
        "severed-",
        "weak-",
        *filter(re.compile("-").search, CONDITIONS),
    ]
    assert [word for word in jargon for text in printed if re.search(rf"\b{word}", text)] == []
