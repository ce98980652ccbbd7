"""The shapes of file that hold creatures, however they were saved."""

import json
import subprocess
import sys
from pathlib import Path

import openpyxl
import pytest

from ledger import Refusal
from ledger.parsing import textfile
from ledger.parsing.recruit import Recruit
from ledger.parsing.rosters import files, roster
from tests.referee import PROGRAM, ROOT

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
    return [described(row.recruit("monster", needs_hp=True)) for row in found.rows]


def described(new):
    """With everything that was read, so that a stray stat shows."""
    plain = vars(Recruit(new.name, "monster"))
    said = [f"--{field} {value}" for field, value in vars(new).items() if value != plain[field]]
    return " ".join([new.name, *said])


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
        ("a.yaml", "name: Imp\nhd:\xa01\n---\nname: Rat\nhd: 1/2\n", ["Imp --hd 1", "Rat --hd 1/2"]),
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
        ("a.md", "[[Link]]\n\nImp: HD 1", ["Imp --hd 1"]),
        ("a.txt", "[[Link]]\n\nImp: HD 1", ["Imp --hd 1"]),
        ("a", "| Name | HD |\n|-|-|\n| **Imp** | 1 |", ["Imp --hd 1"]),
        ("a.yaml", "Imp: {hd: 1}\nImp: {hd: 2}\nImp: {hd: 3}", ["Imp --hd 1", "Imp --hd 2", "Imp --hd 3"]),
        ("a.json", '{"name": "Imp", "type": " npc ", "system": {"hd": 1}}', ["Imp --hd 1"]),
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
        ("a.json", '{"name": "Imp", "hd": 1, "hd": 2,}', "two columns"),
        ("a.json5", "{name: 'Imp', hd: 1, hd: 2}", "two columns"),
        ("a.toml", 'name = "Imp"\nhd = 1\nhd = 2\n', "line 3"),
        ("a.json", '{"name": "Zoë",\n "é" 1}', "line 2 column 6"),
        ("a.yaml", "a: &a {hd: 1}\nImp:\n  <<: *a\n  <<: {hp: 2}", "given twice"),
        ("a.yaml", "&a [*a]", "recursive"),
        ("a.txt", "name: Imp\nhd: 1\n", "as YAML does"),
        ("a.xls", "", "kind of workbook"),
        ("a.yaml", "name: [Imp\nhd: 1\n", "at line 2"),
        ("a.yaml", "[" * 100_000, "cannot be read.* nest"),
        (
            "a.yaml",
            "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)),
            "its aliases",
        ),
        ("a.txt", "Imp: HD 1\n\nAC 5; HD 2; hp 9\n", "row 3"),
    ],
    ids=lambda value: value[:20],
)
def test_no_creature_is_lost_or_misread_in_silence(name, text, cause):
    with pytest.raises(Refusal, match=cause):
        creatures(name, text)


def test_a_calendars_json_hides_no_key_and_keeps_no_padding(ref):
    text = '{"name": "Fen\\u0000", "months": [{"name": "Thaw", "numberOfDays": 30%s}]}'
    Path("c.json").write_text(text % ', "numberOfDays": 3')
    assert "'numberOfDays' is given twice" in ref.is_refused("calendar c.json")
    Path("c.json").write_text(text % ",")
    assert "The calendar is Fen: day 1 is 1 Thaw 1" in ref.says("calendar c.json")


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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("text", ["Éowyn", "Zoë", "½", "Ælfric", "Bran’s “end”…", "Björn", "<?xml ë"])
def test_letters_are_read_right_in_each_encoding(text, encoding):
    remarks = []
    assert textfile.decode(f"{text}\n".encode(encoding), "a.csv", remarks) == f"{text}\n"
    assert len(remarks) == (encoding == "cp1252")


@pytest.mark.parametrize(
    ("saved", "shown"),
    [("Éowyn".encode("mac_roman"), "'ƒowyn'"), (b"Zo\xeb" + " René".encode(), "'Zoë', 'RenÃ©'")],
)
def test_letters_of_another_encoding_are_shown_as_they_were_read(ref, saved, shown):
    Path("a.csv").write_bytes(b"name,hp\n" + saved + b",9\n")
    Path("a.txt").write_bytes(b"note " + saved)
    for line in ("import a.csv --npc", "run a.txt"):
        assert f"read as Windows-1252, which gives {shown}." in " ".join(ref.says(line).split())


@pytest.mark.parametrize("name", ["a.csv", "a.txt", "a.md", "a.json", "a.db", "a"])
@pytest.mark.parametrize(
    "data",
    [
        b"SQLite format 3\0name,hp\nImp,3\n",
        b"PK\x03\x04\x14\0name,hp\nImp,3\n",
        b"\0\0\0\x18ftypmp42",
        b"name,hp\nJ\x81rgen,3\n",
        "name,hp\nImp,3\n".encode("utf-16")[:-1],
        b"{\\rtf1 Imp: HD 1}",
    ],
)
def test_what_is_no_text_is_not_taken_for_some(name, data):
    with pytest.raises(Refusal, match="not a plain text file"):
        files.parse(data, name)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_empty_file_is_read_without_complaint(encoding, caplog):
    assert (textfile.decode("".encode(encoding), "a.txt"), caplog.text) == ("", "")


@pytest.mark.parametrize(("text", "loaded"), [("note Bran", False), ("note Zoë", True)])
def test_plain_notes_load_no_library_for_their_letters(ref, text, loaded):
    Path("a.txt").write_text(text, encoding="utf-8")
    line = [sys.executable, "-X", "importtime", *PROGRAM[1:], "run", "a.txt"]
    assert (b" bs4" in subprocess.run(line, capture_output=True, check=True).stderr) == loaded
