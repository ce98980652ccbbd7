"""Damage that is no blow, saves for half, and lines that name several creatures."""

import pytest

from tests.reading import changes, loose_ends, refusal, told

PARTY = "add Bran --hp 20 --con 12 --save 14\nadd Oda --hp 20 --con 12 --save 14\n"


@pytest.mark.parametrize(("amount", "card"), [(4, None), (5, "J"), (11, "Q"), (16, "K"), (21, "A")])
def test_harm_moves_the_wound_card_and_brings_no_other_card_and_no_save(ref, amount, card):
    ref.play(f"rules exhaustion=cards\n{PARTY}hurt Bran {amount} --with poison")
    assert ref.sees("Bran", "hp", "card", "exhaustion", "owes") == (20 - amount, card, None, [])
    assert ref.sql("SELECT type FROM events WHERE type LIKE 'card%'") == []


def test_harm_marks_no_weak_part(ref):
    ref.play(f"rules expert\n{PARTY}hurt Bran 21")
    assert ref.sees("Bran", "state", "conditions") == ("unconscious", [])


@pytest.mark.parametrize(
    ("lines", "hp", "state", "bleeding"),
    [
        ("hurt Bran 20", 0, "up", False),
        ("rules basic\nhurt Bran 20", 0, "unconscious", True),
        ("hurt Bran 21", -1, "unconscious", True),
        ("hurt Bran 31", -11, "unconscious", True),
        ("hurt Bran 32", -12, "dead", False),
        ("hurt Bran 21\nbind Bran\nhurt Bran 1", -2, "unconscious", True),
        ("hurt Bran 21\nbind Bran\nhurt Bran 0", -1, "unconscious", False),
        ("hurt Bran 3\nbond Bran\npool Bran\nhurt Bran 1\nround 3", 16, "up", False),
        ("hurt Bran 21\nheal Bran 2\nrest 6 days", 1, "up", False),
    ],
)
def test_in_all_else_harm_is_a_blow(ref, lines, hp, state, bleeding):
    ref.play(PARTY + lines)
    assert ref.sees("Bran", "hp", "state", "bleeding") == (hp, state, bleeding)


def test_harm_is_told_with_its_source_and_its_author(ref):
    ref.play(PARTY)
    assert "loses 2 (rolled 2d1) to poison, from Oda" in told(ref, "hurt Bran 2d1 --with poison --by Oda")
    assert "dies of venom (death floor -12)" in told(ref, "hurt Bran 40 --with venom")


@pytest.mark.parametrize("verb", ["hit", "hurt"])
@pytest.mark.parametrize(("amount", "half"), [(1, 0), (4, 2), (5, 2)])
def test_half_is_for_one_target_and_rounds_down(ref, verb, amount, half):
    ref.play(PARTY)
    assert f"Oda faces {half} of {amount}, halved" in told(ref, f"{verb} Bran Oda {amount} --half Oda")
    assert (ref.sees("Bran", "hp"), ref.sees("Oda", "hp")) == (20 - amount, 20 - half)


@pytest.mark.parametrize("verb", ["hit", "hurt"])
@pytest.mark.parametrize(("save", "left"), [("half", 4), ("none", 0)])
def test_each_target_has_the_good_of_its_own_save(ref, verb, save, left):
    ref.play(f"{PARTY}save Bran 13 --vs spells\nsave Oda 14 --vs spells")
    assert f"faces {left} of 9 for the save in entry 5" in told(ref, f"{verb} Bran Oda 9 --save {save}")
    assert (ref.sees("Bran", "hp"), ref.sees("Oda", "hp")) == (11, 20 - left)


def test_the_latest_unused_save_is_taken_and_each_serves_once(ref):
    ref.play(f"""{PARTY}save Bran pass --vs spells\nsave Bran fail --vs breath
        hurt Bran 8 --save half\nhurt Bran 6 --save half""")
    assert changes(ref, "Bran") == [("harm", -8), ("harm", -3)]
    assert "Bran has made no save" in refusal(ref, "hurt Bran 2 --save half")


@pytest.mark.parametrize(
    "lines",
    [
        "",
        "save Bran pass --vs spells\nround",
        "save Oda pass --vs spells",
        "hit Bran 16\nsave Bran pass",
    ],
)
def test_a_save_for_half_that_nobody_made_is_refused_with_the_way_out(ref, lines):
    ref.play(PARTY + lines)
    said = refusal(ref, "hit Bran 2 --save half")
    assert "Bran has made no save" in said
    assert "save Bran ROLL --vs KIND" in said


def test_a_blow_without_the_option_leaves_the_save_unused(ref):
    ref.play(f"{PARTY}save Bran pass --vs spells\nhit Bran 2\nhurt Bran 8 --save half")
    assert ref.sees("Bran", "hp") == 14


@pytest.mark.parametrize("kind", ["--monster", "--npc"])
@pytest.mark.parametrize(("target", "hp"), [(1, 16), (21, 12)])
def test_the_ledger_rolls_for_the_referees_own_creatures(ref, kind, target, hp):
    ref.play(f"add Orc {kind} --hp 20 --save {target}")
    assert "(rolled 1d20)" in told(ref, "hurt Orc 8 --save half")
    assert ref.sees("Orc", "hp") == hp


def test_all_who_cannot_be_rolled_for_are_named(ref):
    ref.play(f"{PARTY}add Rat --monster --hp 9\nadd Orc --monster --hp 9 --save 15")
    said = refusal(ref, "hurt Bran Rat Orc 8 --save half")
    assert [name for name in ("Bran", "Rat", "Orc") if name in said] == ["Bran", "Rat"]


def test_amending_the_save_changes_the_damage(ref):
    ref.play(f"{PARTY}save Bran 13 --vs spells\nhurt Bran 9 --save half\ncheck Bran hp=11")
    ref.says("amend 4 'save Bran 18 --vs spells' --why misread")
    assert ref.sees("Bran", "hp") == 16


def test_with_its_save_struck_out_the_damage_is_full_and_listed(ref):
    ref.play(f"{PARTY}save Bran 18 --vs spells\nhurt Bran 9 --save half\nvoid 4 --why slip")
    assert (ref.sees("Bran", "hp"), loose_ends(ref)) == (11, (1, [("unsaved", 5)]))
    assert "Bran has no save for it, and takes the full damage" in ref.tries("review").out
    ref.says("uphold 5")
    assert (ref.sees("Bran", "hp"), loose_ends(ref)) == (11, (0, []))


def test_several_save_on_one_line_but_not_with_one_roll(ref):
    ref.play(PARTY)
    assert told(ref, "save Bran Oda --vs spells").count("(rolled 1d20)") == 2
    assert told(ref, "save Bran Oda pass --vs spells").count("saves against spells") == 2
    assert told(ref, "save Bran Oda fail --vs spells").count("fails to save") == 2
    assert "one roll or spend cannot serve several" in refusal(ref, "save Bran Oda 12 --vs spells")


def needs(ref, kind):
    return int(told(ref, f"save Bran 20 --vs {kind} --dry-run").partition("needing ")[2].split(".")[0])


def test_a_target_for_one_kind_of_save_stands_in_for_the_general_one(ref):
    ref.play("add Bran --hp 20 --con 12 --save 14 --save-vs death=11 --save-vs spells=3")
    assert [needs(ref, kind) for kind in ("death", "Spell", "poison")] == [11, 3, 14]
    ref.play("level Bran 1\nlevel Bran 1")
    assert [needs(ref, kind) for kind in ("death", "spells", "poison")] == [9, 2, 12]
    assert "must save against death: 13 or more" in told(ref, "hit Bran 23")


def test_set_changes_only_the_kinds_of_save_that_it_names(ref):
    ref.play("""add Bran --hp 20 --con 12 --save 14 --save-vs death=11 --save-vs spells=3
        set Bran save_vs=spell=7,dragon-breath=9 --why ring""")
    kinds = ("death", "spells", "'Dragon Breath'", "dragon_breath")
    assert [needs(ref, kind) for kind in kinds] == [11, 7, 9, 9]
    ref.says("set Bran save_vs=death=none --why lost")
    assert [needs(ref, kind) for kind in kinds] == [14, 7, 9, 9]


@pytest.mark.parametrize(("amount", "damage"), [("2d1x2", 4), ("4(d1+1)", 8), ("21/2", 10)])
def test_an_amount_may_be_multiplied_or_halved(ref, amount, damage):
    ref.play(f"{PARTY}hurt Bran {amount}")
    assert ref.sees("Bran", "hp") == 20 - damage


@pytest.mark.parametrize(
    ("lines", "field", "value"),
    [
        ("hurt Bran Oda 9\nheal Bran Oda 4", "hp", 15),
        ("hurt Bran Oda 9\nsalve Bran Oda 2", "hp", 13),
        ("hurt Bran Oda 9\nherbs Bran Oda 1 day\ntravel 1 day", "hp", 13),
        ("hurt Bran Oda 21\nbind Bran Oda", "bleeding", False),
        ("afflict Bran Oda cursed\nlift Bran Oda cursed", "conditions", []),
        ("kill Bran Oda", "state", "dead"),
        ("hurt Bran 3\nhurt Oda 4\nvoid 4 5 --why dream", "hp", 20),
    ],
)
def test_a_verb_takes_several_names(ref, lines, field, value):
    ref.play(PARTY + lines)
    assert [ref.sees(name, field) for name in ("Bran", "Oda")] == [value, value]


def test_half_for_one_who_is_no_target_is_refused(ref):
    ref.play(PARTY)
    assert "Oda is to take half, but is no target" in refusal(ref, "hit Bran 4 --half Oda")


def test_a_card_for_one_who_draws_none_is_said_to_change_nothing(ref):
    ref.play("add Orc --monster --hp 9\nhit Orc 5")
    said = told(ref, "draw Orc head")
    assert "changes nothing" in said
    assert "in the head" not in said
