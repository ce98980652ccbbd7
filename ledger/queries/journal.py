"""The log: each entry as typed, what it does in the corrected story, and what has corrected it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TypeVar

from msgspec import Struct

from ledger.book.groups import group_of, mark_in
from ledger.book.history import History
from ledger.queries.chapters import Chapter
from ledger.queries.player_view import PlayerView
from ledger.queries.result import Internal, Steps, Time
from ledger.queries.typed_lines import read_as
from ledger.store import lineage
from projections.engine.context import Fold
from projections.engine.events import Correction, Inserted, Moved, named_in
from projections.engine.timeline import Timeline
from projections.engine.trace import Step, Trouble, concerned
from projections.fold import play


class Remark(Struct):
    """A correction, seen from the entry that it corrects. `action` is undone, voided, restored, upheld,
    amended or moved.
    """

    entry: int
    action: str
    line: str | None
    why: str
    in_force: bool
    # Where a move put it.
    after: int | None = None
    before: int | None = None


class Group(Struct):
    """Entries `first` to `last` were recorded as one. In a write-up, this is from `line` of `page`."""

    first: int
    last: int
    page: str | None
    line: int | None


class Source(Struct):
    """It came by a merge from that `copy`, where it was `entry`."""

    copy: str
    entry: int


class PlayersEntry(Struct):
    """`status` is in force, amended or inserted."""

    entry: int
    clock: Time
    status: str
    steps: Steps
    # Whose clock it is, where there are several.
    party: Internal[str | None]


class LogEntry(PlayersEntry):
    """`status` is in force, amended, inserted, moved, stranded, voided or undone."""

    line: str
    recorded_at: str
    hash: str
    corrects: int | None
    corrections: list[Remark]
    read_as: str | None
    group: Group | None
    merged_from: Source | None
    # Its clock and party as the players have them.
    for_players: Internal[tuple[int, str | None]]


class Journal(Struct):
    entries: Iterable[LogEntry]
    # The last one's number, since the entries may be made only as they are shown.
    last: Internal[int]


class PlayersJournal(Struct):
    entries: Iterable[PlayersEntry]
    last: Internal[int]


Shown = TypeVar("Shown", bound=PlayersEntry)


def action_of(correction: Correction) -> str:
    return correction.type.removeprefix("entry-")


def remarks_by_target(timeline: Timeline, after: int = 0) -> dict[int, list[Remark]]:
    found = defaultdict(list)
    for entry, events in timeline.since(after).items():
        for each in events:
            if not isinstance(each, Correction) or isinstance(each, Inserted):
                continue
            in_force = entry not in timeline.struck_by
            remark = Remark(entry, action_of(each), getattr(each, "line", None), each.why, in_force)
            if isinstance(each, Moved):
                beside = timeline.standing_at(each.beside)
                remark.after, remark.before = (None, beside) if each.before else (beside, None)
            for target in each.targets:
                found[target].append(remark)
    return found


def status_of(timeline: Timeline, entry: int, steps: Iterable[Step]) -> str:
    if struck := timeline.correction(timeline.struck_by.get(entry, 0)):
        return action_of(struck)
    if any(isinstance(step, Trouble) and step.finding == "stranded" for step in steps):
        return "stranded"
    if entry in timeline.amended_by:
        return "amended"
    if entry in timeline.inserted_after:
        return "inserted"
    return "moved" if entry in timeline.moved_by else "in force"


def pages(
    history: History, chapters: Sequence[Chapter], about: Collection[str], first: int = 1
) -> list[LogEntry]:
    """In the order recorded. An entry must lie in every one of `chapters`, and touch one of `about`."""
    kept = [each for each in _story(history, chapters, first) if not about or _touches(history, each, about)]
    numbers = {each.entry for each in kept}
    if chapters or about:
        # A correction belongs with its entry, however much later it was made.
        for entry, events in history.timeline.since(min(numbers, default=history.head)).items():
            targets = {target for each in events if isinstance(each, Correction) for target in each.targets}
            if targets & numbers and history.timeline.is_remark(entry) and entry not in numbers:
                numbers.add(entry)
                kept.append(page(history, entry))
    return sorted(kept, key=lambda each: each.entry)


def every_page(history: History) -> Iterator[LogEntry]:
    """In the order recorded, one at a time. An inserted entry is told early, and waits for its turn."""
    waiting: dict[int, LogEntry] = {}
    due = 1
    # A bar would be drawn in among the pages.
    for told in _story(replace(history, shows_progress=False), (), 1):
        waiting[told.entry] = told
        while due in waiting:
            yield waiting.pop(due)
            due += 1


def last_pages(history: History, count: int, sift: Callable[[list[LogEntry]], list[Shown]]) -> list[Shown]:
    """The last of those that pass, sought further and further back until there are enough."""
    reach = count
    while True:
        after = max(0, history.head - reach)
        first = min(range(after + 1, history.head + 1), key=history.timeline.place)
        found = sift([each for each in pages(history, (), (), first) if each.entry > after])
        if len(found) >= count or not after:
            return found[-count:]
        reach *= 4


def page(history: History, entry: int) -> LogEntry:
    return next(_story(history, (), entry))


def _story(history: History, chapters: Sequence[Chapter], first: int) -> Iterator[LogEntry]:
    timeline = history.timeline
    start = min((each.entry for each in chapters), key=timeline.place, default=first)
    remarks = remarks_by_target(timeline, timeline.place(start)[0])
    within = [each.entries(history) for each in chapters]
    wanted = set.intersection(*within) if within else None
    last_of: dict[int, int] = {}
    sources = _sources(history, timeline.place(start)[0] - 1)

    def group(entry: int) -> Group | None:
        if not (mark := mark_in(history.recorded(entry))):
            return None
        if mark.first not in last_of:
            last_of[mark.first] = max(group_of(history, entry))
        return Group(mark.first, last_of[mark.first], mark.page, mark.line)

    fold, scenes = history.before(start)
    for scene in scenes:
        if wanted is not None and not wanted:
            return
        clock, entry = fold.state.clock, scene.entry
        fold.trace = list[Step]()
        play(fold, (scene,))
        if wanted is None or entry in wanted:
            for_players = _known_whereabouts(fold, clock)
            clock, party = _whereabouts(fold, clock)
            correction, header = timeline.correction(entry), history.log.header(entry)
            yield LogEntry(
                entry,
                clock,
                status_of(timeline, entry, fold.trace),
                fold.trace,
                party,
                header.line,
                header.recorded_at,
                header.hash,
                correction.target if correction else None,
                (remarks_by_target(timeline, entry) if entry in timeline.moved_by else remarks).get(
                    entry, []
                ),
                read_as(header),
                group(entry) if header.spelled else None,
                sources.get(entry),
                for_players,
            )
        if wanted:
            wanted.discard(entry)


def _sources(history: History, after: int) -> dict[int, Source]:
    """The first merge that brought each, which is the nearest to where it was played."""
    found: dict[int, Source] = {}
    for _, merge in lineage.merges(history.log, after, history.head - len(history.pending)):
        added = set(merge.added)
        for number, entry in enumerate(merge.entries, merge.first):
            if entry in added:
                found.setdefault(entry, Source(merge.source, number))
    return found


def _whereabouts(fold: Fold, began: int) -> tuple[int, str | None]:
    """An entry about one creature is at that creature's own time."""
    state, first = fold.state, next(iter(fold.trace or ()), None)
    if not state.is_open_table:
        return began, None
    creature = state.creatures.get(first.who) if first else None
    return first.clock if first else began, (creature.party or creature.name) if creature else state.at_table


def _known_whereabouts(fold: Fold, began: int) -> tuple[int, str | None]:
    state, first = fold.state, next((each for each in fold.trace or () if not each.unseen), None)
    if not (first and state.is_known_open_table):
        return began, None
    creature = state.creatures.get(first.who)
    if creature and not creature.party:
        return first.clock, creature.name
    return first.clock, creature.party if creature else state.known_at_table


def _touches(history: History, page: LogEntry, about: Collection[str]) -> bool:
    named = concerned(page.steps)
    if page.status != "in force" and not history.timeline.is_remark(page.entry):
        named |= named_in(history.recorded(page.entry)) | named_in(history.wording(page.entry))
    return any(who in named for who in about)


def for_players(found: Iterable[LogEntry], players: PlayerView, about: Collection[str]) -> list[PlayersEntry]:
    shown, about = [], set(map(players.id_of, about))
    for page in found:
        steps = players.steps(page.steps)
        if steps and (not about or concerned(steps).intersection(about)):
            status = page.status if page.status in ("amended", "inserted") else "in force"
            clock, party = page.for_players
            first = next(each for each in page.steps if not each.unseen)
            party = players.name_of(first.who, first.name) if party and party == first.name else party
            shown.append(PlayersEntry(page.entry, clock, status, steps, party))
    return shown
