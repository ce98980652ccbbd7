"""Entries about the campaign as a whole: its rules, evenings, fights and notes."""

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Fight
from projections.engine.trace import (
    BestiaryShelved,
    CalendarChosen,
    FightBegan,
    FightOver,
    Note,
    RulesSet,
    SessionBegan,
    Staunched,
)
from projections.references import runs_of
from projections.rulebook.rulebook import Rulebook
from projections.rules import bleed_out, cards, roster

OTHER_RULES = "entries that were played under other rules"
# Of each side of a clash. One more is kept, to show that there are more.
MOST_LISTED = 12


def change_rules(fold: Fold, event: ev.RulesChanged) -> None:
    state = fold.state
    for change in (event, *fold.pinned):
        state.rules = state.rules.changed(change)
    if isinstance(event, ev.Started):
        state.seed = event.seed
    fold.tell(None, RulesSet(state.rules.spelled(), isinstance(event, ev.Started)))
    for creature in state.creatures.values():
        _bring_under(fold, creature, state.rules)


def _bring_under(fold: Fold, creature: Creature, rules: Rulebook) -> None:
    if rules.exhaustion != "cards":
        cards.discard_exhaustion(fold, creature)
    bleed_out.get_up_if_able(fold, creature)
    if creature.bleeding_out and not rules.bleed:
        creature.bleeding_out = False
        if not creature.bleeding:
            fold.tell(creature, Staunched(rule="bleed", house=fold.house("bleed")))
    if rules.convalescence <= 1:
        creature.convalescence = None
    for name, held in creature.conditions.items():
        # What a condition is follows the rulebook. Its numbers stay those that it came with.
        held.record = rules.condition(name).with_numbers_of(held.record)
    creature.stir()


def start_session(fold: Fold, event: ev.SessionStarted) -> None:
    fold.state.sessions += 1
    fold.tell(None, SessionBegan(fold.state.sessions, event.title))


def start_fight(fold: Fold, event: ev.FightStarted) -> None:
    state = fold.state
    if state.party.fight:
        end_fight(fold, ev.FightEnded())
    state.fights += 1
    state.party.fight = Fight(state.fights, event.title, state.clock)
    if unseen := state.hides(state.party):
        state.hidden_fights.append(state.fights)
    fold.tell(None, FightBegan(state.fights, event.title, unseen=unseen))


def end_fight(fold: Fold, event: ev.FightEnded) -> None:
    state = fold.state
    fight = state.party.fight
    if not fight:
        raise Impossible("no fight is going on", "Start one with `fight TITLE`.")
    fold.tell(None, FightOver(fight.number, fight.title, unseen=fight.number in state.hidden_fights))
    state.party.fight = None
    for creature in state.members():
        if creature.death and creature.sheet.kind == "monster" and not creature.pool:
            roster.remove(fold, creature)


def set_calendar(fold: Fold, event: ev.CalendarSet) -> None:
    fold.state.calendar = event.calendar
    fold.tell(None, CalendarChosen(event.calendar))


def keep_bestiary(fold: Fold, event: ev.BestiaryKept) -> None:
    fold.tell(None, BestiaryShelved(event.name, event.creatures))


def note(fold: Fold, event: ev.Noted) -> None:
    fold.tell(None, Note(event.text))


def lose(fold: Fold, event: ev.EntryLost) -> None:
    raise Impossible("it was damaged on the disk, and counts for nothing until you `amend` it")


def doubt_clashes(fold: Fold, event: ev.Merged) -> None:
    for clash in () if fold.scene.upheld else event.clashes:
        here, there = (
            runs_of(each[:MOST_LISTED]) + " and more" * (len(each) > MOST_LISTED)
            for each in (clash.here, clash.there)
        )
        if clash.about == ev.TAKEN_BACK:
            doubt = f"entry {there}, from {event.source}, takes back {here}, which stood here"
        else:
            doubt = f"{clash_in_words(clash.about)}: {here} here, and {there} from {event.source}"
        fold.find("doubtful", "", doubt)


def clash_in_words(about: str) -> str:
    if about == OTHER_RULES:
        return "one copy changed the rules, so that what the other played comes out differently"
    return f"both copies touched {about}"
