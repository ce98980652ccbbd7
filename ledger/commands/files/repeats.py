"""Keeping notes or a page that have been recorded from being recorded a second time."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from ledger.book.book import Book
from ledger.commands.core import grammar
from ledger.commands.files.recalling import Earlier, earlier_files, file_name
from ledger.errors import Refusal, and_more, excerpt
from ledger.parsing import edits
from ledger.parsing.edits import Edit
from ledger.store import runs
from ledger.store.runs import Line, Run
from ledger.views.prose.wording import counted

AGAIN = "If it truly happened twice, add --again."
MOST_SHOWN = 30
# What a browser, a file manager or a careful referee adds to the name of a copy.
_COPY = re.compile(r"\(\d+\)|\bcopy( of| \d+)?\b|[-_ ](v\d+|fixed|new|edited|final)\b|\.\w+$|[-_ ]")


@dataclass
class Known:
    """A file beside the `earlier` form of it, if it has one. Its lines from `start` on are new."""

    name: str
    lines: Sequence[Line]
    head: int
    earlier: Earlier = field(default_factory=lambda: Earlier("", ()))
    edit: Edit = field(default_factory=lambda: Edit((), ()))

    @cached_property
    def start(self) -> int:
        return self.earlier.opening or self.edit.end

    def was(self, at: int) -> Line | None:
        return self.earlier.lines[self.edit.was[at]] if at in self.edit.was else None

    @cached_property
    def removed(self) -> list[Line]:
        kept = set(self.edit.was.values())
        return (
            []
            if self.earlier.opening
            else [line for at, line in enumerate(self.earlier.lines) if at not in kept]
        )

    @cached_property
    def changed(self) -> set[int]:
        """The places of the lines that were reworded or put in."""
        return set() if self.earlier.opening else {at for at in range(self.start) if self._differs(at)}

    def _differs(self, at: int) -> bool:
        line, was = self.lines[at], self.was(at)
        if not was:
            return bool(self.earlier.run) or not _only_reads(self.edit.new[at])
        if self.edit.new[at] != self.edit.old[self.edit.was[at]]:
            return True
        return (
            self._has_readings
            and (line.text,) not in (line.commands, was.commands)
            and [*map(edits.key, line.commands)] != [*map(edits.key, was.commands)]
        )

    @cached_property
    def _has_readings(self) -> bool:
        return any(line.commands for line in self.lines)

    @property
    def is_edited(self) -> bool:
        return bool(self.changed or self.removed or (self.edit.moved and not self.earlier.opening))

    @property
    def is_namesake(self) -> bool:
        return _stem(self.name) == _stem(self.earlier.name)

    def remember(self, book: Book) -> None:
        """Once its lines have their entries. Amendments and new lines can be taken back apart."""
        follows, stored = self.earlier.run, self.earlier.stored or self.earlier.lines
        old, new = self.lines[: self.start], self.lines[self.start :]
        first_new = next((line.entries[0] for line in new if line.entries), book.head + 1)
        kept = 0
        for one, other in zip(stored if follows else (), old, strict=False):
            if (one.text, one.commands, one.entries) != (other.text, other.commands, other.entries):
                break
            kept += 1
        if old and not kept == len(old) == len(stored):
            first = self.head + 1
            if not follows and first == first_new:
                first = min(self.earlier.entries())
            run = Run(None, follows, self.name, first, first_new - 1, kept, old[kept:])
            follows = runs.remember(book.log, run)
        if new and (old or book.head >= first_new):
            runs.remember(book.log, Run(None, follows, self.name, first_new, book.head, len(old), new))


def recognise(
    book: Book,
    name: str,
    lines: Sequence[Line],
    again: bool = False,
    amend: bool = False,
    only_new: bool = False,
) -> Known:
    """Refuses what would be recorded twice. Lines that were recorded and are unchanged get their entries."""
    known = None if again else _likeliest(book, name, lines, amend, only_new)
    if not known:
        if amend:
            raise Refusal(
                f"{name} is like no file that stands in this campaign, so there is nothing to amend",
                "To record it as new, leave out --amend.",
            )
        return Known(name, lines, book.head)
    if known.is_edited and not amend:
        raise _edited(known)
    if not known.is_edited and known.start == len(lines):
        raise Refusal(f"{name} has already been run{_as(known)}: it is {_span(known)}", AGAIN)
    if not (amend or only_new or file_name(name) == file_name(known.earlier.name)):
        raise Refusal(
            f"the opening of {name}, {counted(known.start, 'line')} long, has already been run"
            f"{_as(known)}: it is {_span(known)}",
            f"Add --only-new or --amend to record the rest. {AGAIN}",
        )
    _refuse_if_the_rest_was_run(book, known)
    for at, line in enumerate(lines[: known.start]):
        if at not in known.changed and (was := known.was(at)):
            line.entries, line.commands = was.entries, line.commands or was.commands
    return known


def _candidates(book: Book, name: str, lines: Sequence[Line]) -> Iterator[Known]:
    comparer = edits.Comparer([edits.key(line.text) for line in lines])
    for earlier in earlier_files(book.history(), lines, comparer):
        old = [edits.key(line.text) for line in earlier.lines]
        if earlier.opening or _stem(name) == _stem(earlier.name) or comparer.could_be(old):
            # Nothing beyond what is known to have been run may be taken for it.
            against = edits.Comparer(comparer.new[: earlier.opening]) if earlier.opening else comparer
            yield Known(name, lines, book.head, earlier, against.edit(old))


def _likeliest(book: Book, name: str, lines: Sequence[Line], amend: bool, only_new: bool) -> Known | None:
    found = list(_candidates(book, name, lines))
    likely = [each for each in found if _is_likely(each, amend or only_new, each is found[-1])]
    if amend and not likely:
        likely = [each for each in found if each.is_namesake and (each.edit.telling or each.edit.refigured)]
        likely = likely or [each for each in found if each.is_namesake and len(each.edit.old) == 1]
    return max(reversed(likely), key=_likeness, default=None)


def _likeness(known: Known) -> tuple[bool, float, bool, bool]:
    edit, is_whole = known.edit, not known.is_edited and known.start == len(known.lines)
    shared = known.earlier.opening or len(edit.same) + len(edit.refigured) / 2 - len(known.removed) / 4
    return is_whole, shared, not known.is_edited, known.is_namesake


def _is_likely(known: Known, is_said_to_be: bool, is_latest: bool) -> bool:
    edit, earlier, size = known.edit, known.earlier, len(known.lines)
    if not known.is_edited:
        by_chance = known.start < min(size, edits.TELLING_LINES) and edit.telling < 2
        return bool(known.start) and (not by_chance or known.is_namesake or is_said_to_be)
    if earlier.is_found and 3 * edit.differences > len(edit.old) and 3 * len(edit.same) < size:
        return False
    if size == len(edit.old) == 1 and edit.refigured and not known.is_namesake:
        # Nothing but its name says whether one line is the last file put right, or the next in a series.
        series = {re.sub(r"\d+", "", _stem(each)) for each in (known.name, earlier.name)}
        return is_latest and len(series) > 1 and edits.is_telling(edit.new[0])
    return edit.is_likely(known.is_namesake)


def _refuse_if_the_rest_was_run(book: Book, known: Known) -> None:
    """As when two evenings are joined in one file."""
    own = set(known.earlier.entries())
    rest = [line for at, line in enumerate(known.lines) if at >= known.start or at in known.changed]
    for other in _candidates(book, known.name, rest) if len(rest) >= edits.TELLING_LINES else ():
        edit = other.edit
        is_whole = len(edit.old) >= edits.TELLING_LINES and not edit.differences and edit.telling > 1
        if (is_whole or 3 * edit.in_passages > 2 * len(edit.old)) and own.isdisjoint(other.earlier.entries()):
            raise Refusal(
                f"from line {rest[other.edit.same[0]].number} on, {known.name} holds what has already "
                f"been run{_as(other)}: it is {_span(other)}",
                "Keep each in a file of its own.",
            )


def _stem(name: str) -> str:
    return _COPY.sub("", file_name(name).casefold())


def _only_reads(line: str) -> bool:
    name = line.partition(" ")[0]
    return name == "new" or (name in grammar.MODULES and grammar.find(name).role == "reading")


def _as(known: Known) -> str:
    return f" (as {known.earlier.name})" if known.earlier.name not in ("", known.name) else ""


def _span(known: Known) -> str:
    return _entries(known.earlier.entries())


def _entries(entries: Sequence[int]) -> str:
    return f"entry {entries[0]}" if len(entries) == 1 else f"entries {min(entries)} to {max(entries)}"


def _edited(known: Known) -> Refusal:
    differences = list(_differences(known))
    details = [text for each in differences[:MOST_SHOWN] for text in each]
    details += and_more(len(differences), MOST_SHOWN)
    if added := len(known.lines) - known.start:
        details.append(f"  and {counted(added, 'new line')} at the end")
    is_sure = known.edit.telling > 1 and 3 * known.edit.differences <= len(known.edit.old)
    return Refusal(
        f"{known.name} {'was' if is_sure else 'may be the file that was'} run{_as(known)} "
        f"as {_span(known)}, and those lines have changed:",
        "Nothing was recorded. Add --amend to record just these changes. "
        "If it tells of other events, add --again to record every line.",
        details,
    )


def _differences(known: Known) -> Iterator[list[str]]:
    def then(line: Line, said: str) -> str:
        return f"{excerpt(said, 200)}{f'  ({_entries(line.entries)})' if line.entries else ''}"

    for at in sorted(known.changed | known.edit.moved):
        line, was = known.lines[at], known.was(at)
        lead = f"  line {line.number}"
        if not was:
            yield [f"{lead} is new: {excerpt(line.text, 200)}"]
        elif at not in known.changed:
            yield [f"{lead} has moved: {then(was, was.text)}"]
        else:
            is_reread = edits.key(was.text) == edits.key(line.text)
            old, new = (" ; ".join(each.commands) if is_reread else each.text for each in (was, line))
            yield [f"{lead} was: {then(was, old)}", f"{' ' * len(lead)} now: {excerpt(new, 200)}"]
    for line in known.removed:
        yield [f"  taken out: {then(line, line.text)}"]
