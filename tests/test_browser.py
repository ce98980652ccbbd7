"""The pages in a real browser. With LEDGER_BROWSER_REQUIRED set, a missing one fails and does not skip."""

import os
import shutil

import pytest

from tests.referee import Referee, shell

pytestmark = pytest.mark.browser
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    missing = pytest.fail if os.environ.get("LEDGER_BROWSER_REQUIRED") else pytest.skip
    program = (
        shutil.which("chromium") or shutil.which("chromium-browser") or missing("no chromium on the PATH")
    )
    try:
        from playwright.sync_api import sync_playwright
    except ImportError:
        missing("playwright is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a view of the demo on a phone, offline. No page may raise an error or ask for anything."""
    shell("demo")
    troubles, pages = [], []

    def open_page(view, **options):
        Referee("demo.db").says(f"{view} --html page.html")
        page = browser.new_page(viewport={"width": 360, "height": 740}, offline=True, **options)
        page.on("pageerror", lambda error: troubles.append(error))
        page.on("console", lambda message: troubles.append(message.text))
        page.on("request", lambda request: request.is_navigation_request() or troubles.append(request.url))
        page.goto((tmp_path / "page.html").as_uri())
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert troubles == []


def heading(page):
    return page.locator(".round:visible h2").all_inner_texts()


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
    assert page.locator("#back").is_disabled()


def test_the_chart_puts_a_fallen_character_between_0_and_the_floor(visit):
    page = visit("replay")
    line, deadly = page.locator("polyline.c0").bounding_box(), page.locator(".band.b4").bounding_box()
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
