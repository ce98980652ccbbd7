"""Untidy disputes, settled in a real browser by clicks, on a laptop and on a phone."""

import pytest

from tests.served import LAPTOP, PHONE, pause, played

pytestmark = pytest.mark.browser


class Hand:
    """No page that it comes to may be wider than the screen."""

    def __init__(self, page):
        self.page = page

    def taps(self, *names):
        for name in names:
            role = self.page.get_by_role
            pause(self.page)
            with self.page.expect_navigation():
                role("button", name=name, exact=True).or_(role("link", name=name, exact=True)).first.click()
            width = self.page.evaluate("document.documentElement.scrollWidth")
            assert width <= self.page.viewport_size["width"], self.page.url

    def types(self, label, text):
        self.page.get_by_label(label).first.fill(text)

    def reads(self, where="main"):
        return " ".join(self.page.locator(where).first.inner_text().split())


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def at(request, serve, visit):
    return lambda ref: Hand(visit(serve(ref).referee, request.param))


def test_she_would_have_lived_with_the_potion_and_a_binding(at):
    ref = played("would-she-have-lived")
    hand = at(ref)
    hand.taps("Log", "Entry 6")
    hand.types("The missing line", "heal Yrsa 7")
    hand.taps("Insert before")
    assert "Yrsa survives the blow in entry 6, at -4." in hand.reads(".changes")
    assert "bleeds to death in entry 9" in hand.reads(".changes")
    hand.taps("Bind Yrsa at once")
    assert ref.sees("Yrsa", "state") == "dead"
    hand.taps("Record them")
    assert (hand.reads("h1"), hand.reads("#recorded")) == ("The log", "Recorded as entries 10 and 11.")
    # 15 - 10 + 7 - 16, and no healing in the week after a fall.
    assert ref.sees("Yrsa", "hp", "state") == (-4, "unconscious")


def test_a_blow_moves_to_the_henchman_with_its_binding_and_the_first_offers_keep_him_alive(at):
    ref = played("moved-blow")
    hand = at(ref)
    hand.taps("Log")
    hand.page.get_by_label("Fight").select_option("1")
    hand.taps("Show", "Entry 11")
    hand.types("It should read", "hit Pom 14 --by Ogre")
    hand.taps("Amend")
    assert "Did you mean Pim?" in hand.reads("#amend")
    assert hand.page.locator("#amend [role=alert]").bounding_box()["y"] < hand.page.viewport_size["height"]
    hand.types("It should read", "hit Pim 14 --by Ogre")
    hand.taps("Amend", "Move the binding to Pim too", "Let it stand", "Bind Pim at once", "Record them")
    assert hand.page.get_by_label("Fight").input_value() == "1"
    hand.taps("Review")
    assert "Nothing is owed" in hand.reads()
    assert (ref.sees("Bran", "state"), ref.sees("Pim", "state")) == ("up", "unconscious")


def test_a_save_newly_owed_takes_the_players_own_die_and_counts_from_the_blow(at):
    ref = played("save-newly-owed")
    hand = at(ref)
    hand.taps("Stories", "1. The ford")
    pause(hand.page)
    hand.page.locator("a[href='entry?n=9']").first.click()
    hand.types("It should read", "hit Oda 14 --by Ogre --card 10")
    hand.taps("Amend", "Record it")
    assert hand.reads("h1") == "The ford"
    hand.taps("Table", "2 loose ends")
    # She needs 14, and 4 for the Ace.
    hand.types("The bare d20", "17")
    hand.taps("Oda rolled")
    assert "coma" in hand.reads(".changes")
    hand.taps("Record it")
    assert hand.reads("h1") == "1 loose end"
    assert ref.asks("why 18")["clock"] == ref.asks("why 9")["clock"]


def test_a_potion_drunk_sooner_and_a_blow_that_missed_are_tried_as_one_while_play_goes_on(at, ref):
    ref.play(f"""
        rules attrition
        add {"Branwell" * 5} --hp 20 --con 12
        add Ilse --hp 14 --con 12
        fight Ford
        hit Bran 15
        hit Ilse 3
        hit Bran 8
        heal Bran 6
        fight --end
    """)
    hand = at(ref)

    def tries():
        hand.taps("Log")
        hand.types("Entry number", "9")
        hand.taps("Find", "Entry 9")
        hand.types("The other entry's number", "8")
        hand.taps("Move before", "Try another with it", "Entry 7", "Void")
        assert "no longer falls in entry 8" in hand.reads(".changes")

    tries()
    ref.says("hit Ilse 1")
    hand.taps("Record them")
    assert "the log has reached 11" in hand.reads("main [role=alert]")
    assert ref.sees("Ilse", "hp") == 10
    tries()
    hand.taps("Record them")
    assert (ref.sees("Bran", "hp", "state"), ref.sees("Ilse", "hp")) == ((3, "up"), 13)


def test_the_second_of_two_saves_is_settled_at_the_table(at, ref):
    ref.play("""
        rules advanced
        add Bran --hp 40 --con 12 --save 13
        hit Bran 31 --card 2
        hit Bran 1 --card 3
        round
    """)
    hand = at(ref)
    second = hand.page.locator("form.owed", has_text="For entry 5")
    second.get_by_role("spinbutton").fill("20")
    second.get_by_role("button", name="Save").click()
    second.wait_for(state="detached")
    assert "For entry 4" in hand.reads("form.owed")
    assert hand.reads("header a") == "1 loose end"
