"""Raising the dead."""

import pytest

from tests.reading import loose_ends, refusal, told

ODA = "add Oda --hp 20 --con 14\n"
DEAD = f"{ODA}hit Oda 40\n"


@pytest.mark.parametrize(("option", "hp"), [("", 1), ("--hp 7", 7), ("--hp 20", 20)])
def test_they_return_at_1_hp_or_as_told(ref, option, hp):
    ref.play(f"{DEAD}raise Oda {option}")
    assert ref.sees("Oda", "hp", "state", "bleeding", "owes") == (hp, "up", False, [])


@pytest.mark.parametrize(
    ("lines", "hp"),
    [
        ("raise Oda\nrest 6 days", 1),
        ("raise Oda\nrest 7 days", 4),
        ("raise Oda\ntravel 7 days", 2),
        ("rest 3 days\nraise Oda --hp 15\nrest 6 days", 15),
        ("raise Oda --hp 20\nhurt Oda 9\nrest 1 day", 14),
        ("raise Oda --con-loss 1\nrest 7 days", 3),
    ],
)
def test_the_week_of_convalescence_begins(ref, lines, hp):
    ref.play(DEAD + lines)
    assert ref.sees("Oda", "hp") == hp


@pytest.mark.parametrize(
    ("exhaustion", "hp", "card", "penalty"),
    [("cards", 9, "J", 1), ("cards", 10, None, 0), ("flat", 9, None, 2), ("flat", 10, None, 0)],
)
def test_below_half_they_are_as_tired_as_the_fallen(ref, exhaustion, hp, card, penalty):
    ref.play(f"rules basic exhaustion={exhaustion}\n{ODA}kill Oda\nraise Oda --hp {hp}")
    assert ref.sees("Oda", "exhaustion", "penalty") == (card, penalty)


def test_conditions_with_no_end_stay_and_bleeding_and_the_timed_do_not(ref):
    ref.play(f"""{ODA}hurt Oda 1\nafflict Oda injured-chest\nafflict Oda severed-left-arm\nafflict Oda cursed
        afflict Oda bleeding-neck\nafflict Oda dazed --for "1 week"\nafflict Oda disembowelled
        herbs Oda 3 days\nkill Oda\nraise Oda\ntravel 2 days""")
    assert ref.sees("Oda", "hp", "conditions") == (1, ["cursed", "injured-chest", "severed-left-arm"])


def test_a_raising_ends_a_stay_in_a_pool(ref):
    ref.play(f"{ODA}bond Oda\nkill Oda\npool Oda\nraise Oda\ntravel 7 days")
    assert ref.sees("Oda", "hp") == 2


def test_con_lost_moves_the_floor_and_may_leave_1(ref):
    ref.play(DEAD)
    assert "losing 13 CON (now 1)" in told(ref, "raise Oda --con-loss 13")
    assert ref.sees("Oda", "death_floor") == -1


def test_one_with_no_con_can_be_raised(ref):
    ref.play("add Rat --monster --hp 4\nhit Rat 9")
    assert "CON" not in told(ref, "raise Rat")
    assert ref.sees("Rat", "hp", "death_floor") == (1, 0)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [("", "is not dead"), ("hurt Oda 33", "is not dead"), ("kill Oda --disintegrated", "disintegrated")],
)
def test_only_the_dead_and_never_the_disintegrated(ref, lines, cause):
    ref.play(ODA + lines)
    assert cause in refusal(ref, "raise Oda")


def test_with_the_death_undone_the_raising_is_stranded_con_loss_and_all(ref):
    ref.play(f"{DEAD}raise Oda --con-loss 2\namend 3 'hit Oda 9' --why misread")
    assert ref.sees("Oda", "hp", "death_floor") == (11, -14)
    assert loose_ends(ref) == (1, [("stranded", 4)])


def test_a_recap_tells_of_a_raising(ref):
    ref.play(f"session Crypt\n{DEAD}raise Oda")
    assert "raised" in ref.says("recap").lower()
