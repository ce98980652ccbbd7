"""Entries that a correction leaves possible, but no longer believable."""

import pytest

from tests.reading import loose_ends, refusal, told

# Entry 4 kills Oda, and entry 5 stands for a Raise Dead.
RAISED_BY_HAND = """add Oda --hp 20 --con 12\nadd Orc --monster --hp 50\nhit Oda 40 --card 2
    set Oda hp=1 --why "Raise Dead"
"""
SPARE_HER = "amend 4 'hit Oda 9 --card 2' --why misread"
PAIR = "add Pell --npc --hp 8 --con 10\nadd Orc --monster --hp 50\n"
# Entry 4 scratches Pell, who strikes in entry 6.
HENCHMAN = f"{PAIR}hit Pell 1\ntravel 2 weeks\nhit Orc 5 --by Pell\n"
KILL_HIM = "amend 4 'hit Pell 30' --why misread"


@pytest.mark.parametrize(
    ("story", "correction", "entry", "name", "hp"),
    [(RAISED_BY_HAND, SPARE_HER, 5, "Oda", 1), (HENCHMAN, KILL_HIM, 6, "Orc", 45)],
    ids=["set", "blow"],
)
def test_a_doubt_is_listed_everywhere_and_stays_in_force(ref, story, correction, entry, name, hp):
    ref.play(story)
    assert loose_ends(ref) == (0, [])
    for line in (f'whatif "{correction}"', correction):
        assert [(each["kind"], each["entry"]) for each in ref.asks(line)["findings"]] == [("doubtful", entry)]
    assert (ref.sees(name, "hp"), loose_ends(ref)) == (hp, (0, [("doubtful", entry)]))


@pytest.mark.parametrize(
    ("story", "way", "name", "hp"),
    [
        (RAISED_BY_HAND + SPARE_HER, "Strike it", "Oda", 11),
        (RAISED_BY_HAND + SPARE_HER, "Let it stand", "Oda", 1),
        (HENCHMAN + KILL_HIM, "Strike it", "Orc", 50),
        (HENCHMAN + KILL_HIM, "Let it stand", "Orc", 45),
    ],
)
def test_either_command_that_review_offers_settles_it(ref, story, way, name, hp):
    ref.play(story)
    (line,) = [each for each in ref.says("review").splitlines() if way in each]
    ref.says(line.partition("ledger ")[2])
    assert (ref.sees(name, "hp"), loose_ends(ref)) == (hp, (0, []))
    ref.says("undo")
    assert [kind for kind, _ in loose_ends(ref)[1]] == ["doubtful"]


def test_a_set_is_doubted_again_when_its_starting_point_moves_again(ref):
    ref.play(f"{RAISED_BY_HAND}{SPARE_HER}\nuphold 5\namend 4 'hit Oda 3' --why again")
    assert loose_ends(ref) == (0, [("doubtful", 5)])


@pytest.mark.parametrize(
    "correction",
    ["insert 3 'hit Orc 3' --why x", "amend 4 'hit Oda 40 --card 5' --why x", f"{SPARE_HER}\nundo"],
)
def test_a_set_whose_starting_point_is_the_same_is_not_doubted(ref, correction):
    ref.play(RAISED_BY_HAND + correction)
    assert loose_ends(ref) == (0, [])


def test_a_set_of_anything_but_hp_is_not_doubted(ref):
    ref.play(f"{PAIR}hit Pell 1\nset Pell con=9 --why curse\nvoid 4 --why missed")
    assert loose_ends(ref) == (0, [])


@pytest.mark.parametrize(
    ("lines", "state"),
    [
        ("kill Pell", None),
        ("hit Pell 9", None),
        ("kill Pell\nround", "dead"),
        ("hit Pell 9\nround", "unconscious"),
        ("afflict Pell knocked-out\nround", "unconscious"),
        ("hit Pell 9\nround\nheal Pell 5", None),
        ("kill Pell\nround\nraise Pell", None),
        ("kill Pell\nround\nset Pell hp=8 --why miracle", None),
        ("bond Pell\nkill Pell\npool Pell\nwait 6 days", "dead"),
        ("bond Pell\nkill Pell\npool Pell\nwait 7 days", None),
        ("bond Pell\nkill Pell\npool Pell\nrest 9 days", None),
        ("afflict Pell knocked-out --for '1 round'\nround", None),
        ("afflict Pell cursed\nround", None),
        ("afflict Pell ill --hurts 9\nround", None),
    ],
)
def test_a_blow_is_doubted_only_if_its_striker_was_out_before_the_round(ref, lines, state):
    ref.play(PAIR + lines)
    said = told(ref, "hit Orc 5 --by Pell")
    assert (f"Pell has been {state} since before this round" in said) if state else "doubtful" not in said
    assert (ref.sees("Orc", "hp"), len(loose_ends(ref)[1])) == (45, bool(state))


def test_one_blow_on_several_is_one_doubt_and_two_blows_are_two(ref):
    ref.play(
        f"{PAIR}add Rat --monster --hp 9\nkill Pell\nround\nhit Orc Rat 1 --by Pell\nhit Rat 1 --by Pell"
    )
    assert loose_ends(ref) == (0, [("doubtful", 7), ("doubtful", 8)])


def test_anything_beside_a_doubt_makes_review_exit_1(ref):
    ref.play(f"{HENCHMAN}heal Pell 1\n{KILL_HIM}")
    assert loose_ends(ref) == (1, [("doubtful", 6), ("stranded", 7)])


def test_only_what_is_in_doubt_can_be_upheld(ref):
    ref.play(HENCHMAN)
    assert "entry 6 is not in doubt" in refusal(ref, "uphold 6")


def test_one_whom_a_change_of_rules_wakes_strikes_without_doubt(ref):
    ref.play("""rules conditions.dazed.unconscious=yes
        add Pell --hp 20 --con 12
        add Wolf --monster --hp 9
        afflict Pell dazed
        round
        rules conditions.dazed.unconscious=no""")
    assert "since before this round" not in ref.says("hit Wolf 1 --by Pell")
