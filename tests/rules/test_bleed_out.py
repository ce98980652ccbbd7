"""Falling, bleeding, binding and the death floors."""

import pytest


@pytest.mark.parametrize(
    ("death", "sheet", "floor"),
    [
        ("con", "--con 12", -12),
        ("hit-die", "--con 12", -9),
        ("hit-die", "--con 9 --hd d6", -5),
        ("hit-die", "--con 12 --con-bonus 3 --hd d10", -13),
        ("hit-die", "--con 3 --hd d4", -1),
        ("zero", "--con 12", 0),
        ("con", "--monster", 0),
        ("hit-die", "--npc", -8),
    ],
)
def test_the_floor_kills_and_one_above_it_does_not(ref, death, sheet, floor):
    ref.play(f"rules basic death={death}\nadd Tam --hp 10 {sheet}\nhit Tam {10 - floor - 1}")
    assert ref.sees("Tam", "state") != "dead"
    ref.says("hit Tam 1")
    assert ref.sees("Tam", "state", "hp") == ("dead", floor)


@pytest.mark.parametrize(("falls", "state"), [("at-zero", "unconscious"), ("below-zero", "up")])
def test_exactly_0_going_down_and_coming_up(ref, falls, state):
    ref.play(f"rules basic falls={falls}\nadd Tam --hp 10 --con 12\nhit Tam 10")
    assert ref.sees("Tam", "state") == state
    ref.play("hit Tam 2\nheal Tam 2")
    assert ref.sees("Tam", "hp", "state", "bleeding") == (0, state, False)


def test_binding_gives_no_hp(ref):
    ref.play("rules attrition\nadd Tam --hp 10 --con 12\nhit Tam 14\nbind Tam\nround 10")
    assert ref.sees("Tam", "hp", "state", "dies_in") == (-4, "unconscious", None)
    assert "not bleeding" in ref.is_refused("bind Tam")


@pytest.mark.parametrize("help_", ["heal Tam 1", "salve Tam 1", "cure Tam light 1 --by Ilse"])
def test_any_healing_stops_all_bleeding(ref, help_):
    ref.play(
        "add Tam --hp 10 --con 12\nadd Ilse --hp 9 --con 9 --class seer\n"
        f"hit Tam 14\nafflict Tam bleeding-neck\n{help_}"
    )
    assert ref.sees("Tam", "hp", "bleeding", "conditions") == (-3, False, [])


def test_bleeding_at_2_a_round_stops_at_the_floor(ref):
    ref.play("rules basic\nadd Tam --hp 10 --con 12\nhit Tam 19\nafflict Tam bleeding-neck")
    assert ref.sees("Tam", "dies_in") == 2
    ref.says("round 5")
    assert ref.sees("Tam", "hp", "state", "bleeding") == (-12, "dead", False)


def test_drain_returns_before_the_bleeding_of_its_round(ref):
    ref.play("""rules attrition\nadd Tam --hp 20 --con 12\nadd Ilse --hp 10 --con 12 --class Seer
        hit Tam 9\ncure Tam light 9 --by Ilse\nround 8\nhit Ilse 8""")
    assert ref.sees("Ilse", "hp", "bleeding", "dies_in") == (-7, True, None)
    ref.says("round 2")
    assert ref.sees("Ilse", "hp", "state", "bleeding") == (1, "up", False)


def test_a_new_floor_kills_nobody_until_they_next_lose_hp(ref):
    ref.play("rules basic\nadd Tam --hp 10 --con 12\nhit Tam 20\nbind Tam\nrules death=hit-die\nround 5")
    assert ref.sees("Tam", "hp", "state") == (-10, "unconscious")
    ref.says("hit Tam 1")
    assert ref.sees("Tam", "state") == "dead"


def test_one_added_below_0_is_fallen_but_bound(ref):
    ref.play("add Tam --hp 10 --con 12 --current -3\nround 3")
    assert ref.sees("Tam", "hp", "state", "bleeding", "owes") == (-3, "unconscious", False, [])


@pytest.mark.parametrize(
    "line",
    [
        "hit Tam 1",
        "heal Tam 1",
        "salve Tam",
        "bind Tam",
        "kill Tam",
        "level Tam",
        "herbs Tam 1 day",
        "bond Tam",
        "afflict Tam disease",
        "spend Tam 1",
        "save Tam 9",
        "rest 1 day Tam",
    ],
)
def test_anything_aimed_at_the_dead_is_refused(ref, line):
    ref.play("add Tam --hp 10 --con 12\nkill Tam")
    assert "Tam is dead" in ref.is_refused(line)


def test_set_raises_the_dead_only_above_the_floor(ref):
    ref.play("rules basic\nadd Tam --hp 10 --con 12\nhit Tam 30\nset Tam max_hp=12 hp=-12 --why tidy")
    assert ref.sees("Tam", "state") == "dead"
    ref.says("set Tam hp=-11 --why mercy")
    assert ref.sees("Tam", "state", "bleeding") == ("unconscious", False)
    ref.says("set Tam hp=3 --why wish")
    assert ref.sees("Tam", "state", "hp") == ("up", 3)


@pytest.mark.parametrize("line", ["wait 8 rounds", "travel 1 day", "rest 1 day"])
def test_time_does_not_skip_a_characters_death_unless_told_to(ref, line):
    ref.play("rules attrition\nadd Tam --hp 10 --con 12\nhit Tam 11")
    assert "Tam would die in 8 rounds" in ref.is_refused(line)
    assert ref.tries("wait 7 rounds --dry-run").code == 0
    ref.says(f"{line} --anyway")
    assert ref.sees("Tam", "state", "hp") == ("dead", -9)


def test_an_owed_save_stops_a_wait_but_not_a_round(ref):
    ref.play("add Tam --hp 20 --con 12\nhit Tam 16")
    assert "Tam owes a save against paralysis" in ref.is_refused("wait 1 turn")
    assert "still owes a save" in ref.says("round")


def test_a_change_of_rules_binds_nobody(ref):
    ref.play("rules basic\nadd Tam --hp 10 --con 12\nhit Tam 11\nrules rest=2\nround")
    assert ref.sees("Tam", "hp", "bleeding") == (-2, True)
