"""The answer with which `why NAME` opens: the penalty, and each thing that weighs on a creature."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from ledger.dates import moment
from ledger.queries.why import Trail
from ledger.views.endings import Ending, Endings, Futures
from ledger.views.losses import losses
from ledger.views.penalty import penalty_told
from ledger.views.prose import in_words
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.rule_texts import RULINGS
from ledger.views.prose.wording import convalescence, face, listing, modifier, opening
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.state import Creature, Death, OwedSave
from projections.engine.timers import Drain
from projections.queries import endings
from projections.queries.endings import Part
from projections.rulebook.records import DEAD, Remedy
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.tables import DEADLY, FACES
from projections.rules import bleed_out, cards, saves
from projections.rules.foresight import hurting

EVERY_ROLL = "every roll (to hit, damage, saves)"
CARD_LINES = ("", "three quarters or less", "half or less", "a quarter or less", "below 0")
REMEDIES: dict[Remedy, str] = {
    "healing": "the healing of every wound",
    "heal-spell": "a Heal",
    "pool": "a pool",
}
CAUSES = {
    "blow": "a blow",
    "harm": "harm",
    "bleeding": "bleeding",
    "level-drain": "level drain",
    "drain": "the drain of a cure",
    "disembowelled": "being disembowelled",
    "disintegrated": "disintegration",
    "referee": "the referee's word",
}


class Burden(Struct):
    """`what` is dying, death, save, fall, collapse, card, exhaustion, condition, drain or wounds, and `which`
    the card or condition. `penalty` is its own, before cards are combined. `entries` are where it comes from.

    `told` has its endings in words. A save has none, since it waits on its die.
    """

    what: str
    which: str | None
    penalty: int
    text: str
    entries: list[int]
    told: list[str]
    resting: Ending | None
    not_resting: Ending | None
    if_bound: Endings | None
    rulings: list[str]
    house_rules: tuple[str, ...]


class ShortAnswer(Struct):
    penalty: int
    text: str
    parts: list[Burden]
    counted_from: str | None
    rulings: list[str]
    house_rules: tuple[str, ...] = ()


class _Said(NamedTuple):
    """A burden without its endings. `rulings` are ids, of which an empty one is none."""

    part: Part
    text: str
    entries: Sequence[int]
    rulings: Sequence[str] = ()
    house: tuple[str, ...] = ()
    penalty: int = 0
    which: str | None = None


def short_answer(trail: Trail, calendar: Calendar | None) -> ShortAnswer:
    creature, rules = trail.creature, trail.state.rules
    futures = Futures(trail.state, creature, calendar)
    if creature.death:
        said = [_death(creature, creature.death, rules, calendar), *_conditions(creature, rules)]
    else:
        said = [*_dying(creature, rules, futures), *_unconscious(creature, rules), *_hurts(trail, futures)]
    # Of the dead it goes without saying that time will not help.
    has_dates = bool(said) and not (creature.death and not creature.pool)
    parts = [_burden(each, futures, has_dates) for each in said]
    parts += [_owed(creature, each) for each in creature.owed]
    parts.sort(key=lambda each: each.what not in ("dying", "save"))
    text, rulings = penalty_told(trail)
    counted_from = _counted_from(trail, calendar) if has_dates else None
    return ShortAnswer(cards.penalty(creature, rules), text, parts, counted_from, _rulings(rulings))


def _burden(said: _Said, futures: Futures, has_dates: bool) -> Burden:
    alone, if_bound, told = futures.of(said.part)
    return Burden(
        "dying" if said.part == endings.LIFE else said.part.kind,
        said.which,
        said.penalty,
        said.text,
        list(said.entries),
        told if has_dates else [],
        alone.resting,
        alone.not_resting,
        if_bound,
        _rulings(said.rulings),
        said.house,
    )


def _rulings(ids: Sequence[str]) -> list[str]:
    return [RULINGS[each] for each in dict.fromkeys(ids) if each]


def _counted_from(trail: Trail, calendar: Calendar | None) -> str:
    now = moment(trail.creature.clock, calendar)
    if trail.retired:
        return f"No time passes for the retired. This is what lay ahead at {now}."
    proviso = " and the save is passed" if trail.creature.owed else ""
    return f"Counted from {now}, if nothing else happens{proviso}."


def _two_floors(creature: Creature, rules: Rulebook) -> str:
    return "two-floors" if creature.sheet.con is not None and rules.death in ("con", "hit-die") else ""


def _death(creature: Creature, death: Death, rules: Rulebook, calendar: Calendar | None) -> _Said:
    article = "a " if death.cause.endswith(" wound") else ""
    cause = CAUSES.get(death.cause) or article + in_words.noun(death.cause)
    text = f"Dead since {moment(death.clock, calendar)}, by {cause} in entry {death.entry}."
    if creature.pool:
        text += f" In a healing pool since entry {creature.pool.entry}."
    elif death.disintegrated:
        text += " No raising or pool can mend that."
    else:
        text += " Only a raising, or a pool for the bonded, can mend that."
    by_floor = _two_floors(creature, rules) if death.cause in ("blow", "harm", "bleeding") else ""
    return _Said(endings.DEATH, text, [death.entry], ["drain-depth" if death.cause == "drain" else by_floor])


def _dying(creature: Creature, rules: Rulebook, futures: Futures) -> Iterator[_Said]:
    if not (creature.bleeding or futures.may_die()):
        return
    doom, harms = creature.doom, hurting(creature)
    named = [
        name
        for name, held in creature.conditions.items()
        if name == doom or name in harms or held.record.bleeds
    ]
    causes = []
    if creature.bleeding_out:
        causes.append((f"bleeding since the fall in entry {creature.fell_in}", creature.fell_in))
    causes += [(in_words.noun(name), creature.conditions[name].entry) for name in named]
    text = f"In danger of death, from {listing([cause for cause, _ in causes])}."
    rulings = []
    if creature.bleeding or harms:
        text += f" The death floor is {bleed_out.floor(creature, rules)} HP."
        rulings = [_two_floors(creature, rules)]
    house = rules.house(*bleed_out.floor_rules(creature, rules), *["bleed"] * creature.bleeding_out)
    yield _Said(endings.LIFE, text, [entry for _, entry in causes], rulings, house)


def _unconscious(creature: Creature, rules: Rulebook) -> Iterator[_Said]:
    if entry := creature.fell_in:
        needs = 1 if bleed_out.is_down(replace(creature, hp=0), rules) else 0
        text = f"Unconscious since the fall in entry {entry}, until back at {needs} HP."
        rulings = ["falls-at-zero" if creature.hp == 0 else "", "" if needs else "up-at-zero"]
        yield _Said(endings.FALL, text, [entry], rulings)
    if collapse := creature.collapse:
        text = f"Unconscious, having collapsed from the drain of the cure in entry {collapse.entry}."
        yield _Said(endings.COLLAPSE, text, [collapse.entry])


def _hurts(trail: Trail, futures: Futures) -> Iterator[_Said]:
    """Where the HP went is told once, with the first part that hangs on them."""
    creature, rules = trail.creature, trail.state.rules
    lost, entries = losses(trail)
    if penalty := cards.wound_penalty(creature, rules):
        yield _wound_card(creature, penalty, lost, entries)
        lost = ""
    if penalty := cards.exhaustion_penalty(creature, rules):
        if card := FACES[creature.exhaustion]:
            yield _exhaustion_card(creature, card, penalty)
        else:
            below = "having been below 0" if creature.was_below_zero else "being below half"
            text = f"Exhaustion: -{penalty} on {EVERY_ROLL}, for {below}.{lost} {_back_at_half(creature)}"
            yield _Said(endings.EXHAUSTION, text, entries, ["at-half"], penalty=penalty)
            lost = ""
    yield from _conditions(creature, rules)
    for drain in creature.running(Drain):
        text = f"{drain.amount} HP drained by the cure in entry {drain.entry}."
        if drain.trickles:
            text += f" They come back at 1 a round. Drain kills below {bleed_out.floor(creature, rules)} HP."
        yield _Said(Part("drain", drain.entry), text, [drain.entry], ["drain-depth"] * drain.trickles)
    if creature.wounds:
        yield _wounds(creature, rules, lost, entries, futures.healing())


def _wound_card(creature: Creature, penalty: int, lost: str, entries: list[int]) -> _Said:
    card, hp, most = FACES[penalty] or "", creature.hp, creature.max_hp
    text = (
        f"The {face(card)}, a wound card: -{penalty} on {EVERY_ROLL}, since {hp} of {most} HP is "
        f"{CARD_LINES[penalty]}.{lost} It takes {3 * most // 4 + 1} HP to be rid of wound cards."
    )
    rulings = [
        "ace" if penalty == DEADLY else "",
        "on-the-line" if 4 * hp in (most, 2 * most, 3 * most) else "",
    ]
    return _Said(endings.CARD, text, entries, rulings, penalty=penalty, which=card)


def _exhaustion_card(creature: Creature, card: str, penalty: int) -> _Said:
    text = (
        f"The {face(card)} of exhaustion: -{penalty} on {EVERY_ROLL} and on armour class, "
        f"dealt in entry {creature.exhausted_in}. {_back_at_half(creature)}"
    )
    rulings = ["exhaustion-touches", "exhaustion-ace" if card == "A" else ""]
    return _Said(endings.EXHAUSTION, text, [creature.exhausted_in], rulings, penalty=penalty, which=card)


def _back_at_half(creature: Creature) -> str:
    if cards.below_half(creature):
        return f"It lifts at {-(-creature.max_hp // 2)} HP."
    return "It lifts with the next healing."


def _conditions(creature: Creature, rules: Rulebook) -> Iterator[_Said]:
    for name, held in creature.conditions.items():
        record, expiry = held.record, creature.expiry(name)
        named = with_effect(in_words.condition(name), record, wears_off=True)
        text = f"{opening(named)}, from entry {held.entry}{', and secret' * held.secret}."
        if record.bleeds:
            text += " Binding or healing stops it."
        elif record.hurts and not expiry:
            text += " It ends with a pool, or when the referee says."
        elif not expiry:
            remedies = [words for remedy, words in REMEDIES.items() if remedy in record.ended_by]
            text += (
                f" It ends with {' or '.join(remedies)}." if remedies else " The referee says when it ends."
            )
        rulings = [
            "effect" if record.carries_numbers else "",
            "injuries" if name.startswith(("injured-", "severed-")) else "",
        ]
        house, penalty = rules.house(f"conditions.{name}"), record.penalty - record.bonus
        yield _Said(Part("condition", name), text, [held.entry], rulings, house, penalty, name)


def _wounds(
    creature: Creature, rules: Rulebook, lost: str, entries: list[int], healing: list[tr.Step]
) -> _Said:
    """Its dates rest on whatever the healing that is to come rests on."""
    text = f"Wounds: {creature.wounds} HP to heal.{lost}"
    if (week := creature.convalescence) and not creature.pool:
        days = rules.convalescence
        text += (
            f" Natural healing waits for the end of the {convalescence(days)} after a fall: "
            f"{week.days} of {days} days done."
        )
    house = [rule for step in healing for rule in step.house] + list(rules.house("no-rest"))
    return _Said(
        endings.WOUNDS, text, entries, [step.ruling for step in healing], tuple(dict.fromkeys(house))
    )


def _owed(creature: Creature, owed: OwedSave) -> Burden:
    text = f"A save against {owed.against} is owed for the blow in entry {owed.entry}"
    needs = saves.roll_needed(creature, owed)
    text += f", and needs {needs} or more on the die." if needs else f", at {modifier(owed.penalty)}."
    risks = ["death" if name == DEAD else in_words.noun(name) for name in saves.consequences_of(owed)]
    told = "It waits on the die, rest or not." + (f" If it fails: {listing(risks)}." if risks else "")
    return Burden("save", owed.against, 0, text, [owed.entry], [told], None, None, None, [], ())
