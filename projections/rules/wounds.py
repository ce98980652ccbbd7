"""Wounds: blows, and the cards and saves that they bring."""

from msgspec import Struct

from projections.engine.context import Fold
from projections.engine.events import Blow, CardDrawn, CardReplaced
from projections.engine.findings import Impossible
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import Redrawn, SaveOwed, Struck
from projections.rulebook.options import WoundSystem
from projections.rulebook.records import LocationRecord
from projections.rulebook.tables import BAND_NAMES, DEADLY, FACES, NEAR_MISS, SERIOUS
from projections.rules import cards, conditions, harm, luck, saves, secrets


class _Wound(Struct):
    """How badly a blow hurts under the target's wound system, and where."""

    system: WoundSystem
    band: int
    drawn: CardDrawn | None
    location: LocationRecord | None
    was_lying: bool


def hit(fold: Fold, blow: Blow) -> None:
    target = fold.living(blow.who)
    strike(fold, target, blow, luck.spent_on_blow(fold, blow))
    luck.note_blow(fold, blow)
    _doubt_striker(fold, blow)


def strike(fold: Fold, target: Creature, blow: Blow, spent: int = 0) -> None:
    amount = harm.damage_taken(fold, target, harm.after_saves(fold, target, blow, blow.amount + spent))
    wound = _wound_from(fold, target, amount)
    struck = _describe(fold, blow, wound)
    target.blows += 1
    struck.luck, struck.nth = spent, target.blows
    harm.lose_hp(fold, target, amount, struck, "blow", blow.source)
    _note_outcome(fold, target, wound, struck)
    if amount and not target.death:
        _weaken_part(fold, target, wound)
        cards.deal_exhaustion(fold, target, first_only=target.hp < 0)
        _call_for_save(fold, target, wound)


def _wound_from(fold: Fold, target: Creature, amount: int) -> _Wound:
    """Expert draws a location for every blow, and Advanced for all but a near miss."""
    rules = fold.state.rules
    system = rules.wound_system(target.sheet)
    band = cards.band(target.hp - amount, target.max_hp) if amount else NEAR_MISS
    draws = amount and (system == "expert" or (system == "advanced" and band != NEAR_MISS))
    drawn = fold.card(target) if draws else None
    location = rules.location(drawn.card) if drawn else None
    return _Wound(system, band, drawn, location, was_lying=bool(target.fell_in))


def _weaken_part(fold: Fold, target: Creature, wound: _Wound) -> None:
    if wound.system == "expert" and wound.band == DEADLY and wound.location and not wound.was_lying:
        conditions.suffer(fold, target, f"weak-{wound.location.part}", None, "weak-part")


def _call_for_save(fold: Fold, target: Creature, wound: _Wound) -> None:
    if wound.system == "advanced" and wound.band >= SERIOUS:
        against = "death" if wound.band == DEADLY else "paralysis"
        card, penalty = wound.drawn.card if wound.drawn else None, cards.penalty(target, fold.state.rules)
        owed = OwedSave(fold.scene.entry, target.clock, against, card, wound.location, penalty)
        owed.secret_penalty = secrets.secret_penalty(target)
        target.owed.append(owed)
        fold.tell(target, SaveOwed(against, saves.roll_needed(target, owed), owed.secret_penalty))


def _describe(fold: Fold, blow: Blow, wound: _Wound) -> Struck:
    part = wound.location.part if wound.location else None
    band = BAND_NAMES[wound.band] if wound.system == "advanced" else None
    struck = Struck(part, band, dice=blow.dice, source=blow.source, by_id=blow.by)
    struck.rule = "blow" if wound.system == "basic" else "band"
    if drawn := wound.drawn:
        struck.drawn_by, struck.house = drawn.drawn_by, fold.house(f"locations.{drawn.card}")
    return struck


def _note_outcome(fold: Fold, target: Creature, wound: _Wound, struck: Struck) -> None:
    """For the step, and for any later `draw` that speaks of this blow."""
    held = cards.wound_penalty(target, fold.state.rules)
    struck.card, struck.penalty, struck.fatal = FACES[held], held, target.death is not None
    struck.ruling = "ace" if held == DEADLY else ""
    target.last_blow = fold.scene.entry
    for who, draw in fold.scene.draws:
        if who == target.id:
            target.awaited[draw] = wound.location.part if wound.location else ""


def _doubt_striker(fold: Fold, blow: Blow) -> None:
    striker, scene = fold.state.creatures.get(blow.by or ""), fold.scene
    if striker and striker.out_all_round and not scene.upheld:
        is_doubted = any(each.entry == scene.entry and each.kind == "doubtful" for each in fold.findings[-1:])
        if not is_doubted:
            reason = f"{striker.name} has been {striker.state} since before this round"
            fold.find("doubtful", striker.id, reason)


def replace_card(fold: Fold, event: CardReplaced) -> None:
    """The timeline has already handed the card to its blow. This only notices what came of it."""
    creature = fold.creature(event.who)
    if (part := creature.awaited.pop(fold.scene.entry, None)) is None:
        raise Impossible(f"entry {event.entry} no longer strikes {creature.name}")
    fold.tell(creature, Redrawn(event.entry, fold.state.rules.location(event.card).part if part else None))
