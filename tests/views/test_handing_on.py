"""What is made to be handed on is the players', and nothing of the referee's lands in a published folder."""

import os
import shutil
from pathlib import Path

import pytest

from tests.referee import Referee, shell

NIGHT = """add Bran --hp 97 --con 12\nadd Ogre --monster --hp 20\nsession One\nfight Ford
hit Bran 3 --by Ogre\nnote the duke did it\nfight --end"""
WRITERS = [
    "backup {}",
    "backup --salvage {}",
    "export --output {}",
    "export --format sqlite --output {}",
    "rules --export {}",
    "writeup page.txt --output {}",
    "recap --referee --html {}",
    "replay --referee --html {}",
    "stats --referee --html {}",
    "new {}",
    "demo {}",
    "-c {} run export.txt",
    "-c {} backup --restore game.db",
]


def tree():
    return {each: each.read_bytes() for each in Path("site").rglob("*") if each.is_file()}


@pytest.fixture
def night(ref):
    ref.play(NIGHT)
    return ref


@pytest.mark.parametrize("view", ["recap", "stats", "board"])
def test_markdown_is_the_players_unless_the_referee_asks(night, view):
    plain = night.says(f"{view} --markdown")
    assert plain == night.says(f"{view} --markdown --player") != night.says(f"{view} --markdown --referee")
    assert night.asks(f"{view} --markdown") == night.asks(f"{view} --markdown --player")
    assert "Give one" in night.is_refused(f"{view} --markdown --referee --player", code=2)


@pytest.mark.parametrize("view", ["recap", "replay"])
def test_so_is_a_page(night, view):
    for flag, is_whole in (("", False), ("--referee", True)):
        assert ("keep it from the players" in night.says(f"{view} --html p.html {flag}")) == is_whole
        page = Path("p.html").read_text(encoding="utf-8")
        assert ("the duke" in page, "94/97" in page) == (is_whole, is_whole)


@pytest.mark.parametrize("writer", WRITERS)
def test_nothing_of_the_referees_is_written_in_a_published_folder(night, writer):
    night.says("export --output export.txt")
    night.says("publish site")
    Path("page.txt").write_text("hit Bran 1\n")
    for folder in ("site/below", "elsewhere"):
        Path(folder).mkdir()
    Path("way-in").symlink_to("site/below")
    Path("site/way-out").symlink_to("../elsewhere")
    Path("pointer").symlink_to("site/x")
    before = tree()

    def writes(path):
        chosen = [] if writer.startswith(("-c", "new", "demo")) else ["-c", "game.db"]
        return shell(*chosen, *writer.format(path).split())

    for path in (
        "site/x",
        "site/below/x",
        "site/../site/x",
        "way-in/x",
        "way-in/../x",
        "site/way-out/x",
    ):
        result = writes(path)
        assert (result.code, "published folder" in result.err) == (1, True), (path, result.err)
    assert writes("pointer").code == 1
    assert (tree(), os.listdir("elsewhere")) == (before, [])  # noqa: PTH208
    assert writes("site/../x").code == 0


def test_nor_from_within_it_or_by_a_pages_other_name(night, monkeypatch):
    night.says("publish site")
    before = tree()
    Path("copy.html").hardlink_to("site/evening-1.html")
    night.says("recap --referee --html copy.html")
    assert tree() == before
    night.says("recap --html site/extra.html")
    monkeypatch.chdir("site")
    assert "published folder" in Referee("../game.db").is_refused("backup x.db")


@pytest.mark.parametrize("place", ["site/old.bak", "site/a/b/.game", "linked/game.db"])
def test_publish_refuses_a_folder_that_holds_a_campaign(night, place):
    for folder in ("site/a/b", "linked"):
        Path(folder).mkdir(parents=True)
    Path("site/link").symlink_to("../linked")
    Path("site/a/loop").symlink_to("..")
    shutil.copy("game.db", place)
    assert "is a campaign" in night.is_refused("publish site")
    assert "is a campaign" in night.is_refused("publish .")
    assert not Path("site/index.html").exists()
    Path(place).unlink()
    assert "index.html" in night.asks("publish site")["written"]
