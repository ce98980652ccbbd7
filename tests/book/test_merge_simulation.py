"""Three copies play, correct and merge in random orders. LEDGER_HISTORIES=1000 tries that many of each."""

import os
import random
import shutil
from collections import Counter

import pytest

from ledger import Campaign
from ledger.store import integrity, snapshots
from tests.random_play import PARTY, any_correction, attempt, party_line, story_line

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_HISTORIES", "8"))))
FILES = ("a.db", "b.db", "c.db")
CASTS = {"main": "Bran Ilse Dorn", "North": "Tam Oda Wick", "South": "Kesh Yrsa Hale"}


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)


def copies_of(campaign):
    campaign.close()
    for name in FILES[1:]:
        shutil.copyfile(FILES[0], name)
    return {name: Campaign(name) for name in FILES}


def log_of(campaign):
    return campaign._workspace.current().log


def played(campaign):
    """Each entry by its time stamp, with that of any entry which it corrects."""
    book = campaign._workspace.current()
    headers, timeline = book.log.headers(0, book.head), book.history().timeline
    return [
        (
            each.recorded_at,
            each.line,
            (found := timeline.correction(each.id)) and headers[found.target - 1].recorded_at,
        )
        for each in headers
        if not each.line.startswith("merge")
    ]


def merge_somehow(dice, copies):
    """One way, or crossed: each takes the other as it was before."""
    one, other = dice.sample(FILES, 2)
    shutil.copyfile(one, "sent.db")
    copies[one].do(f"merge {other} --anyway")
    if dice.random() < 0.3:
        copies[other].do("merge sent.db --anyway")
    elif dice.random() < 0.4:
        copies[other].do(f"merge {one} --anyway")
        # To agree to a taking back is itself news for the first.
        if log_of(copies[one]).tip() != log_of(copies[other]).tip():
            assert "takes back" in str(copies[other].do("review"))
            copies[one].do(f"merge {other}")
        assert log_of(copies[one]).tip() == log_of(copies[other]).tip()


def gather(copies):
    for one, other in ("ab", "ac", "ba", "ab", "ca", "ac", "ba"):
        copies[f"{one}.db"].do(f"merge {other}.db --anyway")


def test_no_entry_or_seal_is_lost_and_all_come_to_agree(seed):
    dice, campaign = random.Random(seed), Campaign.create(FILES[0], "attrition", seed=seed)
    campaign.run(PARTY)
    copies, entries, seals = copies_of(campaign), set(), set()
    for _ in range(24):
        copy = copies[dice.choice(FILES)]
        if dice.random() < 0.3:
            merge_somehow(dice, copies)
        else:
            head = log_of(copy).last_entry()
            wolves = ["add Wolf --monster --hp 9", "add Rat --monster --hp 2 --count 2", "hit wolf 1"]
            lines = [story_line(dice), story_line(dice), party_line(dice), any_correction(dice, head, True)]
            attempt(copy, dice.choice([*lines, "undo", dice.choice(wolves), "bran -1 ilse -1"]))
        for each in copies.values():
            entries.update(played(each))
            seals.add(log_of(each).tip()[1][:16])
    gather(copies)
    statuses = [each.do("status --all") for each in copies.values()]
    assert statuses[0] == statuses[1] == statuses[2]
    assert len({log_of(each).tip() for each in copies.values()}) == 1
    assert Counter(played(copies["c.db"])) == Counter(entries)
    assert copies["b.db"].do("verify")["ok"]
    assert [seal for seal in seals if not integrity.check(log_of(copies["a.db"]), seal).sealed_entry] == []


def test_copies_that_played_different_parties_end_as_one_file_would_have(seed):
    def of(party, text):
        for name, other in zip(CASTS["main"].split(), CASTS[party].split(), strict=True):
            text = text.replace(name, other)
        return text

    dice, (campaign, single) = (
        random.Random(seed),
        (Campaign.create(name, "attrition") for name in ("a.db", "one.db")),
    )
    for each in (campaign, single):
        each.run("\n".join(f"party {party} --on day 1\n{of(party, PARTY)}" for party in CASTS))
    copies, slips = copies_of(campaign), {}
    for name, party in zip(FILES, CASTS, strict=True):
        copies[name].do(f"party {party}")
    for _ in range(24):
        name, party = dice.choice(list(zip(FILES, CASTS, strict=True)))
        copy, line = copies[name], of(party, story_line(dice, exact=True))
        if dice.random() < 0.25:
            # With no --anyway, since nothing may clash.
            copy.do(f"merge {dice.choice([each for each in FILES if each != name])}")
            if copy.do("status")["party"] != party:
                copy.do(f"party {party}")
        elif dice.random() < 0.2 and party in slips:
            stamp, entry = slips.pop(party)
            own = next(each.id for each in log_of(copy).headers(0, 10**6) if each.recorded_at == stamp)
            copy.do(f"void {own} --why w")
            single.do(f"void {entry} --why w")
        elif not line.startswith("rules") and (answer := attempt(copy, line)):
            single.do(f"party {party}")
            slips[party] = log_of(copy).header(answer["entry"]).recorded_at, single.do(line)["entry"]
    gather(copies)

    def standings(each):
        return {creature["name"]: creature for creature in each.do("status --all")["creatures"]}

    assert standings(copies["c.db"]) == standings(single)
