"""The clock, natural healing, cures and pools."""

import pytest

PARTY = """rules attrition
add Bran --hp 40 --con 14
add Ilse --hp 14 --con 12 --hd d6 --class Seer
add Dorn --hp 20 --con 12 --class Justiciar --level 3
"""
FELLED = "hit Bran 41\nheal Bran 11\n"


def test_mixed_kinds_of_time_lose_no_round(ref):
    ref.play("round\nwait 1 turn\nround")
    assert ref.asks("status")["clock"] == {"rounds": 12, "day": 1, "time": "08:12", "date": None}


@pytest.mark.parametrize(
    ("line", "day", "time"),
    [
        ("wait 959 rounds", 1, "23:59"),
        ("wait 16 hours", 2, "00:00"),
        ("wait until 18:00", 1, "18:00"),
        ("wait until 07:59", 2, "07:59"),
        ("wait until 08:00", 2, "08:00"),
        ("travel 2 weeks", 15, "08:00"),
    ],
)
def test_the_day_changes_at_midnight(ref, line, day, time):
    clock = ref.asks(line)["clock"]
    assert (clock["day"], clock["time"]) == (day, time)


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("hit Bran 30\nrest 2 days", 16),
        ("hit Bran 30\nset Bran con=4 --why curse\nrest 2 days", 12),
        ("hit Bran 30\nrest 2 days --except Bran", 12),
        ("hit Bran 30\nrest 2 days Ilse", 12),
        ("hit Bran 30\nwait 1439 rounds", 10),
        ("hit Bran 30\nwait 1439 rounds\nrest 1 day\nround", 14),
        ("hit Bran 1\nwait 1439 rounds\nheal Bran 1\nhit Bran 30\nround", 10),
        ("wait 1439 rounds\nhit Bran 30\nround", 10),
        ("hit Bran 1\nrest 1 week", 40),
        (FELLED + "rest 6 days", 10),
        (FELLED + "rest 7 days", 13),
        (FELLED + "rest 8 days", 16),
        (FELLED + "travel 1 day\nrest 6 days", 11),
        (FELLED + "rest 6 days\ntravel 2 days", 12),
        (FELLED + "rest 6 days\nhit Bran 11\nheal Bran 11\nrest 6 days", 10),
        (FELLED + "rest 6 days\nhit Bran 10\nrest 1 day", 3),
        (FELLED + "heal Bran 29\nhit Bran 9\nrest 1 day", 30),
        (FELLED + "heal Bran 30\nhit Bran 10\nrest 1 day", 33),
        ("hit Bran 45\nbind Bran\nrest 7 days", -2),
        (FELLED + "herbs Bran 3 days\nrest 6 days", 13),
        ("hit Bran 30\nherbs Bran 5 days\nwait 12 hours\nherbs Bran 1 day\nwait 60 hours", 14),
    ],
)
def test_natural_healing(ref, lines, hp):
    ref.play(PARTY + lines)
    assert ref.sees("Bran", "hp") == hp


@pytest.mark.parametrize(("cure", "rounds"), [("light", 10), ("serious", 20), ("critical", 30)])
def test_a_drain_returns_all_at_once_and_wounds_taken_meanwhile_stay(ref, cure, rounds):
    ref.play(f"{PARTY}hit Bran 5\ncure Bran {cure} 8 --by Ilse\nhit Ilse 2\nheal Ilse 1\nround {rounds - 1}")
    assert ref.sees("Ilse", "hp", "drained") == (8, 5)
    ref.says("round")
    assert ref.sees("Ilse", "hp", "drained") == (13, 0)


def test_no_healing_returns_drained_hp(ref):
    ref.play(f"{PARTY}hit Bran 5\ncure Bran light 5 --by Ilse\nheal Ilse 9")
    assert ref.sees("Ilse", "hp") == 9


def test_a_healer_curing_themself_takes_one_step(ref):
    ref.play(f"{PARTY}hit Ilse 12\ncure Ilse light 8 --by Ilse")
    assert ref.sees("Ilse", "hp", "drained", "exhaustion", "state") == (2, 8, "J", "up")
    ref.says("wait 1 turn")
    assert ref.sees("Ilse", "hp", "exhaustion") == (10, None)


@pytest.mark.parametrize(
    ("healed", "state"), [(14, "up"), (15, "unconscious"), (21, "unconscious"), (22, "dead")]
)
def test_a_drain_collapses_below_0_and_kills_only_below_the_floor(ref, healed, state):
    ref.play(f"{PARTY}hit Bran 30\ncure Bran critical {healed} --by Ilse")
    assert ref.sees("Ilse", "state", "bleeding") == (state, False)
    assert ref.sees("Bran", "hp") == 10 + healed


def test_a_collapsed_healer_wakes_no_sooner_if_healed_and_needs_no_convalescence(ref):
    ref.play(f"{PARTY}hit Bran 30\nhit Ilse 8\ncure Bran light 8 --by Ilse --wake 4\nheal Ilse 4\nround 3")
    assert ref.sees("Ilse", "hp", "state") == (2, "unconscious")
    ref.play("round\ncheck Ilse hp=2 state=up\nround 8\ncheck Ilse hp=10\nrest 1 day")
    assert ref.sees("Ilse", "hp") == 12


def test_hands_count_only_what_they_heal_and_renew_at_midnight(ref):
    ref.play(f"{PARTY}hit Bran 2\ncure Bran hands 50 --by Dorn\nhit Bran 30")
    assert "4 HP of healing hands left" in ref.is_refused("cure Bran hands 5 --by Dorn")
    ref.play("cure Bran hands --by Dorn\ncheck Bran hp=14\nwait until 23:59")
    assert "0 HP of healing hands left" in ref.is_refused("cure Bran hands --by Dorn")
    ref.play("round\ncure Bran hands --by Dorn")
    assert ref.sees("Bran", "hp") == 20


def test_heal_drains_the_seer_whatever_it_healed_and_saves_the_disembowelled(ref):
    ref.play(
        f"{PARTY}hit Bran 1\nafflict Bran disembowelled\nafflict Bran disease\ncure Bran heal 3 --by Ilse"
    )
    assert ref.sees("Bran", "hp", "conditions", "dies_in") == (39, [], None)
    assert ref.sees("Ilse", "hp", "conditions") == (3, ["disease"])


@pytest.mark.parametrize(("cure", "low", "high"), [("light", 1, 8), ("serious", 3, 17), ("critical", 6, 27)])
def test_the_ledger_rolls_a_cure_that_is_not_typed(ref, cure, low, high):
    ref.play(f"{PARTY}hit Bran 39")
    rolled = {ref.asks(f"cure Bran {cure} --by Ilse --dry-run")["creatures"][0]["hp"] - 1 for _ in range(30)}
    assert len(rolled) > 1
    assert low <= min(rolled) <= max(rolled) <= high


@pytest.mark.parametrize(
    ("lines", "attempt", "cause"),
    [
        ("", "cure Bran light 3 --by Dorn", "Dorn is no Seer"),
        ("", "cure Bran hands 3 --by Ilse", "Ilse is no Justiciar"),
        ("", "cure Bran heal 5 --by Ilse", "1 to 4"),
        ("", "salve Bran 4", "1 to 3"),
        ("hit Ilse 15", "cure Bran light 3 --by Ilse", "unconscious"),
        (
            "hit Bran 20\ncure Bran critical 18 --by Ilse --wake 2\nround 2",
            "cure Bran light 1 --by Ilse",
            "below 0",
        ),
        ("bond Ilse\npool Ilse", "cure Bran light 3 --by Ilse", "inside a pool"),
        ("", "pool Bran", "not bonded"),
        ("bond Bran\nkill Bran --disintegrated", "pool Bran", "disintegrated"),
    ],
)
def test_healing_that_the_rules_forbid(ref, lines, attempt, cause):
    ref.play(PARTY + lines)
    assert cause in ref.is_refused(attempt)


@pytest.mark.parametrize(
    ("harm", "rounds", "kept"),
    [
        ("hit Bran 20", 3, ["disease"]),
        ("hit Bran 21", 60, ["disease"]),
        ("hit Bran 45\nafflict Bran disembowelled", 60, ["disease"]),
        ("hit Bran 1\nafflict Bran severed-left-arm", 1440, ["disease"]),
        ("hit Bran 1\nafflict Bran paralysed", 1440, ["disease"]),
        ("hit Bran 99", 10080, []),
    ],
)
def test_a_pool_takes_its_time_and_then_mends_everything(ref, harm, rounds, kept):
    ref.play(f"{PARTY}bond Bran\nafflict Bran disease\n{harm}")
    hp = ref.sees("Bran", "hp")
    ref.play(f"pool Bran\nwait {rounds - 1} rounds")
    assert ref.sees("Bran", "hp") == hp
    ref.says("round")
    assert ref.sees("Bran", "hp", "state", "exhaustion", "conditions") == (40, "up", None, kept)


@pytest.mark.parametrize(("line", "hp"), [("pool Bran --leave", 30), ("hit Bran 1", 29), ("hit Bran 0", 40)])
def test_leaving_or_a_blow_forfeits_a_pool(ref, line, hp):
    ref.play(f"{PARTY}bond Bran\nhit Bran 10\npool Bran\nround 2\n{line}\nround 5")
    assert ref.sees("Bran", "hp") == hp


@pytest.mark.parametrize(
    ("cure", "dice"), [("light", "1d8"), ("serious", "2d8+1"), ("critical", "3d8+3"), ("heal", "1d4")]
)
def test_each_cure_rolls_its_own_dice(ref, cure, dice):
    ref.play(f"{PARTY}hit Bran 39\ncure Bran {cure} --by Ilse")
    assert ref.asks("why 7")["dice"][0]["result"].endswith(f" on {dice}")


def test_a_collapse_lasts_2_to_4_rounds(ref):
    ref.play(f"{PARTY}hit Bran 30")
    for rounds in (1, 5):
        assert "2 to 4" in ref.is_refused(f"cure Bran light 15 --by Ilse --wake {rounds}")
    ref.says("cure Bran light 15 --by Ilse")
    assert ref.asks("why 7")["dice"][-1]["result"] in ("2 on d3+1", "3 on d3+1", "4 on d3+1")


@pytest.mark.parametrize("ailment", ["disease", "blindness", "deafness"])
def test_heal_passes_each_ailment_to_the_seer_for_3_turns(ref, ailment):
    ref.play(f"{PARTY}afflict Bran {ailment}\nafflict Bran cursed\ncure Bran heal 4 --by Ilse\nround 29")
    assert (ref.sees("Bran", "conditions"), ref.sees("Ilse", "conditions")) == (["cursed"], [ailment])
    ref.play("round\ncheck Ilse conditions=none hp=14")


def test_herbs_do_nothing_for_one_who_is_bleeding(ref):
    ref.play(f"{PARTY}herbs Bran 1 day\nwait 1439 rounds\nhit Bran 42\nround")
    assert ref.sees("Bran", "hp") == -3


def test_a_fall_forgets_the_time_spent_wounded(ref):
    ref.play(
        f"{PARTY}hit Bran 1\nwait 1439 rounds\nhit Bran 40\nheal Bran 11\ntravel 6 days\nwait 1439 rounds"
    )
    assert ref.sees("Bran", "hp") == 10
    ref.play("round\ncheck Bran hp=11")


def test_heal_never_raises_a_seer_who_has_less_than_its_die(ref):
    ref.play(f"{PARTY}hit Bran 9\nhit Ilse 12\ncure Bran heal 4 --by Ilse")
    assert (ref.sees("Bran", "hp"), ref.sees("Ilse", "hp", "drained", "countdowns")) == (36, (2, 0, []))


def test_drains_add_up_and_each_returns_in_its_own_time(ref):
    ref.play(f"""{PARTY}hit Bran 9\nhit Ilse 4\ncure Bran light 2 --by Ilse\nround
        cure Bran light 3 --by Ilse
        cure Ilse serious 4 --by Ilse\ncheck Ilse hp=5 drained=9\nround 9\ncheck Ilse hp=7\nround""")
    assert ref.sees("Ilse", "hp", "drained") == (10, 4)


def test_a_healer_at_exactly_0_can_still_cure(ref):
    ref.play(f"{PARTY}hit Bran 9\nhit Ilse 14\ncure Bran light 1 --by Ilse")
    assert ref.sees("Ilse", "hp", "state") == (-1, "unconscious")


def test_hp_set_above_what_drain_allows_cancel_the_newest_drain_first(ref):
    ref.play(f"""{PARTY}hit Bran 20\ncure Bran light 2 --by Ilse\ncure Bran serious 3 --by Ilse
        cure Bran critical 4 --by Ilse\nset Ilse hp=10 --why boon\ncheck Ilse drained=4
        wait 1 turn\ncheck Ilse hp=12\nwait 1 turn""")
    assert ref.sees("Ilse", "hp", "drained", "countdowns") == (14, 0, [])


def test_a_pool_ends_a_collapse_and_the_drain(ref):
    ref.play(f"""{PARTY}hit Bran 30\nhit Ilse 9\nbond Ilse
        cure Bran light 6 --by Ilse --wake 4\nheal Ilse 9\npool Ilse\nround 3""")
    assert ref.sees("Ilse", "hp", "drained", "state", "countdowns") == (14, 0, "up", [])


def test_a_healer_who_cures_their_own_last_wound_is_rid_of_its_injury(ref):
    ref.play(f"{PARTY}hit Ilse 2\nafflict Ilse injured-back\ncure Ilse light 2 --by Ilse")
    assert ref.sees("Ilse", "drained", "conditions") == (2, [])


def test_herbs_heal_once_at_the_end_of_each_day(ref):
    ref.play(f"rules no-rest=0\n{PARTY}hit Bran 9\nherbs Bran 3 days\ntravel 1 day\nwait 1439 rounds")
    assert ref.sees("Bran", "hp") == 32
    ref.play("round\ncheck Bran hp=33\nround\ncheck Bran hp=33\ntravel 5 days\ncheck Bran hp=34")
