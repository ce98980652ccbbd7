"""The values that commands take: how each is read, and how it completes."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from ledger import limits
from ledger.errors import Refusal, WrongCall, quoted
from ledger.parsing import dice, shells, values
from projections.engine.clock import UNITS
from projections.engine.dice import Dice
from projections.engine.state import State, name_key
from projections.rulebook.options import NUMBERS, OPTIONS, PRESETS

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

# Put before a negative number while click parses, and taken off again here.
SHIELD = "\0"

Offers = Callable[[click.Context], Iterable[str]]


class Value(click.ParamType):  # type: ignore[type-arg]
    def __init__(
        self,
        name: str,
        read: Callable[[str], Any],
        offers: Offers | Iterable[str] = (),
        goes_on: Callable[[str, str], bool] | None = None,
    ) -> None:
        """`goes_on` says whether an option's value, typed without quotes, takes in the next word."""
        self.name = name
        self.read = read
        self.offers = offers
        self.goes_on = goes_on

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        if not isinstance(value, str):
            return value
        text = value.removeprefix(SHIELD)
        return text if ctx and ctx.resilient_parsing else self.read(text)

    def shell_complete(
        self, ctx: click.Context, param: click.Parameter, incomplete: str
    ) -> list["CompletionItem"]:
        from click.shell_completion import CompletionItem

        if self.name == "FILE":
            return [CompletionItem(incomplete, type="file")]
        offers = self.offers(ctx) if callable(self.offers) else self.offers
        return [CompletionItem(each) for each in offers if name_key(each).startswith(name_key(incomplete))]


def today(ctx: click.Context) -> State:
    try:
        state: State = ctx.find_root().obj.peek(ctx.find_root().params.get("campaign"))
    except Refusal:
        return State()
    return state


def roster_names(ctx: click.Context) -> list[str]:
    return [creature.name for creature in today(ctx).creatures.values()]


def _conditions(ctx: click.Context) -> list[str]:
    held = {name for creature in today(ctx).creatures.values() for name in creature.conditions}
    return sorted(held if ctx.command.name == "lift" else held | set(today(ctx).rules.all_conditions()))


def _rolls(text: str) -> list[tuple[str, int]]:
    pairs = [each.rpartition("=") for each in text.split()]
    if not all(rolled for rolled, _, _ in pairs):
        raise Refusal(f"--rolled cannot be {quoted(text)}", 'Write it like --rolled "2d6=7 card=3".')
    return [
        (rolled, values.number(value, "a roll", -limits.AMOUNT, limits.AMOUNT)) for rolled, _, value in pairs
    ]


def _path(text: str) -> Path:
    if not Path(text).name:
        raise Refusal(f"{quoted(text)} is not a file's name", "Name a file.")
    return shells.expanded(text)


def _entries(text: str) -> range:
    ends = re.fullmatch(r"(#?[0-9]+)[-\u2013](#?[0-9]+)", text)
    first, last = map(values.entry_number, ends.groups() if ends else (text, text))
    if last < first:
        raise Refusal(f"{quoted(text)} runs backward", "Write both numbers in full, the earlier first: 12-40")
    return range(first, last + 1)


def number(what: str, lowest: int, highest: int = limits.AMOUNT) -> Value:
    return Value("N", partial(values.number, what=what, lowest=lowest, highest=highest))


def choice(what: str, choices: Iterable[str]) -> Value:
    known = tuple(choices)
    return Value("|".join(known), partial(values.choice, what=what, choices=known), known)


TEXT = Value("TEXT", values.free_text)
LINE = Value("LINE", str)
REASON = Value("TEXT", values.reason)
NAME = Value("NAME", values.free_text, roster_names)
AMOUNT = Value("AMOUNT", dice.amount)
CARD = Value("CARD", values.free_text, lambda ctx: today(ctx).rules.parts().values())
CONDITION = Value("CONDITION", values.free_text, _conditions)
ENTRY = Value("N", values.entry_number)
ENTRIES = Value("N", _entries)
MOMENT = Value("WHEN", values.moment)
FILE = Value("FILE", _path)
ROLLS = Value("ROLLS", _rolls)
TIME_WORD = Value("TIME", values.free_text, [f"{unit}s" for unit in UNITS])
RULE = Value(
    "RULE",
    values.free_text,
    [
        *PRESETS,
        *(f"{key}=" for key in NUMBERS),
        *(f"{key}={value}" for key in OPTIONS for value in OPTIONS[key]),
    ],
)


def _needs_its_unit(value: str, word: str) -> bool:
    return bool(re.search(r"(?i)[0-9)%]$|^an?$", value)) and word.lower().removesuffix("s") in (
        *UNITS,
        "month",
    )


DURATION = Value("DURATION", values.free_text, goes_on=_needs_its_unit)


def _is_more_of_a_date(value: str, word: str) -> bool:
    """As in --on day 40, --on 4 Mirtul and --on Mirtul 4, 1495. Any other word may be a creature's name."""
    return bool(re.fullmatch(r"[0-9]+(?:st|nd|rd|th)?,?|[0-9]+:[0-9]+|of", word)) or (
        bool(re.fullmatch(r"(?i)[0-9]+(?:st|nd|rd|th)?(?: of)?", value)) and word[:1].isalpha()
    )


DATE = Value("DATE", values.free_text, goes_on=_is_more_of_a_date)


def _names_and_amount(typed: Sequence[str], missing: str) -> tuple[Sequence[str], Dice]:
    # The amount may have been typed with spaces: 2d6 + 1.
    split = len(typed) - 1
    while split > 2 and typed[split - 1] in ("+", "-"):
        split -= 2
    if split < 1:
        raise WrongCall(missing)
    return typed[:split], dice.amount(" ".join(typed[split:]))


NAMES = click.argument("names", nargs=-1, required=True, type=NAME)


def names_then_amount(key: str, missing: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    read = together(lambda typed: _names_and_amount(typed, missing))
    return click.argument(key, nargs=-1, required=True, metavar="NAME... AMOUNT", type=NAME, callback=read)


def together(read: Callable[[tuple[Any, ...]], Any]) -> Callable[[click.Context, click.Parameter, Any], Any]:
    """A callback that reads all of an argument's words at once, so that a fault shows when parsing."""
    return lambda ctx, param, value: value if ctx.resilient_parsing else read(value)
