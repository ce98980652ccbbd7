"""Secrets: who has met the players, and a creature as they believe it to be. No outcome rests on these."""

from msgspec.structs import replace

from projections.engine.state import Creature, State


def arrive(state: State, creature: Creature) -> None:
    if creature.sheet.hidden:
        state.strangers.append(creature.id)
    enter(state, creature)


def enter(state: State, creature: Creature) -> None:
    """After it has come into a party, or its sheet has changed."""
    if creature.sheet.known_as:
        state.known_as[creature.id] = creature.sheet.known_as
    else:
        state.known_as.pop(creature.id, None)
    if not creature.is_hidden and creature.id in state.strangers:
        state.strangers.remove(creature.id)
    if not (party := state.parties.get(creature.party or "")):
        return
    if creature.sheet.kind == "pc":
        for each in state.members(party.name):
            each.has_met = True
    elif party.is_known and not creature.has_met:
        everyone = state.creatures.values()
        creature.has_met = any(each.sheet.kind == "pc" and each.party == party.name for each in everyone)
    if not (creature.is_hidden or party.is_known):
        party.is_known = True
        if party.fight and party.fight.number in state.hidden_fights:
            state.hidden_fights.remove(party.fight.number)


def secret_conditions(creature: Creature) -> list[str]:
    return sorted(name for name, held in creature.conditions.items() if held.secret)


def secret_penalty(creature: Creature) -> int:
    return sum(
        held.record.penalty - held.record.bonus for held in creature.conditions.values() if held.secret
    )


def as_believed(creature: Creature) -> Creature:
    """Without its secret conditions. It shares its parts with the true one, and is not to be changed."""
    secret = secret_conditions(creature)
    if not (secret or any(each.secret_penalty for each in creature.owed)):
        return creature
    return replace(
        creature,
        conditions={name: held for name, held in creature.conditions.items() if not held.secret},
        timers=[each for each in creature.timers if getattr(each, "condition", None) not in secret],
        owed=[
            replace(each, penalty=each.penalty - each.secret_penalty, secret_penalty=0)
            for each in creature.owed
        ],
    )
