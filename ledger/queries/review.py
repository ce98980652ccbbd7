"""What is owed, stranded or no longer true, and the command that settles each."""

from collections.abc import Callable, Container, Mapping
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from ledger.book.differences import Differences
from ledger.book.doubts import doubtful_sets
from ledger.book.history import History
from ledger.parsing.words import join, quote, split_any
from ledger.queries.offers import Offer
from ledger.queries.typed_lines import current_line
from projections.engine.events import Blow, Harm, Healed
from projections.engine.findings import Finding
from projections.engine.state import Creature, OwedSave, State
from projections.fold import play
from projections.rulebook.rulebook import save_target


class LooseEnd(Struct):
    """`command` settles it. For a doubt, that strikes the entry and `keep` lets it stand."""

    kind: str
    entry: int
    problem: str
    command: str
    line: str | None = None
    keep: str | None = None
    offers: list[Offer] = []

    def __post_init__(self) -> None:
        ways = {"Settle it": self.command, "Let it stand": self.keep}
        self.offers = [Offer.of(label, *split_any(line)) for label, line in ways.items() if line]


class Review(Struct):
    items: list[LooseEnd]

    @property
    def must_be_settled(self) -> bool:
        return any(item.kind != "doubtful" for item in self.items)


def review(history: History, today: State) -> Review:
    items = owed_saves(history, today)
    items += [finding_item(history, finding) for finding in doubtful_sets(history)]
    if today.first_finding_in:
        fold, scenes = history.before(today.first_finding_in)
        play(fold, scenes)
        # One command settles all that an entry has of a kind, so it is worked out once.
        alike = {(finding.entry, finding.kind): finding for finding in fold.findings}
        models = {key: finding_item(history, finding) for key, finding in alike.items()}
        items += [replace(models[each.entry, each.kind], problem=each.reason) for each in fold.findings]
    return Review(sorted(items, key=lambda item: history.timeline.place(item.entry)))


def count_loose_ends(history: History, today: State) -> int:
    return len(review(history, today).items)


def owed_saves(history: History, state: State, known: Container[tuple[int, str]] = ()) -> list[LooseEnd]:
    """The `known` are left out first, since a late save's command costs a replay."""
    then = cache(lambda entry: history.before(entry)[0].state.creatures)
    return [
        _owed_item(creature, owed, then)
        for creature in state.creatures.values()
        for owed in creature.owed
        if (owed.entry, _problem(creature, owed)) not in known
    ]


def newly_owed(found: Differences) -> list[LooseEnd]:
    before = found.before.creatures.values()
    known = {(owed.entry, _problem(creature, owed)) for creature in before for owed in creature.owed}
    return owed_saves(found.history, found.after, known)


def _owed_item(
    creature: Creature, owed: OwedSave, roster_before: Callable[[int], Mapping[str, Creature]]
) -> LooseEnd:
    # Once time has passed, a consequence should run from the blow, where the name and sheet are as they were.
    is_late = owed.clock < creature.clock
    saver = roster_before(owed.entry).get(creature.id, creature) if is_late else creature
    command = join(["save", saver.name, *([] if save_target(saver.sheet, owed.against) else ["pass"])])
    if is_late:
        command = f'insert {owed.entry} {quote(command)} --why "a save that was owed"'
    return LooseEnd("owed", owed.entry, _problem(creature, owed), command)


def _problem(creature: Creature, owed: OwedSave) -> str:
    target = save_target(creature.sheet, owed.against)
    needs = f"needing {target + owed.penalty} or more" if target else "pass or fail"
    return f"{creature.name} owes a save against {owed.against}, {needs}"


def finding_item(history: History, finding: Finding) -> LooseEnd:
    entry = finding.entry
    line = current_line(history, entry)
    keep = f'uphold {entry} --why "it stands"'
    if finding.kind == "doubtful":
        return LooseEnd(
            finding.kind, entry, finding.reason, f'void {entry} --why "no longer believable"', line, keep
        )
    if finding.kind == "unsaved":
        return LooseEnd(finding.kind, entry, finding.reason, keep, line)
    if finding.kind == "undrawn" and line:
        command = f'amend {entry} {quote(line)} --why "to draw what it needs"'
    elif finding.kind == "untrue":
        command = f'void {entry} --why "no longer true"'
    elif (spared := _other_targets(history, finding)) is not None:
        command = f'amend {entry} {quote(spared)} --why "one target was no longer there"'
    else:
        command = f'void {entry} --why "no longer possible"'
    return LooseEnd(finding.kind, entry, finding.reason, command, line)


def _other_targets(history: History, finding: Finding) -> str | None:
    """For a line on several, the same for those whom it still reaches. Voiding it would spare them too."""
    told = [event for event in history.wording(finding.entry) if isinstance(event, Blow | Healed)]
    if len(told) < 2:
        return None
    roster = history.before(finding.entry)[0].state.creatures
    left = [
        (event, roster[event.who].name)
        for event in told
        if event.who in roster and not roster[event.who].death
    ]
    if not left:
        return None
    first, names = left[0][0], [name for _, name in left]
    if isinstance(first, Healed):
        return join(["heal", *names, str(first.amount), *(["--with", first.item] if first.item else [])])
    options = [
        ("--by", first.by in roster and roster[first.by or ""].name),
        ("--with", first.source),
        ("--save", first.save),
    ]
    options += [("--half", name) for event, name in left if isinstance(event, Blow) and event.half]
    given = [word for option, value in options if value for word in (option, str(value))]
    return join(["hurt" if isinstance(first, Harm) else "hit", *names, str(first.amount), *given])
