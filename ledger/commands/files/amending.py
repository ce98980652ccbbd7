"""Recording what an edit changed in a file, as corrections of the entries that it made."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from pathlib import Path

from ledger.book import differences
from ledger.book.book import Book
from ledger.book.draft import Draft, Request
from ledger.book.retelling import Retelling
from ledger.book.roller import own_rolls
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.commands.core.understanding import carry_out
from ledger.commands.correcting.moved_blow import following_the_blow
from ledger.commands.files.recalling import EDITED_IN, file_name, is_from_an_edit
from ledger.commands.files.repeats import Known
from ledger.errors import Refusal, excerpt
from ledger.parsing import edits, words
from ledger.queries.typed_lines import abridged
from ledger.store.runs import Line
from ledger.views.corrections import consequences
from ledger.views.receipts import Amendment, Corrected
from projections.engine import events as ev
from projections.engine.events import Event
from projections.engine.settlement import is_ledgers_answer
from projections.engine.timeline import Events
from projections.fold import play

# Gives a line's commands, as the ledger stands at its place.
Reader = Callable[[Line, Draft], Sequence[str]]
NAMING_ENTRIES = ("amend", "insert", "void", "restore", "uphold")
# What they read from another file may have changed since, or gone.
READING_FILES = ("import", "bestiary", "calendar", "rules")


def amend(book: Book, known: Known, read: Reader = lambda line, draft: line.commands) -> Amendment:
    """Makes the story what the lines before `known.start` tell. One `undo` takes it all back.

    Unchanged lines after an edit are read again too, since `oda down to 15` may now be another amount.
    """
    before, amender = book.history(), _Amender(book, known, read)
    amender.take_out()
    amender.retell()
    if not amender.made:
        return Amendment([], None, amender.remarks)
    found = differences.between(before, book.history())
    return Amendment(amender.made, consequences(found, found.after.calendar), amender.remarks)


def _verb(line: Line) -> str:
    return edits.key(line.commands[0]).partition(" ")[0] if line.commands else ""


class _Amender:
    def __init__(self, book: Book, known: Known, read: Reader) -> None:
        self.book, self.known, self.read = book, known, read
        self.before = self.story = book.history()
        self.why = EDITED_IN + file_name(known.name)
        self.own = set(known.earlier.entries())
        self.made: list[Corrected] = []
        self.remarks: list[str] = []
        # The lines that correct others by number, and so have no place of their own in the story.
        self.placeless: set[int] = set()
        # The entries that were corrected by lines which are now gone.
        self.freed: set[int] = set()
        self.had = {at: was.entries for at in range(known.start) if (was := known.was(at))}
        if known.earlier.is_found:
            self.remarks.append(
                "This copy was restored, and does not know where the file began and ended. It was compared "
                f"with entries {min(self.own)} to {max(self.own)}: `void` any others that it has lost."
            )

    def _mark(self, line: Line | None = None) -> ev.Grouped:
        first = self.before.head + 1
        return ev.Grouped(first, file_name(self.known.name), line.number) if line else ev.Grouped(first)

    def _refusal(self, line: Line, refusal: Refusal) -> Refusal:
        name = self.known.name
        return Refusal(
            f"line {line.number} of {name} cannot be recorded:",
            "Nothing from the file was recorded.",
            [
                f"{name}:{line.number}: {excerpt(line.text, 200)}",
                *(f"    {each}" for each in refusal.lines()),
            ],
        )

    def _is_a_correction(self, entry: int) -> bool:
        correction = self.story.timeline.correction(entry)
        return correction is not None and not is_from_an_edit(correction)

    def _reading(self, entry: int) -> str:
        wording = self.before.timeline.wording(entry)
        return abridged(wording[0].line if wording else self.book.log.header(entry).line)

    def take_out(self) -> None:
        """Deals with the lines that are gone, and with those that name entries."""
        known, timeline = self.known, self.story.timeline
        gone = [entry for line in known.removed for entry in line.entries]
        fresh = [at for at in sorted(known.changed) if _verb(known.lines[at]) in NAMING_ENTRIES]
        for at in sorted(known.changed):
            if _verb(known.lines[at]) in NAMING_ENTRIES or any(
                map(self._is_a_correction, self.had.get(at, ()))
            ):
                gone += self.had.pop(at, ())
        corrections = (timeline.correction(entry) for entry in gone if self._is_a_correction(entry))
        self.freed = {target for each in corrections if each for target in each.targets}
        undos = {entry: undo for entry in gone if isinstance(undo := timeline.correction(entry), ev.Undone)}
        back = {
            each for by, undo in undos.items() for each in undo.targets if timeline.struck_by.get(each) == by
        }
        voided = {each for each in gone if each > 1 and each not in undos and each not in timeline.struck_by}
        # A blow that goes together with the line that voided it must stay struck out.
        voided |= {each for each in gone if timeline.struck_by.get(each) in voided}
        self._at_once("void", ev.Voided, sorted(voided))
        self._at_once("restore", ev.Restored, sorted(back.difference(gone)))
        for at in fresh:
            self._record_correction(known.lines[at])
        self.story = self.book.history()
        self.placeless = {
            *fresh,
            *(at for at, had in self.had.items() if any(map(self._is_a_correction, had))),
        }

    def _at_once(self, verb: str, kind: type[ev.OfSeveral], entries: Sequence[int]) -> None:
        if entries:
            events = [kind(entries[0], self.why, tuple(entries[1:])), self._mark()]
            line = words.join([verb, *map(str, entries), "--why", self.why])
            self.book.record(Request(line, lambda _: events), traced=False)
            what = "Voided" if kind is ev.Voided else "Restored"
            self.made += [
                Corrected(self.book.head, verb, each, f"{what} entry {each}: {self._reading(each)}")
                for each in entries
            ]

    def _record_correction(self, line: Line) -> None:
        try:
            for command in line.commands:
                request = grammar.parse(command).request
                if request and not request.dry_run:
                    self.book.record(self._marked(request, line), traced=False)
                    line.entries += (self.book.head,)
                    self.own.add(self.book.head)
                    correction = self.book.history().timeline.correction(self.book.head)
                    target = correction.target if correction else self.book.head
                    self.made.append(
                        Corrected(self.book.head, request.line.split()[0], target, abridged(request.line))
                    )
        except Refusal as refusal:
            raise self._refusal(line, refusal) from None

    def _marked(self, request: Request, line: Line) -> Request:
        return replace(request, write=lambda draft: [*request.write(draft), self._mark(line)])

    def _overruled_by(self, at: int) -> int | None:
        """The correction that has had the last word on a line's entries, unless an edit made it."""
        timeline = self.story.timeline
        for entry in self.had.get(at, ()):
            for by in (timeline.struck_by, timeline.amended_by, timeline.moved_by):
                if entry in by and self._is_a_correction(by[entry]):
                    return by[entry]
        return None

    def _first_edit(self) -> int:
        known = self.known
        kept = {then for at, then in known.edit.was.items() if at not in known.edit.moved}
        lost = next(then for then in count() if then not in kept)
        after_a_loss = (at for at, then in known.edit.was.items() if then > lost)
        freed = (at for at, entries in self.had.items() if self.freed.intersection(entries))
        return min([*known.changed, *known.edit.moved, *after_a_loss, *freed, known.start])

    def retell(self) -> None:
        known, lines = self.known, self.known.lines
        first = self._first_edit()
        open_lines = {at for at in range(first, known.start) if self._is_open(at)}
        in_place = [at for at in sorted(self.had) if at not in self.placeless and self.had[at]]
        preceding = [self.had[at][-1] for at in in_place if at < first and not self._has_strayed(at)][-1:]
        entries = [entry for at in in_place if at >= first for entry in self.had[at]]
        start = min(preceding + entries or self.own, key=self.story.timeline.place)
        awaited = [entry for at in open_lines for entry in self.had.get(at, ())]
        self.walk = Retelling(self.book, start, awaited)
        self.walk.leave_behind(start if preceding else 1)
        # What each `undo` in the file would take back.
        standing: list[Line] = []
        for at, line in enumerate(lines[: known.start]):
            try:
                if at in open_lines:
                    self._retell(at, line)
                elif at in self.had:
                    line.entries = self.had[at]
                    if at not in self.placeless and line.entries and not self._has_strayed(at):
                        self.walk.leave_behind(line.entries[-1])
                self._follow_undos(line, standing)
            except Refusal as refusal:
                raise self._refusal(line, refusal) from None
        self.walk.record()

    def _has_strayed(self, at: int) -> bool:
        moved_by = self.story.timeline.moved_by
        return at in self.known.edit.moved or any(
            entry in moved_by and self._is_a_correction(moved_by[entry]) for entry in self.had[at]
        )

    def _is_open(self, at: int) -> bool:
        """Whether the line is to be read again."""
        line, by = self.known.lines[at], self._overruled_by(at)
        if at in self.placeless or _verb(line) == "new":
            return False
        if at not in self.known.changed:
            return not by and (at in self.had or bool(self.known.earlier.run))
        if by in self.own:
            self.remarks.append(
                f"The change to line {line.number} does nothing, since a later line corrects it (entry {by})."
            )
        elif by:
            self.remarks.append(f"Entry {by} had corrected line {line.number} by hand. The line now counts.")
        return by not in self.own

    def _follow_undos(self, line: Line, standing: list[Line]) -> None:
        if not line.entries:
            return
        undo = self.story.timeline.correction(line.entries[0])
        if not isinstance(undo, ev.Undone):
            standing.append(line)
            return
        last = standing.pop() if standing else None
        if last and last.entries[-1] not in undo.targets and self.own.intersection(undo.targets):
            raise Refusal(
                f"it took back entry {undo.target}, and would now take back line {last.number}",
                "Take out the `undo`, and the line that it is meant for.",
            )

    def _retell(self, at: int, line: Line) -> None:
        walk, had = self.walk, deque(self.had.get(at, ()))
        is_edited, stays = at in self.known.changed, not (had and self._has_strayed(at))
        if had and stays:
            walk.reach(had[0])
        line.entries = ()

        def act(call: Call) -> None:
            if call.request and call.command.role == "story":
                reads_a_file = call.command.name in READING_FILES or any(
                    isinstance(each, Path) for each in call.params.values()
                )
                if had and reads_a_file and not is_edited:
                    self._keep(line, had.popleft(), stays)
                elif not call.request.dry_run:
                    self._tell(line, call.request, had, is_edited, stays)
            elif call.command.role == "tool" or call.request:
                raise Refusal(
                    f"`{call.command.name}` cannot be put in among lines that were recorded",
                    "To take a line back, take it out of the file." if call.request else "Type it by itself.",
                )

        try:
            commands = tuple(self.read(line, walk.draft(walk.next_entry)))
            for command in commands:
                carry_out(command, lambda: walk.draft(walk.next_entry), act)
            line.commands = commands
        except Refusal:
            if is_edited or not any(map(self._was_stranded, self.had.get(at, ()))):
                raise
            while had:
                self._keep(line, had.popleft(), stays)
        for entry in had:
            if entry not in self.story.timeline.struck_by:
                self._correct(
                    line,
                    ["void", entry],
                    [ev.Voided(entry, self.why)],
                    f"Voided entry {entry}: {self._reading(entry)}",
                )

    def _was_stranded(self, entry: int) -> bool:
        """By some other correction, so that it is no fault of this edit."""
        fold, scenes = self.before.before(entry)
        play(fold, (next(scenes),))
        return any(each.kind != "doubtful" for each in fold.findings)

    def _tell(self, line: Line, request: Request, had: deque[int], is_edited: bool, stays: bool) -> None:
        walk = self.walk
        if had and stays:
            walk.reach(had[0])
        entry = had[0] if had else self._typed_by_hand(request)
        earlier = self.story.wording(entry) if entry else ()
        # A save or a spend answers whatever now comes before it.
        kept = [each for each in earlier if not isinstance(each, ev.Saved | ev.Purchase)]
        draft = walk.draft(entry or walk.next_entry, kept)
        draft.roller.given += request.rolled
        draft.roller.kept = [] if request.rolled else own_rolls(earlier)
        events = request.write(draft)
        for part in draft.parts:
            self._tell(line, part, had, is_edited, stays)
        if not events:
            return
        said = draft.kept_line or request.line
        if not entry:
            entry, (anchor, before) = walk.next_entry, walk.here()
            where = f"{'before' if before else 'after'} entry {self.story.timeline.standing_at(anchor)}"
            typed = ["insert", *["--before"] * before, anchor, said]
            self._correct(
                line,
                typed,
                [ev.Inserted(anchor, self.why, said, before), *events],
                f"Inserted {where}: {abridged(said)}",
            )
        else:
            if had:
                had.popleft()
            self._put_here(line, entry, stays)
            is_struck = entry in self.story.timeline.struck_by
            if not is_struck and _tell_the_same(earlier, events, is_edited, bool(draft.roller.fresh)):
                events = list(earlier)
            else:
                events += following_the_blow(draft, events, walk.next_entry)
                told = f"Entry {entry} now reads: {abridged(said)}"
                if said == self._reading(entry):
                    told = f"Entry {entry} now follows from the edit: {abridged(said)}"
                self._correct(
                    line, ["amend", entry, said], [ev.Amended(entry, self.why, said), *events], told
                )
        line.entries += (entry,)
        walk.tell(entry, events, draft)

    def _typed_by_hand(self, request: Request) -> int | None:
        """The entry in this very place that says the same, if the referee has inserted it already."""
        scene = self.walk.upcoming()
        if not scene or not scene.events or scene.entry in self.own or not self._is_a_correction(scene.entry):
            return None
        with suppress(Refusal):
            draft = self.walk.draft(scene.entry)
            draft.roller.kept = own_rolls(scene.events)
            if _tell_the_same(scene.events, request.write(draft), True, False):
                self.walk.awaited.add(scene.entry)
                return scene.entry
        return None

    def _keep(self, line: Line, entry: int, stays: bool) -> None:
        self._put_here(line, entry, stays)
        line.entries += (entry,)
        self.walk.tell(entry, self.story.wording(entry), None)

    def _put_here(self, line: Line, entry: int, stays: bool) -> None:
        walk = self.walk
        if walk.is_ahead(entry) and (stays or ((scene := walk.upcoming()) and scene.entry == entry)):
            walk.leave_behind(entry)
            return
        anchor, before = walk.here()
        side, beside = "before" if before else "after", self.story.timeline.standing_at(anchor)
        move = ev.Moved(entry, self.why, beside=anchor, before=before)
        told = f"Entry {entry} now comes {side} entry {beside}: {self._reading(entry)}"
        self._correct(line, ["amend", entry, f"--{side}", beside], [move], told)

    def _correct(self, line: Line, typed: Sequence[object], events: Sequence[Event], told: str) -> None:
        first = events[0]
        assert isinstance(first, ev.Correction)
        kind = "move" if isinstance(first, ev.Moved) else str(typed[0])
        self.made.append(Corrected(self.walk.next_entry, kind, first.target, told))
        strict = [*map(str, typed), "--why", self.why]
        # The log keeps a line of talk as it was written.
        written = [*strict[:-3], line.text, *strict[-2:]] if kind in ("amend", "insert") else strict
        self.walk.correct(words.join(written), words.join(strict), [*events, self._mark(line)])


def _tell_the_same(earlier: Events, events: Events, is_edited: bool, has_rolled: bool) -> bool:
    passed_over = (ev.Grouped, ev.BlowMoved, ev.NewerRulesUsed, *([] if is_edited else [ev.CardDrawn]))
    old, new = (
        [each for each in some if not (isinstance(each, passed_over) or is_ledgers_answer(each))]
        for some in (earlier, events)
    )
    if has_rolled and not is_edited:
        # Events keep no dice for such things as a length of time, so only the earlier ones have that roll.
        return [(type(each), ev.named_in([each])) for each in old] == [
            (type(each), ev.named_in([each])) for each in new
        ]
    return old == new
