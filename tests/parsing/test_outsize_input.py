"""Input of an absurd size is read or refused at once, and whatever is recorded can be restored."""

import tracemalloc
from pathlib import Path

import pytest

from ledger import limits
from ledger.parsing import documents
from ledger.parsing.rosters import tables
from tests.referee import Referee


def test_empty_columns_take_no_room():
    text = "name,hp" + "," * 16_000 + "\n" + "".join(f"M{number},5\n" for number in range(1000))
    tracemalloc.start()
    table = tables.from_csv(text, "wide.csv")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert [row.cells for row in table.rows] == [[("name", f"M{at}"), ("hp", "5")] for at in range(1000)]
    assert peak < 10**7


def test_a_table_of_too_many_cells_is_refused(ref):
    Path("wide.csv").write_text("name,hp" + ",x" * 16_000 + "\n" + "M,5\n" * 400)
    assert "more than 5,000,000 cells" in ref.is_refused("import wide.csv --monster")


@pytest.mark.parametrize("part", ["a", '"#"', "'='", ' "\\"" '])
@pytest.mark.parametrize("form", ["{} = 1", "[{}]", "x = {{ {} = 1 }}"])
def test_a_toml_key_of_too_many_parts_is_refused(ref, part, form):
    Path("deep.toml").write_text(form.format(".".join([part] * 20_000)))
    assert "nested too deeply" in ref.is_refused("import deep.toml")


def test_many_toml_keys_of_many_parts_are_refused(ref):
    Path("deep.toml").write_text("".join(f"{'a.' * 990}k{number} = 1\n" for number in range(100)))
    assert "nested too deeply" in ref.is_refused("rules --file deep.toml")


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.json", "[" * 100_000),
        ("a.json", '{"a":' * 600 + "1" + "}" * 600),
        ("a.jsonl", '{"a":' * 100_000),
        ("a.json5", "[" * 100_000),
        ("a.yaml", "- " * 100_000 + "x"),
        ("a.md", "```statblock\n" + "[" * 100_000),
        ("a.toml", "a = " + "[" * 100_000),
    ],
    ids=lambda value: value[:9],
)
def test_deep_nesting_is_refused_in_plain_words(ref, name, text):
    Path(name).write_text(text)
    assert "nested too deeply" in ref.is_refused(["bestiary", name])


def test_only_json5_has_a_smaller_limit(ref):
    for name in ("a.json", "a.json5"):
        Path(name).write_text('[{"name": "Imp", "hp": 3,},] // ' + "x" * 200_000)
    assert "200,000 characters" in ref.is_refused("import a.json5 --monster")
    ref.says("import a.json --monster")
    assert ref.sees("Imp", "hp") == 3


def test_dots_in_toml_text_are_no_key():
    dots = "a." * 200 + "a"
    text = f"# {dots}\nx = '{dots}'\ny = '''\n{dots} = 1'''\nz = \"\"\"\n{dots} = 1\"\"\""
    assert documents.from_toml(text, "notes.toml") == {"x": dots, "y": f"{dots} = 1", "z": f"{dots} = 1"}


@pytest.mark.parametrize("word", ["Bran", "Bran's"])
def test_a_line_of_too_many_words_is_refused(ref, word):
    line = "hit" + f" {word}" * 200_000
    Path("long.txt").write_text(line)
    assert "more than 20,000 words" in ref.is_refused("run long.txt")


def test_a_long_rest_for_many_names_is_refused_but_an_export_of_one_is_restored(ref, monkeypatch):
    ref.play("add M --monster --hp 5 --count 100")
    assert "limit of 50,000" in ref.is_refused("rest 36500 days M*")
    ref.says("rest 3 days M*")
    Path("export.txt").write_text(ref.says("export"))
    monkeypatch.setattr(limits, "REST_NAMES_BY_DAYS", 10)
    Referee("copy.db").says("run export.txt")
    assert Referee("copy.db").asks("status") == ref.asks("status")


@pytest.fixture
def large_roster():
    rows = "".join(f"{'M' * 90}{number},5,{'c' * 90},{'p' * 90}\n" for number in range(50))
    Path("large.csv").write_text("name,hp,class,player\n" + rows)


@pytest.mark.parametrize("line", ["import large.csv --npc", "insert 1 'import large.csv --npc' --why late"])
def test_a_roster_that_exports_as_a_long_line_is_restored(ref, large_roster, monkeypatch, line):
    monkeypatch.setattr(limits, "LINE_CHARACTERS", 10_000)
    ref.says(line)
    Path("export.txt").write_text(exported := ref.says("export"))
    assert max(map(len, exported.splitlines())) > 10_000
    Referee("copy.db").says("run export.txt")
    assert Referee("copy.db").asks("status") == ref.asks("status")
