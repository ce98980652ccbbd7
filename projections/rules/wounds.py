"""Wounds: blows, and the cards and saves that they bring."""

from projections.engine.context import Fold
from projections.engine.events import Blow, CardReplaced
from projections.engine.findings import Impossible
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import Redrawn, SaveOwed, Struck
from projections.rulebook.rulebook import save_target
from projections.rulebook.tables import BAND_NAMES, DEADLY, FACES, NEAR_MISS, SERIOUS
from projections.rules import cards, conditions, exhaustion, harm


def strike(fold: Fold, event: Blow) -> None:
    target = fold.living(event.who)
    land(fold, target, harm.lessened(fold, target, event), event.by, event.dice, event.source)
    if event.by and (striker := fold.state.creatures.get(event.by)) and striker.out_all_round:
        _doubt(fold, striker)


def _doubt(fold: Fold, striker: Creature) -> None:
    scene = fold.scene
    if not (
        scene.upheld
        or any(each.entry == scene.entry and each.kind == "doubtful" for each in fold.findings[-1:])
    ):
        fold.find("doubtful", striker.id, f"{striker.name} has been {striker.state} since before this round")


def land(
    fold: Fold,
    target: Creature,
    amount: int,
    by: str | None,
    dice: str | None = None,
    source: str | None = None,
) -> None:
    amount = harm.past_temp_hp(fold, target, amount)
    system = cards.wound_system(target, fold.state.rules)
    band = cards.band(target.hp - amount, target.max_hp) if amount else NEAR_MISS
    draws = amount and (system == "expert" or (system == "advanced" and band != NEAR_MISS))
    drawn = fold.card(target) if draws else None
    card, drawn_by = (drawn.card, drawn.drawn_by) if drawn else (None, None)
    part = fold.state.rules.location(card).part if card else None
    _await_draws(fold, target, part)
    named, rule = BAND_NAMES[band] if system == "advanced" else None, "blow" if system == "basic" else "band"
    struck = Struck(part, named, drawn_by=drawn_by, dice=dice, source=source, by_id=by, rule=rule)
    struck.house = fold.house(f"locations.{card}")
    was_lying = bool(target.fell_in)
    harm.lose_hp(fold, target, amount, struck, "blow", source)
    if amount and not target.death:
        if system == "expert" and target.hp < 0 and part and not was_lying:
            conditions.suffer(fold, target, f"weak-{part}", None, "weak-part")
        _follow_blow(fold, target, system, band, card)
    if fold.trace is not None:
        _note_outcome(fold, target, struck)


def _await_draws(fold: Fold, target: Creature, part: str | None) -> None:
    target.last_blow = fold.scene.entry
    for who, draw in fold.scene.draws:
        if who == target.id:
            target.awaited[draw] = part or ""


def _note_outcome(fold: Fold, target: Creature, struck: Struck) -> None:
    held = cards.wound_penalty(target, fold.state.rules)
    struck.card, struck.penalty, struck.fatal = FACES[held], held, target.death is not None
    struck.ruling = "ace" if held == DEADLY else ""


def _follow_blow(fold: Fold, target: Creature, system: str, band: int, card: int | None) -> None:
    if cards.below_half(target):
        exhaustion.deal(fold, target, first_only=target.hp < 0)
    if system == "advanced" and band >= SERIOUS:
        _call_for_save(fold, target, "death" if band == DEADLY else "paralysis", card)


def _call_for_save(fold: Fold, target: Creature, against: str, card: int | None) -> None:
    location = fold.state.rules.location(card) if card else None
    penalty = cards.penalty(target, fold.state.rules)
    target.owed.append(OwedSave(fold.scene.entry, target.clock, against, card, location, penalty))
    needed = save_target(target.sheet, against)
    fold.tell(target, SaveOwed(against, needed and needed + penalty))


def replace_card(fold: Fold, event: CardReplaced) -> None:
    """The timeline has already handed the card to its blow. This only notices what came of it."""
    creature = fold.creature(event.who)
    if (part := creature.awaited.pop(fold.scene.entry, None)) is None:
        raise Impossible(f"entry {event.entry} no longer strikes {creature.name}")
    fold.tell(creature, Redrawn(event.entry, fold.state.rules.location(event.card).part if part else None))
