"""Keeping notes that have been run from being recorded a second time."""

from pathlib import Path
from typing import NamedTuple

from ledger.errors import Refusal
from ledger.parsing import words
from ledger.parsing.notes import Notes
from ledger.store.log import EarlierRun, Log

# Fewer lines than this may well be the same by chance.
TELLING_LINES = 3
AGAIN = "If it truly happened twice, add --again."


class Start(NamedTuple):
    """How many lines are passed over, and the run that recorded them."""

    skipped: int = 0
    earlier: EarlierRun | None = None


def start_of_the_new(log: Log, notes: Notes, total: int, only_new: bool) -> Start:
    runs = log.earlier_runs()
    if not runs:
        return Start()
    by_digest = {run.digest: run for run in runs}
    openings = [
        (count, by_digest[each]) for count, each in enumerate(notes.digests(), 1) if each in by_digest
    ]
    namesakes = [run for run in runs if Path(run.name).name == Path(notes.name).name]
    count, run = openings[-1] if openings else (0, None)
    other_name = f" (as {run.name})" if run and run.name != notes.name else ""
    told = f"{other_name}: it is entries {run.first} to {run.last}" if run else ""
    if run and count == total:
        raise Refusal(f"{notes.name} has already been run{told}", AGAIN)
    if since := [each for each in namesakes if not run or each.last > run.last]:
        _refuse_if_edited(log, notes, since, count)
    if run and (only_new or Path(run.name).name == Path(notes.name).name):
        return Start(count, run)
    if run and count >= TELLING_LINES:
        raise Refusal(
            f"the opening of {notes.name}, {count} lines long, has already been run{told}",
            f"Add --only-new to record the rest. {AGAIN}",
        )
    return Start()


def _refuse_if_edited(log: Log, notes: Notes, runs: list[EarlierRun], skipped: int) -> None:
    """A file that is written afresh each night has little in common with the last one."""
    present = {_key(line) for _, line in notes.lines(skipped)}
    recorded: set[str] = set()
    # One that has grown was recorded over several runs.
    for earlier in reversed(runs):
        recorded |= {_key(header.line) for header in log.headers(earlier.first - 1, earlier.last)}
        still_there = recorded & present
        if len(still_there) >= TELLING_LINES and 3 * len(still_there) > 2 * len(recorded):
            raise Refusal(
                (
                    f"{notes.name} was run as entries {earlier.first} to "
                    f"{runs[-1].last}, and those lines have changed"
                ),
                f"Put the new lines in a file of their own, and `amend` any old entry. {AGAIN}",
            )
        if 2 * len(recorded) >= 3 * len(present):
            return


def _key(line: str) -> str:
    try:
        return " ".join(words.split(line)).casefold().removeprefix("ledger ")
    except Refusal:
        return line
