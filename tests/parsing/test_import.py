import csv
import datetime
import json
from pathlib import Path

import openpyxl
import pytest

from tests.referee import ROOT

TABLE = "Name,Class,Level,Max HP,Current HP,Con,Motto\nBran,Mercenary,3,24,20,12,A\nZoë,Seer,2,14,,9,B\n"
RECORDS = [
    {
        "name": "Bran",
        "class": "Mercenary",
        "level": 3,
        "max_hp": 24,
        "hp": 20,
        "constitution": 12,
        "Motto": "A",
    },
    {
        "name": "Zoë",
        "class": "Seer",
        "level": 2,
        "max_hp": 14.0,
        "hp": None,
        "constitution": "9",
        "Motto": "B",
    },
]
TOML = '[Bran]\nlevel = 3\nhp = "20/24"\ncon = 12\nMotto = "A"\n["Zoë"]\nclass = "Seer 2"\nhp = 14\ncon = 9\n'
PARTY = [("Bran", 3, 20, 24), ("Zoë", 2, 14, 14)]
DATA = ROOT.parent / "shared" / "data"


def roster(ref):
    return [
        (each["name"], each["level"], each["hp"], each["max_hp"]) for each in ref.asks("status")["creatures"]
    ]


def workbook(rows):
    book = openpyxl.Workbook()
    book.active.append(["Notes on the campaign"])
    sheet = book.create_sheet("Party")
    for row in rows:
        sheet.append(row)
    book.save("party.xlsx")


@pytest.mark.parametrize(
    ("name", "saved"),
    [
        ("a.csv", TABLE.encode()),
        ("a.csv", TABLE.replace("\n", "\r\n").encode("utf-8-sig")),
        ("a.csv", ("sep=;\n" + TABLE.replace(",", ";").replace("24", "24,0")).encode("cp1252")),
        ("a.txt", TABLE.replace(",", "\t").encode("utf-16")),
        ("a.csv", ("The party, 1st of May\n\n" + TABLE.replace("\n", "\n,,,\n")).encode()),
        ("a.csv", TABLE.replace(",", " , ").replace("Name", "CHARACTER").encode()),
        ("a.csv", f"{TABLE}Total,,5,38,20,21,\n".encode()),
        ("a.csv", f"```csv\n{TABLE}```\n".replace("24", "２４").encode()),
        ("a.json", json.dumps(RECORDS).encode()),
        ("a.json", json.dumps({"name": "Our game", "party": RECORDS}).encode("utf-16")),
        ("a.jsonl", "\n".join(map(json.dumps, RECORDS)).encode()),
        ("a.toml", TOML.encode()),
    ],
)
def test_a_party_reads_the_same_however_it_was_saved(ref, name, saved):
    Path(name).write_bytes(saved)
    assert "Ignored columns: Motto." in ref.says(["import", name])
    assert roster(ref) == PARTY
    assert "regains 2" in ref.says("cure Bran light 2 --by Zoë")


def test_a_workbook_is_read_from_the_sheet_that_has_the_table(ref):
    workbook(
        [
            ["The party"],
            [],
            [None, "Name", "Level", "HP", "Current HP", "Con"],
            [None, "Bran", 3, 24.0, 20, 12],
            [None, " Zoë ", "2", 14, None, 9],
        ]
    )
    ref.says("import party.xlsx")
    assert roster(ref) == PARTY


def test_hit_dice_that_a_spreadsheet_made_a_date_of_are_refused(ref):
    workbook([["Name", "HD"], ["Goblin", datetime.date(2024, 1, 1)]])
    assert "made a date of it" in ref.is_refused("import party.xlsx --monster")


def test_hit_points_with_their_dice_are_the_number(ref):
    Path("a.csv").write_text("Name,Hit Points\nGhoul,18 (4d8)\n")
    ref.says("import a.csv --monster")
    assert ref.sees("Ghoul", "hp", "hit_dice") == (18, "4d8")


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "name,hp,con\nBran,24,12\n\nOda,lots,9\n", "row 4, column hp, value 'lots'"),
        ("a.csv", "name,hp,con\nBran,24,x\nOda,2.5,9\n", "2 rows cannot be read"),
        ("a.csv", "name,hp,con\nBran,,12\n", "row 2, column hp: Bran has no HP"),
        ("a.csv", "name,hp,con\n,9,12\n", "row 2, column name"),
        ("a.csv", "name,hp,con\nBran,24,12\nOda,9,\n", "row 3: Oda needs a CON"),
        ("a.csv", "name,hp,con\nBran,24,12\nbran,9,9\n", "row 3: bran is also the name in a.csv, row 2"),
        ("a.csv", "name,hp,con\nAnt, Giant,24,12\n", "under no column"),
        ("a.csv", 'name,hp,con\n"Bran,24,12\nOda,9,9\n', "never closed"),
        ("a.csv", "name,hp,HP,con\nBran,24,9,12\n", "two columns"),
        ("a.csv", "name,hp,con\n", "no creatures"),
        ("a.csv", "date,amount\n1 May,9\n", "no creatures"),
        ("a.json", '{"version": 2, "items": []}', "no creatures"),
        ("a.json", '[{"name": "Bran", "hp": 9, "con": 9}, 7]', "row 2: it is '7'"),
        ("a.json", '[{"name": "Bran",', "line 1 column"),
        ("a.toml", "title = 'game'", "no creatures"),
        ("a.xlsx", "PK\x03\x04 and no more", "cannot be read as an xlsx"),
    ],
)
def test_a_roster_that_cannot_be_read_imports_nobody(ref, name, content, cause):
    Path(name).write_text(content)
    assert cause in ref.is_refused(["import", name])


def test_a_file_past_the_limit_is_refused(ref):
    with Path("a.csv").open("wb") as file:
        file.truncate(10_000_001)
    assert "the limit is 10 MB" in ref.is_refused("import a.csv")


def test_one_monster_comes_from_a_bestiary_without_the_rest(ref):
    Path("b.csv").write_text('Name,Hit Dice\n"Ant, Giant",4\n"Ant, Huge",2*\nOoze,special\n')
    ref.says("add 'huge ant' --from b.csv --count 2")
    assert [(each["name"], each["kind"], each["hit_dice"]) for each in ref.asks("status")["creatures"]] == [
        ("Ant, Huge-1", "monster", "2d8"),
        ("Ant, Huge-2", "monster", "2d8"),
    ]
    assert "could be 'Ant, Giant', 'Ant, Huge'" in ref.is_refused("add ant --from b.csv")
    assert "Did you mean Ooze?" in ref.is_refused("add Oooze --from b.csv")


def test_notes_find_a_roster_that_lies_beside_them(ref, tmp_path):
    (tmp_path / "games").mkdir()
    Path("games/party.csv").write_text(TABLE, encoding="utf-8")
    Path("games/night.txt").write_text("import party.csv\n")
    ref.says("run games/night.txt")
    assert roster(ref) == PARTY


@pytest.mark.skipif(not DATA.is_dir(), reason="these files belong to others, and are not part of the project")
@pytest.mark.parametrize(
    ("name", "flags", "column", "field"),
    [("party.csv", [], "HP", "max_hp"), ("bestiary.csv", ["--monster"], "expected", "hit_dice")],
)
def test_real_files_import_rightly(ref, name, flags, column, field):
    ref.says(["import", DATA / name, *flags])
    with (DATA / name).open(encoding="utf-8") as file:
        expected = [row[column] for row in csv.DictReader(file)]
    assert [str(each[field]) for each in ref.asks("status")["creatures"]] == expected
