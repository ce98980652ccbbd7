"""What the ledger says after an entry: what happened, and what the referee must now do."""

from functools import partial
from pathlib import Path

from msgspec import Struct

from ledger.book.book import Book, Outcome
from ledger.parsing.words import quote
from ledger.queries.recorded import Aftermath, recorded
from ledger.queries.result import Time
from ledger.queries.typed_lines import abridged
from ledger.views.answer import Answer
from ledger.views.corrections import MOST_FINDINGS, Change, Consequences, Problem, Turn, consequences
from ledger.views.medium import Medium
from ledger.views.prose import summary
from ledger.views.prose.conditions import as_a_noun, rescue
from ledger.views.prose.narration import Line, narrate
from ledger.views.prose.wording import face, listing, span
from projections.engine.calendar import Calendar
from projections.engine.events import (
    Added,
    Amended,
    CardDrawn,
    Correction,
    DamageBought,
    InitiativeGiven,
    Inserted,
    Moved,
    Restored,
    Undone,
    Upheld,
    Voided,
)
from projections.engine.trace import Price, SaveMade, SaveOwed, Struck
from projections.queries.standing import Standing, standing

MOST_LINES = 40
MOST_NAMED = 10
VERBS = {Undone.type: "Took back", Restored.type: "Restored", Voided.type: "Voided", Upheld.type: "Upheld"}


class Recorded(Struct, omit_defaults=True):
    """A correction adds `story`, `changes` and `findings`, `new` adds `file`, and table talk `read_as`.

    A line of several actions, or of none, lists its `entries`, and `entry` is then the log's last.
    """

    entry: int
    recorded: bool
    clock: Time
    told: list[Line]
    creatures: list[Standing]
    story: list[Turn] | None = None
    changes: list[Change] | None = None
    findings: list[Problem] | None = None
    file: Path | None = None
    read_as: str | None = None
    entries: list[int] | None = None


def answer(outcome: Outcome, book: Book, most_findings: int = MOST_FINDINGS) -> Answer[Recorded]:
    calendar, history = outcome.state.calendar, book.history()
    made = [recorded(each, history) for each in outcome.each]
    last_word = {each.id: each for after in made for each in after.standings}
    found = Recorded(
        outcome.entry,
        bool(made) and not outcome.dry_run,
        outcome.state.clock,
        [],
        list(last_word.values()),
    )
    blocks: dict[int, list[Line]] = {}
    for after in made:
        differences = after.outcome.differences or (outcome.differences if after is made[-1] else None)
        changed = consequences(differences, calendar, most_findings) if differences else None
        # Nobody is reminded of what a later action of the line may have changed.
        current = [each for each in after.standings if last_word[each.id] is each]
        blocks[after.outcome.entry] = _told(after, changed, calendar, current)
        if changed:
            found.story, found.changes, found.findings = changed.story, changed.changes, changed.findings
    found.told = [line for lines in blocks.values() for line in lines]
    if not outcome.events:
        found.entries = list(blocks)
    if not made:
        knew = " ".join(outcome.remarks) or "The ledger has that already."
        found.told = [Line(outcome.entry, f"{knew} Nothing was recorded.", "dim")]
    return Answer(found, partial(_draw, blocks), calendar=calendar, is_dated=True)


def _draw(blocks: dict[int, list[Line]], out: Medium, found: Recorded) -> None:
    for entry, lines in blocks.items():
        out.hanging(f"{entry}  ", ((line.text, line.tone) for line in lines))
    if not blocks:
        out.say(found.told[0].text, "dim")
    elif not found.recorded:
        out.say("Dry run: nothing was recorded.", "dim")


def _told(
    after: Aftermath, changed: Consequences | None, calendar: Calendar | None, current: list[Standing]
) -> list[Line]:
    outcome = after.outcome
    entry, first, party = outcome.entry, outcome.events[0], outcome.state.party
    lines = narrate(outcome.steps, calendar)
    corrections = [each for each in outcome.events if isinstance(each, Correction)]
    lines[:0] = [Line(entry, text, "bold") for each in corrections for text in _headlines(each, after)]
    if changed and not isinstance(first, DamageBought):
        lines += [Line(entry, text, tone) for text, tone in changed.lines]
        if changed.findings:
            lines.append(Line(entry, "`review` offers a way to settle each.", "cyan"))
    elif not corrections:
        lines += [
            _offer(step, step.price) for step in outcome.steps if isinstance(step, SaveMade) and step.price
        ]
        newly_owed = {step.who for step in outcome.steps if isinstance(step, SaveOwed)}
        lines += [line for each in current for line in _reminders(entry, each, each.id in newly_owed)]
        if after.time_passed and party.round:
            lines[0] = lines[0]._replace(text=f"{lines[0].text[:-1]}, round {party.round} of the fight.")
        if after.time_passed or isinstance(first, InitiativeGiven):
            acting = (standing(outcome.state, each) for each in outcome.state.members() if each.initiative)
            lines += [Line(entry, f"{order}.", "cyan")] if (order := summary.order(acting)) else []
    lines += _unused_cards(outcome)
    if len(lines) > MOST_LINES and isinstance(first, Added):
        lines[MOST_LINES // 2 :] = [
            Line(entry, f"...and {len(lines) - MOST_LINES // 2} more. `status` lists them.")
        ]
    return lines + [Line(entry, remark) for remark in outcome.remarks]


def _headlines(correction: Correction, after: Aftermath) -> list[str]:
    corrected = after.corrected
    where = f"{'before' if getattr(correction, 'before', False) else 'after'} entry {after.beside}"
    match correction:
        case Amended():
            return [f"Entry {correction.target} now reads: {abridged(correction.line)}"]
        case Inserted():
            return [f"Inserted {where}: {abridged(correction.line)}"]
        case Moved():
            return [f"Entry {correction.target} now comes {where}: {abridged(corrected[correction.target])}"]
    verb = VERBS[correction.type]
    lines = [f"{verb} entry {target}: {abridged(line)}" for target, line in corrected.items()]
    if len(lines) > MOST_NAMED:
        lines[MOST_NAMED // 2 : -1] = [f"...and {len(lines) - MOST_NAMED // 2 - 1} more, up to:"]
    if isinstance(correction, Undone) and correction.others:
        lines.append(f"They were recorded together, and `restore {correction.target}` brings them all back.")
    return lines


def _unused_cards(outcome: Outcome) -> list[Line]:
    given = {each.who for each in outcome.events if isinstance(each, CardDrawn) and each.drawn_by == "table"}
    return [
        Line(step.entry, f"{step.name} draws no location for this, so the card changes nothing.", "yellow")
        for step in outcome.steps
        if isinstance(step, Struck) and step.who in given and not step.location
    ]


def _offer(step: SaveMade, price: Price) -> Line:
    return Line(step.entry, f"{price_text(price)}: spend {quote(step.name)} --on save", "cyan")


def price_text(price: Price) -> str:
    card = price.card and f"{'and then' if price.card_changes else 'still'} the {face(price.card)}"
    cost = ", ".join(filter(None, [f"leaving {price.leaves}", card, "exhausted" if price.exhausts else ""]))
    return f"{price.hp} HP would turn it, {cost}"


def _reminders(entry: int, standing: Standing, just_told: bool) -> list[Line]:
    owed = summary.owed(standing)[: -1 if just_told else None]
    lines = [Line(entry, f"{standing.name} still {text}.", "yellow") for text in owed]
    if standing.dies_in is not None:
        wait = span(standing.dies_in) + (" at worst," if standing.worst_case else "")
        lines.append(Line(entry, f"{standing.name} dies in {wait} {_way_out(standing)}.", "bold red"))
    return lines


def _way_out(standing: Standing) -> str:
    for name in standing.wearing_off:
        if (record := standing.records[name]).fatal:
            return f"without {rescue(record)}" if rescue(record) else f"unless {name} is lifted"
    if hurting := [name for name, record in standing.records.items() if record.hurts]:
        rid = f"unless rid of {listing([as_a_noun(each) for each in hurting])}"
        return f"{rid} and bound" if standing.bleeding else rid
    return "unless bound or healed"
