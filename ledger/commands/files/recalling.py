"""What the campaign knows of the files that it has had, as they last stood."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from itertools import pairwise
from pathlib import PureWindowsPath

from ledger.book.history import History
from ledger.parsing import edits, words
from ledger.parsing.notes import digests
from ledger.store import runs
from ledger.store.runs import BareRun, Line, Run
from projections.engine.events import Correction, Inserted, Undone
from projections.engine.timeline import Timeline

# It opens the reason of each correction that --amend makes, and so tells them from the referee's own.
EDITED_IN = "edited in "
# An export of format 1 wrote the ledger's own rolls into its lines.
_ROLLED = re.compile(r""" --rolled (?:"[^"]*"|'[^']*'|\S+)""")
# Entries further apart than this were not recorded by one run.
PAUSE = timedelta(seconds=2)


@dataclass
class Earlier:
    """With no `run`, its lines were worked out from the log, and lack those that recorded nothing."""

    name: str
    lines: Sequence[Line]
    run: int | None = None
    # The lines as they are stored, where `lines` are only their commands.
    stored: Sequence[Line] | None = None
    # It was found within a restored log, where its ends are not marked.
    is_found: bool = False
    # The new file is known to open with just so many lines of it.
    opening: int = 0

    def entries(self) -> list[int]:
        return [entry for line in self.lines for entry in line.entries]


def file_name(name: str) -> str:
    return PureWindowsPath(name).name


def is_from_an_edit(correction: Correction | None) -> bool:
    return correction is not None and correction.why.startswith(EDITED_IN)


def earlier_files(history: History, lines: Sequence[Line], comparer: edits.Comparer) -> Iterator[Earlier]:
    """Oldest first, and without those that were wholly taken back."""
    remembered = list(_remembered(history))
    if bare := runs.bare_runs(history.log):
        claimed = {entry for each in remembered for entry in each.entries()}
        yield from _worked_out(history, bare, claimed, lines, comparer)
    for each in remembered:
        if any(line.commands != (line.text,) for line in each.lines):
            yield Earlier(each.name, list(_commands(each.lines)), each.run, each.lines)
        yield each


def _commands(page: Sequence[Line]) -> Iterator[Line]:
    """As notes of its readings alone would have it."""
    for line in page:
        for at, command in enumerate(line.commands):
            upto = None if at == len(line.commands) - 1 else at + 1
            yield Line(command, (command,), line.entries[at:upto], line.number)


def _any_stands(timeline: Timeline, entries: Iterable[int]) -> bool:
    return any(
        entry > 1 and entry not in timeline.struck_by and not isinstance(timeline.correction(entry), Undone)
        for entry in entries
    )


def _remembered(history: History) -> Iterator[Earlier]:
    timeline, by_id = history.timeline, {run.id: run for run in runs.runs(history.log)}
    told: set[int | None] = set()
    for run in _latest_standing(timeline, by_id):
        chain = [run]
        while chain[-1].follows in by_id:
            chain.append(by_id[chain[-1].follows])
        lines: list[Line] = []
        for each in reversed(chain):
            lines[each.kept :] = each.lines
        earlier = Earlier(run.name, lines, run.id)
        if run.id not in told and _any_stands(timeline, reversed(earlier.entries())):
            told.add(run.id)
            yield earlier


def _latest_standing(timeline: Timeline, by_id: dict[int | None, Run]) -> list[Run]:
    """Of each file, the last run that was not taken back."""
    first_of: dict[int | None, int | None] = {}
    latest: dict[int | None, Run] = {}
    for run in by_id.values():
        file = first_of[run.id] = first_of.get(run.follows, run.id)
        made = range(run.last, run.first - 1, -1)
        # One that recorded nothing stands as long as the one before it does.
        if _any_stands(timeline, made) if made else file in latest and latest[file].id == run.follows:
            latest.pop(file, None)
            latest[file] = run
    return list(latest.values())


def _worked_out(
    history: History,
    bare: Sequence[BareRun],
    claimed: set[int],
    lines: Sequence[Line],
    comparer: edits.Comparer,
) -> Iterator[Earlier]:
    openings = {digest: count for count, digest in enumerate(digests(line.text for line in lines), 1)}
    restored: list[Line] = []
    parts: dict[str, list[Line]] = defaultdict(list)
    grown: list[Line] = []
    present, reached = set(comparer.new), 0
    for run in bare:
        entries = [entry for entry in range(run.first, run.last + 1) if entry not in claimed]
        if not _any_stands(history.timeline, reversed(entries)):
            continue
        own = [line for line in _as_typed(history, run) if line.entries[0] not in claimed]
        # Release 1.1 remembered an export as it did any notes.
        if not run.digest or (run.first <= 2 and len(own) > max(50, 3 * len(lines))):
            restored += own
            continue
        # A file that grew was recorded over several runs.
        if count := openings.get(run.digest):
            grown, reached = [*grown, *own] if count > reached else own, count
            yield Earlier(run.name, grown, opening=count)
        else:
            yield Earlier(run.name, own)
        if count or 2 * sum(edits.key(line.text) in present for line in own) >= len(own):
            parts[file_name(run.name)] += own
    yield from (Earlier(name, whole) for name, whole in parts.items() if whole)
    if restored:
        restored.sort(key=lambda line: history.timeline.place(line.entries[0]))
        if found := _found_in(history, restored, comparer):
            yield Earlier("", found, is_found=True)


def _as_typed(history: History, run: BareRun) -> Iterator[Line]:
    """The lines of its entries, with what --amend has done to them."""
    timeline, line, spelled = history.timeline, Line(""), None
    for first in history.log.headers(run.first - 1, run.last):
        entry, text, header = first.id, _ROLLED.sub("", first.line), first
        own, wording = timeline.correction(entry), timeline.wording(entry)
        if is_from_an_edit(timeline.correction(timeline.struck_by.get(entry, 0))):
            continue
        if is_from_an_edit(own) and not isinstance(own, Inserted):
            continue
        if wording and is_from_an_edit(wording[0]):
            header = history.log.header(timeline.amended_by.get(entry, entry))
            # It reads `amend N LINE --why TEXT`, or is an `insert` that ends the same way.
            text = "".join(words.split_any(header.line)[-3:-2])
        if text == line.text and spelled and header.spelled not in (None, spelled):
            # One more action of the same line of talk.
            line.entries += (entry,)
        else:
            yield (line := Line(text, (text,), (entry,)))
        spelled = header.spelled


def _found_in(history: History, log: Sequence[Line], comparer: edits.Comparer) -> list[Line]:
    keys = [edits.key(line.text) for line in log]
    stretch = comparer.stretch_of(keys)
    near, edit = log[stretch], comparer.edit(keys[stretch])
    needed = min(len(comparer.new), edits.TELLING_LINES)
    if not edit.telling or len(edit.same) + len(edit.refigured) < needed:
        return []
    paired = set(edit.was.values())
    places = range(min(paired), max(paired) + 1)
    stamps = (history.log.header(near[at].entries[0]).recorded_at for at in places)
    times = [datetime.fromisoformat(each) if each else datetime.now(UTC) for each in stamps]
    # What was typed by hand between two runs of a growing file is none of its lines.
    sittings = [[places[0]]]
    for at, (one, other) in zip(places[1:], pairwise(times), strict=True):
        if abs(other - one) > PAUSE:
            sittings.append([])
        sittings[-1].append(at)
    return [near[at] for sitting in sittings if paired.intersection(sitting) for at in sitting]
