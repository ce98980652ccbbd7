"""Creatures whose wounds close by themselves."""

import pytest

from tests.reading import changes, refusal, told

TROLL = "add Troll --monster --hp 30 --regenerates 3\n"


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("hit Troll 10", 20),
        ("hit Troll 10\nround", 23),
        ("hit Troll 10\nround 3", 29),
        ("hit Troll 10\nround 4", 30),
        ("hit Troll 35\nround 5", 10),
        ("hit Troll 10\nhit Troll 4 --with fire\nhurt Troll 2 --with acid\nround 99", 24),
        ("hit Troll 10\nhit Troll 4 --with fire\nheal Troll 10\nround 99", 26),
        ("hit Troll 10\nhit Troll 4 --with fire\nheal Troll 11\nhit Troll 9\nround 99", 27),
        ("hit Troll 4 --with fire\ntravel 1 day\nhit Troll 9\nround 99", 27),
        ("afflict Troll aided --temp 3\nhit Troll 4 --with fire\nhit Troll 9\nround 99", 29),
        ("afflict Troll alight --hurts 2 --with fire --for '3 rounds'\nround 99", 24),
        ("hit Troll 10\nset Troll regenerates=1 --why old\nround 2", 22),
        ("hit Troll 10\nset Troll regenerates=none --why cursed\nround 2", 20),
        ("hit Troll 10\nkill Troll\nround 2", 20),
    ],
)
def test_it_regains_each_round_all_but_its_burns_which_other_healing_mends_last(ref, lines, hp):
    ref.play(TROLL + lines)
    assert ref.sees("Troll", "hp") == hp


@pytest.mark.parametrize(
    ("source", "burns"),
    [
        *((word, True) for word in ("fire", "acid", "fireball", "FIRE", "a flaming sword", "flames")),
        *((word, True) for word in ("fiery", "burning oil", "torch", "lava", "acidic")),
        *((word, False) for word in ("sword", "a placid blade", "poison", "sapphire")),
    ],
)
def test_a_burn_is_known_by_a_whole_word(ref, source, burns):
    ref.play(f"{TROLL}hit Troll 3 --with '{source}'\nround")
    assert ref.sees("Troll", "hp") == (27 if burns else 30)


@pytest.mark.parametrize(("burns", "hp"), [("silver,thorns", 24), ("none", 30)])
def test_the_words_are_the_rulebooks(ref, burns, hp):
    ref.play(f"""rules burns={burns}\n{TROLL}hit Troll 1 --with fire\nhit Troll 2 --with silver
        hit Troll 4 --with thorn\nround 9""")
    assert ref.sees("Troll", "hp") == hp


@pytest.mark.parametrize(
    ("sheet", "lines", "state"),
    [
        ("", "hit Troll 29 --with fire", "up"),
        ("", "hit Troll 30", "unconscious"),
        ("", "hit Troll 999", "unconscious"),
        ("", "hurt Troll 999 --with poison", "unconscious"),
        ("", "hit Troll 30 --with fire", "dead"),
        ("", "hit Troll 29\nhurt Troll 1 --with acid", "dead"),
        ("", "hit Troll 1 --with fire\nhit Troll 40", "unconscious"),
        ("", "hit Troll 40\nhit Troll 0 --with fire", "unconscious"),
        ("", "kill Troll", "dead"),
        ("", "afflict Troll disembowelled\nround 4", "dead"),
        ("", "set Troll hp=-5 --why crushed", "unconscious"),
        ("--current 0", "", "unconscious"),
        ("--level 1", "level Troll --lose", "dead"),
        ("--con 5", "hit Troll 34 --with fire", "unconscious"),
        ("--con 5", "hit Troll 35 --with fire", "dead"),
        ("--con 5", "hit Troll 30", "up"),
    ],
)
def test_damage_kills_it_only_when_a_burn_leaves_it_at_its_floor(ref, sheet, lines, state):
    ref.play(f"{TROLL.strip()} {sheet}\n{lines}")
    assert ref.sees("Troll", "state", "bleeding") == (state, False)


@pytest.mark.parametrize(
    ("rules", "sheet", "hp", "state"),
    [
        ("advanced", "", 0, "unconscious"),
        ("advanced", "", 1, "up"),
        ("advanced", "--con 5", -1, "unconscious"),
        ("advanced", "--con 5", 0, "up"),
        ("basic", "--con 5", 0, "unconscious"),
        ("basic", "--con 5", 1, "up"),
    ],
)
def test_it_gets_up_above_the_floor_and_out_of_the_falling_range(ref, rules, sheet, hp, state):
    ref.play(f"rules {rules}\n{TROLL.strip()} {sheet}\nhit Troll {39 - hp}\nround 3")
    assert ref.sees("Troll", "hp", "state") == (hp, state)


def test_it_never_bleeds(ref):
    ref.play("""add Bran --hp 20 --con 12\nhurt Bran 22 --with fire\nafflict Bran bleeding-neck
        set Bran regenerates=1 --why ring\nround 3\ncheck Bran hp=-2 bleeding=no dies_in=none""")
    assert changes(ref, "Bran") == [("harm", -22)]


@pytest.mark.parametrize(
    ("effect", "dies_in"),
    [("ill --hurts 9", None), ("alight --hurts 4 --with fire", 8), ("disembowelled --for '2 rounds'", 2)],
)
def test_only_what_can_kill_it_counts_down(ref, effect, dies_in):
    ref.play(f"{TROLL}afflict Troll {effect}")
    assert ref.sees("Troll", "dies_in") == dies_in


def test_a_roster_can_say_that_a_creature_regenerates(ref, tmp_path):
    (tmp_path / "foes.csv").write_text("name,kind,hp,regenerates,save_vs\nTroll,monster,30,3,death=11\n")
    ref.play("import foes.csv\nhit Troll 9\nround\ncheck Troll hp=24")
    assert "needing 11" in told(ref, "save Troll 5 --vs death")


def test_the_players_are_not_told_that_it_drank_a_potion(ref):
    ref.play(f"fight Bridge\n{TROLL}hit Troll 31\nround +2")
    assert "regenerates 3" in ref.says("replay")
    assert "potion" not in ref.says("replay") + ref.says("replay --player")


def test_a_step_of_time_may_take_50000_ticks_and_no_more(ref):
    ref.play(f"{TROLL}afflict Troll poisoned --hurts 1")
    said = refusal(ref, "wait 50001 rounds")
    assert [each for each in ("Troll", "poisoned", "50,000") if each not in said] == []
    ref.play("wait 50000 rounds\ncheck Troll hp=29")


def test_nothing_is_told_of_regeneration_while_only_burns_are_left(ref):
    ref.play("add Troll --monster --hp 30 --regenerates 3\nhurt Troll 5 --with fire")
    assert "Troll" not in ref.says("round +3")
