"""What the ledger says after an entry: what happened, and what the referee must now do."""

from typing import Any

from ledger.book.book import Outcome
from ledger.book.history import History
from ledger.views.prose import summary
from ledger.views.prose.conditions import rescue
from ledger.views.prose.narration import Line, narrate
from ledger.views.prose.wording import clock_data, span
from ledger.views.terminal import changes
from ledger.views.terminal.screen import Report, Screen
from projections.engine.events import Amended, Correction, Inserted, Restored, Undone
from projections.engine.trace import SaveOwed, TimeWentBy
from projections.queries.standing import Standing, is_dying, standing

MOST_LINES = 40


def report(outcome: Outcome, history: History) -> Report:
    state, entry = outcome.state, outcome.entry
    touched = {step.who for step in outcome.steps}
    time_passed = any(isinstance(step, TimeWentBy) for step in outcome.steps)
    standings = [
        standing(state, creature)
        for who, creature in state.creatures.items()
        if who in touched or (time_passed and (creature.owed or is_dying(creature)))
    ]
    lines = narrate(outcome.steps)
    data: dict[str, Any] = {"entry": entry, "recorded": not outcome.dry_run, "clock": clock_data(state.clock)}
    first = outcome.events[0]
    if isinstance(first, Correction):
        lines.insert(0, Line(entry, _headline(first, history), "bold"))
    if outcome.differences:
        changed = changes.describe(outcome.differences)
        lines += [
            Line(entry, "Today:", "bold"),
            *(Line(entry, f"  {text}", tone) for text, tone in changed.lines),
        ]
        data |= changed.data
    else:
        newly_owed = {step.who for step in outcome.steps if isinstance(step, SaveOwed)}
        lines += [line for each in standings for line in _reminders(entry, each, each.id in newly_owed)]
        if time_passed and state.party.fight:
            lines[0] = lines[0]._replace(
                text=f"{lines[0].text[:-1]}, round {state.party.round} of the fight."
            )
    if len(lines) > MOST_LINES and first.type == "creature-added":
        lines[MOST_LINES // 2 :] = [
            Line(entry, f"...and {len(lines) - MOST_LINES // 2} more. `status` lists them.")
        ]
    lines += [Line(entry, remark) for remark in outcome.remarks]
    data |= {"told": [line.text for line in lines], "creatures": list(map(summary.creature_data, standings))}

    def show(screen: Screen) -> None:
        lead = f"{entry}  "
        for line in lines:
            screen.say(line.text, line.tone, lead)
            lead = " " * len(lead)
        if outcome.dry_run:
            screen.say("Dry run: nothing was recorded.", "dim")

    return Report(data, show)


def _reminders(entry: int, standing: Standing, just_told: bool) -> list[Line]:
    owed = summary.owed(standing)[: -1 if just_told else None]
    lines = [Line(entry, f"{standing.name} still {text}.", "yellow") for text in owed]
    if standing.dies_in is not None:
        lines.append(
            Line(entry, f"{standing.name} dies in {span(standing.dies_in)} {_way_out(standing)}.", "bold red")
        )
    return lines


def _headline(correction: Correction, history: History) -> str:
    target = correction.target
    if isinstance(correction, Amended):
        return f"Entry {target} now reads: {correction.line}"
    if isinstance(correction, Inserted):
        return f"Inserted after entry {target}: {correction.line}"
    verb = (
        "Took back"
        if isinstance(correction, Undone)
        else "Restored"
        if isinstance(correction, Restored)
        else "Voided"
    )
    amendment = history.timeline.correction(history.timeline.amended_by.get(target, 0))
    return f"{verb} entry {target}: {getattr(amendment, 'line', None) or history.log.header(target).line}"


def _way_out(standing: Standing) -> str:
    for name in standing.wearing_off:
        if (record := standing.records[name]).fatal:
            return f"without {rescue(record)}" if rescue(record) else f"unless {name} is lifted"
    return "unless bound or healed"
