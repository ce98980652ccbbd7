"""Bringing into a campaign the entries that another copy of it has."""

from dataclasses import dataclass, field
from functools import cached_property

from ledger.book import clashes, names
from ledger.book.book import Book
from ledger.book.history import History
from ledger.errors import Refusal
from ledger.parsing import words
from ledger.store import lineage, runs, takings
from ledger.store.chain import SEAL_DIGITS
from projections.engine import events as ev
from projections.engine.state import name_key
from projections.engine.trace import Trouble
from projections.fold import play

# A merge notes a seal for each, and its entry must fit on a line of an export.
MOST_APART = 40_000


@dataclass
class Plan:
    """`known` gives the numbers here of the other copy's entries, after the `shared` ones."""

    shared: int
    known: dict[int, int]
    new: list[int]
    # The first entry there whose seal is new here, if any is.
    parts_at: int | None
    # Whether the other copy has all that this has, and nothing in it takes back what was played here.
    becomes_the_other: bool
    # The other is a salvage, and this copy has entries whole that it lost. So its seals cannot hold here.
    mends: bool = False

    def new_number(self, entry: int) -> int:
        return self.renumbered.get(entry, entry)

    @cached_property
    def renumbered(self) -> dict[int, int]:
        """This copy's entries that get another number."""
        return {here: there for there, here in self.known.items() if here != there and self.becomes_the_other}


@dataclass
class Brought:
    entries: list[int] = field(default_factory=list)
    clashes: list[ev.Clash] = field(default_factory=list)
    renamed: list[tuple[str, str]] = field(default_factory=list)


def plan(book: Book, other: Book, name: str) -> Plan:
    shared = lineage.shared(book.log, other.log, min(book.head, other.head))
    if not shared:
        raise Refusal(
            f"{name} is no copy of this campaign: the two began as different ones",
            "A second copy begins as a copy of the file, or by running its export with no `new` first.",
        )
    ours, theirs = (lineage.entries_by_seal(each.log, shared, each.head) for each in (book, other))
    known = {there: ours[seal] for seal, there in theirs.items() if seal in ours and there > shared}
    has_all, mended = lineage.seal_of(book.log, book.head) in theirs, set[int]()
    if any(each.log.entries_with([ev.EntryLost], each.head, shared) for each in (book, other)):
        if not has_all and lineage.by_stamps(other.log, book.log, shared)[1].difference(known.values()):
            raise Refusal(
                f"this copy was salvaged, and {name} has entries whole that it lost",
                "Merge this copy into that one, and then that one into this.",
            )
        twins, mended = lineage.by_stamps(book.log, other.log, shared)
        known = twins | known
    later = other.log.headers(shared, other.head)
    new = [each.id for each in later if each.id not in known]
    parts_at = next((each.id for each in later if each.hash[:SEAL_DIGITS] not in ours), None)
    found = Plan(shared, known, new, parts_at, has_all and bool(parts_at), bool(mended))
    found.becomes_the_other &= not _takings_back(book, other, found)
    return found


def _takings_back(book: Book, other: Book, found: Plan) -> list[tuple[int, list[int]]]:
    def here(entry: int) -> int | None:
        return entry if entry <= found.shared else found.known.get(entry)

    return clashes.takings_back(book.history(), other.history(), found.new, here)


def taken_back(book: Book, found: Plan) -> tuple[int, int] | None:
    """An entry here that takes back a merge of some of the other's, and one of those."""
    timeline, theirs = book.history().timeline, set(found.known.values())
    for entry, (first, *_) in timeline.since(found.shared).items():
        if isinstance(first, ev.OfSeveral) and first.of_a_merge and entry not in theirs:
            for each in first.targets:
                is_theirs = each <= found.shared or each in theirs
                is_undo = isinstance(timeline.correction(each), ev.Undone)
                if is_theirs and not is_undo and timeline.struck_by.get(each) == entry:
                    return entry, each
    return None


def become(book: Book, other: Book, found: Plan, name: str) -> Brought:
    """It ends as the same log, hashes and all."""
    if book.head > found.shared:
        book.log.cut_back(found.shared)
        runs.renumber(book.log, found.new_number)
    for header, rows in other.log.walk(other.head, "Merging", after=found.shared):
        book.log.append_stored(header, rows)
    book.catch_up()
    books_kept = {
        each
        for entry, merge in lineage.merges(book.log, found.shared, book.head)
        for each in {entry, *merge.added}.difference(merge.entries)
    }
    played = [each for each in found.new if each not in books_kept]
    takings.remember(book.log, played)
    _remember_as_run(book, played, name)
    return Brought(played)


def add(book: Book, other: Book, found: Plan, name: str) -> Brought:
    """The other's entries go after this copy's own."""
    assert found.parts_at
    if other.head - found.parts_at >= MOST_APART:
        raise Refusal(
            f"{name} has gone its own way for more than {MOST_APART:,} entries",
            "Merge this copy into that one, and then that one into this.",
        )
    old, table, line = book.history(), book.today().at_table, words.join(["merge", name])
    own = set(range(found.shared + 1, book.head + 1)).difference(found.known.values())
    ours, theirs = clashes.side(old, own), clashes.side(other.history(), set(found.new))
    takings_back, numbers = _takings_back(book, other, found), dict(found.known)

    def number(entry: int) -> int:
        return numbers.get(entry, entry)

    # Whose table the next entry would find here. After a gap in the other's entries, that is not known.
    seated: str | None = table
    is_open, is_in_step = other.today().is_open_table or book.today().is_open_table, False
    for entry in found.new:
        if entry - 1 in found.known and len(numbers) > len(found.known):
            seated, is_in_step = None, False
        if is_open and not is_in_step and other.history().timeline.is_in_place(entry):
            if seated != theirs.tables[entry]:
                book.log.append(book.log.last_entry() + 1, line, None, [ev.PartySeated(theirs.tables[entry])])
            is_in_step = True
        header, rows = other.log.stored(entry)
        numbers[entry] = book.log.last_entry() + 1
        book.log.append_stored(header._replace(id=numbers[entry]), lineage.renumbered_rows(rows, number))
    book.catch_up()
    brought = Brought([numbers[each] for each in found.new])
    brought.renamed = _number_on(book, old, found.shared, line)
    brought.clashes = [
        *clashes.between(ours, theirs, number, book.today()),
        *clashes.of_rules(ours, theirs, number, book.history()),
        *(ev.Clash(ev.TAKEN_BACK, clashes.some(struck), (number(entry),)) for entry, struck in takings_back),
    ]
    apart = other.log.headers(found.parts_at - 1, other.head)
    merged = ev.Merged(
        name,
        found.parts_at,
        lineage.seal_of(other.log, found.parts_at - 1),
        tuple(number(each.id) for each in apart),
        tuple(each.hash[:SEAL_DIGITS] for each in apart),
        tuple(range(old.head + 1, book.head + 1)),
        tuple(brought.clashes),
    )
    seat = [ev.PartySeated(table)] if book.today().at_table != table and table in book.today().parties else []
    book.log.append(book.head + 1, line, None, [merged, *seat])
    book.catch_up()
    _remember_as_run(book, brought.entries, name)
    return brought


def _remember_as_run(book: Book, entries: list[int], name: str) -> None:
    """So that notes which were run there are not run again here."""
    if entries:
        runs.remember_restored(book.log, name, entries[0], entries[-1])


def _number_on(book: Book, old: History, shared: int, line: str) -> list[tuple[str, str]]:
    """Upholds each `add` whose name the other copy has given too, and gives the old and new names.

    An amendment would do it too, but would outweigh all that the other copy may yet say of that entry.
    """
    history, upheld, renamed = book.history(), [], []
    after, fold = history.checkpoint(shared)
    for scene in history.scenes(after):
        given = {each.who: each.name for each in scene.events if isinstance(each, ev.Added)}
        is_taken = any(name_key(name) in fold.state.ids_by_name for name in given.values())
        steps = old.steps(scene.entry) if is_taken and scene.entry <= old.head else []
        # What was stranded before is no doing of the merge.
        if is_taken and not scene.upheld and not any(type(each) is Trouble for each in steps):
            scene.upheld = True
            upheld.append(scene.entry)
        play(fold, (scene,))
        if is_taken:
            had, now = given | names.arrivals(steps), fold.state.creatures
            renamed += [
                (had[who], now[who].name) for who in given if who in now and now[who].name != had[who]
            ]
    if upheld:
        why = "both copies gave that name, so it is numbered on"
        book.log.append(book.head + 1, line, None, [ev.Upheld(upheld[0], why, tuple(upheld[1:]))])
        book.catch_up()
    return renamed
