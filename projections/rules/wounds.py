"""Wounds: blows, and the cards and saves that they bring."""

from projections.engine.context import Fold
from projections.engine.events import Blow, CardDrawn, CardReplaced
from projections.engine.findings import Impossible
from projections.engine.state import Creature, OwedSave
from projections.engine.trace import Redrawn, SaveOwed, Struck
from projections.rulebook.rulebook import save_target
from projections.rulebook.tables import BAND_NAMES, DEADLY, FACES, NEAR_MISS, SERIOUS
from projections.rules import cards, conditions, exhaustion, harm


def strike(fold: Fold, event: Blow) -> None:
    target = fold.living(event.who)
    amount = harm.lessened(fold, target, event) if event.half or event.save else event.amount
    land(fold, target, amount, event.by, event.dice, event.source)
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
    if target.conditions:
        amount = harm.past_temp_hp(fold, target, amount)
    rules, scene, was_lying = fold.state.rules, fold.scene, target.fell_in
    system, band = cards.wound_system(target, rules), NEAR_MISS
    drawn = part = None
    if amount and system != "basic":
        band = cards.band(target.hp - amount, target.max_hp)
        if (band != NEAR_MISS or system == "expert") and (drawn := fold.card(target)):
            part = rules.location(drawn.card).part
    target.last_blow = scene.entry
    if scene.draws:
        _await_draws(fold, target, part)
    struck = Struck(part, None)
    if fold.trace is not None:
        _describe(fold, struck, system, band, drawn)
        struck.by_id, struck.dice, struck.source = by, dice, source
    fold.change_hp(target, -amount, struck)
    if amount and (target.hp <= 0 or target.timers or source):
        harm.follow_loss(fold, target, amount, "blow", source)
    if amount and not target.death:
        if system == "expert" and target.hp < 0 and part and not was_lying:
            conditions.suffer(fold, target, f"weak-{part}", None, "weak-part")
        if 2 * target.hp < target.max_hp:
            exhaustion.deal(fold, target, first_only=target.hp < 0)
        if band >= SERIOUS and system == "advanced":
            _call_for_save(
                fold, target, "death" if band == DEADLY else "paralysis", drawn.card if drawn else None
            )
    if fold.trace is not None:
        _note_outcome(fold, target, struck)


def _describe(fold: Fold, struck: Struck, system: str, band: int, drawn: CardDrawn | None) -> None:
    struck.band = BAND_NAMES[band] if system == "advanced" else None
    struck.rule = "blow" if system == "basic" else "band"
    if drawn:
        struck.drawn_by, struck.house = drawn.drawn_by, fold.house(f"locations.{drawn.card}")


def _await_draws(fold: Fold, target: Creature, part: str | None) -> None:
    for who, draw in fold.scene.draws:
        if who == target.id:
            target.awaited[draw] = part or ""


def _note_outcome(fold: Fold, target: Creature, struck: Struck) -> None:
    held = cards.wound_penalty(target, fold.state.rules)
    struck.card, struck.penalty, struck.fatal = FACES[held], held, target.death is not None
    struck.ruling = "ace" if held == DEADLY else ""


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
