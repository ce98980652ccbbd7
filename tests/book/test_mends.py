"""The loose ends that a correction leaves, and what `review` offers for each."""

import json
import os
import random
import re

import pytest

from ledger import Campaign
from ledger.book.book import Book
from ledger.queries.offers import Offer
from ledger.queries.review import count_loose_ends
from ledger.store import snapshots
from ledger.store.log import Log
from ledger.views.status import bar_parts
from tests.book.test_properties import whole_state
from tests.faults import fault
from tests.random_play import PARTY, PARTY_NAMES, attempt, campaign_for, weighty_correction
from tests.reading import loose_ends, refusal
from tests.referee import Referee

# Entry 4 scratches Bran, and entry 6 is the journey.
JOURNEY = "rules advanced\nadd Bran --hp 20 --con 12 --save 13\nhit Bran 2 --card 2\nround\ntravel 3 days\n"
# Entry 6 fells Bran. He saves in entry 7, is bound in 9 and cured in 10.
FELLED = """rules advanced
    add Bran --hp 20 --con 12 --save 13
    add Pim --hp 19 --con 10 --save 16
    add Ilse --hp 20 --con 12 --class Seer
    hit Bran 22 --card 4
    save Bran 20
    round
    bind Bran
    cure Bran light 6 --by Ilse
    rest 3 days
"""


def items(ref):
    return json.loads(ref.tries("review --json").out)["items"]


def offer(item, label):
    (found,) = (Offer(**each) for each in item["offers"] if label in each["label"])
    return found


def take_first_offers(ref):
    taken = []
    while left := items(ref):
        assert len(taken) < 20
        taken.append(left[0]["command"])
        ref.says(taken[-1])
    return taken


def test_a_death_on_the_road_is_a_loose_end_and_so_is_the_save_that_it_leaves(ref):
    ref.play(JOURNEY)
    found = ref.asks("amend 4 'hit Bran 22' --why x")["findings"]
    assert [(each["kind"], each["entry"]) for each in found] == [("owed", 4), ("unattended", 6)]
    assert loose_ends(ref) == (1, [("owed", 4), ("unattended", 6)])
    take_first_offers(ref)
    assert ref.sees("Bran", "hp", "state", "owes") == (-2, "unconscious", [])


def test_the_binding_may_come_at_the_last_moment_or_not_at_all(ref):
    ref.play(f"{JOURNEY}amend 4 'hit Bran 22' --why x\ninsert 4 'save Bran pass' --why x")
    (item,) = items(ref)
    ref.says(offer(item, "just before").words)
    assert (ref.sees("Bran", "hp"), items(ref)) == (-3, [])
    ref.says("undo")
    ref.says(offer(item, "Let Bran die").words)
    assert (ref.sees("Bran", "state"), items(ref)) == ("dead", [])


def test_a_death_let_stand_does_not_hide_the_next_one_in_that_entry(ref):
    ref.play(
        "rules attrition\nadd Bran --hp 9 --con 9\nadd Oda --hp 9 --con 9\nhit Bran 1\nhit Oda 1\nwait 1 hour"
    )
    ref.play("amend 5 'hit Bran 10' --why x\nuphold 7\namend 6 'hit Oda 10' --why x")
    assert [each["problem"] for each in items(ref)] == ["Oda now bleeds to death as time passes"]


@pytest.mark.parametrize(
    "correction",
    ["insert 3 'note x'", "amend 4 'hit Bran 16'", "amend 4 'hit Bran 10'"],
    ids=["the same round", "sooner", "later"],
)
def test_one_whom_the_table_let_bleed_to_death_is_no_loose_end(ref, correction):
    ref.play("rules attrition\nadd Bran --hp 9 --con 10\nhit Bran 14\n" + "round\n" * 9)
    ref.says(f"{correction} --why x")
    assert (ref.sees("Bran", "state"), items(ref)) == ("dead", [])


def test_a_monster_that_now_bleeds_to_death_is_no_loose_end(ref):
    ref.play("rules attrition\nadd Orc --monster --hp 9 --con 10\nhit Orc 1\nwait 1 hour")
    ref.says("amend 4 'hit Orc 10' --why x")
    assert (ref.sees("Orc", "state"), items(ref)) == ("dead", [])


def test_one_who_now_dies_of_poison_is_rid_of_it_in_time(ref):
    ref.play("""rules attrition\nadd Bran --hp 40 --con 10\nhurt Bran 1
        afflict Bran poisoned --hurts 1 --for '30 rounds'\nwait 1 hour\namend 4 'hurt Bran 30' --why x""")
    assert take_first_offers(ref) == ['insert 5 "lift Bran poisoned" --why "the table would have acted"']
    assert ref.sees("Bran", "hp") == 10


def test_a_moved_blow_keeps_its_card_and_all_that_followed_moves_in_one_step(ref):
    ref.play(FELLED)
    assert "Pim takes 22 in the right arm" in ref.says("amend 6 'hit Pim 22' --why x")
    before = items(ref)
    assert [(each["kind"], each["entry"]) for each in before] == [
        ("owed", 6),
        ("stranded", 7),
        ("stranded", 9),
        ("doubtful", 10),
        ("unattended", 11),
    ]
    assert {each["offers"][0]["label"] for each in before} == {"Move the save, binding and cure to Pim too"}
    assert len(take_first_offers(ref)) == 1
    # 19 - 22, a round of bleeding, and the cure.
    assert (ref.sees("Pim", "hp", "owes"), ref.sees("Bran", "hp")) == ((2, []), 20)
    ref.says("undo")
    assert items(ref) == before


def test_a_cure_left_behind_is_still_listed_after_the_blow_is_amended_again(ref):
    ref.play(f"{FELLED}amend 6 'hit Pim 22' --why x\namend 6 'hit Pim 21' --why x")
    assert ("doubtful", 10) in loose_ends(ref)[1]
    ref.says("amend 6 'hit Bran 22' --why x")
    assert items(ref) == []


def test_a_cure_typed_after_the_move_or_for_a_later_blow_is_meant(ref):
    ref.play(
        "rules basic\nadd Bran --hp 20 --con 9\nadd Pim --hp 20 --con 9\nhit Bran 2\nhit Bran 3\nheal Bran 1"
    )
    ref.play("amend 5 'hit Pim 2' --why x\namend 6 'hit Pim 3' --why x\nundo\nheal Bran 1")
    assert items(ref) == []


def test_a_cure_that_keeps_its_patient_alive_is_not_offered_to_move(ref):
    ref.play("""rules attrition\nadd Bran --hp 20 --con 10\nadd Pim --hp 20 --con 10
        hit Bran 15\nhit Bran 1\nheal Bran 10\nhit Bran 14\namend 6 'hit Pim 1' --why x""")
    assert take_first_offers(ref) == ['uphold 7 --why "it stands"']


def test_the_henchman_lives_and_the_rat_stays_dead():
    ref = fault("moved-blow")
    ref.says("amend 11 'hit Pim 14 --by Ogre' --why x")
    taken = take_first_offers(ref)
    assert taken[0].startswith('amend 13 "bind Pim"')
    assert not [each for each in taken if each.startswith("void")]
    assert (ref.sees("Pim", "state"), "Rat" in ref.names()) == ("unconscious", False)


@pytest.mark.parametrize("later", ["", "round"])
def test_with_two_saves_owed_the_offer_under_the_second_settles_the_second(ref, later):
    ref.play(f"add Bran --hp 40 --con 12\nhit Bran 31 --card 2\nhit Bran 1 --card 3\n{later}")
    first, second = items(ref)
    assert [each["label"] for each in second["offers"]] == ["Bran passed", "Bran failed"]
    ref.says(offer(second, "failed").words)
    assert (ref.sees("Bran", "conditions"), items(ref)) == (["injured-left-leg"], [first])


def test_an_amended_save_stays_with_its_own_blow(ref):
    ref.play("add Bran --hp 40 --con 12\nhit Bran 31 --card 2\nhit Bran 1 --card 3\nsave Bran pass --blow 4")
    ref.says("amend 5 'save Bran fail' --why x")
    assert ref.sees("Bran", "conditions") == ["injured-left-leg"]
    assert "owes no save for entry 4" in refusal(ref, "save Bran pass --blow 4")


@pytest.mark.parametrize(("roll", "story"), [(18, []), (17, [("injury", 18)])])
def test_an_owed_save_takes_the_players_die_and_counts_from_the_blow(roll, story):
    ref = fault("save-newly-owed")
    ref.says("amend 9 'hit Oda 14 --by Ogre --card 10' --why x")
    answer = json.loads(ref.says([*offer(items(ref)[0], "rolled").with_roll(roll), "--json"]))
    assert [(each["what"], each["now"]) for each in answer["story"]] == story
    (page,) = (each for each in ref.asks("log")["entries"] if each["entry"] == 18)
    assert page["clock"]["rounds"] == 0


def test_a_binding_of_two_is_kept_for_the_one_who_still_bleeds(ref):
    ref.play("rules attrition\nadd Bran --hp 9 --con 9\nadd Oda --hp 9 --con 9\nhit Bran 10\nhit Oda 10")
    ref.play("bind br oda\nrest 1 day\nvoid 5 --why x")
    assert [each.partition(" --why")[0] for each in take_first_offers(ref)] == ['amend 7 "bind Oda"']


@pytest.mark.parametrize(("damage", "first", "hp"), [(8, "uphold 4", 2), (30, "insert 3", -5)])
def test_a_lost_save_for_half_is_put_back_first_only_where_a_life_hangs_on_it(ref, damage, first, hp):
    ref.play(
        f"add Oda --hp 10 --con 12\nsave Oda pass --vs spells\nhurt Oda {damage} --save half\nvoid 3 --why x"
    )
    (taken,) = take_first_offers(ref)
    assert (taken.startswith(first), ref.sees("Oda", "hp")) == (True, hp)


def test_the_prompts_bar_counts_what_it_does_not_name(ref):
    ref.play(f"{JOURNEY}amend 4 'hit Bran 22' --why x")
    book = Book(Log.open(ref.path))
    book.sync()
    count = count_loose_ends(book.history(), book.today())
    assert bar_parts(book.today(), None, count)[-1] == "2 loose ends"


def test_a_check_is_offered_its_true_values(dispute):
    dispute.play("check Bran hp=4 state=up\ninsert 11 'heal Bran 2' --why x")
    assert items(dispute)[0]["command"].startswith('amend 12 "check Bran hp=6 state=up"')


@pytest.mark.parametrize(("entry", "first"), [(6, 'amend 6 "hit Bran 11"'), (1, "amend 1 "), (12, "void 12")])
def test_a_damaged_entry_is_offered_the_line_that_it_seems_to_have_read(dispute, entry, first):
    dispute.says("undo")
    dispute.tamper(f"UPDATE events SET data = x'ff00' WHERE entry = {entry}")
    dispute.says("backup --salvage saved.db")
    taken = take_first_offers(Referee("saved.db"))
    assert (len(taken), taken[0].startswith(first)) == (1, True)


def test_status_counts_what_review_lists(ref):
    ref.play(f"{FELLED}set Pim hp=19 --why x\namend 6 'hit Pim 29' --why x")
    assert f"{len(items(ref))} loose ends" in ref.says("status")


def counted_by_status(ref):
    found = re.search(r"([0-9]+) loose end", ref.says("status"))
    return int(found[1]) if found else 0


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "10"))))
def test_taking_the_first_offer_each_time_ends_and_lets_nobody_die_for_want_of_a_mend(seed, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)
    campaign, dice = campaign_for(seed, "a.db", corrections=0, length=50)
    ref = Referee("a.db")
    kept_alive = {
        who for who, each in whole_state("a.db").creatures.items() if each.is_minded and not each.death
    }
    for _ in range(12):
        attempt(campaign, weighty_correction(dice, campaign.status()["entry"], seed % 2))

    def dead():
        return {who: each.death for who, each in whole_state("a.db").creatures.items() if each.death}

    with Campaign("a.db") as campaign:
        for _ in range(150):
            left, were_dead = campaign.do("review")["items"], dead()
            assert counted_by_status(ref) == len(left)
            if not left:
                break
            campaign.do(left[0]["command"])
            newly_dead = {who: death for who, death in dead().items() if who in kept_alive - were_dead.keys()}
            # One who is now left dying has a mend still to come.
            assert all(death.in_time for death in newly_dead.values()), left[0]
    assert left == []
    assert not [who for who, death in dead().items() if who in kept_alive and death.in_time]


def careful_table(campaign, dice):
    """It makes every save and binds whoever falls. Gives each blow's entry and damage."""
    blows = {}
    for _ in range(25):
        who, damage = dice.choice(PARTY_NAMES), dice.randint(3, 12)
        if campaign.do(f"status {who}")["creatures"][0]["hp"] > 0:
            blows[campaign.do(f"hit {who} {damage}")["entry"]] = damage
        tending = dice.choice([f"heal {who} 2d6", f"cure {who} light --by Ilse", f"salve {who} Dorn"])
        waiting = dice.choice(["round", "wait 1 hour", "rest 2 days"])
        for line in (
            f"draw {who} {dice.randint(2, 10)}",
            f"save {who} pass",
            "round",
            f"bind {who}",
            tending,
            waiting,
        ):
            attempt(campaign, line)
    return blows


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "4"))))
def test_when_blows_move_every_offer_works_and_only_a_blow_or_a_cure_kills(seed, monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)
    dice, campaign = random.Random(seed), Campaign.create("a.db", "advanced", seed=seed)
    campaign.run(PARTY)
    blows = careful_table(campaign, dice)
    kept_alive = [who for who, each in whole_state("a.db").creatures.items() if not each.death]
    for entry in dice.sample(sorted(blows), 3):
        attempt(campaign, f"amend {entry} 'hit {dice.choice(PARTY_NAMES)} {blows[entry]}' --why w")
    assert whole_state("a.db") == whole_state("a.db", use_cache=False)
    for _ in range(150):
        if not (left := campaign.do("review")["items"]):
            break
        for each in left[0]["offers"]:
            campaign.do(f"{each['command'].replace('ROLL', '11')} --dry-run")
        campaign.do(left[0]["command"])
    assert left == []
    deaths = [whole_state("a.db").creatures[who].death for who in kept_alive]
    assert {each.cause for each in deaths if each} <= {"blow", "drain"}
