import os
import shutil

import pytest
from hypothesis import HealthCheck, settings

from tests.referee import Referee
from tests.served import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    monkeypatch.setenv("APPDATA", str(tmp_path / "config"))
    for name in ("LEDGER_CAMPAIGN", "FORCE_COLOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def ref(tmp_path):
    """A referee with a new campaign under the default rules."""
    return Referee.starting(tmp_path / "game.db")


@pytest.fixture
def dispute(ref):
    """Entry 6 is the blow that felled Bran. A week on, he has 4 HP."""
    ref.play("""
        rules attrition
        add Bran --hp 24 --con 12
        add Ilse --hp 14 --con 12 --class Seer
        hit Bran 16
        hit Bran 11
        round 2
        bind Bran
        cure Bran light 7 --by Ilse
        wait 1 turn
        rest 7 days
    """)
    return ref


@pytest.fixture
def serve():
    started = []

    def start(ref, *options, **settings):
        started.append(Server(ref, *options, **settings))
        return started[-1]

    yield start
    for server in started:
        server.stop()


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
def troubles():
    """What the pages did that they should not have."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def new_page(browser, troubles):
    """No page may raise an error. All are closed before `troubles` is looked at."""
    pages = []

    def start(**options):
        pages.append(browser.new_page(**options))
        pages[-1].on("pageerror", lambda error: troubles.append(error))
        return pages[-1]

    yield start
    for page in pages:
        page.close()
