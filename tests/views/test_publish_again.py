"""Whatever has happened since, a site that is published again is the one that a fresh start gives."""

import os
import re
import shutil
from pathlib import Path

import pytest

from ledger.book.book import Book
from ledger.queries import life
from ledger.queries.player_view import PlayerView
from ledger.store import kept, snapshots
from ledger.store.log import Log
from ledger.views.html.pages import character_page
from tests.random_play import PARTY_NAMES, any_correction, attempt, campaign_for, party_line, story_line
from tests.referee import Referee
from tests.views.test_publish import held
from tests.work import work_of

CAST = """add Bran --hp 24 --con 12\nadd Oda --hp 20 --con 12\nadd Spy --npc --hp 9 --known-as Tam
add Shade --npc --hp 9 --hidden\nadd Cook --npc --hp 9\nadd Wolf --monster --hp 90
afflict Bran cursed --penalty 2 --secret"""
EVENING = """session\nfight Rats\nadd Rat --monster --hp 1 --count 1\nhit Bran 1 --by Spy
hit Spy 1 --by Shade\nhit Wolf 1\nhit Cook 1\nround\nhit Rat* 5 --by Oda\nfight --end\nrest 9 days\n"""
CHANGES = (
    *("amend 2 'add Bran --hp 30 --con 12' --why w", "void 12 --why w", "insert 12 'fight Early' --why w"),
    *("set Bran name=Brian --why w", "set Spy known-as=none --why w", "set Cook known-as=Al --why w"),
    *("reveal Shade", "reveal Bran cursed", "set Cook hidden=yes --why w", "set Wolf kind=npc --why w"),
    *("rules advanced", "calendar gregorian", "retire Oda", "retire Spy"),
)


@pytest.fixture(autouse=True)
def kept_early(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)
    monkeypatch.setattr(life, "STRETCHES_BEHIND", 1)


@pytest.fixture
def published(ref):
    ref.play(f"{CAST}\n{EVENING * 4}")
    ref.says("publish site")
    return ref


def cached():
    return list(Path("config").rglob("*.kept"))


def assert_as_fresh(ref):
    ref.says("publish site")
    shutil.rmtree("fresh", ignore_errors=True)
    ref.says("--no-cache publish fresh")
    assert held() == held("fresh")


def own_pages(path, use_cache):
    book = Book(Log.open(Path(path)), use_cache)
    book.sync()
    today = book.today()
    found = [
        character_page(life.life(book.history(), who, players), today.calendar)
        for who, each in today.creatures.items()
        if each.sheet.kind == "pc"
        for players in (None, PlayerView.over(today, who))
    ]
    book.log.close()
    return found


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "3"))))
def test_any_play_or_correction_gives_the_bytes_of_a_fresh_site(seed):
    campaign, dice = campaign_for(seed, "a.db", length=15)
    ref = Referee("a.db")
    for line in CAST.splitlines()[1:]:
        attempt(campaign, line)
    for _ in range(8):
        for line in EVENING.splitlines():
            attempt(campaign, dice.choice([line, line, line, story_line(dice), party_line(dice)]))
        head = campaign.status()["entry"]
        secret = f"set {dice.choice(PARTY_NAMES)} known-as={dice.choice(['none', 'Zed'])} --why w"
        late = f"void {head - dice.randint(0, 14)} --why w"
        attempt(
            campaign,
            dice.choice([any_correction(dice, head, True), dice.choice([*CHANGES, secret]), late, "note n"]),
        )
        if pages := sorted(Path("site").glob("*.html")):
            dice.choice(pages).unlink()
        assert_as_fresh(ref)
        assert own_pages("a.db", True) == own_pages("a.db", False)


@pytest.mark.parametrize("line", CHANGES)
def test_a_change_that_reaches_old_pages_is_followed_and_so_is_its_undoing(published, line):
    for each in (line, "undo"):
        published.says(each)
        assert_as_fresh(published)


def test_a_fight_that_lapsed_is_told_again_once_it_is_ended(published):
    for lines in ("fight Long\nhit Bran 1\nrest 2 days\nnote n", "fight Next", "undo"):
        published.play(lines)
        assert_as_fresh(published)


def test_fights_left_unended_are_told_as_replay_tells_them_with_no_more_reading_for_each(ref):
    work = []
    for first in (0, 6):
        for number in range(first, first + 6):
            ref.play(f"party P{number} --on 'day 1'\nadd A{number} --hp 9 --con 9\nsession\nfight F")
            ref.play("\n".join(["note n", *[f"hit A{number} 1\nround"] * (number % 3)]))
        ref.says("rules advanced" if first else "note n")
        work.append(work_of(ref, f"publish site{first}")["scenes"])
    assert work[1] < 2.2 * work[0]
    for number in (1, 2, 3, 12):
        ref.says(f"replay {number} --html page.html")
        assert words(Path("page.html")) == words(Path(f"site6/fight-{number}.html"))


def words(page):
    markup = page.read_text(encoding="utf-8")
    return re.sub('<nav class="links".*?</nav>|<a .*?>|</a>', "", markup, flags=re.DOTALL).split()


def test_a_backup_that_is_put_back_and_played_on_otherwise_is_followed(published):
    backup = published.path.read_bytes()
    for evenings in (EVENING * 2, "", EVENING.replace("Bran", "Oda") * 3):
        published.path.write_bytes(backup)
        published.play(evenings or "note n")
        assert_as_fresh(published)


def test_an_old_page_that_was_edited_is_refused_and_one_deleted_is_made_again(published):
    Path("site/fight-1.html").write_text("mine")
    assert "fight-1.html has been changed" in published.is_refused("publish site")
    Path("site/fight-1.html").unlink()
    assert published.asks("publish site")["written"] == ["fight-1.html"]
    assert_as_fresh(published)


def test_one_more_evening_replays_no_more_in_a_longer_campaign(published):
    work = []
    for _ in range(2):
        published.play(EVENING * 6)
        published.says("publish site")
        published.play(EVENING)
        work.append(work_of(published, "publish site")["scenes"])
    assert work[0] == work[1]


@pytest.mark.parametrize("loss", ["deleted", "damaged", "upgraded"])
def test_what_was_kept_is_dropped_when_it_cannot_be_trusted(published, monkeypatch, loss):
    warm = work_of(published, "publish site")["scenes"]
    for each in cached():
        if loss == "deleted":
            each.unlink()
        elif loss == "damaged":
            each.write_bytes(each.read_bytes()[:-1] + b"?")
        else:
            monkeypatch.setattr(kept, "CODE", b"a later release")
    assert work_of(published, "publish site")["scenes"] > warm
    assert_as_fresh(published)


def test_a_forged_snapshot_is_refused_though_the_true_one_was_checked(published):
    book = Book(Log.open(published.path))
    with book.writing():
        history = book.history()
        state = history.checkpoint(14)[1].state
        state.creatures["Bran#2"].hp = 1
        book.cache.save(history.timeline, 14, state.latest_clock, snapshots.encode(state))
    book.log.close()
    assert "does not verify" in published.is_refused("publish site")


def test_nothing_is_kept_in_a_published_folder(published):
    assert cached()
    for _ in range(2):
        published.says("publish config")
        assert not cached()
