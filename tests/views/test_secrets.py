"""Campaigns that differ only in the referee's secrets look the same to the players."""

import random
import re
from pathlib import Path
from urllib.parse import quote

import pytest

from tests.referee import Referee
from tests.served import fetch

# A note is in no player's view, and keeps the twins' entry numbers level.
NOTHING = "note nothing"
OPENING = [
    ("add Bran --hp 90 --con 12 --save 14",) * 2,
    (
        "add Oda --hp 90 --con 12 --save 12 --wounds basic",
        "add Changeling --hp 90 --con 12 --save 12 --wounds basic --known-as=Oda",
    ),
    (
        "add Tam --npc --hp 60 --con 9 --follows Bran",
        "add Doppel --npc --hp 60 --con 9 --follows Bran --known-as Tam",
    ),
    ("add Mule --npc --hp 9 --con 9 --follows Tam", "add Mule --npc --hp 9 --con 9 --follows Doppel"),
    (NOTHING, "add Spy --npc --hp 500 --con 9 --hidden --follows Oda --wounds basic"),
    ("add Shade --monster --hp 500 --hidden", "add Lurker --monster --hp 700 --hidden"),
    (NOTHING, "add Orc --monster --hp 5 --count 3 --party Ambush"),
    ("session Night",) * 2,
    (NOTHING, "party Ambush"),
    (NOTHING, "fight Plotting"),
    (NOTHING, "hit Orc-1 9 --by Orc-2"),
    (NOTHING, "round"),
    (NOTHING, "party main"),
    ("fight Ford",) * 2,
    ("add Wolf --monster --hp 200 --count 2", "add Werewolf --monster --hp 200 --count 2 --known-as Wolf"),
    ("add Hag --monster --hp 3", "add Medusa --monster --hp 3"),
    (NOTHING, "set Medusa known-as=Hag --why veiled"),
    ("kill Hag --by Tam", "kill Medusa --by Doppel"),
]
DEEDS = [
    ("hit Bran {n} --by Shade --card {card}", "hit Bran {n} --by Lurker --card {card}"),
    ("hit Oda {n} --by Shade", "hit Oda {n} --by Spy"),
    ("hit Oda {n} --by Wolf-1", "hit Oda {n} --by Werewolf-1"),
    ("hit Wolf-2 {n} --by Tam", "hit Werewolf-2 {n} --by Doppel"),
    ("hit Tam {n} --by Wolf-2 --card {card}", "hit Doppel {n} --by Werewolf-2 --card {card}"),
    ("initiative Oda Tam {n}", "initiative Oda Doppel Lurker {n}"),
    ("save Oda 20 --vs spells",) * 2,
    ("round",) * 2,
    (
        'afflict Oda Bran itch{i} --hurts 1 --for "2 rounds" --secret',
        'afflict Oda Bran venom{i} --hurts 1 --for "2 rounds" --secret --with acid',
    ),
    (NOTHING, "hit Lurker {n} --by Oda"),
    (NOTHING, "hit Spy {n} --by Bran"),
    (NOTHING, "afflict Spy dazed"),
    (NOTHING, "stock Spy {n} arrows"),
    (NOTHING, 'afflict Oda Bran Doppel cursed{i} --penalty 1 --for "{n} rounds" --secret'),
    (NOTHING, "afflict Oda marked{i} --secret"),
    (NOTHING, "save Oda {n} --vs poison --secret"),
]
CLOSING = [
    (NOTHING, "afflict Oda hexed --penalty 3 --secret"),
    (NOTHING, "afflict Mule warded --temp 5 --secret"),
    ("hit Bran 70 --card 3",) * 2,
    ("save Bran pass",) * 2,
    ("heal Bran 60",) * 2,
    (NOTHING, "kill Lurker --by Bran"),
    ("fight --end",) * 2,
    ("rest 2 days --except Tam", "rest 2 days --except Doppel --except Spy"),
    (NOTHING, "leave Spy"),
    ("session Morning",) * 2,
    ("fight Mill",) * 2,
    ("hit Oda 9",) * 2,
    (NOTHING, "retire Spy"),
    (NOTHING, 'afflict Oda rotting --hurts 9 --every "1 day" --secret'),
    (NOTHING, "party Ambush"),
]
SECRETS = re.compile(
    "Changeling|Doppel|Spy|Lurker|Orc|Ambush|Plotting|Werewolf|Medusa|venom|cursed|hexed|rotting"
)
VIEWS = [
    *("status", "status --all", "status --at 25", "status --at 11", "log", "log --fight 1", "board"),
    *('board --on "day 30"', "board --markdown", "replay", "replay 1", "replay --list", "recap 1", "recap"),
    *("recap 1 --markdown", "stats", "stats --by party", "stats --by session"),
]
PAGES = [
    *(
        "",
        "board",
        "stories",
        "fight",
        "fight?n=1",
        "fight?n=3",
        "fight?n=plot",
        "evening?n=1",
        "evening?n=2",
    ),
    *(
        f"character?who={quote(who)}"
        for who in ("Oda#3", "Changeling#3", "Tam#4", "Doppel#4", "Mule#5", "Spy#6")
    ),
    *(f"stats?by={by}" for by in ("character", "party", "session")),
]


def story(seed):
    """Pairs of lines: one for the plain twin, and one for the twin with secrets."""
    dice = random.Random(seed)
    deeds = dice.sample(DEEDS * 2, 2 * len(DEEDS))
    numbers = (
        {"i": chr(97 + i % 26) * (1 + i // 26), "n": dice.randint(1, 5), "card": dice.randint(2, 10)}
        for i in range(99)
    )
    middle = [[line.format(**each) for line in pair] for pair, each in zip(deeds, numbers, strict=False)]
    return [(plain, as_typed(secretive)) for plain, secretive in (*OPENING, *middle, *CLOSING)]


def as_typed(line):
    """The referee of the twin with secrets types Oda's true name."""
    return line.replace(" Oda", " Changeling")


@pytest.fixture(scope="module", params=[1, 2])
def twins(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("twins")
    pair = [Referee.starting(folder / f"{name}.db") for name in ("plain", "secretive")]
    for ref, lines in zip(pair, zip(*story(request.param), strict=True), strict=True):
        ref.play("\n".join(lines))
    return pair


@pytest.mark.parametrize("view", VIEWS)
def test_twins_look_the_same_in_the_terminal(twins, view):
    for flags in ("--player", "--json --player", "--player Oda"):
        assert twins[0].says(f"{view} {flags}") == twins[1].says(as_typed(f"{view} {flags}"))


def test_twins_publish_the_same_bytes(twins):
    sites = []
    for ref in twins:
        ref.says(f"publish {ref.path.stem}")
        sites.append({each.name: each.read_text() for each in Path(ref.path.stem).glob("*.html")})
    assert sites[0].keys() == sites[1].keys()
    for name, page in sites[0].items():
        assert page == sites[1][name], name
    assert "character-4-tam.html" in sites[1]


def test_twins_give_the_screens_the_same_bytes_after_every_entry(serve):
    lines = story(3)
    twins = [Referee.starting(f"{name}.db") for name in ("plain", "secretive")]
    for ref, opening in zip(twins, zip(*lines[:2], strict=True), strict=True):
        ref.play("\n".join(opening))
    links = [[each.table, *each.players.values()] for each in map(serve, twins)]
    for pair in lines[2:]:
        for ref, line in zip(twins, pair, strict=True):
            ref.play(line)
        if pair[1].startswith("add Medusa"):
            continue
        for one, other in zip(*links, strict=True):
            assert fetch(one).body == fetch(other).body, pair
    for path in PAGES:
        for one, other in zip(*links, strict=True):
            assert fetch(one + path).body == fetch(other + path).body, path


def test_a_secret_put_in_by_an_amendment_leaves_no_mark_on_a_replay():
    twins = [Referee.starting(f"{name}.db") for name in ("plain", "secretive")]
    for ref in twins:
        ref.play("add Bran --hp 24 --con 12\nfight Ford\nadd Tam --npc --hp 9\nhit Tam 2")
    twins[1].says('amend 4 "add Tam --npc --hp 9 --known-as Tom" --why impostor')
    twins[0].says("set Tam known-as=Tom --why impostor")
    assert "amended" in twins[1].says("replay")
    assert twins[0].says("replay --player") == twins[1].says("replay --player")


def test_the_links_page_is_shown_to_players_so_it_keeps_a_false_name(ref, serve):
    ref.play("add Changeling --hp 9 --con 9 --known-as Oda")
    text = serve(ref).open("links").text
    assert "Oda" in text and "Changeling" not in text


def test_the_referee_sees_them_all_and_the_players_none(twins):
    assert len(set(SECRETS.findall(twins[1].says("log")))) == len(SECRETS.pattern.split("|"))
    assert not SECRETS.search(twins[1].says("log --json --player"))


def test_hidden_entries_change_no_screen(ref, serve):
    ref.play("add Bran --hp 24 --con 12\nadd Lurker --monster --hp 900 --hidden\nhit Bran 9 --card 3")
    server = serve(ref)
    links = (server.table, server.players["Bran"])
    before = [fetch(link).body for link in links]
    ref.play("hit Lurker 1 --by Bran\nsave Bran 9 --vs poison --target 9 --secret\n" * 40)
    assert [fetch(link).body for link in links] == before


def test_no_number_and_no_wait_tells_of_a_hidden_creature(ref):
    ref.play("""add Bran --hp 24 --current 23 --con 12
        add Spy --npc --hp 24 --current 2 --con 12 --hidden
        add Goblin --monster --hp 3 --count 2 --hidden""")
    assert "hidden Goblin-1, Goblin-2" in ref.is_refused("add Goblin --monster --hp 3 --count 2")
    ref.says("add Goblin --monster --hp 3 --count 1 --hidden")
    ref.says("rest until full")
    assert ref.asks("status")["clock"]["day"] == 2
