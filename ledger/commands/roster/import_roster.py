"""`import`: a whole party or bestiary from a file."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click

from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.roster.add import kind_given
from ledger.commands.roster.enlisting import enlist, settled, stocked
from ledger.commands.roster.roster_file import read_roster
from ledger.errors import Refusal, WrongCall, some_of
from ledger.parsing import shells, words
from ledger.parsing.recruit import READERS, Recruit
from ledger.parsing.rosters.roster import Roster, only_one
from ledger.parsing.rosters.row import NoMaximum, RangeInRow, Row
from projections.engine.events import Added, Event, Ruled
from projections.engine.state import name_key
from projections.rulebook.rulebook import Rulebook

MOST_FAULTS = 20


@dataclass(frozen=True)
class _Wanted:
    kind: str | None
    con: int | None
    new: bool
    only: Sequence[str]
    excepted: Sequence[str]


@command("story", "import", "import party.csv", "import party.csv --new", "import bestiary.xlsx --monster")
@click.argument("file", metavar="ROSTER", type=params.FILE, required=False)
@click.option("--monster", is_flag=True, help="The rows are monsters.")
@click.option("--npc", is_flag=True, help="The rows are NPCs.")
@click.option("--new", is_flag=True, help="Only those who have never been on the roster.")
@click.option("--only", type=params.TEXT, metavar="NAME", multiple=True, help="Only this one.")
@click.option("--except", "excepted", type=params.TEXT, metavar="NAME", multiple=True, help="Not this one.")
@click.option("--con", type=params.Value("N", READERS["con"]), help="For player characters with no CON.")
def import_roster(draft: Draft, file: Path | None, monster: bool, npc: bool, **wanted: Any) -> list[Event]:
    """Add everyone in a table, a document or a page of stat blocks, or nobody.

    ROSTER is CSV, TSV, xlsx, JSON, TOML, YAML, Markdown or a module's stat lines. It knows columns such as
    name, hp, max hp, current hp, con, class, level, hit dice and save.
    """
    if not file:
        raise WrongCall("Name one file to import.")
    events: list[Added] = []
    rows: list[Recruit] = []
    for where, new in _from_file(draft, file, _Wanted(kind_given(monster, npc), **wanted)):
        try:
            added = enlist(draft, new)
        except Refusal as refusal:
            raise refusal.within(where) from None
        draft.sources |= {event.who: where for event in added}
        events += added
        rows += [new] * len(added)
    arrivals = settled(draft, events)
    return arrivals + [
        supply for new, each in zip(rows, arrivals, strict=True) for supply in stocked(draft, new, [each])
    ]


def _from_file(draft: Draft, file: Path, wanted: _Wanted) -> list[tuple[str, Recruit]]:
    found = read_roster(draft, file, as_bestiary=False)
    listed, faults = [], []
    seen: dict[str, Row] = {}
    for row in _chosen(draft, found, wanted):
        try:
            new = _recruit(file, row, wanted, found.needs_hp, draft.state.rules)
            if (first := seen.setdefault(name_key(new.name), row)) is not row:
                raise Refusal(
                    f"{row.where}: {new.name} is also the name in {first.where}",
                    (
                        "Give each a name of its own, or "
                        f"{_by_itself(file, row, new.kind, '--row', str(row.number))}"
                    ),
                )
            listed.append((row.where, new))
        except Refusal as fault:
            faults.append(fault)
    _refuse(faults or _needs(draft, listed))
    draft.remarks += found.remarks
    if found.ignored:
        draft.remarks.append(f"Ignored columns: {some_of(found.ignored, 40)}.")
    return listed


def _refuse(faults: Sequence[Refusal]) -> None:
    if len(faults) == 1:
        raise Refusal(faults[0].reason, f"{faults[0].hint} Nothing was imported.".lstrip())
    if faults:
        details = [" ".join(fault.lines()) for fault in faults[:MOST_FAULTS]]
        raise Refusal(f"{len(faults)} rows cannot be read:", "Nothing was imported.", details)


def _chosen(draft: Draft, found: Roster, wanted: _Wanted) -> list[Row]:
    only = {row.number for name in wanted.only for row in _named(found, name)}
    excepted = {row.number for name in wanted.excepted for row in _named(found, name)}
    rows = [row for row in found.rows if row.number not in excepted and (not only or row.number in only)]
    if wanted.new:
        known = _ever_on_the_roster(draft)
        if passed := [row.name for row in rows if name_key(row.name) in known]:
            draft.remarks.append(f"Not new, and left as they are: {some_of(passed)}.")
        rows = [row for row in rows if name_key(row.name) not in known]
    if not rows:
        raise Refusal(
            f"{found.name} has nobody {'new' if wanted.new else 'else'}",
            "To bring back one who has left, name them with --only." if wanted.new else "",
        )
    return rows


def _named(found: Roster, name: str) -> list[Row]:
    rows = found.rows_named(name)
    only_one(name, list({name_key(row.name): row for row in rows}.values()), None)
    return rows


def _ever_on_the_roster(draft: Draft) -> set[str]:
    """An old sheet may still list the retired and the renamed."""
    names = set(draft.state.ids_by_name)
    for entry, event in draft.history().landmarks([Added, Ruled]):
        if isinstance(event, Added) and entry != draft.entry:
            names.add(name_key(event.stem or event.name))
        elif isinstance(event, Ruled) and "name" in event.changes:
            names.add(name_key(event.changes["name"]))
    return names


def _recruit(file: Path, row: Row, wanted: _Wanted, needs_hp: bool, rules: Rulebook) -> Recruit:
    kind = wanted.kind or row.text("usual_kind") or "pc"
    try:
        new = row.recruit(kind, needs_hp, rules=rules)
    except RangeInRow as ranged:
        way = _by_itself(file, row, "monster" if kind == "pc" else kind, "--hd", ranged.least)
        raise Refusal(ranged.reason, f"Choose one in the file, or {way}") from None
    except NoMaximum as lack:
        raise Refusal(lack.reason, f"Fill it in, or {_by_itself(file, row, kind, '--hp', 'N')}") from None
    return replace(new, con=wanted.con) if new.kind == "pc" and new.con is None else new


def _by_itself(file: Path, row: Row, kind: str, *options: str) -> str:
    line = shells.join(["add", row.name, "--from", str(file), f"--{kind}", *options])
    return f"leave it out with `--except {words.quote(row.name)}` and then type `{line}`."


def _needs(draft: Draft, listed: Sequence[tuple[str, Recruit]]) -> list[Refusal]:
    """The fold refuses these too, but with the ways out that `add` has."""
    present = [
        each for each in listed if not each[1].count and name_key(each[1].name) in draft.state.ids_by_name
    ]
    if present:
        where, new = present[0]
        hint = "Add the others with `--new`, or `retire` the one that is there."
        return [Refusal(f"{where}: {new.name} is already on the roster", hint)]
    lacking = [each for each in listed if each[1].kind == "pc" and each[1].con is None]
    if lacking and draft.state.rules.death != "zero":
        where, new = lacking[0]
        others = f" So do {some_of(each.name for _, each in lacking[1:])}." if len(lacking) > 1 else ""
        return [
            Refusal(
                (
                    f"{where}: {new.name} needs a CON score: a player "
                    f"character's death floor depends on it.{others}"
                ),
                "Fill in a con column, give all who lack one `--con 10`, or say `--npc` or `--monster`.",
            )
        ]
    return []
