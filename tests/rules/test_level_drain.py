"""Losing levels."""

import pytest

from tests.reading import loose_ends, refusal, told

BRAN = "add Bran --hp 30 --con 12 --save 14 "


@pytest.mark.parametrize(
    ("lines", "level", "max_hp"),
    [
        ("--level 2\nlevel Bran 7\nlevel Bran 2\nlevel Bran --lose", 3, 37),
        ("--level 2\nlevel Bran 7\nlevel Bran 2\nlevel Bran --lose 2", 2, 30),
        ("--level 2\nlevel Bran 7\nlevel Bran --lose 2", 1, 25),
        ("--level 2\nlevel Bran 7\nlevel Bran --lose\nlevel Bran 1\nlevel Bran --lose", 2, 30),
        ("--level 2\nlevel Bran 7\nset Bran class=Seer --why vow\nlevel Bran --lose", 2, 30),
        (
            "--level 2\nlevel Bran 7\nset Bran level=2 --why x\nset Bran level=3 --why x\nlevel Bran --lose",
            2,
            32,
        ),
        ("--level 5\nlevel Bran --lose", 4, 25),
        ("--level 5 --hd d6\nlevel Bran --lose", 4, 26),
        ("--level 6\nlevel Bran --lose", 5, 30),
        ("--level 5\nlevel Bran 38\nlevel Bran --lose", 5, 30),
        ("--level 5\nlevel Bran 12\nlevel Bran --lose", 5, 30),
        ("--level 5 --hd d20\nlevel Bran --lose 4", 1, 1),
    ],
)
def test_a_level_takes_back_what_it_gave_or_else_the_average_up_to_level_5(ref, lines, level, max_hp):
    ref.play(BRAN + lines)
    assert ref.sees("Bran", "level", "hp", "max_hp") == (level, max_hp, max_hp)


def test_every_save_target_worsens_by_1_a_level(ref):
    ref.play(f"{BRAN}--level 4 --save-vs death=11")
    assert "is drained to level 3: -5 HP, saves on 15" in told(ref, "level Bran --lose")
    ref.says("level Bran --lose 2")
    assert "needing 17" in told(ref, "save Bran 9 --vs spells")
    assert "needing 14" in told(ref, "save Bran 9 --vs death")


@pytest.mark.parametrize(
    ("wounds", "state", "bleeding"),
    [(25, "up", False), (26, "unconscious", True), (36, "unconscious", True), (37, "dead", False)],
)
def test_wounds_carry_over_as_by_harm_but_past_temporary_hp(ref, wounds, state, bleeding):
    ref.play(f"""rules exhaustion=cards\n{BRAN}--level 3\nhurt Bran {wounds}\nafflict Bran aided --temp 9
        level Bran --lose\ncheck Bran hp={25 - wounds} owes=none exhaustion=none""")
    assert ref.sees("Bran", "state", "bleeding", "temp_hp") == (state, bleeding, 0 if state == "dead" else 9)


def test_the_dead_lose_no_further_level(ref):
    ref.play(f"{BRAN}--level 4\nhurt Bran 40")
    assert "is drained of life" in told(ref, "level Bran --lose 3")
    assert ref.sees("Bran", "level", "state") == (3, "dead")


@pytest.mark.parametrize(("lost", "state"), [(2, "up"), (3, "dead"), (9, "dead")])
def test_losing_level_1_kills(ref, lost, state):
    ref.play(f"{BRAN}--level 3\nlevel Bran --lose {lost}")
    assert ref.sees("Bran", "level", "state") == (1, state)


@pytest.mark.parametrize(
    "lines",
    [
        "--npc --level 1",
        "--monster --level 1",
        "--monster\nset Orc level=1 --why chief",
        "--monster\nset Orc kind=npc --why hired",
        "--monster --level 1\nset Orc save=9 --why ring",
        "--monster\nlevel Orc 3\nlevel Orc --lose",
    ],
)
def test_whoever_has_a_level_can_lose_it(ref, lines):
    ref.play(f"add Orc --hp 9 {lines}")
    assert "is drained of life" in told(ref, "level Orc --lose")


@pytest.mark.parametrize("lines", ["", "set Orc save=9 --why ring"])
def test_a_monster_that_was_given_no_level_has_none_to_lose(ref, lines):
    ref.play(f"add Orc --monster --hd 4\n{lines}")
    assert "was given no level" in refusal(ref, "level Orc --lose")


@pytest.mark.parametrize(("level", "max_hp"), [(10, 9 + 9), (9, 8 + 4)])
def test_under_tier_hp_the_formula_decides_and_saves_stay(ref, level, max_hp):
    ref.play(f"rules advantage\nadd Kes --level {level} --save 14\nhit Kes 2\nlevel Kes --lose")
    assert ref.sees("Kes", "hp", "max_hp") == (max_hp - 2, max_hp)
    assert "needing 14" in told(ref, "save Kes 9 --vs spells")


def test_amending_a_levels_roll_amends_what_its_loss_takes(ref):
    ref.play(f"{BRAN}\nlevel Bran 7\nlevel Bran --lose\namend 3 'level Bran 2' --why misread")
    assert (ref.sees("Bran", "max_hp"), loose_ends(ref)) == (30, (0, []))


def test_a_recap_tells_of_a_lost_level(ref):
    ref.play(f"{BRAN}--level 3\nsession Barrow\nlevel Bran --lose")
    assert "level" in ref.says("recap")


@pytest.mark.parametrize("lost", ["0", "-1", "999999", "average"])
def test_a_bad_number_of_levels_is_not_called_a_roll(ref, lost):
    ref.play(BRAN)
    message = ref.is_refused(f"level Bran --lose {lost}")
    assert "the levels lost cannot be" in message
    assert "hit Bran" not in message


def test_setting_a_level_changes_no_hp_but_under_tiers(ref):
    ref.play("add Bran --hp 24 --con 12\nset Bran level=4 --why misheard")
    assert ref.sees("Bran", "level", "max_hp") == (4, 24)
