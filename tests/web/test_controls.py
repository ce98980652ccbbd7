"""A whole fight from the referee's screen on a tablet, with no typed line."""

import re

import pytest

from ledger.web.refusals import in_screen_words
from tests.served import fetch, pause

pytestmark = pytest.mark.browser
WIDE, TALL = {"width": 1024, "height": 768}, {"width": 768, "height": 1024}
PARTY = """
    rules advanced
    add Bran --hp 24 --con 12 --save 13
    add Kesh --hp 20 --con 12
    add Oda --hp 10 --con 12 --save 14
    fight Ford
    add Goblin --monster --hp 5 --count 20
"""
# Nothing covers it, and no pane has scrolled it away.
IS_IN_VIEW = """(part) => {
  const { left, right, top, bottom } = part.getBoundingClientRect();
  return [top + 3, bottom - 3].every((y) => part.contains(document.elementFromPoint((left + right) / 2, y)));
}"""


class Tablet:
    def __init__(self, page):
        self.page = page

    def fill(self, panel, **fields):
        found = self.page.locator("details", has=self.page.locator("summary", has_text=panel))
        if found.get_attribute("open") is None:
            pause(self.page)
            found.locator("summary").click()
        for name, value in fields.items():
            field = found.locator(f"[name={name.strip('_').replace('_', '-')}]")
            if value is True:
                field.check()
            elif field.evaluate("(field) => field.tagName") == "SELECT":
                field.select_option(label=value)
            else:
                field.fill(str(value))
        return self

    def choose(self, *names, number=None):
        for name in names:
            label = self.page.locator(".tile label", has=self.page.get_by_text(name, exact=True))
            if not label.locator("input").is_checked():
                pause(self.page)
                label.click()
        if number is not None:
            self.page.fill("#amount", str(number))
        return self

    def press(self, button, beside=None):
        """What the screen answers."""
        pause(self.page)
        self.page.evaluate("document.querySelector('#outcome').replaceChildren()")
        within = self.page.locator(".held", has_text=beside) if beside else self.page
        within.get_by_role("button", name=button, exact=True).first.click()
        self.page.locator("#outcome li").first.wait_for()
        return self.page.inner_text("#outcome")


@pytest.fixture
def server(ref, serve):
    ref.play(PARTY)
    return serve(ref)


@pytest.fixture
def tablet(server, visit):
    return Tablet(visit(server.referee, WIDE))


def test_a_poison_runs_at_its_rate_for_its_length_and_a_condition_is_lifted(tablet, ref):
    tablet.choose("Kesh").fill("Conditions", condition="poisoned", hurts=2, for_=2).press("Give")
    tablet.choose("Bran", "Oda").fill("Conditions", condition="giant fear", penalty=1).press("Give")
    for _ in range(3):
        tablet.page.dispatch_event("#amount", "input")  # So that the same button again is no double press.
        tablet.press("Next round")
    assert ref.sees("Kesh", "hp", "conditions") == (16, [])
    tablet.press("Lift giant fear")
    assert (ref.sees("Bran", "penalty"), ref.sees("Oda", "penalty")) == (0, 1)
    tablet.choose("Oda").fill("Conditions", condition="giant fear").press("Lift")
    assert ref.sees("Oda", "conditions") == []


def test_temporary_hp_go_first_and_a_condition_is_for_one_side_at_a_time(tablet, ref):
    tablet.choose("Bran").fill("Conditions", temp=5).press("Give")
    tablet.choose("Bran", number=7).press("Hit")
    assert ref.sees("Bran", "hp") == 22
    assert "one side" in tablet.choose("Oda", "Goblin-1").fill("Conditions", condition="asleep").press("Give")
    assert ref.sees("Oda", "conditions") == []


@pytest.mark.parametrize("since", ["note nothing", "round"])
def test_a_missing_target_is_set_where_the_save_is_owed(tablet, ref, since):
    ref.play(f"hit Kesh 16 --card 7\n{since}")
    tablet.page.reload()
    tablet.page.fill("#owed [name=target]", "12")
    tablet.press("Set")
    tablet.page.fill("#owed [name=roll]", "20")
    tablet.press("Save")
    assert ref.sees("Kesh", "owes", "conditions") == ([], [])


def test_another_save_halves_a_blast_and_a_refusal_names_the_field(tablet, ref):
    refusal = tablet.choose("Kesh").fill("Saves", vs="breath", d20=15).press("Make the save")
    assert "“Target”" in refusal and "--" not in refusal
    tablet.choose("Kesh").fill("Saves", target=15).press("Make the save")
    tablet.choose("Bran").fill("Saves", vs="breath").press("They fail")
    tablet.choose("Bran", "Kesh", number=4).fill("Who struck", saved="half").press("Hit")
    assert (ref.sees("Bran", "hp"), ref.sees("Kesh", "hp")) == (20, 18)


def test_initiative_is_given_and_rolled(tablet, ref):
    tablet.fill("Initiative").press("Roll for the foes")
    assert 1 <= ref.sees("Goblin-20", "initiative") <= 6
    tablet.choose("Bran", "Oda").fill("Initiative", score=0).press("Give to those chosen")
    assert tablet.page.inner_text(".order").startswith("Order: Bran and Oda (0); Goblin")


def test_supplies_are_counted_and_a_potion_uses_one(tablet, ref):
    tablet.choose("Oda").fill("Supplies", many=3, thing="healing potions").press("Has")
    tablet.choose("Bran", number=6).press("Hit")
    tablet.choose("Bran", number=4).press("Heal with it")
    tablet.press("Use one")
    assert (ref.sees("Bran", "hp"), ref.sees("Oda", "stock")) == (22, {"healing potion": 1})
    refusal = tablet.choose("Oda").fill("Supplies", many=2, thing="healing potions").press("Loses")
    assert "“Supplies”" in refusal


def test_luck_is_added_to_a_blow_with_it_or_after_it(tablet, ref):
    tablet.choose("Goblin-1", number=1).fill("Who struck", by="Bran", spend=2).press("Hit")
    tablet.choose("Goblin-2", number=1).fill("Who struck", by="Bran").press("Hit")
    tablet.choose("Bran", number=1).press("Luck on their last blow")
    assert [ref.sees(each, "hp") for each in ("Goblin-1", "Goblin-2", "Bran")] == [2, 3, 21]


def test_a_foe_flees_and_comes_back(tablet, ref):
    tablet.choose("Goblin-3").fill("Flight").press("Flees")
    assert "Goblin-3" not in tablet.page.inner_text("#roster")
    tablet.fill("Parties").press("Goblin-3 joins")
    assert ref.sees("Goblin-3", "party") == "main"


def test_secrets_are_kept_marked_and_revealed(tablet, server, ref):
    tablet.fill("Add a creature", name="Lurker", kind="monster", hp=9, hidden=True).press("Add")
    tablet.fill("Add a creature", name="Mimic", kind="monster", hp=9, known_as="Chest").press("Add")
    tablet.choose("Bran").fill("Conditions", condition="cursed", penalty=2, secret=True).press("Give")
    tablet.choose("Oda").fill("Saves", vs="scrying", secret_save=True).press("They fail")
    assert tablet.page.locator(".tile.secret label").all_inner_texts() == ["Bran", "Lurker", "Mimic"]
    assert not re.search("Lurker|Mimic|cursed|scrying", fetch(server.table).text)
    tablet.fill("Conditions").press("Reveal cursed")
    tablet.choose("Lurker").fill("Secrets").press("Reveal those chosen")
    tablet.press("Take the name off")
    assert all(word in fetch(server.table).text for word in ("Lurker", "Mimic", "cursed"))
    tablet.choose("Goblin-1").press("Hide")
    tablet.choose("Goblin-2").fill("Secrets", alias="a child").press("Give the name")
    assert tablet.page.locator(".tile.secret label").all_inner_texts() == ["Goblin-1", "Goblin-2"]


def test_an_ambush_is_laid_unseen_and_sprung(tablet, server):
    before = fetch(server.table).body
    tablet.fill("Add a creature", name="Orc", kind="monster", hp=5, count=3, party="Ambush").press("Add")
    assert fetch(server.table).body == before
    tablet.fill("Parties").press("The foes of Ambush join")
    assert "Orc-3" in fetch(server.table).text


def test_a_curse_mended_after_a_refusal_stays_secret(tablet, ref):
    tablet.choose("Bran").fill("Conditions", condition="cursed", for_="ages", secret=True).press("Give")
    tablet.fill("Conditions", condition="hexed", for_=3).choose("Oda").press("Give")
    assert (ref.sees("Oda", "secret_conditions"), ref.sees("Bran", "conditions")) == (["hexed"], [])


def test_a_whole_side_is_chosen_and_let_go_and_retired(tablet, ref):
    def all_or_none(side):
        pause(tablet.page)
        tablet.page.click(f"#{side} [data-all]")
        return tablet.page.inner_text("#chosen")

    assert (all_or_none("friends"), all_or_none("friends")) == ("Bran, Kesh, Oda", "")
    tablet.choose("Bran").press("Hit")
    assert all_or_none("foes").startswith("20 chosen: Goblin-1, ")
    tablet.fill("Flight").press("Retire")
    assert [each["name"] for each in ref.asks("status")["creatures"]] == ["Bran", "Kesh", "Oda"]


def test_a_binder_is_noted_and_salves_and_herbs_come_from_their_holder(tablet, ref):
    ref.play("hit Oda 11 --card 6\nsave Oda pass\nhit Kesh 4\nstock Bran 2 salves\nstock Bran 5 herbs")
    tablet.page.reload()
    assert "by Kesh" in tablet.choose("Oda").fill("Who struck", by="Kesh").press("Bind")
    tablet.choose("Kesh", number=2).fill("Supplies")
    tablet.press("Heal with it", beside="salves")
    assert "beside “Hit”" in tablet.choose("Kesh").press("Heal with it", beside="herbs")
    tablet.choose("Kesh", number=3).press("Heal with it", beside="herbs")
    assert (ref.sees("Kesh", "hp"), ref.sees("Bran", "stock")) == (18, {"salve": 1, "herb": 2})


def test_downtime_needs_a_length_and_is_previewed(tablet, server, ref):
    tablet.fill("Fights and evenings").press("End the fight")
    page, before = tablet.fill("Rest and travel").page, server.last_entry()
    pause(page)
    page.get_by_role("link", name="Downtime").click()
    pause(page)
    page.get_by_role("button", name="Preview", exact=True).click()
    assert "number of days" in page.inner_text(".refusal")
    page.fill("[name=days]", "3")
    page.get_by_role("button", name="Preview", exact=True).click()
    assert "downtime until day 4" in page.inner_text("#tried")
    assert server.last_entry() == before
    pause(page)
    page.get_by_role("button", name="Record it").click()
    assert "Day 4" in page.inner_text("#clock")


@pytest.mark.parametrize("size", [WIDE, TALL], ids=["wide", "tall"])
def test_what_is_urgent_stays_in_view_among_twenty_foes(server, visit, ref, size):
    ref.play("hit Oda 11 --card 6\nhit Bran 19 --card 7\nhit Kesh 16 --card 7\nhit Goblin-1 Goblin-2 9")
    tablet = Tablet(visit(server.referee, size))
    tablet.fill("Conditions").choose("Goblin-20", number=1).press("Hit")
    page = tablet.page
    page.locator("#latest li").last.scroll_into_view_if_needed()
    for selector in ("#dying button", ".owed", ".kicker", "#undo", "#outcome", "#amount", "#friends h2"):
        assert {each.evaluate(IS_IN_VIEW) for each in page.locator(selector).all()} == {True}, selector
    assert abs(page.locator("#undo").bounding_box()["y"] - page.locator("#outcome").bounding_box()["y"]) < 20
    assert page.locator(".tile.foe").count() == 18
    assert page.inner_text("#slain") == "Dead: Goblin-1, Goblin-2"


@pytest.mark.parametrize(
    "line",
    [
        "add Tam --hp 5",
        "add Orc --monster",
        "add Bran --hp 5 --con 9",
        "add Goblin --hp 5 --monster",
        "afflict Bran slow --every '1 round'",
        "afflict Bran slow --hurts 1 --every '1 day' --for '1 round'",
        "afflict Bran 'poison 2 hp'",
        "bind Bran",
        "hit Goblin-1 2 --spend 2",
        "hit Bran 2 --save half",
        "spend Goblin-1 2",
        "save Kesh 3 --vs poison",
        "stock Bran -1 arrow",
        "stock Bran +1 arrow --daily",
        "raise Bran",
    ],
)
def test_no_refusal_of_a_button_names_a_flag_or_a_command(ref, line):
    ref.play(PARTY)
    refusal = ref.tries(line).err
    assert refusal and not re.search(r"--|`|stock ", in_screen_words(refusal))
