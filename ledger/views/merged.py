"""What a merge brought, and where the two copies clash."""

from itertools import groupby
from pathlib import Path

from msgspec import Struct

from ledger.book.book import Book
from ledger.book.merging import Brought, Plan, taken_back
from ledger.errors import some_of
from ledger.parsing import words
from ledger.queries.result import Inline, Internal
from ledger.queries.typed_lines import abridged
from ledger.views.corrections import Consequences
from ledger.views.medium import Medium
from ledger.views.prose.wording import counted, opening
from projections.engine.events import TAKEN_BACK
from projections.references import runs_of
from projections.rules.story import MOST_LISTED, OTHER_RULES, clash_in_words


class Typed(Struct):
    entry: int
    line: str


class BothSides(Struct):
    """Entries have the numbers that they get in the merged log."""

    about: str
    here: list[Typed]
    there: list[Typed]


class NewName(Struct):
    was: str
    now: str


class MergeDone(Struct):
    """`entries` are those that it brought. `renumbered` maps this copy's own to their new numbers."""

    entry: int
    recorded: bool
    other: str
    entries: list[int]
    same_log: bool
    renumbered: list[tuple[int, int]]
    renamed: list[NewName]
    clashes: list[BothSides]
    consequences: Inline[Consequences]
    backup: Path | None = None
    is_nothing_new: Internal[bool] = False
    # What the referee may need to do next.
    warning: Internal[str] = ""


def nothing_new(book: Book, other: Book, plan: Plan, name: str) -> MergeDone:
    is_same = book.head_hash == other.head_hash
    found = MergeDone(
        book.head, False, name, [], is_same, [], [], [], Consequences([], [], [], []), None, True
    )
    if undone := taken_back(book, plan):
        found.warning = "Entry {} took back a merge of its entries. `restore {}` brings them back.".format(
            *undone
        )
    return found


def done(book: Book, plan: Plan, brought: Brought, changed: Consequences, name: str, table: str) -> MergeDone:
    """`table` is the party that was at the table here."""

    def typed(entries: tuple[int, ...]) -> list[Typed]:
        return [Typed(each, abridged(book.log.header(each).line)) for each in entries]

    today, line = book.today(), words.join(["party", table])
    is_unseated = today.at_table != table and today.members(table)
    return MergeDone(
        book.head,
        True,
        name,
        brought.entries,
        plan.becomes_the_other,
        sorted(plan.renumbered.items()),
        [NewName(*each) for each in brought.renamed],
        [BothSides(each.about, typed(each.here), typed(each.there)) for each in brought.clashes],
        changed,
        warning=f"{today.at_table} is now at the table. To play on with {table}: {line}"
        if is_unseated
        else "",
    )


def both_sides(found: MergeDone) -> list[str]:
    lines = []
    for clash in found.clashes:
        is_undoing = clash.about == TAKEN_BACK
        lines.append(
            f"{found.other} takes back entries that stand here:"
            if is_undoing
            else f"{opening(clash_in_words(clash.about))}:"
        )
        width = max(len(found.other), len("here"))
        for where, some in (("here", clash.here), (found.other, clash.there)):
            lines += [f"  {where:<{width}}  {each.entry}  {each.line}" for each in some[:MOST_LISTED]]
            lines += [f"  {where:<{width}}  ...and more"] * (len(some) > MOST_LISTED)
    return lines


def _moves(renumbered: list[tuple[int, int]]) -> str:
    """Each stretch that has moved as one."""
    stretches = groupby(enumerate(renumbered), lambda each: (each[1][0] - each[0], each[1][1] - each[0]))
    moves = (zip(*(move for _, move in stretch), strict=True) for _, stretch in stretches)
    return some_of(f"{runs_of(was)} is now {runs_of(now)}" for was, now in moves)


def _way_on(found: MergeDone) -> str:
    if found.same_log:
        return "If it is only a stray copy, it can go."
    return "If the other copy is still played, merge this one into it. If it is only a stray, it can go."


def way_out(found: MergeDone) -> str:
    if all(each.about == OTHER_RULES for each in found.clashes):
        return "Try merging this copy into the other, or add --anyway."
    return "To go on, add --anyway. If one evening was typed in both, then `void` what is there twice."


def draw(out: Medium, found: MergeDone) -> None:
    if found.is_nothing_new:
        out.say(f"{found.other} has nothing new{': the two are the same log' * found.same_log}.")
        out.say(found.warning or _way_on(found), "yellow" if found.warning else "")
        return
    count, where = counted(len(found.entries), "entry", "entries"), runs_of(found.entries)
    took = "Took" if found.recorded else "It would take"
    if where:
        out.say(f"{took} {count} from {found.other}: {where} here.", "bold")
    else:
        out.say(f"{found.other} has no new play, but has been through other merges.", "bold")
    if found.renumbered:
        out.say(f"This copy is renumbered to agree with it: what was {_moves(found.renumbered)}.", "yellow")
    if found.backup:
        out.say(f"It is kept as it was in {found.backup}.")
    out.say_each(
        f"The newcomer {each.was} is now {each.now}, since the name was taken." for each in found.renamed
    )
    out.say_each(both_sides(found))
    for text, tone in found.consequences.lines:
        out.say(text, tone)
    if not found.recorded:
        out.say(f"Dry run: nothing was recorded.{' It needs --anyway.' if found.clashes else ''}", "dim")
    elif found.same_log:
        out.say("The two are now the same log." + " `undo` takes back what it brought." * bool(found.entries))
    else:
        out.say(f"`undo` takes it all back; later on, `void {found.entry} --why TEXT` does.")
        out.say(_way_on(found))
    if found.recorded and found.warning:
        out.say(found.warning, "yellow")
    if found.recorded and (found.clashes or found.consequences.findings):
        out.say("`review` lists what needs a look.", "cyan")
