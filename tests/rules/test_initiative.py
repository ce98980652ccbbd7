import pytest

from tests.served import fetch


@pytest.fixture
def melee(ref):
    """The next entry is 7."""
    ref.play("""
        rules attrition
        add Bran --hp 24 --con 12
        add Kesh --hp 20 --con 12
        add Orc --monster --hp 8 --count 2
        fight Ford
    """)
    return ref


def scores(ref):
    return [each["initiative"] for each in ref.asks("status")["creatures"]]


def test_the_lowest_goes_first_and_ties_act_together(melee):
    melee.play("initiative Bran 5\ninitiative Kesh Orc-1 2\ninitiative Orc-2 0")
    order = "Order: Orc-2 (0); Kesh and Orc-1 (2); Bran (5)."
    assert scores(melee) == [5, 2, 2, 0]
    assert order in melee.says("status")
    assert order in melee.says("status --player")
    assert order in melee.says("round")


def test_with_no_score_each_has_a_d6_of_their_own_which_an_amendment_keeps(melee):
    melee.play("add Rat --monster --hp 1 --count 200\ninitiative *")
    rolled = scores(melee)
    assert set(rolled) == {1, 2, 3, 4, 5, 6}
    melee.says("amend 8 'initiative * --note again' --why w")
    assert scores(melee) == rolled


def test_exhaustion_is_added_as_it_comes_and_goes_and_a_wound_card_is_not(melee):
    melee.play("""
        rules wounds=expert
        initiative Bran 3
        hit Bran 11
        check Bran card=J initiative=3
        hit Bran 2
        hit Bran 2
        check Bran exhaustion=Q initiative=5
        heal Bran 9
        check Bran initiative=3
    """)


def test_high_turns_the_order_and_the_penalty_round(melee):
    melee.play("rules initiative=high\nhit Bran 13\ninitiative Bran Kesh 4\ninitiative Orc-1 6")
    assert "Order: Orc-1 (6); Kesh (4); Bran (3)." in melee.says("status")


@pytest.mark.parametrize("ending", ["fight --end", "fight Another", "wait 1 day"])
def test_scores_hold_until_they_are_given_again_or_the_fight_ends(melee, ending):
    melee.play("initiative Bran Kesh 3\nround\ninitiative Kesh 1\nround")
    assert scores(melee) == [3, 1, None, None]
    melee.play(ending)
    assert scores(melee) == [None] * 4


def test_the_dead_leave_the_order_and_acting_out_of_turn_is_no_error(melee):
    melee.play("initiative orc* 1\ninitiative Bran 6\nhit Orc-1 8 --by Bran")
    assert "Order: Orc-2 (1); Bran (6)." in melee.says("status")


def test_a_replay_gives_each_round_the_order_that_it_was_fought_in(melee):
    melee.play("initiative Bran 3\ninitiative Orc-1 4\nhit Bran 13\nhit Bran 1\nround\nhit Orc-1 1")
    orders = [line for line in melee.says("replay").splitlines() if line.startswith("Order")]
    assert orders == ["Order: Bran (3); Orc-1 (4).", "Order: Orc-1 (4); Bran (5)."]


def test_with_no_fight_it_is_refused_and_a_correction_strands_it(melee):
    melee.play("initiative Bran 3")
    assert [each["entry"] for each in melee.asks("void 6 --why w")["findings"]] == [7]
    assert "fight TITLE" in melee.is_refused("initiative Bran 3")


def test_why_gives_the_score_and_its_parts(melee):
    melee.play("initiative Bran 3\nhit Bran 13")
    assert "Initiative 4: 3, and +1 for exhaustion (entry 7)" in melee.says("why Bran")


def test_every_screen_shows_the_order(melee, serve):
    melee.play("initiative Bran 3\ninitiative Orc-1 1")
    server = serve(melee)
    for link in (server.referee, server.table, server.players["Kesh"]):
        assert "Order: Orc-1 (1); Bran (3)" in fetch(link).text


def test_a_score_with_no_name_is_refused_with_the_right_form(melee):
    assert "one score, after all of its names" in melee.is_refused("initiative 3")


def test_each_name_may_have_a_score_of_its_own(melee):
    assert melee.asks("initiative Bran 3 Kesh 4")["read_as"] == "initiative Bran 3 ; initiative Kesh 4"
