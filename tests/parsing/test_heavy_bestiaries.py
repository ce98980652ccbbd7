"""A small file that stands for a great many values is read at its own size, or refused by a stated limit."""

import io
import json
import re
import zipfile
from pathlib import Path

import openpyxl
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from ledger import limits
from ledger.errors import Refusal
from ledger.parsing import documents
from ledger.parsing.rosters import cells, files, stat_lines

WIDE = "- &a {name: G, hp: 3, " + ", ".join(f"k{at}: v" for at in range(1000)) + "}\n"
GROUPS = "a: &a {hp: 3}\n" + "".join(
    f"{outer}: &{outer} {{{f'stats: *{inner}, ' * 100}}}\n" for inner, outer in ("ab", "bc", "cd")
)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("wide.yaml", WIDE + "- *a\n" * 1000),
        ("merged.yaml", WIDE + "- {<<: *a}\n" * 1000),
        ("groups.yaml", GROUPS),
        ("long.yaml", f"- &a {'word ' * 20_000}\n- name: G\n  hp: [{'*a, ' * 2000}]"),
        ("block.md", f"```statblock\n{GROUPS}```\n"),
        ("front.md", f"---\n{GROUPS}---\n"),
    ],
    ids=lambda value: value[:9],
)
def test_aliases_that_repeat_too_much_are_refused(name, text):
    with pytest.raises(Refusal, match=f"{name} cannot be read: its aliases.* repeat more than"):
        files.parse(text.encode(), name)


def test_a_thousand_creatures_may_share_a_template():
    template = "- &a {name: G, hp: 3, " + ", ".join(f"k{at}: v" for at in range(100)) + "}\n"
    found = documents.from_yaml(template + "".join(f"- {{<<: *a, name: M{at}}}\n" for at in range(1000)))
    assert (found[-1]["name"], found[-1]["hp"]) == ("M999", "3")


def test_the_first_of_several_merges_wins():
    found = documents.from_yaml("- &a {x: 1}\n- &b {x: 2, y: 2, z: 2}\n- {z: 3, <<: [*a, *b]}")
    assert found[2] == {"x": "1", "y": "2", "z": "3"}


WORDS = st.text("ab 1:#-'\n", min_size=1, max_size=5)


@given(st.recursive(WORDS, lambda inner: st.lists(inner) | st.dictionaries(WORDS, inner), max_leaves=10))
def test_yaml_is_read_as_it_was_written_with_its_aliases(value):
    assert documents.from_yaml(yaml.safe_dump([value, value])) == [value, value]


@pytest.mark.parametrize("name", ["a.json", "a.jsonl", "a.yaml", "a.toml"])
def test_nesting_has_one_limit(name):
    def nested(depth):
        inner = '{name = "Imp", hp = 3}' if name == "a.toml" else json.dumps({"name": "Imp", "hp": 3})
        form = "a = {}" if name == "a.toml" else '{{"a": {}}}'
        return form.format("[" * (depth - 2) + inner + "]" * (depth - 2)).encode()

    assert len(files.parse(nested(100), name).rows) == 1
    with pytest.raises(Refusal, match=r"nested too deeply.\nThe limit is 100 "):
        files.parse(nested(101), name)


def test_many_groups_of_stats_cost_no_more_than_their_number(monkeypatch):
    asked, field_of = [], cells.field_of
    monkeypatch.setattr(cells, "field_of", lambda header: asked.append(header) or field_of(header))
    text = '{"name": "G", ' + "".join(f'"k{at}": 1, "stats": {{"hp": 3}}, ' for at in range(300)) + "}"
    (row,) = files.parse(text.encode(), "a.json").rows
    assert ("hp", "3") in row.cells
    assert 0 < len(asked) < 30 * 300


def test_markup_within_markup_is_taken_off():
    assert documents.without_markup("**[*Imp* [of [the] Fen]](imp.md)**") == "Imp [of [the] Fen]"


def short_rows(rows):
    return "|name|hp" + "|a" * 99 + "|\n" + "|-" * 101 + "|\n" + "|G|3|\n" * rows + "\n"


def test_cells_left_out_are_counted_over_all_the_tables(monkeypatch):
    monkeypatch.setattr(limits, "CELLS_LEFT_OUT", 990)
    assert len(files.parse((short_rows(5) * 2).encode(), "a.md").rows) == 10
    with pytest.raises(Refusal, match=r"a.md cannot be read: by line 19, .* more than 990 cells"):
        files.parse((short_rows(5) * 3).encode(), "a.md")


def test_a_table_is_refused_before_its_parser_would_drop_rows():
    with pytest.raises(Refusal, match="more than 60,000 cells"):
        files.parse(short_rows(700).encode(), "a.md")


def test_a_wrapped_line_is_not_searched_whole_for_each_part(monkeypatch):
    searched, search = [], re.search

    def counting(pattern, text):
        searched.append(len(text))
        return search(pattern, text)

    monkeypatch.setattr(stat_lines.re, "search", counting)
    text = "4 gnolls: AC 5; HD 2;\n" + "hp 9,\n" * 1000
    assert len(files.parse(text.encode(), "a.md").rows) == 1
    assert sum(searched) < 10 * len(text)


def workbook(old, new):
    book, saved, edited = openpyxl.Workbook(), io.BytesIO(), io.BytesIO()
    for row in (["name", "hp"], ["Imp", 3], ["Ogre", 20]):
        book.active.append(row)
    book.save(saved)
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(edited, "w") as target:
        for name in source.namelist():
            data = source.read(name)
            target.writestr(name, re.sub(old, new, data) if "worksheets/" in name else data)
    return edited.getvalue()


def test_the_empty_rows_of_a_workbook_cost_nothing(ref):
    Path("far.xlsx").write_bytes(workbook(rb'r="([AB]?)3"', rb'r="\g<1>2000000000"'))
    ref.says("import far.xlsx --monster")
    assert (ref.sees("Imp", "hp"), ref.sees("Ogre", "hp")) == (3, 20)


def test_cells_merged_again_and_again_are_counted(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_CELLS", 100)
    merged = b"</sheetData><mergeCells>" + b'<mergeCell ref="B2:B3"/>' * 50 + b"</mergeCells>"
    with pytest.raises(Refusal, match=r"a.xlsx: its sheets have more than 100 cells"):
        files.parse(workbook(b"</sheetData>", merged), "a.xlsx")


@pytest.mark.parametrize(("end", "tag"), [(b"</sheetData>", b"<row/>"), (b"</cellXfs>", b"<xf/>")])
def test_a_small_workbook_of_very_many_tags_is_refused(end, tag):
    plain, packed = io.BytesIO(), io.BytesIO()
    openpyxl.Workbook().save(plain)
    with zipfile.ZipFile(plain) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(end, tag * 200_000 + end))
    with pytest.raises(Refusal, match="tags, which is the limit for its size"):
        files.parse(packed.getvalue(), "a.xlsx")
