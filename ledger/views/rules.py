"""The rulebook in words, and as a file that a referee can edit."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

from ledger.parsing.rule_values import spelled
from ledger.queries.result import Internal
from ledger.views.medium import Medium
from projections.rulebook.options import OPTIONS
from projections.rulebook.records import Record
from projections.rulebook.rulebook import BLANKS, Rulebook, keys_of

MEANINGS = {
    "wounds": "player characters' HP system",
    "hp": "where maximum HP come from",
    "falls": "when a creature drops",
    "death": "the death floor",
    "exhaustion": "penalties below half HP",
    "exhaustion-ace": "the exhaustion Ace's penalty",
    "stacking": "a wound card with exhaustion",
    "rest": "HP for a day of rest, before the CON bonus",
    "no-rest": "HP for a day without rest",
    "convalescence": "the day on which healing resumes after a fall",
    "bleed": "HP that the fallen lose each round",
    "luck-cap": "the most HP that one roll may take",
    "real-time": "the real date of day 1, if a game day passes each real day",
    "fit-day": "for players, the day on which one with hidden HP will be fit",
    "initiative": "which score goes first",
    "burns": "what stops regeneration, as words after --with",
}
HEADING = "# House rules for campaign-ledger."
NOTES = {
    "con-bonus": """The lowest CON for each bonus. Below the first, the first.
While it is empty, the bonus is (CON - 10) / 2, rounded down. For example:
3 = -3
9 = 0
12 = 2""",
    "classes": """What `add --class` supplies when it is not typed.
  hp            HP at level 1, under hp = "class"
  hp-per-level  HP for each of levels 2 to 10
  hit-die       the size of a die to roll instead
  save          the save target""",
    "cures": """Cures.
  by               the class that can cast it
  heals            what the ledger rolls when no amount is typed
  drain            how long the healer is without the HP
  title            its name in the story
  all-but          true: the roll is the wounds that are left, as for a Heal
  daily-per-level  the HP a day that each of the healer's levels allows""",
    "conditions": """Conditions. To take a key back, set it to "none" or false.
  effect            words for the referee, which the ledger only shows
  unconscious       true: it keeps a creature down
  fatal             true: it kills when its time is up
  bleeds            HP lost each round, until bound
  maims             true: a pool takes a day, unless it wears off
  injury            true: a recap lists it
  passes-to-healer  true: the Seer who ends it with a Heal takes it on
  ended-by          any of "healing" (of every wound), "heal-spell", "entering-pool" and "pool"
  lasts             how long, when a failed save brings it
  for, hurts, heals, every, with, penalty, bonus, temp: as for `afflict`""",
    "locations": """The location cards, 2 to 10: the part, and what failing each save brings.
Each is a list of conditions, or "dead".""",
}


class Rules(Struct, omit_defaults=True):
    """`rules` has every option. `house` has the records' keys that differ from the games' own."""

    rules: dict[str, str]
    preset: str
    house: dict[str, dict[str, dict[str, Any]]]
    in_force: Internal[Rulebook]
    toml: str | None = None


def listed(rules: Rulebook, toml: str | None = None) -> Rules:
    return Rules(rules.options(), rules.preset, msgspec.to_builtins(rules.own_records()), rules, toml)


def draw(out: Medium, found: Rules) -> None:
    if found.toml:
        out.write_file(found.toml)
        return
    out.say(f"Rules: {found.in_force.spelled()}")
    out.say_each(option_lines(found.in_force), lead="  ")
    if own := list(house_lines(found.in_force)):
        out.say("House tables:")
        out.say_each(own, lead="  ")


def option_lines(rules: Rulebook) -> Iterator[str]:
    for key, meaning in MEANINGS.items():
        value = rules.options()[key]
        yield f"{f'{key}={value}':<18} {meaning}{_others(key, value)}"


def _others(key: str, value: str) -> str:
    others = [each for each in OPTIONS.get(key, ()) if each != value]
    if key == "death":
        others.append("a number")
    return f" (or {', '.join(others)})" if others else ""


def house_lines(rules: Rulebook) -> Iterator[str]:
    if rows := rules.con_bonus_rows():
        yield "con-bonus: " + ", ".join(f"{bonus:+} from {con}" for con, bonus in rows.items())
    for table, named in rules.own_records().items():
        for name, keys in named.items():
            yield f"{table}.{name}: " + (
                "; ".join(f"{key}={spelled(each)}" for key, each in keys.items()) or "defined"
            )


def rulebook_toml(rules: Rulebook) -> str:
    lines = [
        HEADING,
        "# Change what you like, delete the rest if you wish, then: ledger rules --file FILE",
        "",
    ]
    lines.append(f"preset = {_value(rules.preset)}")
    for key, meaning in MEANINGS.items():
        value = rules.options()[key]
        lines.append(f"{f'{key} = {_value(value)}':<24} # {meaning}{_others(key, value)}")
    lines += ["", "[con-bonus]", *_comment("con-bonus")]
    lines += [f"{con} = {bonus}" for con, bonus in rules.con_bonus_rows().items()]
    locations = {str(card): rules.location(card) for card in rules.parts()}
    records: tuple[Mapping[str, Record], ...] = (
        rules.all_classes(),
        rules.all_cures(),
        rules.all_conditions(),
        locations,
    )
    for table, named in zip(BLANKS, records, strict=True):
        lines += ["", *_comment(table)]
        for name, record in named.items():
            lines += ["", f"[{table}.{name if re.fullmatch('[-A-Za-z0-9]+', name) else _string(name)}]"]
            lines += _keys(record, rules.as_printed(table, name) or BLANKS[table], BLANKS[table])
    return "\n".join(lines) + "\n"


def _comment(table: str) -> list[str]:
    return [f"# {line}" for line in NOTES[table].splitlines()]


def _keys(record: Record, *unsaid: Record) -> Iterator[str]:
    """A key is left out only where a file without it would mean the same."""
    for key, value in keys_of(record).items():
        if key == "drain" or any(value != keys_of(each)[key] for each in unsaid):
            yield f"{key} = {_value(value)}"


def _value(value: object) -> str:
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return f"[{', '.join(map(_value, value))}]"
    text = spelled(value)
    return text if re.fullmatch("0|-?[1-9][0-9]{0,8}", text) else _string(text)


def _string(text: str) -> str:
    """JSON's escapes are TOML's too."""
    return re.sub(
        "[\x7f-\x9f]", lambda found: f"\\u{ord(found[0]):04x}", json.dumps(text, ensure_ascii=False)
    )
