"""Whatever the text, a parser gives a result or a refusal."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.commands.core import grammar
from ledger.parsing import dice, hit_dice, module_line, textfile, words
from ledger.parsing.notes import Notes
from ledger.parsing.rosters import cells, files, roster
from projections.engine.dice import dice_of

DICEY = st.text("0123456789dD+-*/(),% hp½", max_size=14) | st.text()
PIECES = [
    *grammar.MODULES,
    "Bran",
    "7",
    "-3",
    "2d6",
    "days",
    "until",
    "hp=",
    "=",
    "--",
    "--card",
    "--hd",
    "--by",
    "--for",
    "--rolled",
    "--talent",
    "--json",
    "--help",
    '""',
    "²",
]
LINES = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=6).map(" ".join)
HEADERS = st.sampled_from([spellings[0] for spellings in cells.HEADERS.values()])
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | DICEY,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(HEADERS | st.just("name"), inner, max_size=4),
)


@given(DICEY)
@settings(max_examples=600)
def test_dice_that_parse_are_within_limits_and_spell_themselves(text):
    for parse in (dice.amount, lambda text: hit_dice.read(text).dice):
        with suppress(Refusal):
            found = parse(text)
            assert found.lowest <= found.highest <= 100_000
            assert dice.amount(str(found)) == found
    with suppress(Refusal):
        assert 1 <= len(dice.pool(text)) <= 4


@given(st.lists(st.text() | st.text("'\"“”‘’\\#$=–- a\n", max_size=6)))
@settings(max_examples=600)
def test_any_words_survive_being_written_as_one_line(typed):
    line = words.join(typed)
    assert len(line.splitlines()) <= 1
    assert words.split(line) == typed


@given(st.binary() | st.lists(LINES).map(lambda lines: "\n".join(lines).encode()))
@settings(max_examples=400)
def test_any_notes_parse_or_are_refused(data):
    with suppress(Refusal):
        for _, line in Notes("n.txt", textfile.decode(data, "n.txt")).lines():
            with suppress(Refusal):
                assert grammar.parse(line).command.name in grammar.MODULES


@given(
    st.binary()
    | JSON.map(lambda document: json.dumps(document).encode())
    | st.builds(
        lambda head, cells: f"name,{','.join(head)}\n{','.join(cells)}".encode(),
        st.lists(HEADERS, max_size=3),
        st.lists(DICEY, max_size=4),
    ),
    st.sampled_from(["r.csv", "r.json", "r.toml", "r.xlsx", "r.yaml", "r.md", "r.txt"]),
)
@settings(max_examples=600)
def test_any_roster_gives_creatures_or_is_refused(data, name):
    with suppress(Refusal):
        found = roster.from_table(files.parse(data, name), name, by_tier=False)
        assert [row.recruit("monster", needs_hp=True) for row in found.rows]


@given(st.lists(st.sampled_from(["4 gnolls", ":", ";", ",", "(", ")", "HD", "hp", "AC", "--note"]) | DICEY))
@settings(max_examples=600)
def test_any_module_line_is_read_or_refused(pieces):
    with suppress(Refusal):
        strict = module_line.strict_words("4 gnolls: " + " ".join(pieces))
        assert strict is None or (strict[0], strict[2]) == ("add", "--monster")


@pytest.mark.parametrize(
    ("text", "lowest", "highest"),
    [
        ("2d4x2", 4, 16),
        ("4(d4+1)", 8, 20),
        ("21/2", 10, 10),
        ("3d6 / 2", 1, 9),
        ("(2d6+1)/2", 1, 6),
        ("3*d6", 3, 18),
        ("5x3", 15, 15),
    ],
)
def test_an_amount_may_be_multiplied_or_halved(text, lowest, highest):
    amount = dice.amount(text)
    assert (amount.lowest, amount.highest) == (lowest, highest)
    assert dice.amount(str(amount)) == dice_of(amount.short) == amount


@pytest.mark.parametrize(
    "text", ["2d6+1x2", "2d6+1/2", "20/24", "d6x0", "4(d4", "d1000x1000", "x2", "(d6)(d6)"]
)
def test_a_scaled_amount_that_is_unclear_or_too_large_is_refused(text):
    with pytest.raises(Refusal):
        dice.amount(text)
