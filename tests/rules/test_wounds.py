"""Cards, saves, consequences, exhaustion and luck, at their boundaries."""

import pytest

BRAN = "add Bran --hp 40 --con 12 --save 14\n"


@pytest.mark.parametrize(
    ("hp", "expert", "advanced"),
    [
        (31, None, None),
        (30, "J", "J"),
        (21, "J", "J"),
        (20, "Q", "Q"),
        (11, "Q", "Q"),
        (10, "K", "K"),
        (0, "K", "K"),
        (-1, "K", "A"),
    ],
)
def test_a_boundary_belongs_to_the_worse_band(ref, hp, expert, advanced):
    ref.play(f"{BRAN}add Oda --hp 40 --con 12 --wounds expert\nhit Bran Oda {40 - hp}")
    for name, card in (("Bran", advanced), ("Oda", expert)):
        assert ref.sees(name, "card", "penalty") == (card, [None, "J", "Q", "K", "A"].index(card))


@pytest.mark.parametrize(("hp", "card"), [(19, None), (18, "J"), (13, "J"), (12, "Q"), (7, "Q"), (6, "K")])
def test_quarters_of_25_are_not_rounded(ref, hp, card):
    ref.play(f"add Bran --hp 25 --con 12 --current {hp}")
    assert ref.sees("Bran", "card") == card


def test_a_blow_from_above_0_to_below_skips_nothing(ref):
    ref.play("add Bran --hp 24 --con 12 --save 14 --current 5\nhit Bran 8")
    assert ref.sees("Bran", "hp", "card", "owes", "bleeding") == (-3, "A", ["save-death"], True)
    assert len(ref.sql("SELECT * FROM events WHERE type = 'card-drawn'")) == 1


def test_expert_draws_for_every_blow_and_advanced_not_for_a_near_miss(ref):
    ref.play(
        f"{BRAN}add Oda --hp 40 --con 12 --wounds expert\nadd Ogre --monster --hp 9\nhit Bran Oda Ogre 8"
    )
    assert ref.sql("SELECT data ->> 'who' FROM events WHERE type = 'card-drawn'") == [("Oda#3",)]


def test_a_blow_of_0_is_recorded_and_changes_nothing(ref):
    ref.play(f"rules exhaustion=cards\n{BRAN}hit Bran 42\nsave Bran pass\nbind Bran")
    before = ref.asks("status")
    ref.says("hit Bran 0")
    assert ref.asks("status") == before | {"entry": before["entry"] + 1}


@pytest.mark.parametrize(
    ("card", "paralysis", "death"),
    [
        (2, ["injured-right-leg"], ["severed-right-leg"]),
        (3, ["injured-left-leg"], ["severed-left-leg"]),
        (4, ["injured-right-arm"], ["severed-right-arm"]),
        (5, ["injured-left-arm"], ["severed-left-arm"]),
        (6, ["injured-chest"], "dead"),
        (7, ["injured-stomach"], ["disembowelled"]),
        (8, ["injured-back"], ["paralysed"]),
        (9, ["bleeding-neck"], "dead"),
        (10, ["concussed", "knocked-out"], ["coma"]),
    ],
)
def test_each_failed_save_has_its_consequence(ref, card, paralysis, death):
    ref.play(f"""{BRAN}add Oda --hp 40 --con 12
        hit Bran 35 --card {card}\nsave Bran fail\nhit Oda 41 --card {card}\nsave Oda fail""")
    assert ref.sees("Bran", "conditions") == paralysis
    assert ref.sees("Oda", "state" if death == "dead" else "conditions") == death


@pytest.mark.parametrize(
    ("save", "passes"),
    [("17", True), ("16", False), ("15 --spend 2", True), ("14 --spend 2", False), ("13 --target 10", True)],
)
def test_a_save_passes_at_exactly_the_target(ref, save, passes):
    ref.play(f"{BRAN}hit Bran 32 --card 2\nsave Bran {save}")
    assert ref.sees("Bran", "conditions") == ([] if passes else ["injured-right-leg"])


def test_saves_are_settled_oldest_first_at_the_penalty_that_their_blow_left(ref):
    ref.play(f"{BRAN}hit Bran 32 --card 2\nhit Bran 9 --card 4\nround\nsave Bran 17")
    assert ref.sees("Bran", "owes", "conditions") == (["save-death"], [])
    ref.play("heal Bran 30\nsave Bran 17")
    assert ref.sees("Bran", "owes", "conditions") == ([], ["severed-right-arm"])


def test_death_cancels_a_save_and_a_killing_blow_calls_for_none(ref):
    ref.play(f"{BRAN}hit Bran 32\nhit Bran 20")
    assert ref.sees("Bran", "state", "owes", "card", "penalty", "hp") == ("dead", [], None, 0, -12)


def test_a_save_with_no_target_must_be_declared(ref):
    ref.play("add Bran --hp 40 --con 12\nhit Bran 32")
    assert "no save target" in ref.is_refused("save Bran 15")


def test_another_save_does_not_suffer_the_card_that_its_spend_brings(ref):
    ref.play(f"{BRAN}hit Bran 9")
    assert "saves against poison: 12 + 2 spent = 14" in ref.says("save Bran 12 --vs poison --spend 2")
    assert ref.sees("Bran", "hp", "card") == (29, "J")


def test_an_injury_lasts_until_the_last_wound_heals_and_a_lost_limb_beyond(ref):
    ref.play(f"{BRAN}hit Bran 32 --card 2\nsave Bran fail\nhit Bran 9 --card 5\nsave Bran fail\nheal Bran 40")
    assert ref.sees("Bran", "conditions") == ["injured-right-leg", "severed-left-arm"]
    ref.says("heal Bran 1")
    assert ref.sees("Bran", "conditions") == ["severed-left-arm"]


def test_a_coma_holds_at_full_hp_to_its_last_round(ref):
    ref.play(f"{BRAN}hit Bran 41 --card head\nsave Bran fail --lasts 2\nheal Bran 41\nwait 20159 rounds")
    assert ref.sees("Bran", "state") == "unconscious"
    ref.says("round")
    assert ref.sees("Bran", "state", "conditions") == ("up", [])


@pytest.mark.parametrize(("first", "second"), [(2, 4), (4, 2)])
def test_a_condition_keeps_the_later_end_but_disembowelment_the_earlier(ref, first, second):
    ref.play(f"""{BRAN}add Oda --hp 9 --con 9
        afflict Bran knocked-out --for {first} rounds\nafflict Bran knocked-out --for {second} rounds
        afflict Oda disembowelled --for {first} rounds\nafflict Oda disembowelled --for {second} rounds""")
    assert ref.sees("Oda", "dies_in") == 2
    ref.says("round 3")
    assert ref.sees("Bran", "state") == "unconscious"
    ref.says("round")
    assert ref.sees("Bran", "state") == "up"


def test_only_the_blow_that_fells_marks_a_weak_part(ref):
    ref.play(f"rules expert\n{BRAN}hit Bran 40 --card 2\nhit Bran 1 --card 6\nhit Bran 1 --card 8")
    assert ref.sees("Bran", "conditions") == ["weak-chest"]


def test_a_collapsed_healer_is_not_lying_there_from_wounds(ref):
    ref.play(
        f"rules expert\n{BRAN}add Ilse --hp 5 --con 12 --class Seer\nhit Bran 9\n"
        "cure Bran light 6 --by Ilse\nhit Ilse 1 --card 9"
    )
    assert ref.sees("Ilse", "conditions", "bleeding") == (["weak-neck"], True)


def test_draw_replaces_the_card_and_with_it_the_consequence(ref):
    ref.play(f"{BRAN}hit Bran 41 --card chest\nsave Bran fail\ndraw Bran 3")
    assert ref.sees("Bran", "state", "conditions") == ("unconscious", ["severed-left-leg"])
    ref.says("undo")
    assert ref.sees("Bran", "state") == "dead"


def test_half_of_25_is_not_rounded(ref):
    ref.play("rules attrition\nadd Bran --hp 25 --con 12\nhit Bran 12")
    assert ref.sees("Bran", "hp", "exhaustion") == (13, None)
    ref.says("hit Bran 1")
    assert ref.sees("Bran", "hp", "exhaustion") == (12, "J")


@pytest.mark.parametrize(
    ("lines", "card"),
    [
        ("hit Bran 20", None),
        ("hit Bran 41", "J"),
        ("hit Bran 21\nhit Bran 19", "Q"),
        ("hit Bran 21\nhit Bran 1\nhit Bran 19\nround 2", "Q"),
        ("hit Bran 21\nspend Bran 1", "J"),
        ("hit Bran 21\nheal Bran 1", None),
        ("hit Bran 21\nrules exhaustion=flat\nrules exhaustion=cards", None),
        ("hit Bran 21\nset Bran exhaustion=K --why ruled\nhit Bran 1", "A"),
    ],
)
def test_exhaustion_cards(ref, lines, card):
    ref.play(f"rules attrition\n{BRAN}{lines}")
    assert ref.sees("Bran", "exhaustion") == card


@pytest.mark.parametrize(
    ("lines", "penalty"),
    [
        ("hit Bran 20", 0),
        ("hit Bran 40", 1),
        ("hit Bran 41\nheal Bran 20", 2),
        ("hit Bran 41\nheal Bran 21\nhit Bran 1", 1),
    ],
)
def test_flat_exhaustion(ref, lines, penalty):
    ref.play(f"rules attrition exhaustion=flat\n{BRAN}{lines}")
    assert ref.sees("Bran", "penalty") == penalty


@pytest.mark.parametrize(("stacking", "penalty"), [("worst", 2), ("sum", 3)])
def test_a_queen_and_an_exhaustion_jack_combine_as_the_option_says(ref, stacking, penalty):
    ref.play(f"rules stacking={stacking} exhaustion=cards\n{BRAN}hit Bran 21")
    assert ref.sees("Bran", "card", "exhaustion", "penalty") == ("Q", "J", penalty)


def test_a_spend_must_leave_1_hp(ref):
    ref.play(BRAN)
    assert "must keep at least 1" in ref.is_refused("spend Bran 40")
    ref.says("spend Bran 39")
    assert ref.sees("Bran", "hp", "owes") == (1, [])


@pytest.mark.parametrize(
    ("lines", "attempt", "cause"),
    [
        ("add Oda --npc --hp 9", "spend Oda 1", "no player character"),
        ("afflict Bran coma", "spend Bran 1", "unconscious"),
        ("bond Bran\npool Bran", "spend Bran 1", "inside a pool"),
        ("hit Bran 41\nheal Bran 20", "save Bran 9 --spend 1", "cannot be bought"),
        ("hit Bran 41 --card 7", "save Bran 2 --lasts 5", "d4"),
    ],
)
def test_what_luck_cannot_buy(ref, lines, attempt, cause):
    ref.play(BRAN + lines)
    assert cause in ref.is_refused(attempt)


def test_a_condition_does_nothing_because_of_its_name(ref):
    ref.play("""rules basic\nadd Bran --hp 20 --con 12 --bonded\nhit Bran 2
        afflict Bran weak willed\nafflict Bran severed ties\nafflict Bran injured pride
        pool Bran\nround 3""")
    assert ref.sees("Bran", "hp", "conditions") == (20, ["injured-pride", "severed-ties", "weak-willed"])


def test_any_part_of_the_body_can_be_injured_weak_or_severed(ref):
    ref.play("""rules basic\nadd Bran --hp 20 --con 12 --bonded\nhit Bran 2
        afflict Bran injured left hand\nafflict Bran weak knees\nafflict Bran severed hand
        heal Bran 2\ncheck Bran conditions=severed-hand
        pool Bran\nwait 1439 rounds\ncheck Bran conditions=severed-hand\nround""")
    assert ref.sees("Bran", "conditions") == []


@pytest.mark.parametrize(("card", "damage", "dice"), [(10, 30, "on d8"), (10, 41, "on d2"), (7, 41, "on d4")])
def test_a_knock_out_a_coma_and_a_disembowelling_roll_their_own_dice(ref, card, damage, dice):
    ref.play(f"{BRAN}hit Bran {damage} --card {card}\nsave Bran fail")
    die = ref.asks("why 4")["dice"][-1]
    assert die["result"].endswith(dice)
    assert die["for"].removesuffix(" for Bran") in ref.sees("Bran", "conditions")


def test_a_save_failed_after_the_wounds_have_healed_brings_no_injury(ref):
    ref.play(f"{BRAN}hit Bran 30 --card 3\nhit Bran 1 --card 4\nheal Bran 30\nsave Bran fail")
    assert ref.sees("Bran", "conditions") == ["injured-left-leg"]
    ref.play("heal Bran 1\nsave Bran fail\ncheck Bran conditions=none owes=none")


@pytest.mark.parametrize(
    ("card", "effect"),
    [(2, 'moves 3"'), (5, "-5 to hit with it"), (6, "-5 DEX"), (7, "-5 STR"), (8, "-5 STR")],
)
def test_an_injury_is_told_with_its_effect(ref, card, effect):
    ref.play(f"{BRAN}hit Bran 30 --card {card}")
    assert f"({effect})" in " ".join(ref.asks("save Bran fail")["told"])


@pytest.mark.parametrize("lasts", [1, 8])
def test_a_die_typed_for_a_save_serves_the_consequence_that_a_later_card_brings(ref, lasts):
    ref.play(f"{BRAN}hit Bran 30 --card 3\nsave Bran fail --lasts {lasts}\ndraw Bran head")
    assert ref.sees("Bran", "countdowns")[0]["rounds"] == lasts
    assert [die["by"] for die in ref.asks("why 4")["dice"]] == ["table", "table"]


def test_a_save_or_a_card_whose_blow_is_struck_out_is_stranded(ref):
    ref.play(f"{BRAN}hit Bran 30 --card 3\ndraw Bran 4\nsave Bran fail\nvoid 3 --why missed")
    said = ref.tries("review").out
    assert "no longer strikes Bran" in said
    assert "Bran owes no save against paralysis for entry 3" in said


@pytest.mark.parametrize(("system", "hp"), [("basic", 39), ("expert", 39), ("advanced", None)])
def test_only_advanced_keeps_a_characters_hp_from_the_players(ref, system, hp):
    ref.play(f"rules {system}\n{BRAN}hit Bran 1")
    assert ref.asks("status --player")["creatures"][0]["hp"] == hp
