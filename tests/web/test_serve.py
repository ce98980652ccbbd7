"""What the screens do, over HTTP."""

import html
import json
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest

from tests.referee import Referee
from tests.served import Updates, fetch, text_of
from tests.views.test_player_view import ONE, OTHER, STORY

BRAN, ILSE = "Bran#3", "Ilse#4"


@pytest.fixture
def server(ref, serve):
    ref.play("""
        rules advanced
        add Bran --hp 24 --con 12 --save 13
        add Ilse --hp 14 --con 12 --class Seer
    """)
    return serve(ref)


def test_it_prints_a_link_for_each_character_and_for_no_one_else(dispute, serve):
    dispute.play("add Pim --npc --hp 5 --con 9\nadd Troll --monster --hp 30")
    server = serve(dispute)
    assert {"referee", "table", "players"} <= set(server.ready)
    assert list(server.players) == ["Bran", "Ilse"]
    assert len({server.referee, server.table, *server.players.values()}) == 4


def test_an_entry_from_a_terminal_reaches_every_screen(server):
    screens = [Updates(link) for link in (server.referee, server.table, server.players["Bran"])]
    assert not any("Q♥" in each.next() for each in screens)
    server.ref.says("hit Bran 13")
    assert all("Q♥" in each.next() for each in screens)


def test_each_button_records_the_line_that_would_have_been_typed(server):
    presses = {
        "add Gnoll --monster --hp 9 --count 2": {
            "action": "add",
            "name": "Gnoll",
            "kind": "monster",
            "hp": 9,
            "count": 2,
        },
        "session Night": {"action": "session", "title": "Night"},
        'fight "The ford"': {"action": "fight", "title": "The ford"},
        "hit Bran 7 --by Gnoll-1": {"action": "hit", "who": BRAN, "amount": 7, "by": "Gnoll-1#5"},
        "hurt Bran Ilse 2 --with fire": {"action": "hurt", "who": [BRAN, ILSE], "amount": 2, "with": "fire"},
        "round": {"action": "round"},
        "cure Bran light 3 --by Ilse": {"action": f"cure light {ILSE}", "who": BRAN, "amount": 3},
        "heal Bran 1": {"action": "heal", "who": BRAN, "amount": 1},
        "fight --end": {"action": "end-fight"},
        "wait 2 turns": {"action": "wait", "length": 2, "unit": "turns"},
        "rest 1 days": {"action": "rest", "length": 1, "unit": "days"},
        "party Scouts Ilse": {"action": "new-party", "party": "Scouts", "who": ILSE},
        "party main": {"action": "party main"},
        "undo": {"action": "undo"},
    }
    for line, fields in presses.items():
        reply = server.do(**fields)
        assert reply.status == 200, reply.text
        assert server.ref.sql("SELECT line FROM entries ORDER BY id")[-1] == (line,)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"action": "hit", "amount": 3}, "Choose who first"),
        ({"action": "hit", "who": BRAN}, "Give the number first"),
        ({"action": "hit", "who": "Oda#9", "amount": 3}, "Oda is no longer on the roster"),
        ({"action": "shove"}, "no button 'shove'"),
        ({"words": "hit Bran 3"}, "no button"),
        ({"line": "hit Brn 3"}, "Bran"),
        ({"line": ""}, "command"),
    ],
)
def test_a_refusal_names_its_cause_and_records_nothing(server, fields, cause):
    reply = server.do(**fields)
    assert (reply.status, server.last_entry()) == (400, 4)
    assert cause in text_of(re.search(r'(?s)id="outcome".*?</section>', reply.body)[0])


def test_the_command_line_takes_table_talk_and_questions_and_completes_names(server):
    assert "Read as: hit Bran 5" in server.do(line="bran -5").text
    assert re.search(r"(?s)<pre.*19/24.*</pre>", server.do(line="status").body)
    assert "Usage: hit" in server.do(line="help hit").text
    assert json.loads(fetch(f"{server.referee}complete?line=hit+br").body) == ["hit Bran"]


def test_a_button_is_never_read_as_table_talk(server):
    buttons = [{"action": "hit", "who": BRAN, "amount": "5 left leg"}, {"words": '["bran", "-5"]'}]
    for fields in buttons:
        assert server.do(**fields).status == 400
        assert server.tries(**fields).status == 400
    assert server.last_entry() == 4
    assert server.do(line='hit Bran "5 left leg"').status == 200


def offered(reply):
    return [html.unescape(each) for each in re.findall("name=\"words\" value='(.*?)'", reply.body)]


def test_go_on_anyway_holds_the_words_that_the_talk_was_read_as(server):
    server.ref.play("hit Bran 25 --card 6")
    (words,) = offered(server.do(line="3 days of rest"))
    assert json.loads(words) == ["rest", "3", "days", "--anyway"]
    assert server.do(words=words).status == 200
    assert server.ref.sees("Bran", "state") == "dead"


def test_a_double_tap_records_once_and_a_second_blow_twice(server):
    with ThreadPoolExecutor(4) as taps:
        replies = list(taps.map(lambda _: server.do(action="hit", who=BRAN, amount=5, seen=4), range(4)))
    assert [each.status for each in replies] == [200] * 4
    assert server.ref.sees("Bran", "hp") == 19
    server.do(action="hit", who=BRAN, amount=5, seen=5)
    assert server.ref.sees("Bran", "hp") == 14


@pytest.mark.parametrize("fields", [{"action": "undo"}, {"line": "undo"}, {"line": "void 5 --why slip"}])
def test_a_screen_that_has_fallen_behind_corrects_nothing(server, fields):
    server.ref.play("hit Bran 5\nhit Ilse 2")
    reply = server.do(**fields, seen=5)
    assert (reply.status, server.last_entry()) == (400, 6)
    assert "showing entry 5, and the log has reached 6" in reply.text


def players_links(server):
    return [server.table, server.players["Bran"], server.players["Oda"]]


def test_twins_that_differ_in_hidden_numbers_give_players_the_same_pages_and_updates(serve):
    stories = [STORY.format(*numbers).splitlines() for numbers in (ONE, OTHER)]
    twins = [Referee.starting(f"{name}.db") for name in ("one", "other")]
    for ref, story in zip(twins, stories, strict=True):
        ref.play("\n".join(story[:3]))
    servers = [serve(ref) for ref in twins]
    sent = []
    for server, story in zip(servers, stories, strict=True):
        links = players_links(server)
        screens = [Updates(link) for link in links]
        pages = [each.next() for each in screens]
        sent.append(list(pages))
        for line in story[3:]:
            server.ref.play(line)
            for index, link in enumerate(links):
                if (page := fetch(link).body + "\n") != pages[index]:
                    pages[index] = screens[index].next()
                    assert pages[index] == page
                sent[-1].append(page)
    assert len(set(sent[0])) > 30
    assert sent[0] == sent[1]

    paths = ["board", "stories", "fight?n=1", "fight?n=2", "evening?n=1", f"character?who={quote('Bran#2')}"]
    paths += [f"stats?by={by}" for by in ("character", "party", "session")]
    for path in paths:
        one, other = ([fetch(link + path) for link in players_links(server)] for server in servers)
        assert {each.status for each in one} == {200}
        assert [each.body for each in one] == [each.body for each in other]
    assert len({fetch(f"{server.referee}fight?n=1").body for server in servers}) == 2


def test_an_entry_that_players_may_not_know_of_sends_them_nothing(server):
    phone = Updates(server.players["Bran"])
    phone.next()
    server.do(line="note Bran has 24")
    server.do(line="hit Bran 13")
    assert "Q♥" in phone.next()


def test_markup_in_a_name_or_a_reason_is_only_text_on_every_page(ref, serve):
    evil = "<img src=x>'{{7*7}}"
    for words in (
        ["add", evil, "--hp", "9", "--con", "9"],
        ["session", evil],
        ["fight", evil],
        ["hit", evil, "3", "--with", evil],
        ["hit", evil, "1"],
        ["void", "6", "--why", evil],
        ["party", evil, evil, "--anyway"],
    ):
        ref.tries(words)
    server = serve(ref)
    who = quote(ref.sees(evil, "id"))
    shared = ["", "board", "stories", "stats", "fight?n=1", "evening?n=1", f"character?who={who}"]
    own = [
        f"why?who={who}",
        "entry?n=5",
        "entry?n=6",
        "log",
        f"log?search={quote(evil)}",
        "links",
        f"why?who={quote(evil)}",
    ]
    for url in [server.referee + path for path in shared + own] + [
        link + path for link in (server.table, server.players[evil]) for path in shared
    ]:
        reply = fetch(url)
        assert "<img" not in reply.body
        assert "{{7*7}}" in reply.text, url


def test_a_number_on_the_referees_story_pages_leads_to_its_explanation(dispute, serve):
    dispute.play("session\nfight Ford\nhit Bran 1\nretire Ilse")
    server = serve(dispute)
    for path in ("board", "fight?n=1", "evening?n=1", f"character?who={quote(BRAN)}"):
        href = re.search(r'<a href="(why[^"]*)">3/24</a>', fetch(server.referee + path).body)[1]
        assert "Bran: 3 of 24 HP" in fetch(server.referee + href.replace("&amp;", "&")).text
        assert "why?" not in fetch(server.table + path).body
    assert "As last seen" in fetch(f"{server.referee}character?who={quote(ILSE)}").text


def test_players_are_shown_no_page_for_a_monster_or_a_stranger(server):
    server.ref.says("add Troll --monster --hp 30")
    for who in ("Troll#5", "Nobody#9", ""):
        assert fetch(f"{server.table}character?who={quote(who)}").status == 400
