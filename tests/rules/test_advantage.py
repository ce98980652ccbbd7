"""The Advantage Dice System."""

import json
from pathlib import Path

import pytest

from tests.referee import shell

PAIR = """rules advantage
add Kes --level 9 --attack 2d8 --defence 6 --damage d8,d6 --armour 1
add Orc --level 9 --monster --attack d8 --defence d8 --damage d6 --armour d4
"""


def odds(line):
    return json.loads(shell("odds", *line.split(), "--json").out)


def test_all_280_cells_of_the_posts_table(ref):
    rows = [
        list(map(int, line.split()))
        for line in Path(__file__).with_name("tier_table.txt").read_text(encoding="utf-8").splitlines()[1:]
    ]
    lines = ["rules advantage"]
    for level, *cells in rows:
        for bonus in range(len(cells)):
            shares = zip(("cornerstone", "common", "capstone"), (bonus, bonus - 3, bonus - 6), strict=True)
            talents = [
                f"--talent {kind}:{(level + 3) // 4}:{min(3, share)}" for kind, share in shares if share > 0
            ]
            lines.append(f"add L{level}+{bonus} --level {level} {' '.join(talents)}")
    ref.play("\n".join(lines))
    expected = [hp for _, *cells in rows for hp in cells]
    assert len(expected) == 280
    assert [each["max_hp"] for each in ref.asks("status")["creatures"]] == expected


def test_only_the_best_talent_of_a_type_counts_and_why_shows_the_sum(ref):
    ref.play("rules advantage\nadd Kes --level 25 --talent common:master:1 --talent common:expert:3")
    said = ref.says("why Kes")
    assert "Maximum 83 = level 25 + tier 7 squared (49) + common talent (3 x 3 = 9)" in said
    assert "Passed over: common talent (5 x 1 = 5)" in said
    ref.says("set Kes talents=none --why retrained")
    assert ref.sees("Kes", "max_hp") == 74


def test_a_level_and_new_talents_raise_hp_and_wounds_carry_over(ref):
    ref.play("rules advantage\nadd Kes --level 8\nhit Kes 5\nlevel Kes")
    assert ref.sees("Kes", "level", "hp", "max_hp") == (9, 13, 18)
    ref.says("set Kes talents=common:3:2,capstone:heroic:1 --why trained")
    assert ref.sees("Kes", "hp", "max_hp") == (23, 28)


@pytest.mark.parametrize(
    ("rolls", "hp"),
    [
        ("--attack 4 --defence 5 --damage 8", 18),
        ("--attack 5 --defence 5 --damage 4 --armour 1", 15),
        ("--attack 8 --defence 2 --damage 4 --armour 1", 9),
        ("--attack 5 --defence 5 --damage 1 --armour 4", 18),
    ],
)
def test_damage_is_the_roll_plus_the_margin_less_armour(ref, rolls, hp):
    ref.play(f"{PAIR}attack Orc --by Kes {rolls}")
    assert (ref.sees("Orc", "hp"), ref.asks("status")["entry"]) == (hp, 5)


def test_every_roll_is_an_event_and_a_taken_defence_is_none(ref):
    ref.play(f"{PAIR}attack Orc --by Kes --attack 8\nattack Kes --by Orc --attack 5")
    rolls = ref.sql(
        "SELECT entry, data ->> 'question', data ->> 'rolled_by' FROM events WHERE type = 'die-rolled'"
    )
    assert rolls == [
        (5, "attack", "table"),
        (5, "defence", "ledger"),
        (5, "damage", "ledger"),
        (5, "armour", "ledger"),
        (6, "attack", "table"),
    ]


def test_a_pool_keeps_its_highest_die_and_never_sums(ref):
    ref.play(
        "rules advantage\nadd Kes --attack 4d2 --damage d2\nadd Wall --defence 9\n"
        + "attack Wall --by Kes\n" * 200
    )
    rolls = [value for (value,) in ref.sql("SELECT data ->> 'value' FROM events WHERE type = 'die-rolled'")]
    assert set(rolls) <= {1, 2}
    assert rolls.count(2) > 150


def test_amending_an_attack_roll_recomputes_the_hit_with_the_other_rolls_kept(ref):
    ref.play(f"{PAIR}attack Orc --by Kes --attack 4 --defence 5 --damage 6 --armour 2")
    ref.says("amend 5 'attack Orc --by Kes --attack 8' --why misread")
    assert ref.sees("Orc", "hp") == 11


@pytest.mark.parametrize(("attack", "kes", "orc"), [("7,4", 18, 11), ("4,7", 11, 18), ("5,5", 14, 14)])
def test_the_higher_side_of_a_clash_deals_damage_and_on_a_tie_both(ref, attack, kes, orc):
    ref.play(f"{PAIR}clash Kes Orc --attack {attack} --damage 5 --armour 1")
    assert (ref.sees("Kes", "hp"), ref.sees("Orc", "hp")) == (kes, orc)


def test_a_tie_can_kill_both(ref):
    ref.play(f"{PAIR}hit Kes Orc 14\nclash Kes Orc --attack 3,3 --damage 5 --armour 1")
    assert (ref.sees("Kes", "state"), ref.sees("Orc", "state")) == ("dead", "dead")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Tam --level 29", "Tam cannot be level 29"),
        ("add Tam --level 0", "28"),
        ("level Lord", "Lord cannot be level 29"),
        ("add Tam --talent rare:3:1", "unknown talent type 'rare'"),
        ("add Tam --talent common:3:4", "HP a tier cannot be 4"),
        ("add Tam --attack 3d8,2d6", "more than four dice"),
        ("attack Kes --by Lord", "Lord has no attack pool"),
        ("odds Kes --by Lord", "Lord has no attack pool"),
    ],
)
def test_bad_input_is_refused_by_name(ref, line, cause):
    ref.play(f"{PAIR}add Lord --level 28")
    assert cause in ref.is_refused(line)


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("--attack d6 --defence 4 --damage 2d6 --hp 18", (0.5, 5.47, 3.73, 7.46)),
        ("--attack d20 --defence 11 --damage d20,d6 --hp 74", (0.5, 15.29, 5.39, 10.77)),
        ("--attack 4d20 --defence 11 --damage d20,d6 --hp 74", (0.9375, 16.81, 4.94, 5.26)),
        # Three of four pairs hit, with margins 0, 0 and 1. Only the last pierces, for 1.
        ("--attack d2 --defence d2 --damage d1 --armour 1 --hp 2", (0.75, 1 / 3, 6, 8)),
    ],
)
def test_the_odds_are_exact(line, figures):
    found = odds(line)
    assert found["hit_chance"] == figures[0]
    assert [found[key] for key in ("mean_damage", "mean_hits", "mean_attacks")] == pytest.approx(
        figures[1:], abs=0.005
    )


def test_a_legend_against_an_expert_is_as_the_post_says():
    found = odds("--attack d20 --defence 4 --damage d20,d6 --hp 18")
    assert (found["hit_chance"], round(found["mean_damage"], 2)) == (0.85, 18.79)


def test_the_distribution_is_that_of_the_dice():
    assert odds("--attack d2 --defence 2 --damage d1 --hp 2")["attacks_to_kill"][:4] == [
        0,
        1 / 4,
        2 / 8,
        3 / 16,
    ]


def test_the_odds_of_two_creatures_are_as_they_stand_now(ref):
    ref.play(f"{PAIR}hit Orc 7")
    assert ref.asks("odds Orc --by Kes") == odds(
        "--attack 2d8 --defence d8 --damage d8,d6 --armour d4 --hp 11"
    )


def test_armour_that_nothing_pierces_is_said_to_be_so(ref):
    line = "--attack d6 --defence 4 --damage d6 --armour 8 --hp 18"
    assert "No hit can pierce that armour" in ref.says(f"odds {line}")
    assert odds(line)["mean_attacks"] is None
    assert "No attack can reach" in ref.says("odds --attack d6 --defence 7 --damage d6 --hp 18")


@pytest.mark.parametrize("line", ["attack Orc --by Kes", "clash Kes Orc", "clash Orc Kes"])
def test_the_unconscious_cannot_attack_but_can_be_attacked(ref, line):
    ref.play(f"{PAIR}afflict Kes knocked-out")
    assert "Kes is unconscious and cannot attack" in ref.is_refused(line)
    ref.play("attack Kes --by Orc --attack 6 --damage 3\ncheck Kes hp=16")
