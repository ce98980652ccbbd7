"""Buying a save after its roll."""

import re

import pytest

from tests.reading import loose_ends, refusal, told

PARTY = "add Bran --hp 24 --con 12 --save 14\nadd Oda --hp 20 --con 12 --save 14\n"
# At 5 HP the King takes 3 off the roll, so 15 is 2 short. The save is entry 5.
FAILED = f"{PARTY}hit Bran 19 --card 3\nsave Bran 15\n"
BROKEN = ["injured-left-leg"]


def test_a_failed_save_says_what_would_turn_it(ref):
    ref.play(f"{PARTY}hit Bran 19 --card 3")
    assert "2 HP would turn it, leaving 3, still the King" in told(ref, "save Bran 15")


@pytest.mark.parametrize(
    ("lines", "save", "offer"),
    [
        ("", "13", "1 HP would turn it, leaving 19: spend"),
        ("", "9", "5 HP would turn it, leaving 15, and then the Jack (-1): spend"),
        ("", "9 --spend 2", "3 HP would turn it, leaving 15, and then the Jack (-1): spend"),
        ("rules basic", "1", "13 HP would turn it, leaving 7: spend"),
        ("rules attrition", "4", "10 HP would turn it, leaving 10: spend"),
        ("rules attrition", "3", "11 HP would turn it, leaving 9, exhausted: spend"),
        ("rules attrition\nhurt Oda 11", "13", "1 HP would turn it, leaving 8, exhausted: spend"),
        ("rules attrition\nhit Oda 11", "14", "1 HP would turn it, leaving 8: spend"),
        ("rules basic exhaustion=flat", "3", "11 HP would turn it, leaving 9, exhausted: spend"),
        ("rules basic exhaustion=flat\nhit Oda 11", "14", "1 HP would turn it, leaving 8: spend"),
        ("rules basic\nhit Oda 15", "10 --spend 2", "2 HP would turn it, leaving 1: spend"),
    ],
)
def test_the_price_names_the_cards_that_it_would_bring(ref, lines, save, offer):
    ref.play(PARTY + lines)
    said = told(ref, f"save Oda {save} --vs spells")
    assert offer.replace(" (-1)", "") in said.replace(" (-1)", "")


@pytest.mark.parametrize(
    ("lines", "save"),
    [
        ("", "14 --vs spells"),
        ("", "20 --vs spells"),
        ("", "fail --vs spells"),
        ("rules basic\nhit Oda 15", "9 --spend 2 --vs spells"),
        ("rules luck-cap=3", "10 --spend 2 --vs spells"),
        ("set Oda kind=npc --why hired", "13 --vs spells"),
        ("hit Oda 21 --card 2", "17"),
    ],
)
def test_no_price_is_named_where_there_is_nothing_to_buy(ref, lines, save):
    ref.play(PARTY + lines)
    assert "would turn it" not in told(ref, f"save Oda {save}")


@pytest.mark.parametrize(("amount", "hp"), [("", 3), ("2", 3), ("4", 1)])
def test_hp_spent_after_the_roll_mend_the_leg(ref, amount, hp):
    ref.play(f"{FAILED}check Bran conditions=injured-left-leg")
    assert f"adds {5 - hp} HP to the save of entry 5, which now passes" in told(
        ref, f"spend Bran {amount} --on save"
    )
    assert ref.sees("Bran", "hp", "conditions") == (hp, [])


def test_too_little_is_taken_with_a_warning_and_can_be_made_up(ref):
    ref.play(FAILED)
    assert "still 1 short" in told(ref, "spend Bran 1 --on save")
    assert ref.sees("Bran", "hp", "conditions") == (4, BROKEN)
    ref.play("spend Bran --on save\ncheck Bran hp=3 conditions=none")


@pytest.mark.parametrize("card", [3, 9, 10])
def test_it_is_as_if_the_spend_had_been_typed_with_the_save(ref, card):
    ref.play(f"""rules exhaustion=cards\n{PARTY}set Oda max_hp=24 --why twin
        hit Oda 19 --card {card}\nsave Oda 15 --spend 2
        hit Bran 19 --card {card}\nsave Bran 15\nspend Bran --on save\nround 2""")
    fields = ("hp", "state", "bleeding", "conditions", "exhaustion", "penalty")
    assert ref.sees("Bran", *fields) == ref.sees("Oda", *fields) == (3, "up", False, [], "J", 3)


def test_what_was_spent_with_the_save_counts_towards_the_cap(ref):
    ref.play(f"rules luck-cap=3\n{PARTY}save Oda 10 --vs spells --spend 2")
    assert "luck-cap=3" in refusal(ref, "spend Oda 2 --on save")
    ref.play("spend Oda 1 --on save\ncheck Oda hp=17")


def test_the_last_hp_cannot_be_spent(ref):
    ref.play(FAILED)
    assert "must keep at least 1" in refusal(ref, "spend Bran 5 --on save")


@pytest.mark.parametrize("line", ["spend Bran --on save", "spend Bran 1 --on save"])
def test_a_deadly_wounds_save_still_cannot_be_bought(ref, line):
    ref.play(f"{PARTY}hit Bran 25 --card 3\nsave Bran 17")
    assert "deadly wound's save cannot be bought" in refusal(ref, line)


@pytest.mark.parametrize(("between", "hp"), [("round", 3), ("hurt Bran 1", 2), ("afflict Bran dazed", 3)])
def test_once_time_or_anything_else_has_touched_them_it_is_a_plain_spend(ref, between, hp):
    ref.play(f"{FAILED}{between}")
    assert "has not just failed a rolled save" in refusal(ref, "spend Bran --on save")
    ref.says("spend Bran 2 --on save")
    assert ref.sees("Bran", "hp") == hp
    assert BROKEN[0] in ref.sees("Bran", "conditions")


@pytest.mark.parametrize("between", ["hit Oda 1", "save Oda 3 --vs fear", "note thinks", "check Bran hp=5"])
def test_what_happens_to_others_is_no_obstacle(ref, between):
    ref.play(f"{FAILED}{between}\nspend Bran --on save")
    assert ref.sees("Bran", "hp", "conditions") == (3, [])


@pytest.mark.parametrize("save", ["", "save Oda 14 --vs fear", "save Oda fail --vs fear"])
def test_with_no_rolled_and_failed_save_it_is_a_plain_spend(ref, save):
    ref.play(PARTY + save)
    assert "spends 2 HP on a save roll" in told(ref, "spend Oda 2 --on save")
    assert ref.sees("Oda", "hp") == 18


def test_a_spend_on_another_roll_buys_no_save(ref):
    ref.play(f"{FAILED}spend Bran 2 --on hit")
    assert ref.sees("Bran", "hp", "conditions") == (3, BROKEN)


def test_a_save_that_a_blow_has_used_is_bought_by_the_insert_that_is_offered(ref):
    ref.play(f"{PARTY}save Oda 12 --vs spells\nhurt Oda 9 --save half\ncheck Oda hp=11")
    offered = re.search('insert 4 .*roll"', refusal(ref, "spend Oda --on save"))
    ref.says(offered[0])
    assert ref.sees("Oda", "hp") == 20 - 2 - 4


def test_undoing_the_purchase_breaks_the_leg_again(ref):
    ref.play(f"{FAILED}spend Bran --on save\nundo")
    assert ref.sees("Bran", "hp", "conditions") == (5, BROKEN)


def test_a_purchase_is_stranded_with_its_save(ref):
    ref.play(f"{PARTY}save Oda 12 --vs spells\nspend Oda --on save\nvoid 4 --why slip")
    assert (ref.sees("Oda", "hp"), loose_ends(ref)) == (20, (1, [("stranded", 5)]))
    assert "Oda no longer rolls a save in entry 4" in ref.tries("review").out


def test_a_purchase_that_can_no_longer_be_paid_leaves_the_save_failed(ref):
    ref.play(f"{FAILED}spend Bran --on save\namend 4 'hit Bran 22 --card 3' --why misread")
    assert ref.sees("Bran", "hp", "conditions") == (2, BROKEN)
    assert loose_ends(ref) == (1, [("stranded", 6)])
