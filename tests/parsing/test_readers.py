"""Files as Foundry, Obsidian and referees write them. The samples are model-written."""

import json
import re
import shlex
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.parsing import hit_dice
from ledger.parsing.rosters import files, kept, roster
from tests.parsing.other_games import READINGS as OTHER_GAMES
from tests.parsing.test_stat_blocks import creatures, workbook


def block(*lines):
    return "\n".join(["```statblock", *lines, "```", ""])


def actor(kind="npc", **attributes):
    return json.dumps({"name": "Imp", "type": kind, "system": {"attributes": attributes}})


def imp(**stats):
    return json.dumps([{"name": "Imp", **stats}])


HP = {"value": 19, "max": 19, "formula": "3d8+6"}
GOBLIN = block("name: Goblin", "hp: 7", "hit_dice: 2d6")
PACK = """{"_id": "a", "name": "Imp", "hp": 9}
{"_id": "b", "name": "Rat", "hp": 2}
{"_id": "c", "name": "Eel", "hp": 3}
{"$$indexCreated": {"fieldName": "name"}}
{"_id": "a", "name": "Imp", "hp": 12}
{"$$deleted": true, "_id": "b"}
{"$$deleted": true, "_id": "c"}
{"_id": "c", "name": "Eel", "hp": 4}
"""
READINGS = [
    ("a.json", actor(hp=HP, hd={"spent": 0}), ["Imp --hp 19 --hd 3d8+6"]),
    ("a.json", actor(hp=HP, hd={"spent": 1, "value": 2, "max": 3}), ["Imp --hp 19 --hd 3d8+6"]),
    ("a.json", actor(hp={"max": 9}, hd={"value": 1, "max": 3, "denomination": 6}), ["Imp --hp 9 --hd 3d6"]),
    ("a.json", actor(hp={"value": 9}, hd={"spent": 2}), ["Imp --hp 9"]),
    ("a.yaml", "name: Imp\ntype: [monster]\ndata: {hp: 9}", ["Imp --hp 9"]),
    ("a.db", PACK, ["Imp --hp 12", "Eel --hp 4"]),
    ("a.json", imp(hp=9, stats={"con": "+3"}), ["Imp --hp 9 --con_bonus 3"]),
    ("a.json", imp(hp=9, stats={"str": -1, "con": 3}), ["Imp --hp 9 --con_bonus 3"]),
    ("a.json", imp(hp=9, stats=[4, -1, 2, 0, 0, 0]), ["Imp --hp 9 --con_bonus 2"]),
    ("a.json", imp(hp=9, stats={"str": 4, "con": 3}), ["Imp --hp 9 --con 3"]),
    ("a.json", imp(hp=9, CON="10", CON_mod="(+0)"), ["Imp --hp 9 --con 10 --con_bonus 0"]),
    ("a.csv", "name,hp,con\nImp,9,2\nRat,2,−1", ["Imp --hp 9 --con_bonus 2", "Rat --hp 2 --con_bonus -1"]),
    ("a.json", imp(hit_points=19, hit_dice="3d8", hit_points_roll="3d8+6"), ["Imp --hp 19 --hd 3d8+6"]),
    ("a.json", imp(hit_points="19 (3d8+6)", hit_dice="3d8"), ["Imp --hp 19 --hd 3d8+6"]),
    ("a.csv", "name,hd,hp roll\nImp,2,\nRat,1,7", ["Imp --hd 2", "Rat --hd 1"]),
    ("a.csv", "name,hp,level,hd\nImp,9,2,8", ["Imp --hp 9 --level 2"]),
    ("a.csv", "name,hp,level,hd\nImp,36,5,8", ["Imp --hp 36 --hd 8 --level 5"]),
    ("a.csv", "name,level,hit die\nImp,2,8", ["Imp --hd 2d8 --level 2"]),
    ("a.csv", "name,health,armor_class\nImp,14,12", ["Imp --hp 14"]),
    ("a.md", block("name: [[Beasts/Imp#Stats]]", "hp: 9", "speaks: [[A]], [[B]]"), ["Imp --hp 9"]),
    ("a.md", block('name: "[[x|Imp: the Sly]]"', "hp: 9", "image: ![[a.png]]"), ["Imp: the Sly --hp 9"]),
    ("a.md", block("name: [Imp](a_(b).md)", "hp: 9", "senses: [Dark](s.md) 60 ft."), ["Imp --hp 9"]),
    ("a.md", "---\nname: Imp\nhp: 9\nspeaks: [[A]], [[B]]\n---\n", ["Imp --hp 9"]),
    ("a.md", f"````ad-note\ntitle: Foes\n{GOBLIN}````\n", ["Goblin --hp 7 --hd 2d6"]),
    ("a.md", "---\nname: Imp\nhp: 9\n---\n# Imp\n**LV** 6, **AL** N\n**AC** 12, **HP** 9", ["Imp --hp 9"]),
    ("a.md", "---\nname: Imp\nhp: 9\n---\n## Tactics\n" + block("hit_dice: 2"), ["Imp --hp 9 --hd 2"]),
    ("a.md", "---\nname: Imp\nhp: 9\n---\n" + GOBLIN, ["Imp --hp 9", "Goblin --hp 7 --hd 2d6"]),
    ("a.md", f"# Goblin\nHit Points 7 (2d6)\n\n{GOBLIN}", ["Goblin --hp 7 --hd 2d6"]),
    ("a.md", "# Imp\n## Stats\nDF +1, AR 1, HD 1d8+1, AT 10", ["Imp --hd 1d8+1"]),
    ("a.md", "# Imp\nAC 1, HP 3, LV 6\n# Rat\nLevel 4 AC 14 HP 22 LV 4", ["Imp --hp 3", "Rat --hp 22"]),
    ("a.md", "# Orc\nMedium humanoid, AC 3, HP 15\n# Eft\nSize M, HD 2", ["Orc --hp 15", "Eft --hd 2"]),
    ("a.csv", "name,max hp,health\nImp,9,wounded", ["Imp --hp 9"]),
    ("Imp.md", "Stats: AC 1 · HP 3", ["Imp --hp 3"]),
    ("a.md", "# Inn\nLevel 4 Guard, HD 4\nORC 1, HD 1", ["Level 4 Guard --hd 4", "ORC 1 --hd 1"]),
    ("a.md", "Imp: AC6[13],HD2+1*,1×bite(1d6),ML7\nRat: AC7,hp3", ["Imp --hd 2+1*", "Rat --hp 3"]),
    (
        "a.md",
        block("extends: [[Snik]]", "name: Archer")
        + block("monster: Goblin", "name: Snik", "hp: 12")
        + block("creature: Goblin")
        + GOBLIN,
        ["Archer --hp 12 --hd 2d6", "Snik --hp 12 --hd 2d6", "Goblin --hp 7 --hd 2d6"],
    ),
    (
        "a.md",
        GOBLIN + block("name: Big", "hp: 20") + block("name: Boss", "extends: [Goblin, Big]"),
        ["Goblin --hp 7 --hd 2d6", "Big --hp 20", "Boss --hp 20 --hd 2d6"],
    ),
    *OTHER_GAMES,
]


@pytest.mark.parametrize(("name", "text", "expected"), READINGS, ids=range(len(READINGS)))
def test_a_file_is_read_as_its_program_means_it(name, text, expected):
    assert creatures(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.json", actor("character", hp={"value": 3, "max": None}), "3 HP now, and the file gives no max"),
        ("a.json", actor("character", hp={"value": 0, "temp": 0}), "0 HP now"),
        ("a.csv", "Party\nname;vigour\nImp;3", "no column for hp or hit dice, among 'name', 'vigour'"),
        ("a.txt", "who,hp\nImp,3", "no column for name, among 'who', 'hp'"),
        ("a.json", '{"all": [{"title": "Imp", "hp": 3}]}', "no column for name, among 'title'"),
        ("a.md", "|name|vigour|\n|-|-|\n|Imp|3|", "no column for hp or hit dice"),
        ("a.yaml", "system: {attributes: {hp: {max: 9}}}", "column name: it is empty"),
        ("a.yaml", "- name: [[Imp]]\n  hp: 3", "column name: it is a list"),
        ("a.md", block("name: Snik", "extends: Goblin"), "builds on 'Goblin', which is not here"),
        ("a.md", block("name: A", "extends: B") + block("name: B", "extends: A"), "circle"),
        ("a.md", GOBLIN + block("name: Goblin", "hp: 1") + block("name: A", "extends: Goblin"), "several"),
        ("a.json", imp(hp={"current": 3}), "3 HP now"),
        ("a.json", actor("Player", hp={"value": 3, "base": 9}), "3 HP now"),
        ("a.json", imp(classes=[{"name": "Seer", "hitDice": 6}]), "Imp has no HP"),
        ("a.json", imp(hitDice=8, hpText="60 (8d10 + 16)"), "hit dice have no size, and 'hpText'"),
        ("a.json", imp(_copy={"name": "Rat", "_mod": {"_": {"mode": "scalarMultHp"}}}), "Imp has no HP"),
        ("a.md", "The net can be cut (AC 10; hp 5).", "a sentence in place of a name"),
        ("a.md", "# Bear\n| Hit Dice: | 4 | 7 |", "is not hit dice"),
        ("a.csv", f"name,hp,{','.join(f'save vs k{at}' for at in range(101))}\nImp,3", "more than 100 kinds"),
        ("a.md", "# Cave\nAC 5, HD 2\n\nAC 3, hp 30", "no name or heading of its own"),
    ],
    ids=lambda value: value[:12],
)
def test_a_refusal_names_what_is_lacking(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        creatures(name, text)


def test_keys_that_were_used_are_not_called_ignored(ref):
    Path("a.md").write_text(GOBLIN + block("name: A", "monster: Goblin") + block("name: B", "extends: A"))
    Path("a.json").write_text(actor(hp=HP))
    assert "Ignored" not in ref.says("import a.md") + ref.says("import a.json")


def test_a_characters_count_of_hit_dice_is_no_die():
    row = roster.from_table(files.parse(b"name,level,hp,hd\nWren,3,20,3", "a.csv"), "a.csv", False).rows[0]
    assert row.recruit("pc", needs_hp=True).hd is None


def test_a_workbook_is_told_which_column_it_lacks(ref):
    workbook([["The party"], ["Name", "Vigour"], ["Imp", 3]])
    assert "no column for hp or hit dice" in " ".join(ref.is_refused("import a.xlsx").split())


def test_a_wounded_hero_joins_with_the_maximum_that_is_asked_for(ref):
    system = {"abilities": {"con": {"value": 15}}, "attributes": {"hp": {"value": 3, "max": None}}}
    Path("a.json").write_text(json.dumps({"name": "Wren", "type": "character", "system": system}))
    hint = re.findall("`([^`]+)`", " ".join(ref.is_refused("import a.json").split()))[-1]
    ref.says(shlex.split(hint.replace("--hp N", "--hp 20")))
    assert ref.sees("Wren", "hp", "max_hp") == (3, 20)


def test_a_monster_with_a_con_modifier_dies_at_0(ref):
    Path("a.json").write_text(imp(hp=9, stats={"con": "+3"}))
    ref.play("bestiary a.json\nadd Imp --monster\nadd Rat --monster --hp 9\nhit Imp 9\nhit Rat 9")
    assert ref.sees("Imp", "state") == ref.sees("Rat", "state") == "dead"


def test_a_note_extends_one_in_another_file_of_the_vault(ref):
    Path("vault").mkdir()
    Path("vault/a.md").write_text(block("creature: Goblin") + "\n")
    Path("vault/b.md").write_text("---\nname: Archer\nextends: Goblin\n---\n")
    Path("vault/c.md").write_text(GOBLIN)
    Path("vault/d.md").write_text(block("name: Wisp"))
    told = ref.says("bestiary vault/")
    assert "with 2 creatures" in told
    assert "d.md, column hp" in told
    ref.says("add Archer --monster")
    assert ref.sees("Archer", "hp", "hit_dice") == (7, "2d6")


STATS = "name monster extends hp max_hp hd hit_die hp_roll con con_mod str level class kind save_vs stock"
PARTS = "type system data stats attributes value max formula spent count die mod _id $$deleted"
FIGURES = "Imp npc character 0 1 8 12 +3 -1 (+0) 2d8 d0 0d6 1/2 ½ ² ٣ 1-4 3d8+6 20/24 AC HD hp LV each x"
LINES = ("", "\n", "# ", "---\n", "|-|-|\n", "```statblock\n", "```\n", "````ad-note\n", "extends: ", "hp: ")
ODDITIES = ("9" * 5000, "9 (2d8)", "[[Imp]]", "[a](b)", "\ue000ff\ue001", *' ,;:.|()[]*"\t')
KEYS = st.sampled_from([*STATS.split(), *PARTS.split()])
WORDS = st.sampled_from([*FIGURES.split(), *ODDITIES, *(f"\n{each}" for each in LINES)])
TEXTS = st.lists(WORDS | KEYS | st.text(max_size=2), max_size=12).map("".join)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-3, 20) | st.floats() | WORDS | TEXTS,
    lambda inner: st.lists(inner, max_size=6) | st.dictionaries(KEYS, inner, max_size=5),
    max_leaves=12,
)
RECORDS = st.lists(
    st.dictionaries(KEYS, VALUES, max_size=5).map(lambda own: {"name": "Imp"} | own), max_size=3
)


def assert_creatures_or_refusals(name, text):
    with suppress(Refusal):
        rows = roster.from_table(files.parse(text.encode(errors="replace"), name), name, by_tier=False).rows
        assert rows
        for row in rows:
            for kind in ("pc", "npc", "monster"):
                with suppress(Refusal):
                    new = row.recruit(kind, needs_hp=True)
                    assert new.name
                    assert new.hp or new.hd or new.hp_each
                    assert kept.Kept(kept.event_of(name, [row])).row(0).recruit(kind, True).hp == new.hp
        return
    # A fault of Python's, which the readers of documents also put as a refusal, must not pass for one.
    try:
        files.parse(text.encode(errors="replace"), name)
    except Refusal as refusal:
        assert not re.search("invalid literal|Exceeds the limit|unpack|could not convert", refusal.reason)


@settings(max_examples=150)
@given(RECORDS)
def test_any_document_gives_creatures_or_refusals(records):
    lines = list(map(json.dumps, records))
    assert_creatures_or_refusals("a.json", json.dumps(records))
    assert_creatures_or_refusals("a.db", "\n".join(lines))
    assert_creatures_or_refusals("a.md", "".join(map(block, lines)))


@settings(max_examples=150)
@given(st.lists(KEYS, max_size=4), st.lists(st.lists(WORDS | TEXTS, max_size=5), max_size=3))
def test_any_table_gives_creatures_or_refusals(headers, rows):
    grid = [["name", *headers], ["-"] * (len(headers) + 1), *(["Imp", *row] for row in rows)]
    assert_creatures_or_refusals("a.csv", "\n".join(map(",".join, grid)))
    assert_creatures_or_refusals("a.md", "\n".join(map("|".join, grid)))


@settings(max_examples=400)
@given(
    st.sampled_from(READINGS), st.lists(st.tuples(st.integers(0, 200), st.integers(0, 4), TEXTS), max_size=3)
)
def test_any_damage_to_a_sound_file_gives_creatures_or_refusals(reading, edits):
    name, text, _ = reading
    for at, cut, put in edits:
        at %= len(text) + 1
        text = text[:at] + put + text[at + cut :]
    assert_creatures_or_refusals(name, text)


@settings(max_examples=300)
@given(TEXTS)
def test_any_text_gives_hit_dice_or_a_refusal(text):
    assert_creatures_or_refusals(
        "a.txt", f"2 imps: HD {text}\n\n# Rat\nAC 1, hp {text}\n\nEel: HD 1; save {text}"
    )
    with suppress(Refusal):
        read = hit_dice.read(text).dice
        assert read.terms or read.bonus
