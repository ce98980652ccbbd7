"""The served screens in a real browser, used by taps and keys."""

import pytest

from tests.served import PHONE, origin_of, pause

pytestmark = pytest.mark.browser
PARTY = """
    rules advanced
    add Bran --hp 24 --con 12 --save 13
    add Ilse --hp 14 --con 12 --class Seer
"""


@pytest.fixture
def server(ref, serve):
    ref.play(PARTY)
    return serve(ref)


def shows(page, where, words):
    page.locator(where, has_text=words).first.wait_for()


def press(page, button):
    """Returns once the answer is on the screen."""
    page.evaluate("document.querySelector('#outcome').replaceChildren()")
    pause(page)
    page.get_by_role("button", name=button, exact=True).click()
    page.locator("#outcome li").first.wait_for()


def strike(page, name, amount, button="Hit"):
    pause(page)
    page.locator(".tile label", has_text=name).click()
    page.wait_for_selector("#amount:focus")
    page.keyboard.type(str(amount))
    press(page, button)


def fill(page, panel, **fields):
    pause(page)
    page.locator("summary", has_text=panel).click()
    for name, value in fields.items():
        field = page.locator(f"details[open] [name={name}]")
        field.select_option(value) if name in ("kind", "unit") else field.fill(value)


def test_a_fight_is_played_from_the_referees_screen_while_a_phone_follows(server, visit):
    screen, phone, table = visit(server.referee), visit(server.players["Bran"], PHONE), visit(server.table)
    shows(phone, ".face", "No card")
    fill(screen, "Fights and evenings", title="The ford")
    press(screen, "Begin a fight")
    fill(screen, "Add a creature", name="Gnoll", kind="monster", hp="11")
    press(screen, "Add")
    shows(table, ".tile", "Gnoll")

    strike(screen, "Bran", 7)
    shows(phone, ".face", "Jack")
    assert phone.inner_text(".penalty") == "-1 on every roll"
    assert phone.inner_text("blockquote") in screen.inner_text("#outcome")
    assert "Hurt in the" in phone.inner_text(".hurt")

    press(screen, "Next round")
    shows(table, ".kicker", "Round 2")
    fill(screen, "Who struck")
    screen.select_option("#card", "7")
    strike(screen, "Bran", 12)
    shows(phone, ".face", "King")
    shows(phone, ".owed", "Roll a d20")
    # 13, and 3 for the King: a 15 falls 1 short.
    screen.fill("#owed [name=roll]", "15")
    press(screen, "Save")
    shows(phone, ".notes", "injured stomach")
    press(screen, "Spend 1 HP")
    assert server.ref.sees("Bran", "hp", "conditions") == (4, [])

    strike(screen, "Bran", 4, "Cure light, by Ilse")
    shows(phone, ".face", "Queen")
    strike(screen, "Gnoll", 11)
    shows(table, "#slain", "Gnoll")
    assert "8/24" in screen.inner_text("#roster")
    assert "/24" not in phone.content() + table.content()

    fill(screen, "Fights and evenings")
    press(screen, "End the fight")
    fill(screen, "Rest and travel")
    press(screen, "Rest until full")
    shows(phone, ".face", "No card")


def test_parties_are_made_and_switched_by_taps(server, visit):
    screen = visit(server.referee)
    pause(screen)
    screen.locator(".tile label", has_text="Ilse").click()
    fill(screen, "Parties", party="Scouts")
    press(screen, "Start it")
    assert screen.locator(".tile label").all_inner_texts() == ["Ilse"]
    press(screen, "Switch to main")
    assert screen.locator(".tile label").all_inner_texts() == ["Bran"]


def test_a_dispute_is_settled_by_clicks_alone(dispute, serve, visit):
    screen = visit(serve(dispute).referee)
    pause(screen)
    screen.get_by_role("link", name="4/24").click()
    pause(screen)
    screen.get_by_role("link", name="Entry 6").first.click()
    assert screen.input_value("[name=line]") == "hit Bran 11"
    pause(screen)
    screen.get_by_role("button", name="Void").click()
    # 24 - 16 + 7 for the cure, and the week's rest on top.
    shows(screen, "main", "Bran: HP 4 →")
    assert dispute.sees("Bran", "hp") == 4
    pause(screen)
    screen.get_by_role("button", name="Record it").click()
    shows(screen, "#recorded", "entry 12")
    assert dispute.sees("Bran", "hp") >= 15
    pause(screen)
    screen.locator("#recorded").get_by_role("link", name="Review").click()
    shows(screen, ".end", "bind Bran")


def test_screens_say_when_the_server_is_gone_and_carry_on_when_it_is_back(server, serve, visit):
    screen, phone = visit(server.referee), visit(server.players["Bran"], PHONE)
    server.stop()
    phone.wait_for_selector("#offline")
    pause(screen)
    screen.get_by_role("button", name="Next round").click()
    shows(screen, "#outcome", "did not answer")
    server.ref.says("hit Bran 7")
    serve(server.ref, port=None)
    shows(phone, ".face", "Jack")
    shows(screen, ".tile", "17/24")
    strike(screen, "Bran", 6)
    shows(phone, ".face", "Queen")
    assert phone.is_hidden("#offline")


def test_go_on_anyway_passes_the_guard_at_a_tap(server, visit):
    server.ref.play("hit Bran 25 --card 6")
    page = visit(server.referee)
    page.fill("#line", "3 days of rest")
    page.keyboard.press("Enter")
    pause(page)
    page.get_by_role("button", name="Go on anyway").click()
    page.locator("#outcome:not(.refused) li").first.wait_for()
    assert server.ref.sees("Bran", "state") == "dead"


def test_a_double_tap_records_once(server, visit):
    screen, before = visit(server.referee), server.last_entry()
    screen.get_by_role("button", name="Next round").dblclick()
    screen.locator("#outcome li").first.wait_for()
    strike(screen, "Bran", 1)
    assert server.last_entry() == before + 2


def test_a_screen_that_has_fallen_behind_cannot_undo_the_wrong_entry(server, visit):
    server.ref.says("hit Bran 3")
    screen = visit(server.referee)
    screen.route("**/events", lambda route: route.abort())
    screen.reload()
    server.ref.says("hit Ilse 2")
    press(screen, "Undo 5")
    shows(screen, "#outcome", "Nothing was recorded")
    assert (server.ref.sees("Bran", "hp"), server.ref.sees("Ilse", "hp")) == (21, 12)
    assert screen.inner_text("#undo") == "Undo 6"


def test_an_entry_from_elsewhere_does_not_lose_what_is_half_typed(server, visit):
    screen = visit(server.referee)
    pause(screen)
    screen.locator(".tile label", has_text="Bran").click()
    screen.fill("#amount", "5")
    server.ref.says("hit Ilse 2")
    shows(screen, ".tile", "12/14")
    press(screen, "Hit")
    assert server.ref.sees("Bran", "hp") == 19


def test_a_blow_and_a_typed_line_need_only_the_keyboard(server, visit):
    screen = visit(server.referee)

    def tab_to(selector):
        for _ in range(40):
            screen.keyboard.press("Tab")
            if screen.locator(f"{selector}:focus").count():
                return
        pytest.fail(f"Tab never reaches {selector}")

    tab_to(".tile input")
    screen.keyboard.press("Space")
    tab_to("#amount")
    screen.keyboard.type("2\n")
    shows(screen, ".tile", "22/24")
    tab_to("#line")
    screen.keyboard.type("hit il")
    screen.wait_for_selector("#completions option[value='hit Ilse']", state="attached")
    screen.keyboard.type("se 3\n")
    shows(screen, ".tile", "11/14")


def test_the_screen_works_without_scripts(server, visit):
    screen = visit(server.referee, java_script_enabled=False)
    pause(screen)
    screen.locator(".tile label", has_text="Bran").click()
    screen.fill("#amount", "5")
    pause(screen)
    screen.get_by_role("button", name="Hit").click()
    shows(screen, ".tile", "19/24")


STATUS_OF = "([url, options]) => fetch(url, options).then((response) => response.status)"


def test_the_guards_hold_in_a_browser(server, visit):
    before = server.last_entry()
    write = {"method": "POST", "body": f"line=round&seen={before}"}
    assert "Nothing is here" in visit(origin_of(server.table)).inner_text("body")

    phone = visit(server.players["Bran"], PHONE)
    assert phone.evaluate(STATUS_OF, ["do", write]) == 403
    assert phone.evaluate(STATUS_OF, ["log", {}]) == 404

    screen = visit(server.referee)
    assert screen.evaluate(STATUS_OF, ["do", {**write, "body": "x" * 40_000}]) == 413
    screen.fill("#line", "export --output stolen.txt")
    press(screen, "Do it")
    shows(screen, "#outcome", "cannot read or write a file")

    stranger = visit(server.table)
    stranger.goto("about:blank")
    stranger.set_content(f'<form method=post action="{server.referee}do"><button name=line value=round>')
    stranger.click("button")
    shows(stranger, "body", "did not come from the referee's screen")
    assert server.last_entry() == before

    screen.goto(f"{server.referee}links")
    pause(screen)
    screen.locator("summary", has_text="Bran").click()
    assert screen.get_by_role("img", name="QR code for Bran").is_visible()
    pause(screen)
    screen.get_by_role("button", name="Renew this link").click()
    phone.wait_for_selector("#offline")
    assert phone.reload().status == 404

    flood = (
        "async () => { for (let n = 0; n < 2000; n++) if ((await fetch('x')).status === 429) return true }"
    )
    assert visit(server.table).evaluate(flood)


def test_markup_in_a_name_arrives_as_text(server, visit):
    screen, table, name = visit(server.referee), visit(server.table), "<img src=x onerror=alert(1)>"
    fill(screen, "Add a creature", name=name, hp="9", con="9")
    press(screen, "Add")
    shows(table, ".tile", name)
    assert screen.locator("img").count() == table.locator("img").count() == 0


def test_no_screen_is_wider_than_a_phone(dispute, serve, visit):
    dispute.play(
        f"add {'Branwell' * 5} --hp 9 --con 9\nsession\nfight Ford\nhit Ilse 9\nrules advanced\nhit Bran 3"
    )
    server = serve(dispute)
    own = ["", "why?who=Bran%233", "entry?n=6", "log", "review", "links", "stories"]
    page = visit(server.referee, PHONE)
    for link in [server.referee + path for path in own] + [server.table, *server.players.values()]:
        assert page.goto(link).status == 200
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], link
