"""`bestiary`: keeping a file's creatures in the campaign, and showing those kept."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from ledger.book import bestiary as shelf
from ledger.book.draft import Draft
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.roster.roster_file import read_roster
from ledger.errors import Refusal, WrongCall, and_more, some_of
from ledger.parsing import values, words
from ledger.parsing.rosters import kept
from ledger.parsing.rosters.roster import Roster
from ledger.parsing.rosters.row import RangeInRow, Row
from ledger.queries.bestiaries import Bestiaries, bestiaries
from ledger.views.answer import Answer
from ledger.views.bestiaries import draw
from ledger.views.prose.wording import counted
from projections.engine.events import Event
from projections.engine.state import name_key

MOST_FAULTS = 100
_A_PATH = re.compile(r"\.\w{1,8}$|[/\\]")


@command(
    "story", "bestiary", "bestiary monsters.csv", "bestiary vault/monsters/", "bestiary", "bestiary giant"
)
@click.argument("typed", nargs=-1, type=params.Value("FILE", values.free_text), metavar="[FILE | WORD...]")
@click.option("--name", type=params.Value("NAME", values.new_name), help="If not the file's own.")
def bestiary(draft: Draft, typed: Sequence[str], name: str | None) -> list[Event]:
    """Keep a file's creatures for `add`, or show those kept.

    FILE is anything that `import` reads, or a folder of such files with a / after its name. It takes the
    place of a kept bestiary of the same name. Any other word is sought among the kept creatures' names.
    """
    if not typed or any(map(_A_PATH.search, typed[:-1])):
        raise WrongCall("Name one file, or one folder of files.")
    path = params.FILE.read(" ".join(typed))
    found = read_roster(draft, path, as_bestiary=True)
    event = kept.event_of(name or _name_of(path), _sound_rows(draft, found))
    if not draft.earlier and any(
        name_key(each.name) == name_key(event.name) for each in shelf.kept(draft.history())
    ):
        draft.remarks.append(f"It replaces the earlier {event.name}. To keep both, `undo` and give a --name.")
    return [event]


def _name_of(path: Path) -> str:
    try:
        return values.new_name(path.name)
    except Refusal as refusal:
        raise Refusal(refusal.reason, "Give the bestiary another, as with `--name monsters`.") from None


def _sound_rows(draft: Draft, found: Roster) -> list[Row]:
    rows, ranges, faults = [], [], []
    for row in found.rows:
        try:
            row.recruit("monster", found.needs_hp, rules=draft.state.rules)
        except RangeInRow as ranged:
            ranges.append(ranged)
        except Refusal as fault:
            faults.append(" ".join(fault.lines()))
            continue
        rows.append(row)
    listed = faults[:MOST_FAULTS] + and_more(len(faults), MOST_FAULTS)
    if not rows:
        raise Refusal(f"no row of {found.name} can be read:", "Nothing was kept.", listed)
    if faults:
        draft.remarks += [f"Left out {counted(len(faults), 'row')} that cannot be read:", *listed]
    if ranges:
        example = words.join(["add", ranges[0].name, "--as", ranges[0].name, "--hd", ranges[0].least])
        names = some_of(each.name for each in ranges)
        draft.remarks.append(f"Hit dice are a range for {names}. Choose as you add one: `{example}`.")
    if repeated := _repeated(rows):
        draft.remarks.append(f"Several rows are named {some_of(repeated)}. `add` will ask which.")
    draft.remarks += found.remarks
    return rows


def _repeated(rows: Sequence[Row]) -> list[str]:
    first: dict[str, Row] = {}
    pairs = ((first.setdefault(name_key(row.name), row), row) for row in rows)
    return list(
        dict.fromkeys(one.name for one, row in pairs if one is not row and one.stats() != row.stats())
    )


@bestiary.reads_when(lambda given: given["name"] is None and not any(map(_A_PATH.search, given["typed"])))
def _show(workspace: Workspace, typed: Sequence[str], **_: Any) -> Answer[Bestiaries]:
    return Answer(bestiaries(workspace.current().history(), " ".join(typed)), draw)
