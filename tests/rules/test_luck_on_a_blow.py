import pytest


@pytest.fixture
def melee(ref):
    """The next entry is 8."""
    ref.play("""
        rules basic
        add Bran --hp 24 --con 12 --save 14
        add Kesh --hp 20 --con 12
        add Orc --monster --hp 8
        add Ogre --monster --hp 20
        fight Ford
    """)
    return ref


def test_a_spend_after_the_blow_ends_as_one_typed_with_it(melee):
    melee.play("hit Ogre 5 --by Bran --spend 3")
    together = melee.asks("status")["creatures"]
    melee.play("undo\nhit Ogre 5 --by Bran\nspend Bran 1 --on damage\nspend Bran 2 --on damage")
    assert melee.asks("status")["creatures"] == together
    assert (melee.sees("Ogre", "hp"), melee.sees("Bran", "hp")) == (12, 21)


def test_the_answer_tells_the_blow_as_it_now_falls(melee):
    melee.play("hit Orc 5 --by Bran")
    answer = melee.asks("spend Bran 3 --on damage")
    assert "Orc takes 8 (with 3 for luck) from Bran; is killed. [0/8 HP]" in answer["told"]
    assert {each["name"]: each["hp"] for each in answer["creatures"]} == {"Bran": 21, "Orc": 0}


@pytest.mark.parametrize(
    "before",
    [
        "hit Ogre 5 --by Kesh",
        "hit Ogre 5",
        "hurt Ogre 5 --by Bran",
        "hit Ogre Orc 5 --by Bran",
        "hit Ogre 5 --by Bran\nround",
        "hit Ogre 5 --by Bran\nhit Orc 1 --by Kesh",
    ],
)
def test_after_anything_but_their_own_blow_on_one_target_it_is_a_plain_spend(melee, before):
    melee.play(before)
    assert "adds to none" in melee.says("spend Bran 3 --on damage")
    assert (melee.sees("Ogre", "hp"), melee.sees("Bran", "hp")) == (15, 21)


def test_an_entry_that_was_taken_back_does_not_come_between(melee):
    melee.play("hit Ogre 5 --by Bran\nround\nundo\nspend Bran 3 --on damage\ncheck Ogre hp=12")


def test_luck_is_part_of_the_roll_that_a_save_halves(melee):
    melee.play("hit Ogre 5 --by Bran --spend 3 --half Ogre\ncheck Ogre hp=16\ncheck Bran hp=21")


def test_luck_can_make_a_wound_call_for_a_save(melee):
    melee.play("rules advanced\nhit Kesh 14 --by Bran --card 3")
    assert melee.sees("Kesh", "owes") in (None, [])
    assert "must save against paralysis" in melee.says("spend Bran 1 --on damage")


@pytest.mark.parametrize(
    ("line", "way_out"),
    [
        ("hit Ogre 5 --by Bran --spend 24", "Spend 23 at most"),
        ("hit Bran 5 --by Ogre --spend 1", "no player character"),
        ("hit Ogre 5 --spend 1", "--by NAME"),
        ("hit Ogre Orc 5 --by Bran --spend 1", "single target"),
        ("hit Ogre 5 --by Bran --spend -1", "--spend"),
        ("spend Bran 24 --on damage", "must keep at least 1"),
    ],
)
def test_a_spend_that_cannot_be_made_is_refused(melee, line, way_out):
    melee.play("hit Ogre 1 --by Bran")
    assert way_out in melee.is_refused(line)


def test_the_cap_is_on_all_that_one_blow_takes(melee):
    melee.play("rules luck-cap=3\nhit Ogre 5 --by Bran --spend 2")
    assert "at most 3" in melee.is_refused("spend Bran 2 --on damage")


def test_voiding_or_amending_the_spend_changes_the_blow(melee):
    melee.play("""
        hit Ogre 5 --by Bran
        spend Bran 3 --on damage
        round
        amend 9 "spend Bran 1 --on damage" --why w
        check Ogre hp=14
        void 9 --why w
    """)
    assert (melee.sees("Ogre", "hp"), melee.sees("Bran", "hp")) == (15, 24)


@pytest.mark.parametrize("correction", ["void 8 --why w", "amend 8 'hit Ogre 0 --by Kesh' --why w"])
def test_a_spend_whose_blow_is_gone_is_stranded_and_costs_nothing(melee, correction):
    melee.play("hit Ogre 5 --by Bran\nspend Bran 3 --on damage")
    assert [(each["entry"], each["kind"]) for each in melee.asks(correction)["findings"]] == [(9, "stranded")]
    assert (melee.sees("Ogre", "hp"), melee.sees("Bran", "hp")) == (20, 24)


def test_a_blow_still_lands_when_a_correction_leaves_its_luck_unpaid(melee):
    melee.play("hit Ogre 5 --by Bran --spend 3")
    (finding,) = melee.asks("insert 7 'hit Bran 22' --why w")["findings"]
    assert (finding["entry"], melee.sees("Ogre", "hp"), melee.sees("Bran", "hp")) == (8, 15, 2)


def test_a_kill_gives_the_credit(melee):
    assert "Orc is killed by Kesh" in melee.says("kill Orc --by Kesh")
    assert "Orc is killed by Kesh" in melee.says("replay --player Kesh")
