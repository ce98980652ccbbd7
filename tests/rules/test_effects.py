"""Conditions that hurt, heal, hinder or shield."""

import pytest

from tests.reading import changes, refusal, told

PARTY = "add Kesh --hp 20 --con 12 --save 14\nadd Oda --hp 20 --con 12 --save 14 --class Seer\n"


@pytest.mark.parametrize(
    ("numbers", "rounds", "hp", "held"),
    [
        ("--for '4 rounds'", 1, 18, True),
        ("--for '4 rounds'", 3, 14, True),
        ("--for '4 rounds'", 4, 12, False),
        ("--for '4 rounds'", 99, 12, False),
        ("--for '1 round'", 2, 18, False),
        ("--every '3 rounds'", 2, 20, True),
        ("--every '3 rounds'", 3, 18, True),
        ("--every '3 rounds'", 8, 16, True),
        ("--every '3 rounds' --for '3 rounds'", 9, 18, False),
        ("--every '3 rounds' --for '8 rounds'", 9, 16, False),
        ("--for '2d1+1 rounds'", 9, 14, False),
    ],
)
def test_an_effect_ticks_once_for_each_interval_from_its_start(ref, numbers, rounds, hp, held):
    ref.play(f"{PARTY}round 7\nafflict Kesh poisoned --hurts 2 {numbers}\ncheck Kesh hp=20\nround {rounds}")
    assert ref.sees("Kesh", "hp", "conditions") == (hp, ["poisoned"] * held)


def test_a_round_goes_drain_bleeding_then_effects_from_the_oldest(ref):
    ref.play(f"""{PARTY}hurt Kesh 3\ncure Kesh light 3 --by Oda\nround 9\nafflict Oda bleeding-neck
        afflict Oda zymotic --hurts 4 --for "1 round"\nafflict Oda aloed --heals 2\nround""")
    assert changes(ref, "Oda")[1:] == [("drain", 3), ("bleed", -1), ("harm", -4), ("effect", 2)]


def test_regeneration_comes_before_effects(ref):
    ref.play("add Troll --monster --hp 30 --regenerates 3\nhit Troll 1\nafflict Troll ill --hurts 2\nround")
    assert changes(ref, "Troll") == [("blow", -1), ("regeneration", 1), ("harm", -2)]


def test_temporary_hp_still_shield_in_the_round_that_they_end(ref):
    ref.play(f"{PARTY}afflict Kesh aided --temp 9 --for '2 rounds'\nafflict Kesh ill --hurts 2\nround 3")
    assert ref.sees("Kesh", "hp", "temp_hp") == (18, 0)


def test_a_tick_that_hurts_is_harm(ref):
    ref.play(f"rules exhaustion=cards\n{PARTY}afflict Kesh poisoned --hurts 7\nround 3")
    assert ref.sees("Kesh", "hp", "card", "exhaustion", "owes", "bleeding") == (-1, "A", None, [], True)
    assert "dies of poison (" in told(ref, "round 2")


def test_a_tick_that_heals_is_a_potion(ref):
    ref.play(f"{PARTY}hurt Kesh 25\nafflict Kesh mending --heals 3\nround")
    assert ref.sees("Kesh", "hp", "bleeding") == (-3, False)
    ref.play("round\ncheck Kesh hp=0 state=up\nround 99\ncheck Kesh hp=20")


def test_a_healing_tick_keeps_its_beat_through_the_time_that_it_had_nothing_to_do(ref):
    ref.play(f"""{PARTY}afflict Kesh mending --heals 1 --every "5 rounds"\nround 17\nhurt Kesh 9
        round 2\ncheck Kesh hp=11\nround\ncheck Kesh hp=12\nround 4\ncheck Kesh hp=12\nround""")
    assert ref.sees("Kesh", "hp") == 13


def test_one_effect_may_hurt_and_then_heal_but_not_the_dead(ref):
    ref.play(
        f"{PARTY}afflict Kesh fever --hurts 3 --heals 1\nafflict Oda doom --hurts 40 --heals 40\nround 2"
    )
    assert (ref.sees("Kesh", "hp"), ref.sees("Oda", "hp", "state")) == (16, (-20, "dead"))


@pytest.mark.parametrize(("option", "rule", "sign"), [("--hurts", "harm", -1), ("--heals", "effect", 1)])
def test_dice_are_fresh_for_each_tick_and_replay_never_rolls(ref, option, rule, sign):
    ref.play(f"add Ox --monster --hp 900 --current 450\nafflict Ox odd {option} d4 --for '100 rounds'")
    assert "(rolled d4)" in told(ref, "round 100")
    ticks = changes(ref, "Ox")
    assert (len(ticks), set(ticks)) == (100, {(rule, sign * pips) for pips in (1, 2, 3, 4)})
    assert ref.asks("--no-cache status")["creatures"][0]["hp"] == 450 + sum(each for _, each in ticks)


def test_a_roll_below_0_neither_heals_nor_shields(ref):
    ref.play(f"{PARTY}hurt Kesh 5\nafflict Kesh odd --hurts d2-3 --temp d2-3 --for '3 rounds'\nround 2")
    assert ref.sees("Kesh", "hp", "temp_hp") == (15, 0)


def test_dice_may_have_1000_ticks_and_no_more(ref):
    ref.play("add Ox --monster --hp 2000")
    for length in ("", "--for '1001 rounds'", "--for '2002 rounds' --every '2 rounds'", "--for 'd101 turns'"):
        assert "within 1,000 ticks" in refusal(ref, f"afflict Ox ill --hurts d1 {length}")
    ref.play("afflict Ox ill --hurts d1 --for '2001 rounds' --every '2 rounds'\nround 1000")
    ref.play("check Ox hp=1500")


def test_dice_in_a_duration_and_in_temporary_hp_are_rolled_for_each_target(ref):
    ref.play("add Rat --monster --hp 2 --count 60\nafflict rat* aided --temp d2 --for 'd2+6 turns'")
    rats = ref.asks("status")["creatures"]
    assert {rat["temp_hp"] for rat in rats} == {1, 2}
    assert {rat["countdowns"][0]["rounds"] for rat in rats} == {70, 80}


@pytest.mark.parametrize(
    ("lines", "dies_in"),
    [
        ("afflict Rat ill --hurts 3", 4),
        ("afflict Rat ill --hurts 3 --for '3 rounds'", None),
        ("afflict Rat ill --hurts 3 --for '4 rounds'", 4),
        ("afflict Rat ill --hurts 0", None),
        ("afflict Rat ill --hurts 5 --every '1 turn'", 20),
        ("afflict Rat ill --hurts 3 --temp 3", 5),
        ("afflict Rat ill --hurts 3\nafflict Rat well --heals 3", None),
        ("afflict Rat ill --hurts d5 --for '9 rounds'", 2),
        ("afflict Rat ill --hurts 4\nafflict Rat well --heals d20 --for '9 rounds'", 3),
        # 8 HP after a day. From then on each day also heals 1, after the tick.
        ("afflict Rat ill --hurts 2 --every '1 day'", 8 * 1440),
    ],
)
def test_dies_in_counts_effects_with_their_dice_at_the_worst(ref, lines, dies_in):
    ref.play(f"round 5\nadd Rat --monster --hp 10\n{lines}")
    assert ref.sees("Rat", "dies_in") == dies_in


def test_the_worst_case_is_said_to_be_so(ref):
    ref.play("add Rat --monster --hp 10")
    assert "at worst" not in told(ref, "afflict Rat ill --hurts 5 --dry-run")
    assert "dies in 2 rounds at worst" in told(ref, "afflict Rat ill --hurts d5 --for '9 rounds'")
    assert "worst" in ref.says("forecast")


@pytest.mark.parametrize(
    ("lines", "penalty"),
    [
        ("afflict Kesh blessed --bonus 1", -1),
        ("afflict Kesh cursed --penalty 2", 2),
        ("hurt Kesh 10\nafflict Kesh cursed --penalty 2", 4),
        ("hurt Kesh 10\nafflict Kesh cursed --penalty 2\nafflict Kesh blessed --bonus 5", -1),
    ],
)
def test_modifiers_go_on_top_of_the_cards_and_count_in_saves(ref, lines, penalty):
    ref.play(f"{PARTY}{lines}\ncheck Kesh penalty={penalty}")
    assert "fails to save" in told(ref, f"save Kesh {13 + penalty} --vs fear")
    assert "saves against" in told(ref, f"save Kesh {14 + penalty} --vs fear")


@pytest.mark.parametrize(
    ("lines", "needed"),
    [
        ("afflict Kesh blessed --bonus 2\nhit Kesh 16\nlift Kesh blessed", 15),
        ("hit Kesh 16\nafflict Kesh blessed --bonus 2", 17),
    ],
)
def test_a_wounds_save_uses_the_modifiers_in_force_at_the_blow(ref, lines, needed):
    ref.play(PARTY + lines)
    assert "fails to save" in told(ref, f"save Kesh {needed - 1} --dry-run")
    assert "saves against" in told(ref, f"save Kesh {needed}")


@pytest.mark.parametrize(
    ("lines", "hp", "temp_hp"),
    [
        ("", 20, 5),
        ("hit Kesh 5", 20, 0),
        ("hit Kesh 6", 19, 0),
        ("hurt Kesh 4", 20, 1),
        ("hurt Kesh 8 --half Kesh", 20, 1),
        ("hurt Kesh 4\nheal Kesh 9", 20, 1),
        ("spend Kesh 3", 17, 5),
        ("afflict Kesh bleeding-neck\nround 2", 18, 5),
        ("hurt Oda 3\nset Kesh class=Seer --why vow\ncure Oda light 3 --by Kesh", 17, 5),
        ("round 3", 20, 0),
        ("lift Kesh aided", 20, 0),
        ("afflict Kesh warded --temp 4\nhit Kesh 3\nlift Kesh aided", 20, 4),
        ("afflict Kesh warded --temp 4\nhit Kesh 7", 20, 2),
        ("hit Kesh 2\nafflict Kesh aided", 20, 3),
        ("hit Kesh 2\nafflict Kesh aided --temp 4", 20, 4),
    ],
)
def test_temporary_hp(ref, lines, hp, temp_hp):
    ref.play(f"{PARTY}afflict Kesh aided --temp 5 --for '3 rounds'\n{lines}")
    assert ref.sees("Kesh", "hp", "max_hp", "temp_hp") == (hp, 20, temp_hp)


def test_a_blow_absorbed_whole_is_a_blow_of_0(ref):
    ref.play(f"rules exhaustion=cards\n{PARTY}hurt Kesh 21\nbind Kesh\nafflict Kesh aided --temp 5")
    assert "is spared 4 by being aided, which has 1 left" in told(ref, "hit Kesh 4")
    assert ref.sees("Kesh", "hp", "bleeding", "owes", "exhaustion") == (-1, False, [], None)


@pytest.mark.parametrize(
    ("again", "lost"),
    [
        # Two ticks of 1 have passed, and it ends at round 10. Begun afresh, it ticks at 7 and 9.
        ("--hurts 1 --every '2 rounds' --for '2 rounds'", 2 + 2),
        ("--hurts 3 --every '2 rounds' --for '8 rounds'", 2 + 12),
        ("--for '8 rounds'", 2 + 4),
        ("--for '2 rounds'", 5),
        ("--penalty 1 --for '5 rounds'", 2),
    ],
)
def test_given_again_it_starts_afresh_if_it_has_numbers_and_keeps_the_later_end(ref, again, lost):
    ref.play(f"""{PARTY}afflict Kesh ill --hurts 1 --every "2 rounds" --for "10 rounds"\nround 5
        afflict Kesh ill {again}\nround 4\ncheck Kesh conditions=ill\nround 20""")
    assert ref.sees("Kesh", "hp", "conditions") == (20 - lost, [])


@pytest.mark.parametrize(("first", "second"), [("", "--for '1 round'"), ("--for '1 round'", "")])
def test_no_end_is_the_later_end(ref, first, second):
    ref.play(f"{PARTY}afflict Kesh ill --hurts 2 {first}\nafflict Kesh ill --hurts 2 {second}\nround 5")
    assert ref.sees("Kesh", "hp") == 10


def test_giving_one_effect_again_leaves_the_beat_of_another(ref):
    ref.play(f"{PARTY}afflict Kesh ill --hurts 1\nafflict Kesh hot --hurts 2\nafflict Kesh hot --hurts 3")
    ref.play("round\ncheck Kesh hp=16\nlift Kesh hot\nround\ncheck Kesh hp=15")


def test_a_held_condition_keeps_its_numbers_when_the_rulebook_changes(ref):
    ref.play(f"""rules conditions.ill.hurts=1\n{PARTY}afflict Kesh ill\nrules conditions.ill.hurts=3
        afflict Oda ill\nround 2""")
    assert (ref.sees("Kesh", "hp"), ref.sees("Oda", "hp")) == (18, 14)


@pytest.mark.parametrize("numbers", ["--hurts 1", "--heals 1", "--penalty 1", "--bonus 1", "--temp 1"])
def test_death_ends_every_condition_that_carries_numbers(ref, numbers):
    ref.play(f"{PARTY}afflict Kesh cursed\nafflict Kesh odd {numbers}\nkill Kesh\nround 2")
    assert ref.sees("Kesh", "hp", "conditions", "penalty", "temp_hp") == (20, ["cursed"], 0, 0)


def test_entering_a_pool_ends_those_that_hurt(ref):
    ref.play(
        f"{PARTY}afflict Kesh ill --hurts 1\nafflict Kesh hexed --penalty 1\nround\nbond Kesh\npool Kesh"
    )
    ref.play("check Kesh conditions=hexed\nround 3\ncheck Kesh hp=20")


def test_paralysis_that_wears_off_is_not_said_to_need_a_pool(ref):
    ref.play(PARTY)
    assert "pool" not in told(ref, "afflict Kesh paralysed --for '6 rounds'")
    assert "needs a pool" in told(ref, "afflict Oda paralysed")


@pytest.mark.parametrize("line", ["wait 2 rounds", "travel 1 day", "rest 1 day"])
def test_time_does_not_skip_a_death_by_an_effect(ref, line):
    ref.play(f"{PARTY}round 3\nafflict Kesh poisoned --hurts 16")
    assert "Kesh would die in 2 rounds of poison." in refusal(ref, line)
    ref.play(f"wait 1 round\n{line} --anyway\ncheck Kesh state=dead")


def test_the_guard_counts_what_rest_would_heal(ref):
    ref.play(f"{PARTY}set Kesh con=18 --why belt\nafflict Kesh fever --hurts 5 --every '1 day'")
    assert "Kesh would die" in refusal(ref, "travel 9 days")
    assert "Kesh would die" in refusal(ref, "rest 9 days --except Kesh")
    ref.play("rest 9 days\ncheck Kesh hp=20")


@pytest.mark.parametrize("numbers", ["--heals 1", "--hurts 0", "--bonus 1"])
def test_an_effect_that_can_change_nothing_takes_no_ticks(ref, numbers):
    ref.play(f"{PARTY}afflict Kesh odd {numbers}\nwait 520 weeks")
    assert ref.sees("Kesh", "hp", "conditions") == (20, ["odd"])


@pytest.mark.parametrize(
    ("line", "kesh", "oda"),
    [
        ("Kesh Oda blessed", ["blessed"], ["blessed"]),
        ("Kesh oda evil eye", ["evil-eye"], ["evil-eye"]),
        ("Kesh ghoul touch", ["ghoul-touch"], []),
        ("Kesh od luck", ["od-luck"], []),
        ("Kesh Oda", ["oda"], []),
    ],
)
def test_a_later_word_is_a_name_only_if_it_is_all_of_an_allys(ref, line, kesh, oda):
    ref.play(f"{PARTY}add Ghoul --monster --hp 9\nafflict {line}")
    assert [ref.sees(name, "conditions") for name in ("Kesh", "Oda", "Ghoul")] == [kesh, oda, []]


@pytest.mark.parametrize(
    "name",
    ["poisoned 2/round 4 rounds", "poisoned 2 per round", "stunned 3 rounds", "burning d6", "blessed +1"],
)
def test_a_rate_or_a_duration_in_a_name_is_refused_with_the_options(ref, name):
    ref.play(PARTY)
    assert '--hurts 2 --every "1 round" --for "4 rounds"' in refusal(ref, f"afflict Kesh {name}")


def test_a_healing_tick_waits_for_its_beat_when_another_effect_wounds_between_beats(ref):
    ref.play(f"""{PARTY}afflict Kesh ill --hurts 3 --every "7 rounds"
        afflict Kesh mending --heals 1 --every "5 rounds"\nround 9\ncheck Kesh hp=17\nround""")
    assert ref.sees("Kesh", "hp") == 18


@pytest.mark.parametrize(
    ("condition", "noun"),
    [("poisoned", "poison"), ("cursed", "being cursed"), ("on-fire", "being on-fire"), ("weed", "weed")],
)
def test_a_condition_is_a_noun_where_it_is_a_cause(ref, condition, noun):
    ref.play(f"{PARTY}afflict Kesh {condition} --hurts 40")
    story = told(ref, "round")
    assert f"to {noun};" in story
    assert f"dies of {noun} (" in story


@pytest.mark.parametrize(
    ("numbers", "verb"),
    [("--temp 5", "gains"), ("--heals 2", "gains"), ("--bonus 1 --hurts 2", "suffers"), ("", "suffers")],
)
def test_players_are_told_whether_an_effect_helps_though_not_its_numbers(ref, numbers, verb):
    ref.play(f"rules advanced\nadd Bran --hp 24 --con 12\nafflict Bran touched {numbers} --for '1 turn'")
    assert f"Bran {verb} touched" in ref.says("log --last 1 --player")


def test_dice_may_be_given_again_to_an_effect_that_ends_soon_however_late_the_day(ref):
    ref.play(f"{PARTY}wait 2 days\nafflict Kesh poisoned --hurts d2 --for '3 rounds'")
    ref.play("afflict Kesh poisoned --hurts d2 --for '2 rounds' --rolled 'd2=2 d2=2 d2=2'\nround 5")
    assert ref.sees("Kesh", "hp") == 20 - 3 * 2


@pytest.mark.parametrize("numbers", ["--for 'd4 rounds'", "--temp d6", "--hurts d4 --for '2 rounds'"])
def test_an_effect_whose_dice_are_wanting_is_held_back(ref, numbers):
    ref.play(f"{PARTY}afflict Kesh touched")
    said = ref.says(["whatif", f'amend 4 "afflict Kesh touched {numbers}"'])
    assert "Entry 4 is held back" in said
    assert "touched -> none" in said
