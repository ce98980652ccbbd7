"""What a phone and the table's screen tell, whatever anyone else has played."""

import re

import pytest
from bs4 import BeautifulSoup

from tests.referee import Referee
from tests.served import PHONE, fetch

TWO_PARTIES = """
    rules advanced
    add Bran --hp 24 --con 12 --save 13
    add Ilse --hp 14 --con 12 --class Seer
    add Oda --hp 20 --con 12 --save 13
    party north Oda
    party main
"""
OURS = (
    "fight The ford\nadd Gnoll --monster --hp 11\nhit Bran 1\nhit Bran 1\nhit Gnoll 3 --by Bran",
    "hit Bran 7 --card left-arm\nround",
    "hit Bran 10 --card left-leg --by Gnoll",
    "save Bran 2",
)
TELEVISION = {"width": 1280, "height": 720}


def elsewhere(entries):
    filler = "round\nhit Oda 1\nheal Oda 1\n" * (entries // 3)
    return f"party north\nfight The crypt\nadd Ghoul --monster --hp 9\n{filler}hit Ghoul 30\nparty main"


def texts(link, selector):
    found = BeautifulSoup(fetch(link).body, "html.parser").select(selector)
    return [" ".join(each.get_text().split()) for each in found]


def own_page(link):
    """Links go by the whole campaign's numbers."""
    return re.sub(r'href="(fight|evening)\?n=[0-9]+"', "", fetch(f"{link}character").body)


@pytest.fixture
def server(ref, serve):
    ref.play(TWO_PARTIES)
    return serve(ref)


EXPERT = (
    "rules expert\nfight The ford\nadd Gnoll --monster --hp 11\nhit Gnoll 3 --by Bran --card head",
    "hit Bran 7 --card left-arm\nround",
    "hit Bran 10 --card left-leg --by Gnoll",
    "fight end",
)


@pytest.mark.parametrize("evening", [OURS, EXPERT])
def test_twins_that_differ_in_another_partys_play_give_the_same_bytes(tmp_path, serve, evening):
    quiet, busy = (Referee.starting(tmp_path / name) for name in ("quiet.db", "busy.db"))
    for ref in (quiet, busy):
        ref.play(TWO_PARTIES)
    one, other = serve(quiet), serve(busy)
    busy.play(f"session\n{elsewhere(3)}")
    for ref in (quiet, busy):
        ref.play("session Ours\nlevel Ilse 3")
    for ours, entries in zip(evening, (3, 66, 603, 6), strict=True):
        quiet.play(ours)
        busy.play(f"{ours}\n{elsewhere(entries)}")
        assert fetch(one.table).body == fetch(other.table).body
        for name in ("Bran", "Ilse"):
            assert fetch(one.players[name]).body == fetch(other.players[name]).body
            assert own_page(one.players[name]) == own_page(other.players[name])
    assert "Day 1 The ford" in texts(f"{other.players['Bran']}character", ".contents li")
    assert "Hurt in the left arm and left leg." in fetch(other.players["Bran"]).text


def test_a_story_that_was_kept_follows_corrections_as_a_fresh_one_does(server, serve):
    def screens(of):
        return [fetch(link).body for link in (of.table, of.players["Bran"], of.players["Oda"])]

    server.ref.play("\n".join([*OURS, elsewhere(540)]))
    for line in (
        "amend 13 'hit Bran 7 --card right-arm'",
        "void 12",
        "undo",
        "insert 14 'heal Bran 1'",
    ):
        before = screens(server)
        server.ref.says(line if line == "undo" else f"{line} --why misheard")
        fresh = serve(server.ref)
        assert before != screens(server) == screens(fresh)
        fresh.stop()
    assert "Hurt in the right arm and left leg." in fetch(server.players["Bran"]).text


def test_a_story_is_found_with_no_snapshots_and_after_a_backup_is_put_back(server):
    ref, phone = server.ref, server.players["Bran"]
    ref.play("\n".join([*OURS[:2], elsewhere(300)]))
    backup = ref.path.read_bytes()
    ref.play("\n".join([*OURS[2:], elsewhere(600)]))
    ref.sql("DELETE FROM snapshots")
    assert "Hurt in the left arm and left leg." in fetch(phone).text
    (restored := ref.path.with_name("restored")).write_bytes(backup)
    restored.replace(ref.path)
    ref.play(elsewhere(900))
    assert "Hurt in the left arm." in fetch(phone).text


def test_a_deed_that_left_no_mark_is_found_in_a_long_absence(server):
    away = elsewhere(510)
    server.ref.play(f"add Gnoll --monster --hp 11\n{away}\nhit Gnoll 1 --card head\n{away}")
    blow = server.ref.sql("SELECT max(id) FROM entries WHERE line LIKE 'hit Gnoll%'")[0][0]
    assert "Gnoll" not in fetch(server.players["Bran"]).text
    server.ref.says(f"amend {blow} 'hit Gnoll 1 --card head --by Bran' --why forgot")
    assert any("Gnoll" in line for line in texts(server.players["Bran"], ".told li"))


def test_a_move_is_told_to_both_parties_and_nothing_else_is(server):
    server.ref.play("party north\nhit Oda 1\njoin Ilse")
    assert texts(server.table, ".told li")[-1] == "Ilse joins north."
    server.ref.says("party main")
    told = texts(server.table, ".told li")
    assert told[-2:] == ["Oda joins north.", "Ilse joins north."]


@pytest.mark.parametrize(
    "since",
    ["heal Bran 30", "cure Bran light 3 --by Ilse", "round", "lift Bran injured-left-leg", "kill Bran"],
)
def test_the_described_blow_goes_when_it_may_be_untrue(server, since):
    server.ref.play("hit Bran 19 --card left-leg\nsave Bran 2\nhit Ilse 1")
    assert "left leg" in texts(server.players["Bran"], "blockquote")[0]
    server.ref.says(since)
    assert texts(server.players["Bran"], "blockquote") == []


def test_a_save_failed_after_the_wound_has_healed_breaks_no_bone(server):
    server.ref.play("hit Bran 19 --card left-leg\nheal Bran 30\nsave Bran 2")
    assert server.ref.sees("Bran", "conditions") == []
    assert texts(server.players["Bran"], "blockquote") == []
    assert texts(server.players["Bran"], ".told li")[-1] == "Bran fails to save against paralysis."


def test_a_write_ups_lines_and_notes_reach_no_player(server, tmp_path):
    notes = tmp_path / "traitors.txt"
    notes.write_text("note The vizier is a doppelganger\nbran -7 left arm\n")
    server.ref.says(f"writeup {notes} --yes")
    assert "vizier" in server.ref.says("log")
    phone = server.players["Bran"]
    assert "Hurt in the left arm." in fetch(phone).text
    for link in (phone, server.table):
        for path in ("", "board", "stories", "character?who=Bran%233"):
            reply = fetch(link + path)
            assert reply.status == 200
            assert not re.search("vizier|traitors|bran -7", reply.body)


def test_a_crowds_initiative_and_its_dead_leave_room_for_the_story(server):
    rats = " ".join(f"Rat-{number}" for number in range(2, 15))
    server.ref.play(f"fight Cellar\nadd Rat --monster --hp 1 --count 14\nkill Rat-1\ninitiative {rats} 3")
    assert texts(server.table, ".told li")[-1].startswith("Rat-1 is dead")
    assert (len(texts(server.table, ".tile.foe")), texts(server.table, "#slain")) == (13, ["Dead: Rat-1"])
    for page in (server.table, server.table + "fight"):
        assert "Rat-14 (3)" in fetch(page).text and "acts on" not in fetch(page).text


def shows(page, where, words):
    page.locator(where, has_text=words).first.wait_for()


@pytest.mark.browser
def test_open_screens_keep_their_own_story_while_another_party_plays(server, visit):
    phone, table = visit(server.players["Bran"], PHONE), visit(server.table, TELEVISION)
    server.ref.play("\n".join(OURS))
    shows(phone, "blockquote", "left leg")
    story = phone.inner_text("#now")
    server.ref.play(elsewhere(660).removesuffix("party main"))
    shows(table, ".told", "Ghoul")
    assert "Bran" not in table.inner_text(".told")
    server.ref.says("party main")
    shows(table, ".told", "Bran fails")
    assert not re.search("Ghoul|crypt|Oda", table.inner_text(".told"))
    phone.reload()
    assert phone.inner_text("#now") == story

    server.ref.says("heal Bran 30")
    shows(phone, ".face", "No card")
    assert phone.locator("blockquote, .hurt .body").count() == 0


@pytest.mark.browser
def test_an_owed_save_shows_the_penalty_that_it_will_take_on_every_screen(server, visit):
    phone, table, screen = visit(server.players["Bran"], PHONE), visit(server.table), visit(server.referee)
    # The King, and then healed to the Jack.
    server.ref.play("hit Bran 19 --card left-leg\nheal Bran 11")
    shows(phone, ".penalty", "-1 on other rolls")
    assert phone.inner_text(".owed") == "Roll a d20: save against paralysis, at -3."
    shows(table, ".tile", "owes a save against paralysis, at -3")
    shows(screen, "#owed", "at -3")
    assert "15 - 3 = 12" in server.ref.says("save Bran 15")


@pytest.mark.browser
def test_an_open_story_and_board_follow_the_log(server, visit):
    story, board = visit(server.players["Bran"] + "character", PHONE), visit(server.table + "board")
    contents = visit(server.table + "stories")
    server.ref.play("\n".join(OURS))
    shows(story, "main", "injured left leg")
    shows(board, "main", "in a fight")
    shows(contents, "main", "The ford")


@pytest.mark.browser
def test_an_open_replay_and_the_figures_follow_the_log_and_the_round_is_kept(server, visit):
    server.ref.play("fight The ford\nhit Bran 1\nround\nhit Ilse 1")
    replay, figures = visit(server.table + "fight?n=1", PHONE), visit(server.table + "stats")
    replay.click("#next")
    server.ref.play("round\nkill Ilse")
    shows(replay, "#place", "2/3")
    replay.click("#next")
    assert replay.locator(".round:visible h2").all_inner_texts() == ["Round 3"]
    figures.locator("tr", has_text="Ilse").locator("[data-label=Deaths]", has_text="1").wait_for()


@pytest.mark.browser
@pytest.mark.parametrize("foes", [1, 20])
def test_the_tables_newest_line_and_every_tile_are_on_a_small_television(server, visit, foes):
    table = visit(server.table, TELEVISION)
    added = "".join(f"add Goblin{letter} --monster --hp 5\n" for letter in "abcdefghijklmnopqrst"[:foes])
    blows = "hit Bran 19 --card left-leg\nsave Bran 2\nheal Bran 30\n" * 4
    server.ref.play(f"fight The ford\n{added}{blows}hit Ilse 8 --card chest")
    shows(table, ".told", "Ilse is")
    for each in (table.locator(".told li").last, table.locator(".tile").last):
        box = each.bounding_box()
        assert 0 < box["y"] < box["y"] + box["height"] <= TELEVISION["height"]
