"""What is owed, stranded or no longer true, and the command that settles each."""

from dataclasses import dataclass

from ledger.book.differences import Differences
from ledger.book.history import History
from ledger.parsing.words import join, quote
from projections.engine.events import Blow
from projections.engine.findings import Finding
from projections.engine.fold import play
from projections.engine.state import Creature, OwedSave, State
from projections.engine.trace import Struck


@dataclass(frozen=True)
class Item:
    kind: str
    entry: int
    problem: str
    command: str
    line: str | None = None


@dataclass(frozen=True)
class Review:
    items: list[Item]


def review(history: History, today: State) -> Review:
    items = owed_saves(today)
    if today.findings:
        fold, scenes = history.before(today.first_finding_in)
        play(fold, scenes)
        items += [finding_item(history, finding) for finding in fold.findings]
    return Review(sorted(items, key=lambda item: history.timeline.place(item.entry)))


def owed_saves(state: State) -> list[Item]:
    return [
        _owed_item(state, creature, owed) for creature in state.creatures.values() for owed in creature.owed
    ]


def newly_owed(found: Differences) -> list[Item]:
    known = {(item.entry, item.problem) for item in owed_saves(found.before)}
    return [item for item in owed_saves(found.after) if (item.entry, item.problem) not in known]


def _owed_item(state: State, creature: Creature, owed: OwedSave) -> Item:
    target = creature.sheet.save
    command = join(["save", creature.name] if target else ["save", creature.name, "pass"])
    if owed.clock < state.clock:
        # Time has passed, and a consequence should run from the blow.
        command = f'insert {owed.entry} {quote(command)} --why "a save that was owed"'
    needs = f"needing {target + owed.penalty} or more" if target else "pass or fail"
    return Item("owed", owed.entry, f"{creature.name} owes a save against {owed.against}, {needs}", command)


def finding_item(history: History, finding: Finding) -> Item:
    entry = finding.entry
    line = current_line(history, entry)
    if finding.kind == "undrawn" and line:
        command = f'amend {entry} {quote(line)} --why "to draw what it needs"'
    elif finding.kind == "untrue":
        command = f'void {entry} --why "no longer true"'
    elif (spared := _other_targets(history, finding)) is not None:
        command = f'amend {entry} {quote(spared)} --why "one target was no longer there"'
    else:
        command = f'void {entry} --why "no longer possible"'
    return Item(finding.kind, entry, finding.reason, command, line)


def current_line(history: History, entry: int) -> str | None:
    source = history.timeline.amended_by.get(entry, entry)
    if correction := history.timeline.correction(source):
        return getattr(correction, "line", None)
    return history.log.header(source).line


def _other_targets(history: History, finding: Finding) -> str | None:
    """For a blow on several, the same blow on those it still lands on. Voiding it would spare them too."""
    blows = [event for event in history.wording(finding.entry) if isinstance(event, Blow)]
    landed = (
        [step for step in history.steps(finding.entry) if isinstance(step, Struck)] if len(blows) > 1 else []
    )
    if not landed:
        return None
    by = (
        ["--by", str(landed[0].by)] if blows[0].by in history.before(finding.entry)[0].state.creatures else []
    )
    return join(["hit", *(step.name for step in landed), str(blows[0].amount), *by])
