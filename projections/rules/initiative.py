"""Initiative: a score for each in a fight. Acting out of turn is no error, so no other rule asks."""

from projections.engine.context import Fold
from projections.engine.events import InitiativeGiven
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Fight, Initiative, State
from projections.engine.trace import TookPlace
from projections.rules import cards

DICE = "d6"


def give(fold: Fold, event: InitiativeGiven) -> None:
    creature = fold.living(event.who)
    if not (fight := _fight_of(fold.state, creature)):
        raise Impossible(f"{creature.name} is in no fight", "Start one with `fight TITLE`.")
    creature.initiative = Initiative(fold.scene.entry, fight.number, event.score)
    step = TookPlace(event.score, modifier(fold.state, creature), event.dice, ruling="initiative")
    step.house = fold.house("initiative")
    fold.tell(creature, step)


def _fight_of(state: State, creature: Creature) -> Fight | None:
    party = state.parties.get(creature.party or "")
    return party.fight if party and party.round else None


def modifier(state: State, creature: Creature) -> int:
    """Exhaustion makes one later."""
    return cards.exhaustion_penalty(creature, state.rules) * _later(state)


def _later(state: State) -> int:
    return 1 if state.rules.initiative == "low" else -1


def score(state: State, creature: Creature) -> int | None:
    held, fight = creature.initiative, _fight_of(state, creature)
    return held.score + modifier(state, creature) if held and fight and fight.number == held.fight else None


def lateness(state: State, creature: Creature) -> int | None:
    """Sorts those with a score into the order in which they act."""
    held = score(state, creature)
    return held and held * _later(state)
