"""`publish`: the players' site, and the referee's files beside it."""

import json
import re
import sys
from pathlib import Path

import pytest

from ledger.store import site
from tests.referee import Referee, shell
from tests.views.test_player_view import HOSTILE, ONE, OTHER, STORY

NIGHT = "add Bran --hp 24 --con 12\nsession One\nfight Rats\nhit Bran 9 --card 3\nfight --end\nfight Bats"
FILES = {"index.html", "character-2-bran.html", "evening-1.html", "fight-1.html", "fight-2.html", "seal.txt"}


def held(folder="site"):
    return {each.name: each.read_bytes() for each in Path(folder).iterdir() if each.is_file()}


@pytest.fixture
def published(ref):
    ref.play(NIGHT)
    ref.says("publish site")
    return ref


def test_it_writes_a_page_for_each_character_evening_and_fight_and_the_seal(published):
    assert held().keys() == FILES | {site.MANIFEST}
    assert Path("site/seal.txt").read_text() == published.asks("verify")["seal"] + "\n"
    again = published.asks("publish site")
    assert (again["written"], set(again["unchanged"])) == ([], FILES)
    assert again["holds_campaign"] is False


def test_a_campaign_with_nothing_in_it_has_a_site(ref):
    assert set(ref.asks("publish a/b")["written"]) == {"index.html", "evening-0.html", "seal.txt"}


@pytest.mark.parametrize("example", ["advanced", "troll-bridge", "open-table"])
def test_every_link_leads_to_a_page_and_each_page_is_the_one_that_its_command_writes(example):
    shell("demo", "--example", example)
    ref = Referee("demo.db")
    ref.says("publish site")
    pages = {name: content.decode() for name, content in held().items()}
    linked = {href for markup in pages.values() for href in re.findall('href="(.*?)"', markup)}
    assert linked == pages.keys() - {site.MANIFEST}

    def words(markup):
        return re.sub('<nav class="links".*?</nav>|<a .*?>|</a>', "", markup, flags=re.DOTALL).split()

    for name, markup in pages.items():
        if found := re.fullmatch(r"(evening|fight)-(\d+)\.html", name):
            ref.says(f"{'recap' if found[1] == 'evening' else 'replay'} {found[2]} --html page.html --player")
            assert words(markup) == words(Path("page.html").read_text(encoding="utf-8"))


# Each card goes on another day in each twin: in a rest, in catching up and in downtime.
LATER = """save Bran pass\nheal Bran 99\nfight --end
add Tam --hp {0} --con {1}\nadd Ulf --hp {0} --con {1}\nsession Two
hit Tam {8} --card 3\nhit Ulf {8} --card 3\nleave Ulf\nrest 40 days\njoin Ulf
hit Tam {8} --card 3\nparty Away Tam\ndowntime until "day 200"
"""


def test_twins_that_differ_in_hidden_numbers_publish_the_same_bytes():
    for name, numbers in (("one", ONE), ("other", OTHER)):
        ref = Referee.starting(f"{name}.db")
        ref.play((STORY + LATER).format(*numbers))
        ref.says(f"publish {name}")
    one, other = held("one"), held("other")
    assert one.keys() == other.keys()
    assert {name for name in one if one[name] != other[name]} == {"seal.txt", site.MANIFEST}
    assert len([name for name in one if name.startswith("character")]) == 8


def test_names_stay_out_of_paths_and_markup(ref):
    rows = [HOSTILE.replace("\x1b", ""), "../../x", "אבי", "דוד", "Zoë", "Zoe"]
    Path("party.json").write_text(json.dumps([{"name": name, "hp": 9, "con": 9} for name in rows]))
    for words in (["import", "party.json"], ["session", HOSTILE], ["fight", HOSTILE], ["hit", "<s", "9"]):
        ref.says(words)
    written = ref.asks("publish site")["written"]
    assert len({name for name in written if re.fullmatch(r"character-2[a-z0-9-]*\.html", name)}) == 6
    assert not any(b"<script>x" in content or b"\x1b" in content for content in held().values())


def test_its_own_stale_pages_go_and_other_files_stay(published):
    Path("site/map.png").write_text("mine")
    Path("site/fight-9.html").write_text("mine")
    published.says("undo")
    found = published.asks("publish site")
    assert (found["removed"], found["left_alone"]) == (["fight-2.html"], ["fight-9.html", "map.png"])
    assert held().keys() == FILES - {"fight-2.html"} | {site.MANIFEST, "map.png", "fight-9.html"}


def test_a_stale_page_that_was_edited_stays_and_is_named_each_time(published):
    Path("site/fight-2.html").write_text("mine")
    published.says("undo")
    for _ in range(2):
        assert "you have changed them: fight-2.html" in " ".join(published.says("publish site").split())
    assert held()["fight-2.html"] == b"mine"


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("index.html", "mine", "index.html has been changed"),
        ("index.html", "", "index.html has been changed"),
        ("fight-3.html", "mine", "fight-3.html was not made by publish"),
        (site.MANIFEST, "{", "is damaged"),
        (site.MANIFEST, '{"published": {"../game.db": ["0"]}}', "is damaged"),
    ],
)
def test_a_file_in_the_way_is_refused_and_nothing_is_written(published, name, content, reason):
    published.play("fight Cats\nhit Bran 1")
    Path("site", name).write_text(content)
    before = held()
    assert reason in published.is_refused("publish site")
    assert held() == before


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links, which take a privilege there")
def test_a_link_in_place_of_a_page_is_not_followed(published):
    Path("site/index.html").rename("mine.html")
    Path("site/index.html").symlink_to("../mine.html")
    assert "index.html" in published.is_refused("publish site")


def test_a_run_that_is_cut_short_is_finished_by_the_next(published, monkeypatch):
    published.play("hit Bran 5 --card 3")
    copy = site.shutil.copyfile

    def fill_up(source, draft):
        if source.name == "index.html":
            raise OSError(28, "No space left on device")
        copy(source, draft)

    with monkeypatch.context() as patch:
        patch.setattr(site.shutil, "copyfile", fill_up)
        assert "No space left" in published.is_refused("publish site")
    published.play("hit Bran 1 --card 3\nfight Cats")
    published.says("publish site")
    published.says("publish fresh")
    assert held() == held("fresh")


def test_bad_places_and_a_tampered_log_are_refused(published):
    assert "is not a folder" in published.is_refused("publish game.db")
    assert "no name" in published.tries("publish ''").err
    published.tamper("UPDATE entries SET line = 'x' WHERE id = 2")
    assert "does not verify" in published.is_refused("publish other")
    assert not Path("other").exists()
