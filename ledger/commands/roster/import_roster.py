"""`import`: a whole party or bestiary from a file."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from ledger.book.draft import Draft
from ledger.commands.core import grammar, params
from ledger.commands.core.command import command
from ledger.commands.roster.add import given_fields, kind_given
from ledger.commands.roster.enlisting import enlist, settled
from ledger.commands.roster.roster_file import read_roster
from ledger.errors import Refusal, WrongCall, some_of
from ledger.parsing import words
from ledger.parsing.recruit import Recruit
from projections.engine.events import Added, Event
from projections.engine.state import name_key

MOST_FAULTS = 20


@command("story", "import", "import party.csv", "import bestiary.xlsx --monster")
@click.argument("file", metavar="ROSTER", type=params.FILE, required=False)
@click.option("--monster", is_flag=True, help="The rows are monsters.")
@click.option("--npc", is_flag=True, help="The rows are NPCs.")
@click.option("--row", "rows", type=params.LINE, multiple=True, hidden=True)
def import_roster(
    draft: Draft, file: Path | None, monster: bool, npc: bool, rows: Sequence[str]
) -> list[Event]:
    """Add everyone in a CSV, TSV, JSON, TOML or xlsx file, or nobody.

    It knows columns such as name, hp, max hp, current hp, con, class, level, hit dice and save.
    """
    if bool(file) == bool(rows):
        raise WrongCall("Name one file to import.")
    listed = list(_from_file(draft, file, kind_given(monster, npc) or "pc") if file else _from_export(rows))
    events: list[Added] = []
    seen: dict[str, str] = {}
    for where, new in listed:
        try:
            if (first := seen.setdefault(name_key(new.name), where)) != where:
                raise Refusal(f"{new.name} is also the name in {first}", "Give each a name of its own.")
            added = enlist(draft, new)
        except Refusal as refusal:
            raise refusal.within(where) from None
        draft.sources |= {event.who: where for event in added}
        events += added
    draft.spelling = ["import", *(word for _, new in listed for word in ("--row", words.join(new.words())))]
    return settled(draft, events)


def _from_file(draft: Draft, file: Path, kind: str) -> Iterator[tuple[str, Recruit]]:
    found = read_roster(draft, file)
    faults = []
    for row in found.rows:
        try:
            yield row.where, row.recruit(kind, found.needs_hp)
        except Refusal as fault:
            faults.append(fault)
    if len(faults) == 1:
        raise Refusal(faults[0].reason, f"{faults[0].hint} Nothing was imported.")
    if faults:
        details = [" ".join(fault.lines()) for fault in faults[:MOST_FAULTS]]
        raise Refusal(f"{len(faults)} rows cannot be read:", "Nothing was imported.", details)
    draft.remarks += found.remarks
    if found.ignored:
        draft.remarks.append(f"Ignored columns: {some_of(found.ignored, 40)}.")


def _from_export(rows: Sequence[str]) -> Iterator[tuple[str, Recruit]]:
    for number, row in enumerate(rows, 1):
        options = dict(grammar.parse_words(["add", *words.split(row)]).params)
        del options["bestiary"]
        yield f"row {number}", Recruit(**given_fields(**options))
