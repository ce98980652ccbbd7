"""Adding, naming, levelling and retiring."""

import pytest

from tests.referee import Referee


def test_monsters_never_share_a_name(ref):
    ref.play("add Sailor --monster --hp 4 --count 4\nkill Sailor-2\nadd Sailor --monster --hp 4 --count 1")
    assert ref.names() == [f"Sailor-{number}" for number in range(1, 6)]
    assert "could be Sailor-1, Sailor-2" in ref.is_refused("hit sailor 1")
    assert "--count 1" in ref.is_refused("add sailor --monster --hp 4")


def test_ending_a_fight_retires_only_dead_monsters(ref):
    ref.play("""add Oda --npc --hp 4\nfight Ford\nadd Gnoll --monster --hp 4 --count 2
        hit Oda Gnoll-2 9\nhit Gnoll-1 2\nfight --end\nadd Gnoll --monster --hp 7 --count 1\ntravel 1 day""")
    assert ref.names() == ["Oda", "Gnoll-1", "Gnoll-2"]
    assert (ref.sees("Gnoll-1", "hp"), ref.sees("Gnoll-2", "hp")) == (3, 7)


def test_names_match_exactly_then_by_prefix_and_a_star_takes_the_living(ref):
    ref.play("""add Tam --npc --hp 9\nadd Tamsin --npc --hp 9\nadd Rat --monster --hp 5 --count 3
        kill rat-1\nhit TAM 1\nhit tams 2\nhit rat* Rat-2 3""")
    assert [each["hp"] for each in ref.asks("status")["creatures"]] == [8, 7, 5, 2, 2]


def test_an_entry_stays_bound_to_its_creature_through_a_rename(ref):
    ref.play(
        "add Brna --hp 20 --con 12\nhit Brna 3\nset Brna name=Bran --why typo\n"
        "amend 2 'add Bron --hp 30 --con 12' --why x"
    )
    assert ref.sees("Bran", "hp", "max_hp") == (27, 30)


@pytest.mark.parametrize(
    ("written", "meaning"),
    [
        ("3", "3d8"),
        ("2+1", "2d8+1"),
        ("1-1", "1d8-1"),
        ("1/2", "1d4"),
        ("½", "1d4"),
        ("6**", "6d8"),
        ("2d10", "2d10"),
        ("10 (+9)", "10d8"),
        ("7+1**", "7d8+1"),
        ("1 hp", "1"),
        ("1 Hit Point", "1"),
        ("1-4 hp", "1d4"),
        ("1/2* (1d4 hit points)", "1d4"),
        ("3 + 1", "3d8+1"),
        ("d6", "1d6"),
    ],
)
def test_hit_dice_as_the_books_print_them(ref, written, meaning):
    ref.says(["add", "Beast", "--monster", "--hd", written])
    assert ref.sees("Beast", "hit_dice") == meaning


def test_each_of_a_batch_is_rolled_apart_and_has_at_least_1_hp(ref):
    ref.says("add Goblin --monster --hd 1-1 --count 300")
    assert {each["hp"] for each in ref.asks("status")["creatures"]} == set(range(1, 8))


@pytest.mark.parametrize(("sheet", "hp"), [("--hd d8 --level 3", 15), ("--hd d6 --level 9", 20), ("", 5)])
def test_average_hp_round_up_stop_at_five_dice_and_take_no_con_bonus(ref, sheet, hp):
    assert "CON bonus +4 assumed" in ref.says(f"add Bran --con 18 --average {sheet}")
    assert ref.sees("Bran", "max_hp") == hp


def test_a_level_lowers_the_save_target_to_no_less_than_2(ref):
    ref.play("add Bran --hp 8 --con 12 --save 4\nlevel Bran 1")
    assert "needing 3" in ref.says("save Bran 9 --vs poison")
    ref.play("level Bran 1\nlevel Bran 1")
    assert "needing 2" in ref.says("save Bran 9 --vs poison")


@pytest.mark.parametrize(
    ("level", "roll", "cause"),
    [(1, "9", "cannot show 9"), (5, "4", "cannot show 4"), (5, "average", "rerolls")],
)
def test_a_level_roll_must_fit_its_dice(ref, level, roll, cause):
    ref.says(f"add Bran --hp 8 --con 12 --level {level}")
    assert cause in ref.is_refused(f"level Bran {roll}")


def test_a_seed_makes_rolls_repeatable_and_without_one_they_differ():
    def rolls(name, *seed):
        ref = Referee.starting(name, *seed)
        ref.says("add Orc --monster --hd 20 --count 20")
        return [each["hp"] for each in ref.asks("status")["creatures"]]

    assert rolls("a.db", "--seed", "4") == rolls("b.db", "--seed", "4") != rolls("c.db", "--seed", "5")
    assert rolls("d.db") != rolls("e.db")


def test_a_preset_sets_only_its_own_columns(ref):
    ref.play("rules stacking=sum exhaustion-ace=3\nrules attrition")
    assert (
        ref.asks("rules")["rules"].items()
        >= {
            "wounds": "basic",
            "hp": "dice",
            "falls": "below-zero",
            "death": "hit-die",
            "exhaustion": "cards",
            "exhaustion-ace": "3",
            "stacking": "sum",
        }.items()
    )
    assert ref.asks("status")["entry"] == 3


def test_the_retired_keep_their_history(ref):
    ref.play("add Oda --hp 20 --con 12\nhit Oda 3\nretire Oda")
    assert ref.names() == []
    assert ref.asks("why Oda")["hp"] == 17
    assert [each["entry"] for each in ref.asks("log Oda")["entries"]] == [2, 3, 4]


@pytest.mark.parametrize(("level", "rolls"), [(5, "5d8)"), (6, "5d8, best of 2)"), (9, "5d8, best of 5)")])
def test_one_added_above_level_5_has_a_reroll_for_each_later_level(ref, level, rolls):
    assert f"(rolled {rolls}" in " ".join(ref.asks(f"add Bran --con 12 --level {level}")["told"])


@pytest.mark.parametrize(("level", "dice"), [(4, "d8"), (5, "5d8")])
def test_the_ledger_rolls_the_dice_of_a_level(ref, level, dice):
    ref.play(f"add Bran --hp 4 --con 12 --level {level}\nlevel Bran")
    (die,) = ref.asks("why 3")["dice"]
    pips, rolled = die["result"].split(" on ")
    assert rolled == dice
    assert ref.sees("Bran", "max_hp") == int(pips) + 4 * (level == 4)


def test_a_level_can_bring_the_fallen_to_their_feet(ref):
    ref.play("add Bran --hp 8 --con 12\nhurt Bran 9\nlevel Bran 2")
    assert ref.sees("Bran", "hp", "state") == (1, "up")


@pytest.mark.parametrize(
    ("lines", "hp", "state"),
    [
        ("hurt Bran 5\nset Bran max_hp=30", 25, "up"),
        ("hurt Bran 15\nset Bran max_hp=14", -1, "unconscious"),
        ("hurt Bran 15\nset Bran max_hp=3", -12, "dead"),
        ("hurt Bran 21\nset Bran max_hp=21", 0, "up"),
        ("kill Bran\nset Bran max_hp=30", 20, "dead"),
        ("kill Bran\nset Bran max_hp=10", 10, "dead"),
        ("kill Bran\nset Bran hp=-11", -11, "unconscious"),
        ("rules basic\nset Bran hp=0", 0, "unconscious"),
        ("rules basic\nhurt Bran 19\nset Bran max_hp=19", 0, "unconscious"),
        ("hurt Bran 25\nrules death=-2\nset Bran hp=-4", -4, "unconscious"),
        ("hurt Bran 25\nrules death=-2\nset Bran hp=-5", -5, "unconscious"),
    ],
)
def test_set_carries_wounds_over_and_the_creature_follows_its_new_hp(ref, lines, hp, state):
    ref.play(f"add Bran --hp 20 --con 12\n{lines} --why fate")
    assert ref.sees("Bran", "hp", "state") == (hp, state)


def test_a_number_that_a_correction_has_kept_in_use_passes_to_the_next(ref):
    ref.play("""add Rat --monster --hp 4 --count 2\nretire Rat-2\nadd Rat --monster --hp 7 --count 1
        void 3 --why "it stayed\"""")
    assert (ref.names(), ref.sees("Rat-3", "hp")) == (["Rat-1", "Rat-2", "Rat-3"], 7)


def test_a_new_name_frees_the_old_one(ref):
    ref.play("add Rat --monster --hp 4\nset Rat name=Pet --why tamed\nadd Rat --monster --hp 7\nhit Pet 1")
    assert (ref.sees("Pet", "hp"), ref.sees("Rat", "hp")) == (3, 7)


def test_a_character_left_without_con_by_a_change_of_rules_can_still_be_set(ref):
    ref.play("rules death=zero\nadd Bran --hp 9\nrules death=con\nset Bran hp=4 --why fall")
    assert ref.sees("Bran", "hp") == 4


def test_a_fight_counts_its_rounds_from_its_own_start(ref):
    ref.play("round 5\nfight Ford")
    assert "round 3 of the fight" in ref.asks("round +2")["told"][0]


def test_set_says_how_a_monsters_hit_dice_are_set(ref):
    ref.says("add Ogre --monster --hp 19")
    assert "hit_dice=2+1" in ref.is_refused("set Ogre hd=4+1 --why x")
    ref.says("set Ogre hit_dice=2+1 --why x")
    assert ref.sees("Ogre", "hit_dice") == "2d8+1"
