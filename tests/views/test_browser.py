"""The pages in a real browser. With LEDGER_BROWSER_REQUIRED set, a missing one fails and does not skip."""

from itertools import pairwise

import pytest

from tests.faults import fault
from tests.referee import Referee, shell

pytestmark = pytest.mark.browser


@pytest.fixture
def visit(new_page, troubles, tmp_path):
    """Opens a view of the demo on a phone, offline. No page may raise an error or ask for anything."""
    shell("demo")

    def open_page(view, campaign="demo.db", **options):
        is_published = view.endswith(".html")
        whole = "" if "--player" in view else " --referee"
        Referee(campaign).says("publish site" if is_published else f"{view} --html page.html{whole}")
        page = new_page(viewport={"width": 360, "height": 740}, offline=True, **options)
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
        page.goto((tmp_path / (f"site/{view}" if is_published else "page.html")).as_uri())
        return page

    return open_page


def heading(page):
    return page.locator(".round:visible h2").all_inner_texts()


def line_of(page, name):
    return page.locator("polyline", has_text=name)


def struck(page):
    return sorted(
        each.get_attribute("data-part") for each in page.locator(".body").first.locator(".hit").all()
    )


def test_the_controls_step_through_the_rounds_and_the_figure_follows(visit):
    page = visit("replay")
    assert (heading(page), struck(page)) == (["Round 1"], ["right-arm"])
    page.click("#next")
    page.keyboard.press("ArrowRight")
    assert (heading(page), struck(page)) == (["Round 3"], ["head", "left-leg", "right-arm"])
    page.locator("#slider").fill("0")
    assert (heading(page), struck(page)) == (["Before the first blow"], [])
    assert page.locator("#back").get_attribute("aria-disabled") == "true"


def test_the_chart_puts_a_fallen_character_between_0_and_the_floor(visit):
    page = visit("replay")
    line, deadly = line_of(page, "Bran").bounding_box(), page.locator(".band.b4").bounding_box()
    assert deadly["y"] < line["y"] + line["height"] - 6 < page.locator(".floor").bounding_box()["y"]


@pytest.mark.parametrize("view", ["replay", "replay --player", "recap", "recap 2 --player"])
def test_a_page_fits_a_phone(visit, view):
    page = visit(view)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("polyline").count() >= 4


def test_without_scripts_every_round_shows(visit):
    assert len(heading(visit("replay", java_script_enabled=False))) == 6


def test_a_script_in_a_name_is_only_text(visit):
    name = "<script>console.log(1)</script>"
    Referee("demo.db").says(["set", "Bran", f"name={name}", "--why", "x"])
    assert name in visit("recap").locator(".roster").inner_text()


CUT_OFF = """[...document.querySelectorAll("main *, header *, nav *")].filter((each) => {
  const box = each.getBoundingClientRect();
  return !each.closest("thead") && box.width && (box.left < 0 || box.right > innerWidth);
}).map((each) => each.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize(
    "view",
    [
        "replay",
        "replay --player",
        "recap",
        "stats",
        "stats --by session",
        "index.html",
        "character-2-branwell-thistlewood-of-the-ni.html",
    ],
)
def test_nothing_is_cut_off_on_a_phone(visit, view):
    assert visit(view, fault("big-fight").path).evaluate(CUT_OFF) == []


@pytest.mark.parametrize("view", ["replay", "replay --player"])
def test_the_lowest_points_labels_cover_neither_each_other_nor_the_rounds(visit, view):
    page = visit(view, fault("big-fight").path)
    assert "in round 8" in page.locator(".low", has_text="Quillon").inner_text()
    boxes = [each.bounding_box() for each in (*page.locator(".low").all(), page.locator(".tick").first)]
    assert all(above["y"] + above["height"] <= below["y"] for above, below in pairwise(boxes))


def test_dates_under_a_chart_do_not_overlap(visit):
    shell("demo", "open.db", "--example", "open-table")
    page = visit("character-7-oda.html", "open.db")
    boxes = [each.bounding_box() for each in page.locator(".tick").all()]
    assert len(boxes) > 1
    assert all(left["x"] + left["width"] < right["x"] for left, right in pairwise(boxes))
    assert page.evaluate(CUT_OFF) == []


def test_stepping_on_a_phone_keeps_the_place(visit):
    page = visit("replay", fault("big-fight").path)
    for number in range(2, 16):
        page.locator(".round:visible .roster li").last.scroll_into_view_if_needed()
        before = page.locator("#next").bounding_box()
        page.mouse.click(before["x"] + 9, before["y"] + 9)
        controls, title = (page.locator(each).bounding_box() for each in ("#controls", ".round:visible h2"))
        assert heading(page) == [f"Round {number}"]
        assert page.locator("#next").bounding_box() == pytest.approx(before, abs=1)
        assert 0 < title["y"] - controls["y"] - controls["height"] < 60
    page.reload()
    assert heading(page) == ["Round 15"]


def test_a_short_round_does_not_pull_the_controls_from_under_the_thumb(visit):
    ref = Referee.starting("short.db", "basic")
    ref.play("add Bran --hp 90 --con 9\nfight Rats\n" + "hit Bran 1\n" * 30 + "round\nhit Bran 1")
    page = visit("replay", ref.path)
    page.locator("table").scroll_into_view_if_needed()
    page.keyboard.press("ArrowRight")
    assert heading(page) == ["Round 2"]
    assert page.locator("#controls").bounding_box()["y"] == pytest.approx(0, abs=1)


def test_the_keyboard_reaches_the_controls_and_keeps_its_focus_at_the_end(visit):
    page = visit("replay")
    for _ in range(3):
        page.keyboard.press("Tab")
    for _ in range(6):
        page.keyboard.press("Enter")
    assert (heading(page), page.evaluate("document.activeElement.id")) == (["Round 5"], "next")


def test_print_keeps_the_key_the_bars_and_every_hit_and_is_light(visit):
    page = visit("replay", color_scheme="dark")
    page.emulate_media(media="print")

    def style(selector, name):
        return page.locator(selector).first.evaluate(f"(each) => getComputedStyle(each).{name}")

    assert len(heading(page)) == 6
    assert {style(each, "printColorAdjust") for each in (".band", "figcaption .badge", ".bar i")} == {"exact"}
    # The screen is at round 1. Bran is struck in the head later, and never in the back.
    assert style("[data-part=head] path", "fill") != style("[data-part=back] path", "fill")
    assert page.locator("[data-part=head]").first.locator("text:visible").all_text_contents() == ["1"]
    assert style("body", "color") == "rgb(42, 35, 32)"


def test_a_right_to_left_name_leaves_the_next_one_in_its_place(visit):
    ref = Referee.starting("names.db")
    ref.play(
        "fight Rats\nadd אבי --monster --hp 1\nadd דוד --monster --hp 1\n"
        "add גד --monster --hp 1\nhit אבי דוד גד 1"
    )
    names = visit("recap", ref.path).locator(".story bdi").all()
    assert [each.inner_text() for each in names] == ["אבי", "דוד", "גד"]
    places = [(box["y"], box["x"]) for box in (each.bounding_box() for each in names)]
    assert places == sorted(places)
