"""The fold: each event goes to the rule that handles it, and trouble becomes a finding."""

from collections.abc import Callable, Iterable
from typing import Any

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.findings import Impossible
from projections.engine.state import Fight
from projections.engine.timeline import Scene
from projections.engine.trace import Exhausted, FightBegan, FightOver, Note, RulesSet, SessionBegan
from projections.queries import standing
from projections.rules import (
    attacks,
    bleed_out,
    conditions,
    drain,
    healing,
    levels,
    natural_healing,
    pools,
    roster,
    saves,
    time,
    wounds,
)


def play(fold: Fold, scenes: Iterable[Scene]) -> None:
    for scene in scenes:
        fold.scene = scene
        for event in scene.events:
            if handle := HANDLERS[type(event)]:
                try:
                    handle(fold, event)
                except Impossible as trouble:
                    fold.find(trouble.kind, getattr(event, "who", ""), trouble.reason, trouble.hint)


def _change_rules(fold: Fold, event: ev.Started | ev.RulesChanged) -> None:
    state = fold.state
    state.rules = state.rules.changed({**event.options, **fold.pinned})
    if isinstance(event, ev.Started):
        state.seed = event.seed
    if fold.trace is not None:
        fold.tell(None, RulesSet(state.rules.spelled(), isinstance(event, ev.Started)))
    for creature in state.creatures.values():
        if creature.exhaustion and state.rules.exhaustion != "cards":
            creature.exhaustion = 0
            fold.tell(creature, Exhausted(None, 0))
        bleed_out.get_up_if_able(fold, creature)


def _start_session(fold: Fold, event: ev.SessionStarted) -> None:
    fold.state.sessions += 1
    fold.tell(None, SessionBegan(fold.state.sessions, event.title))


def _start_fight(fold: Fold, event: ev.FightStarted) -> None:
    state = fold.state
    if state.fight:
        _end_fight(fold, ev.FightEnded())
    state.fights += 1
    state.fight = Fight(event.title, state.clock)
    fold.tell(None, FightBegan(state.fights, event.title))


def _end_fight(fold: Fold, event: ev.FightEnded) -> None:
    state = fold.state
    if not state.fight:
        raise Impossible("no fight is going on", "Start one with `fight TITLE`.")
    fold.tell(None, FightOver(state.fights, state.fight.title))
    state.fight = None
    for creature in list(state.creatures.values()):
        if creature.death and creature.sheet.kind == "monster" and not creature.pool:
            roster.remove(fold, creature)


def _note(fold: Fold, event: ev.Noted) -> None:
    fold.tell(None, Note(event.text))


HANDLERS: dict[type[ev.Event], Callable[[Fold, Any], None] | None] = {
    # Answers are looked up by the rule that asks, and corrections belong to the timeline.
    **dict.fromkeys((ev.CardDrawn, ev.Rolled, *ev.Correction.__subclasses__())),
    ev.Started: _change_rules,
    ev.RulesChanged: _change_rules,
    ev.Added: roster.add,
    ev.Ruled: roster.overrule,
    ev.Retired: roster.retire,
    ev.Levelled: levels.gain_level,
    ev.Blow: wounds.strike,
    ev.CardReplaced: wounds.replace_card,
    ev.Saved: saves.save,
    ev.Spent: wounds.spend,
    ev.Bound: bleed_out.bind,
    ev.Afflicted: conditions.afflict,
    ev.Lifted: conditions.lift,
    ev.Killed: bleed_out.kill,
    ev.Cured: drain.cure,
    ev.Healed: healing.drink,
    ev.Salved: healing.salve,
    ev.HerbsBegun: natural_healing.begin_herbs,
    ev.Bonded: pools.bond,
    ev.PoolEntered: pools.enter,
    ev.PoolLeft: pools.leave,
    ev.Attacked: attacks.attack,
    ev.Clashed: attacks.clash,
    ev.TimePassed: time.pass_time,
    ev.DayRested: time.rest_day,
    ev.SessionStarted: _start_session,
    ev.FightStarted: _start_fight,
    ev.FightEnded: _end_fight,
    ev.Noted: _note,
    ev.Checked: standing.check,
}
