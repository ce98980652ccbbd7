"""What is written soundly reads as it was meant, and anything else gives a result or a refusal.

Each generator builds its text from the values that it should give. Some of that text is then spoilt.
"""

import csv
import io
import json
from contextlib import suppress

import openpyxl
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from ledger import Refusal
from ledger.commands.core import grammar
from ledger.parsing import dice, hit_dice, module_line, words
from ledger.parsing.notes import Notes
from ledger.parsing.rosters import files, roster
from projections.engine.dice import Dice, dice_of

JUNK = st.text("0123456789dD+-*/(),% hp½\"'{}[]:;|#=\n", min_size=1, max_size=6) | st.text(min_size=1)
ENCODINGS = st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
NAMES = st.sampled_from(["Bran", "Zoë", "Ant, Giant", "No", "O’Dell", "Éowyn the 2nd", "Imp #2", "Ha: Ha"])
SIDES = st.sampled_from([4, 6, 8, 10, 12, 20])


def check(cases, read, examples=200):
    """A case is some input and what it means. `read` must give that, and survive the input's spoiling."""
    were_read, were_spoilt = [], []

    @given(cases, st.sampled_from([False] * 4 + [True]), st.integers(0, 999), st.integers(0, 3), JUNK)
    @settings(max_examples=examples)
    def attempt(case, spoilt, at, lost, junk):
        written, meant = case
        if spoilt:
            at %= len(written)
            junk = junk.encode() if isinstance(written, bytes) else junk
            written = written[:at] + junk + written[at + lost :]
        try:
            found = read(written)
        except Refusal:
            assert spoilt
            found = None
        assert spoilt or found == meant
        were_read.append(bool(found))
        were_spoilt.append(spoilt)

    attempt()
    assert len(were_read) >= examples
    assert sum(were_read) / len(were_read) > 0.6
    assert any(were_spoilt)


@st.composite
def amounts(draw):
    count, sides, bonus = draw(st.integers(1, 20)), draw(SIDES), draw(st.integers(0, 30))
    space, letter = draw(st.sampled_from(["", " "])), draw(st.sampled_from("dD"))
    summed = f"{count}{letter}{sides}{space}+{space}{bonus}"
    lowest, highest = count + bonus, count * sides + bonus
    forms = [
        (str(bonus), (bonus, bonus)),
        (f"{letter}{sides}", (1, sides)),
        (summed, (lowest, highest)),
        (f"({summed})x3", (3 * lowest, 3 * highest)),
        (f"({summed})/2", (lowest // 2, highest // 2)),
    ]
    return draw(st.sampled_from(forms))


def test_amounts_give_their_bounds_and_spell_themselves():
    def read(text):
        found = dice.amount(text)
        assert found.lowest <= found.highest <= 100_000
        assert dice.amount(str(found)) == found
        return found.lowest, found.highest

    check(amounts(), read)


@st.composite
def printed_hit_dice(draw):
    count, sides, bonus = draw(st.integers(1, 20)), draw(SIDES), draw(st.integers(1, 9))
    forms = [
        (f"{count}**", Dice(((count, 8),))),
        (f"{count}+{bonus}", Dice(((count, 8),), bonus)),
        (f"{count}-1", Dice(((count, 8),), -1)),
        (f"{count}d{sides} + {bonus}", Dice(((count, sides),), bonus)),
        (f"{count} (d{sides})", Dice(((count, sides),))),
        (f"{count} (+{bonus})", Dice(((count, 8),))),
        (f"½+{bonus}", Dice(((1, 4),), bonus)),
        (f"{count} hp", Dice((), count)),
    ]
    return draw(st.sampled_from(forms))


def test_hit_dice_give_their_dice_and_spell_themselves():
    def read(text):
        found = hit_dice.read(text).dice
        assert found.lowest <= found.highest <= 100_000
        assert dice.amount(str(found)) == found
        return found

    check(printed_hit_dice(), read)


def test_pools_give_their_dice():
    def read(text):
        found = dice.pool(text)
        assert 1 <= len(found) <= 4
        return found

    pools = st.lists(SIDES, min_size=1, max_size=4)
    check(pools.map(lambda pool: (",".join(f"d{each}" for each in pool), tuple(pool))), read)


@given(st.lists(st.text() | st.text("'\"“”‘’\\#$=–- a\n", max_size=6)))
@settings(max_examples=600)
def test_any_words_survive_being_written_as_one_line(typed):
    line = words.join(typed)
    assert len(line.splitlines()) <= 1
    assert words.split(line) == typed


@st.composite
def notes(draw):
    lines, meant = [], []
    for name in draw(st.lists(NAMES, min_size=1, max_size=4)):
        number = str(draw(st.integers(1, 99)))
        said = [["hit", name, number], ["round", number], ["note", name], ["add", name, "--hp", number]]
        meant.append(draw(st.sampled_from(said)))
        bullet = draw(st.sampled_from(["", "- ", "2. ", "• ", "# Friday\n\n"]))
        quotes = draw(st.sampled_from(['"{}"', "“{}”"]))
        lines.append(bullet + " ".join(quotes.format(word) if word == name else word for word in meant[-1]))
    text = draw(st.sampled_from(["{}", "Prose.\n\n```ledger\n{}\n```\n"])).format("\n".join(lines))
    return text.replace("\n", draw(st.sampled_from(["\n", "\r\n"]))).encode(draw(ENCODINGS)), meant


def test_notes_give_their_commands():
    def read(data):
        lines = [line for _, line in Notes.decoded("n.txt", data).lines()]
        return [[grammar.parse(line).command.name, *words.split(line)[1:]] for line in lines]

    check(notes(), read)


PIECES = [*grammar.MODULES, "Bran", "7", "-3", "2d6", "days", "until", "hp=", "=", "--", '""', "²"]
OPTIONS = ["--card", "--hd", "--by", "--for", "--talent", "--json", "--help"]


@given(st.sampled_from(list(grammar.MODULES)), st.lists(st.sampled_from(PIECES + OPTIONS) | JUNK, max_size=5))
@settings(max_examples=400)
def test_any_words_after_a_command_parse_or_are_refused(command, rest):
    with suppress(Refusal):
        assert grammar.parse(" ".join([command, *rest])).command.name in grammar.MODULES


def as_csv(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def as_markdown(rows):
    lines = [rows[0], ["---"] * len(rows[0]), *(row.values() for row in rows)]
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def as_toml(rows):
    tables = ("".join(f'"{key}" = {json.dumps(each)}\n' for key, each in row.items()) for row in rows)
    return "".join(f"[[monsters]]\n{table}" for table in tables)


def as_xlsx(rows):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for line in (rows[0], *(row.values() for row in rows)):
        book.active.append(list(line))
    book.save(data)
    return data.getvalue()


WRITERS = {
    "r.csv": lambda rows: as_csv(rows, ","),
    "r.tsv": lambda rows: as_csv(rows, "\t"),
    "r.txt": lambda rows: as_csv(rows, ";"),
    "r.json": lambda rows: json.dumps({"monsters": rows}, ensure_ascii=False, indent=1),
    "r.json5": repr,
    "r.jsonl": lambda rows: "\n".join(map(json.dumps, rows)),
    "r.yaml": lambda rows: yaml.safe_dump(rows, allow_unicode=True),
    "r.toml": as_toml,
    "r.md": as_markdown,
    "r.xlsx": as_xlsx,
}
HEADERS = [
    ("name", "hp", "con", "hd"),
    ("Monster", "Hit Points", "Constitution", "Hit Dice"),
    ("NAME", "max_hp", "CON", "HD"),
]
CREATURES = st.tuples(NAMES, st.integers(1, 999), st.integers(3, 18), st.sampled_from(["3", "2+1", "1/2"]))


@st.composite
def rosters(draw, write):
    meant, headers = draw(st.lists(CREATURES, min_size=1, max_size=4)), draw(st.sampled_from(HEADERS))
    order = draw(st.permutations(range(len(headers))))
    written = write([{headers[at]: creature[at] for at in order} | {"Motto": "Ha"} for creature in meant])
    return written if isinstance(written, bytes) else written.encode(draw(ENCODINGS)), meant


@pytest.mark.parametrize("name", WRITERS)
def test_rosters_give_their_creatures(name):
    def read(data):
        rows = roster.from_table(files.parse(data, name), name, by_tier=False).rows
        found = [row.recruit("monster", needs_hp=True) for row in rows]
        return [(each.name, each.hp and each.hp.bonus, each.con, each.hd) for each in found]

    check(rosters(WRITERS[name]), read, examples=60)


KEYS = st.sampled_from(["name", "hp", "max hp", "hd", "con", "class", "stats", "system", "value", "max"])
DOCUMENTS = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | JUNK,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=8,
)


@given(st.dictionaries(KEYS, DOCUMENTS, max_size=3))
@settings(max_examples=200)
def test_a_creature_with_stats_of_any_shape_is_read_or_refused(stats):
    data = json.dumps([{"name": "Imp", "hp": 3} | stats]).encode()
    with suppress(Refusal):
        for row in roster.from_table(files.parse(data, "r.json"), "r.json", by_tier=False).rows:
            found = row.recruit("monster", needs_hp=True)
            assert found.name and (found.hp or found.hd)


@st.composite
def module_lines(draw):
    plural, name = draw(st.sampled_from([("gnolls", "Gnoll"), ("Harpies", "Harpy"), ("elves", "Elf")]))
    each, count = draw(st.lists(st.integers(1, 60), min_size=2, max_size=6)), draw(st.integers(1, 12))
    stats = draw(st.permutations([f"HD {count}", f"hp {', '.join(map(str, each))}", "AC 5", "MV 90"]))
    form = draw(st.sampled_from(["{0} {1}: {2}", "{1} ({0}): {2}", "{0} {1} ({2})"]))
    line = form.format(len(each), plural, draw(st.sampled_from(["; ", ", "])).join(stats))
    options = ["--hd", str(count), "--count", str(len(each)), "--hp-each", ",".join(map(str, each))]
    return line, ["add", name, "--monster", *options]


def test_a_modules_line_gives_its_monsters():
    check(module_lines(), module_line.strict_words)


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
