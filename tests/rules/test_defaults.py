"""What a line does when it is given no more than a referee would say."""

import pytest

BRAN = "rules basic\nadd Bran --hp 40 --con 12 --bonded\n"
HOUSE_FIRE = 'rules conditions.burning.hurts=2 "conditions.burning.for=3 rounds"\n'
REPLACED = "This replaces the earlier dose for Bran."


def store_without(ref, field):
    """As a release that had no such field stored it."""
    ref.forge(f"UPDATE events SET data = json_remove(data, '$.{field}')")


# A second dose


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("--hurts 1 --for '10 rounds'", "--hurts 6 --for '2 rounds'", 12),
        ("--hurts 6 --for '2 rounds'", "--hurts 1 --for '10 rounds'", 10),
        ("--hurts 1", "--hurts 6 --for '2 rounds'", 12),
        ("", "--hurts 6 --for '2 rounds'", 12),
        ("--hurts 3 --every '5 rounds' --for '10 rounds'", "--hurts 3 --for '2 rounds'", 6),
        ("--hurts 3 --for '10 rounds'", "--penalty 1 --for '2 rounds'", 0),
    ],
)
def test_a_dose_with_other_numbers_and_its_own_length_replaces_the_first(ref, first, second, lost):
    ref.play(f"{BRAN}afflict Bran poisoned {first}")
    assert REPLACED in ref.says(f"afflict Bran poisoned {second}")
    ref.play(f"round 12\ncheck Bran hp={40 - lost} conditions=none")


@pytest.mark.parametrize(
    ("second", "lost"),
    [
        ("--hurts 1 --for '2 rounds'", 10),
        ("--hurts 1 --every '1 round' --for '2 rounds'", 10),
        ("--for '2 rounds'", 10),
        ("--for '11 rounds'", 11),
        ("--hurts 2", 24),
    ],
)
def test_any_other_dose_keeps_the_later_end(ref, second, lost):
    ref.play(f"{BRAN}afflict Bran poisoned --hurts 1 --for '10 rounds'")
    assert "replaces" not in ref.says(f"afflict Bran poisoned {second}")
    ref.play(f"round 12\ncheck Bran hp={40 - lost}")


@pytest.mark.parametrize(
    ("first", "second", "lost"),
    [
        ("--hurts 1 --for '10 rounds'", "", 6),
        ("--for '10 rounds'", "--hurts 5", 15),
        ("--for 1 turn", "", 20),
    ],
)
def test_a_house_condition_brings_its_own_numbers_and_length(ref, first, second, lost):
    ref.play(f"{BRAN}{HOUSE_FIRE}afflict Bran burning {first}\nafflict Bran burning {second}\nround 12")
    assert ref.sees("Bran", "hp") == 40 - lost


def test_a_dose_of_dice_replaces_one_with_no_end(ref):
    ref.play(f"{BRAN}afflict Bran poisoned --hurts 1")
    assert REPLACED in ref.says("afflict Bran poisoned --hurts d2+4 --for 'd2+1 rounds'")
    ref.play("round 12\ncheck Bran conditions=none")
    assert 2 * 5 <= 40 - ref.sees("Bran", "hp") <= 3 * 6


def test_temporary_hp_are_replaced_with_their_dose_and_become_the_newest(ref):
    ref.play(f"""{BRAN}
        afflict Bran aided --temp 9 --for "1 day"
        afflict Bran warded --temp 4
        afflict Bran aided --temp 3 --for "2 rounds"
        check Bran temp_hp=7
        hit Bran 3
        round 2
        check Bran hp=40 temp_hp=1 conditions=warded
    """)


def test_a_second_dose_does_not_put_off_a_fatal_end(ref):
    ref.play(f"""{BRAN}
        afflict Bran disembowelled --for "2 rounds"
        afflict Bran disembowelled --hurts 1 --for "9 rounds"
        round 2
        check Bran state=dead
    """)


def test_only_those_who_had_a_dose_are_said_to_lose_it(ref):
    ref.play(f"{BRAN}add Oda --hp 20 --con 12\nafflict Bran poisoned --hurts 1")
    assert REPLACED in ref.says("afflict Bran Oda poisoned --hurts 2 --for '2 rounds'")
    assert ref.says("log").count("no longer poisoned") == 1


def test_a_correction_decides_afresh_whether_a_dose_replaces(ref):
    ref.play(f"{BRAN}afflict Bran poisoned --hurts 2 --for '2 rounds'\nround 12\ncheck Bran hp=36")
    ref.says("""insert 3 "afflict Bran poisoned --hurts 1 --for 10 rounds" --why forgot""")
    assert ref.sees("Bran", "hp") == 40 - 2 * 2
    ref.says("""amend 4 "afflict Bran poisoned --hurts 1 --for 2 rounds" --why misheard""")
    assert ref.sees("Bran", "hp") == 40 - 10
    assert REPLACED in ref.says("""amend 4 "afflict Bran poisoned --hurts 3 --for 2 rounds" --why no""")
    assert ref.sees("Bran", "hp") == 40 - 3 * 2


def test_a_stored_second_dose_still_runs_to_the_old_end(ref):
    ref.play(f"{BRAN}afflict Bran poisoned --hurts 1 --for 10 rounds")
    ref.play("afflict Bran poisoned --hurts 3 --for 2 rounds\nround 12")
    store_without(ref, "replaces")
    assert ref.sees("Bran", "hp") == 40 - 3 * 10


def test_a_stored_dose_of_dice_cannot_keep_an_end_that_is_too_far_off(ref):
    ref.play(f"{BRAN}afflict Bran ill --for 1001 rounds\nafflict Bran ill --hurts d4 --for 1 turn")
    store_without(ref, "replaces")
    assert "Bran has ill for longer already" in ref.tries("review").out


# Pools


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        ("afflict Bran paralysed --for '2 days'", 3),
        ("afflict Bran paralysed --for '2 days'\nhurt Bran 21", 60),
        ("afflict Bran paralysed", 1440),
        ("afflict Bran paralysed\nafflict Bran paralysed --for '2 days'", 1440),
        ("afflict Bran paralysed --for '2 days'\nafflict Bran severed-left-arm", 1440),
    ],
)
def test_only_what_will_not_wear_off_costs_a_day_in_a_pool(ref, lines, rounds):
    ref.play(f"{BRAN}hurt Bran 1\n{lines}\npool Bran")
    assert ("full", rounds, 40) in milestones(ref, "resting")
    ref.play(f"wait {rounds - 1} rounds")
    assert ref.sees("Bran", "hp") < 40
    ref.play("round")
    assert ref.sees("Bran", "hp", "conditions") == (40, [])


def test_a_stored_stay_still_takes_a_day_for_paralysis_that_wears_off(ref):
    ref.play(f"{BRAN}hurt Bran 1\nafflict Bran paralysed --for 2 days\npool Bran")
    store_without(ref, "lasting_only")
    assert ("full", 1440, 40) in milestones(ref, "resting")


# Blows and harm


@pytest.mark.parametrize(
    ("said", "means"),
    [
        *[
            (f"bran takes 26 {what} damage", f"hit Bran 26 --with {what}")
            for what in ("fire", "acid", "cold", "lightning", "fireball")
        ],
        *[
            (f"bran takes 26 {what} damage", f"hurt Bran 26 --with {what}")
            for what in ("poison", "disease", "hunger", "thirst")
        ],
        ("bran 26 fire", "hit Bran 26 --with fire"),
        ("the fire hurts bran for 26", "hit Bran 26 --with fire"),
        ("ogre hurts bran for 26", "hit Bran 26 --by Ogre"),
        ("the poison hurts bran for 26", "hurt Bran 26 --with poison"),
        ("hurt bran 26 with fire", "hurt Bran 26 --with fire"),
    ],
)
def test_talk_keeps_hurt_for_what_works_from_within(ref, said, means):
    ref.play(f"{BRAN}add Ogre --monster --hp 20")
    assert ref.asks(said)["read_as"] == means


@pytest.mark.parametrize(("what", "owes"), [("fire", "save-death"), ("poison", "none")])
def test_fire_calls_for_a_save_against_death_and_poison_does_not(ref, what, owes):
    ref.play(f"""
        rules advanced
        add Bran --hp 24 --con 12 --save 14
        bran takes 26 {what} damage
        check Bran hp=-2 owes={owes}
    """)


# Forecasts


def milestones(ref, course):
    (creature,) = ref.asks("forecast")["creatures"]
    return [(each["what"], each["rounds"], each["hp"]) for each in creature[course]]


@pytest.mark.parametrize(("course", "hp"), [("resting", 12), ("not_resting", 11)])
def test_a_forecast_counts_the_healing_of_the_round_in_which_a_condition_ends(ref, course, hp):
    ref.play("rules basic\nadd Bran --hp 20 --con 12\nhurt Bran 10")
    ref.play("afflict Bran blessed --bonus 1 --for '1 day'")
    assert milestones(ref, course)[0] == ("condition", 1440, hp)


def test_a_forecast_names_no_mark_that_is_lost_again_within_its_round(ref):
    # Each round it regains 3 and then loses 3, so it is whole only in the round after the poison ends.
    ref.play("add Troll --monster --hp 30 --regenerates 3\nhit Troll 3")
    ref.play("afflict Troll poisoned --hurts 3 --for '4 rounds'")
    assert milestones(ref, "resting") == [("condition", 4, 27), ("full", 5, 30)]


# What is only tried


@pytest.mark.parametrize(
    ("line", "year"),
    [("void 4 --why x", None), ("amend 4 'calendar gregorian --start 1 May 1700' --why x", 1700)],
)
def test_whatif_and_a_dry_run_go_by_the_calendar_that_they_suppose(ref, line, year):
    ref.play(f"{BRAN}calendar gregorian --start 4 March 1851")
    supposed, dry, real = ref.asks(f'whatif "{line}"'), ref.asks(f"{line} --dry-run"), ref.asks(line)
    assert supposed["creatures"][0]["clock"] == dry["clock"] == real["clock"]
    assert (real["clock"]["date"] or {}).get("year") == year


# Blows


@pytest.mark.parametrize("line", ["hit Kesh 19 --by Ogre", "hurt Kesh 19 --by Ogre", "kill Kesh --by Ogre"])
@pytest.mark.parametrize(
    ("apart", "mend"),
    [
        ("party Saturday Ogre", "party main Ogre"),
        ("party Tuesday Kesh", "join Ogre"),
        ("leave Kesh", "join Kesh"),
        ("leave Kesh Ogre", "join Kesh Ogre"),
    ],
)
def test_a_blow_between_two_parties_is_refused_with_the_line_that_mends_it(ref, line, apart, mend):
    ref.play(f"rules expert\nadd Kesh --hp 17 --con 12\nadd Ogre --monster --hp 20\n{apart}")
    assert ref.is_refused(line).endswith(f": {mend}\n")
    ref.play(f"{mend}\nhit Kesh 19 --by Ogre\nround\ncheck Kesh hp=-3")


@pytest.mark.parametrize(("damage", "kind", "is_used"), [(8, "--npc", False), (1, "", False), (8, "", True)])
def test_a_card_for_a_blow_that_draws_none_is_not_dropped_in_silence(ref, damage, kind, is_used):
    ref.play(f"add Pell --hp 20 --con 12 {kind}")
    assert ("the card changes nothing" in ref.says(f"hit Pell {damage} --card neck")) != is_used
