"""The shapes of file that hold creatures, however they were saved."""

import json
from pathlib import Path

import openpyxl
import pytest

from ledger import Refusal
from ledger.parsing import textfile
from ledger.parsing.rosters import files, roster
from tests.referee import ROOT

SAMPLES = ROOT / "tests" / "samples"
FEN = "Fen Stalker"
# With --average where the file gives only dice.
SHAPES = {
    "bestiary.yaml": (FEN, 28, "6d8+1"),
    "foundry-actor.json": ("Barrow Shade", 27, "6d8"),
    "list.md": (FEN, 9, "2d8"),
    "nested-hit-dice.json": (FEN, 10, "2d8+1"),
    "nested-hp.json": (FEN, 22, "5d8"),
    "obsidian.md": (FEN, 9, "2d8"),
    "one-line.txt": (FEN, 11, "2d8"),
    "party.toml": ("Wren", 30, "32"),
    "ranges.csv": (FEN, 9, "2d8"),
    "stat-table.md": (FEN, 9, "2d8"),
    "trailing-comma.json": (FEN, 9, "2d8"),
}
SAVINGS = [
    lambda text: text.encode(),
    lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    lambda text: f"\n\n{text}".replace("\n", " \r").encode("utf-16"),
]


def creatures(name, text):
    found = roster.from_table(files.parse(text.encode(), name), name, by_tier=False)
    return [
        " ".join(row.recruit("monster", needs_hp=True).words()).replace(" --monster", "")
        for row in found.rows
    ]


@pytest.mark.parametrize("saved", SAVINGS)
@pytest.mark.parametrize("name", SHAPES)
def test_every_shape_is_kept_and_taken_from(ref, name, saved):
    Path(name).write_bytes(saved((SAMPLES / "stat-blocks" / name).read_text(encoding="utf-8")))
    creature, *stats = SHAPES[name]
    assert "Left out" not in ref.says(["bestiary", name])
    ref.says(["add", creature, "--monster", "--average"])
    ref.says(["add", "Other", "--as", creature, "--from", name, "--average"])
    assert ref.sees(creature, "hp", "hit_dice") == ref.sees("Other", "hp", "hit_dice") == tuple(stats)


def test_import_asks_only_for_what_a_file_lacks(ref):
    ref.says(["import", SAMPLES / "stat-blocks" / "one-line.txt"])
    assert [each["hp"] for each in ref.asks("status")["creatures"]] == [11, 9, 7, 6]
    assert "Wren needs a CON" in ref.is_refused(["import", SAMPLES / "stat-blocks" / "party.toml"])
    ref.says(["import", SAMPLES / "stat-blocks" / "party.toml", "--con", 11])
    assert ref.sees("Wren", "level", "hp", "max_hp") == (4, 30, 32)
    assert "2 healed" in ref.says("cure Wren light 2 --by Wren")


ACTOR = {"name": "Imp", "type": "npc", "items": [{"name": "Shield", "system": {"hp": {"max": 5}}}]}


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        (
            "a.db",
            json.dumps(ACTOR | {"data": {"hitDice": {"size": "", "number": 0, "mod": 1}}})
            + "\n"
            + json.dumps(ACTOR | {"system": {"hp": {"hd": "2d8", "value": 4, "max": 9}}}),
            ["Imp --hd 1 hp", "Imp --hp 9 --current 4 --hd 2d8"],
        ),
        (
            "a.json",
            json.dumps(
                ACTOR
                | {
                    "system": {
                        "attributes": {"hp": {"value": 0, "max": 0, "formula": "3d4"}},
                        "abilities": {"con": {"value": 13}},
                    }
                }
            ),
            ["Imp --con 13 --hd 3d4"],
        ),
        (
            "a.json",
            '{"Name": "Imp", "HP": {"Value": 7}, "Abilities": {"Con": 9}, "Traits": [{"Name": "Sly"}]}',
            ["Imp --hp 7 --con 9"],
        ),
        (
            "a.json",
            '[{"name": "Imp", "hit_dice": {"count": 5, "die": 8, "average_hp": 22, "fixed_hp": 40}},'
            '{"name": "Rat", "hit_dice": {"count": 1, "die": 8, "modifier": -1, "average_hp": 3}}]',
            ["Imp --hp 40 --hd 5d8", "Rat --hd 1d8-1"],
        ),
        (
            "a.json",
            '{"spells": [{"name": "Sleep"}], "kinds": [{"name": "Bad", "all": [{"name": "Imp", "hd": 2}]}]}',
            ["Imp --hd 2"],
        ),
        ("a.json", '{"Imp": {"hd": 1}, "Imp": {"hd": 2}}', ["Imp --hd 1", "Imp --hd 2"]),
        ("a.json", '{"Imp": {"hd": 1}, "Imp": {"hd": 2},}', ["Imp --hd 1", "Imp --hd 2"]),
        (
            "a.json5",
            "{Imp: {hd: 1}, /* it's: */ 'Imp' : {hd: 2}, '$1$ x: y': {hd: 3}} // end: \"",
            ["Imp --hd 1", "Imp --hd 2", "$1$ x: y --hd 3"],
        ),
        ("a.json", '// mine\n[{"name": "Imp, ]", "hd": 1,},]', ["Imp, ] --hd 1"]),
        ("a.toml", 'name = "Imp"\nmax_hp = "2d6"\n[actions.bite]\nname = "Bite"\n', ["Imp --hp 2d6"]),
        (
            "a.yml",
            "No: &a\n  hd: 1-1\n  hp: 010\nYes:\n  <<: *a\n  hp: ~\n",
            ["No --hp 10 --hd 1-1", "Yes --hd 1-1"],
        ),
        ("a.txt", "name: Imp\nhd:\xa01\n---\nname: Rat\nhd: 1/2\n", ["Imp --hd 1", "Rat --hd 1/2"]),
        (
            "a.md",
            "Name|HD\n-|-\n**[[Imp]]**|6**\n\n<!--\nName|HD\n-|-\nOld|1\n-->\n\n|HP|Name|\n|-|-|\n|3|[Rat](r.md)|",
            ["Imp --hd 6**", "Rat --hp 3"],
        ),
        (
            "a.md",
            "| | Imp | Rat |\n|-|-|-|\n| AC | 1 | 2 |\n| Hit Dice: | 3 | 4 |",
            ["Imp --hd 3", "Rat --hd 4"],
        ),
        (
            "a.md",
            "> ## Imp\n> - **Armor Class** 13\n> - **Hit Points** 10 (3d4 + 3)",
            ["Imp --hp 10 --hd 3d4+3"],
        ),
        ("Imp.md", "---\nhp: 3\nstats: [1, 2, 13, 4, 5, 6]\n---\nSly.", ["Imp --hp 3 --con 13"]),
        ("a.md", "- **2 imps:** **AC** 5; **HD** 1\n- Rat: HD 2", ["Imp --hd 1 --count 2", "Rat --hd 2"]),
        ("a.csv", 'name,hp,notes\nImp,3,"Sly.\nGems, 20 gp, a ring" \nRat,2,', ["Imp --hp 3", "Rat --hp 2"]),
    ],
)
def test_stats_are_found_where_programs_put_them(name, text, expected):
    assert creatures(name, text) == expected


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        (
            "a.csv",
            (SAMPLES / "open-quote.csv").read_text(encoding="utf-8"),
            "row 3 has a quote that is never closed",
        ),
        ("a.csv", 'name,hp,notes\nIlse,14,"open\nTom,9,"x"\n', "never closed"),
        ("a.csv", 'name,hp,notes\nIlse,14,"open\nTom,9,six foot 2"\n', "looks like another row"),
        ("a.md", "Name|HD\n-|-\nAnt|2|4", "under no column"),
        ("a.json", '{"Imp": {"ac": 1, "hd": 1}, "Rat": {"ac": 2}}', "Rat has no HP"),
        ("a.json", '[{"name": "Imp", "hd": {"many": 2}}]', "is not hit dice"),
        ("a.jsonl", '{"name": "Imp", "hd": 1}\n{"name": "Rat", "hd"\n', "row 2: it is not JSON"),
        ("a.yaml", "name: Imp\nhd: 1\nhd: 2\n", "two columns"),
        ("a.yaml", "name: [Imp\nhd: 1\n", "at line 2"),
        ("a.yaml", "[" * 100_000, "cannot be read.* nest"),
        (
            "a.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "no creatures",
        ),
        ("a.txt", "Imp: HD 1\n\nAC 5; HD 2; hp 9\n", "row 3"),
    ],
    ids=lambda value: value[:20],
)
def test_no_creature_is_lost_or_misread_in_silence(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        creatures(name, text)


def workbook(rows, *merged):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save("a.xlsx")


def test_a_formula_with_no_stored_value_is_refused_by_its_cell(ref):
    workbook([["Name", "HD", "HP", "XP"], ["Imp", 1, 4, "=B2*10"], ["Ogre", 4, "=B3*5"]])
    assert "row 3: cell C3 is a formula with no stored value" in ref.is_refused("import a.xlsx --monster")
    ref.says("import a.xlsx --monster --only Imp")


def test_merged_cells_are_filled(ref):
    workbook([["The party"], ["Name", "HP", "Level"], ["Bran", 9, 3], ["Oda", 7]], "A1:C1", "C3:C4")
    ref.says("import a.xlsx --npc")
    assert ref.sees("Oda", "hp", "level") == (7, 3)


@pytest.mark.parametrize("page", ["mac_roman", "cp1252"])
@pytest.mark.parametrize("text", ["Éowyn", "Zoë", "René", "Ælfric", "Françoise", "Bran’s “end”", "Jürgen"])
def test_old_code_pages_are_told_apart(text, page):
    assert textfile.decode(f"name\n{text}\n".encode(page), "a.csv") == f"name\n{text}\n"


def test_letters_that_could_be_either_get_a_warning(ref):
    Path("a.csv").write_bytes("name,hp\nBjörn,9\n".encode("mac_roman"))
    Path("a.txt").write_bytes("add Éowyn --npc --hp 9\n".encode("mac_roman"))
    assert "a.csv is not UTF-8" in ref.says("import a.csv --npc")
    assert "read as Mac Roman, which gives 'Éowyn'" in ref.says("run a.txt")
