"""Each card, penalty, condition and timer that a creature has, traced to where it came from."""

from collections.abc import Iterator
from itertools import groupby
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from ledger.dates import moment
from ledger.queries.result import Internal
from ledger.queries.why import Trail
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.rule_texts import RULINGS
from ledger.views.prose.summary import so_many
from ledger.views.prose.wording import convalescence, counted, face, listing, modifier, opening, span
from projections.engine.calendar import Calendar
from projections.engine.clock import DAY
from projections.engine.state import Creature
from projections.engine.timers import Collapse, Drain, Expiry, Herbs, PoolStay, Tick, Timer
from projections.engine.trace import CardChanged, Struck
from projections.rulebook.rulebook import Rulebook
from projections.rulebook.tables import FACES
from projections.rules import bleed_out, cards, initiative, levels, supplies
from projections.rules.foresight import dies_in, rests_on_dice

BAND_BOUNDS = {
    "J": "at most three quarters, and above half",
    "Q": "at most half, and above a quarter",
    "K": "at most a quarter",
    "A": "below 0",
}


class Origin(Struct):
    """One that `is_answered` has been told at the top, and is not printed again."""

    text: str
    entry: int | None = None
    ruling: str | None = None
    house_rules: tuple[str, ...] = ()
    is_answered: Internal[bool] = False


def origins(trail: Trail, calendar: Calendar | None) -> list[Origin]:
    creature, rules = trail.creature, trail.state.rules
    if death := creature.death:
        held = [Origin(f"Dead since {moment(death.clock, calendar)}: {death.cause}", death.entry)]
    else:
        held = [*_cards(trail), *_dying(trail)]
    return [
        *(_tier_maximum(creature) if rules.hp == "tier" else _class_maximum(creature, rules)),
        _floor(creature, rules),
        *(replace(each, is_answered=True) for each in held),
        *_regeneration(creature, rules),
        *_timers(creature, rules, calendar),
        *_initiative(trail),
        *(
            Origin(f"{so_many(supplies.left(creature, thing), thing)} left", supply.entry)
            for thing, supply in creature.stock.items()
        ),
    ]


def _initiative(trail: Trail) -> Iterator[Origin]:
    held, score = trail.creature.initiative, initiative.score(trail.state, trail.creature)
    if held and score is not None:
        parts = f": {held.score}, and {score - held.score:+} for exhaustion" if score != held.score else ""
        house = trail.state.rules.house("initiative")
        yield Origin(f"Initiative {score}{parts}", held.entry, RULINGS["initiative"], house)


def _class_maximum(creature: Creature, rules: Rulebook) -> Iterator[Origin]:
    """Only for one who began with the table's HP, since the log then knows what every level gave."""
    gains = sorted(creature.level_gains.items())
    if not gains or gains[0][0] > 1 or not gains[0][1] or rules.hp != "class":
        return
    (first, hp), *later = gains
    terms = [f"{hp} from the class table at level {first}"]
    # Levels that follow one another and gave the same.
    for (_, gain), run in groupby(enumerate(later), lambda each: (each[1][0] - each[0], each[1][1])):
        low, *rest = (level for _, (level, _) in run)
        terms.append(f"{gain} for each of levels {low} to {rest[-1]}" if rest else f"{gain} for level {low}")
    if other := creature.max_hp - sum(creature.level_gains.values()):
        terms.append(f"the referee's own figure ({other:+})")
    yield Origin(
        f"Maximum {creature.max_hp} = {' + '.join(terms)}",
        house_rules=levels.class_house_rules(rules, creature.sheet),
    )


def _tier_maximum(creature: Creature) -> Iterator[Origin]:
    sheet, best = creature.sheet, levels.best_talents(creature.sheet)
    tier = levels.tier(sheet.level)
    terms = [f"level {sheet.level}", f"tier {tier} squared ({tier**2})"]
    terms += [
        f"{each.type} talent ({each.tier} x {each.hp_per_tier} = {levels.talent_hp(each)})" for each in best
    ]
    if rest := creature.max_hp - levels.tier_hp(sheet):
        terms.append(f"the referee's own figure ({rest:+})")
    yield Origin(f"Maximum {creature.max_hp} = {' + '.join(terms)}")
    passed_over = list(sheet.talents)
    for each in best:
        passed_over.remove(each)
    for each in passed_over:
        worth = f"{each.tier} x {each.hp_per_tier} = {levels.talent_hp(each)}"
        yield Origin(f"Passed over: {each.type} talent ({worth}), since only the best of a type counts")


def _floor(creature: Creature, rules: Rulebook) -> Origin:
    sheet, text = creature.sheet, f"Death floor {bleed_out.floor(creature, rules)}"
    if rules.death == "zero":
        return Origin(f"{text}, under death=zero")
    if sheet.con is None:
        return Origin(f"{text}, having no CON", ruling=RULINGS["no-con"])
    if rules.death == "con":
        return Origin(f"{text}, from CON {sheet.con}")
    house = rules.house(*bleed_out.floor_rules(creature, rules))
    if rules.death != "hit-die":
        return Origin(f"{text}, the same for all who have a CON", house_rules=house)
    ruling = RULINGS["con-bonus"] if sheet.con_bonus is None and not house else None
    return Origin(
        f"{text}, from CON bonus {rules.con_bonus(sheet):+} and a d{sheet.hit_die} hit die",
        ruling=ruling,
        house_rules=house,
    )


def _cards(trail: Trail) -> Iterator[Origin]:
    creature, rules = trail.creature, trail.state.rules
    hp = f"{creature.hp} of {creature.max_hp}"
    wound, exhaustion = cards.wound_penalty(creature, rules), cards.exhaustion_penalty(creature, rules)
    if card := FACES[wound]:
        dealt = None
        for step in trail.steps:
            if isinstance(step, Struck | CardChanged):
                dealt = (dealt or step.entry) if step.card == card else None
        yield Origin(
            f"Wound card {face(card, wound)}: {hp} is {BAND_BOUNDS[card]}",
            dealt,
            RULINGS["ace"] if card == "A" else None,
        )
    elif rules.wound_system(creature.sheet) != "basic" and creature.hp < creature.max_hp:
        yield Origin(f"No wound card: {hp} is above three quarters")
    if card := FACES[creature.exhaustion]:
        yield Origin(
            f"Exhaustion card {face(card, exhaustion)}, held until back at half", creature.exhausted_in
        )
    elif exhaustion:
        since = ", and has been below 0 since last at half" if creature.was_below_zero else ""
        yield Origin(f"Exhaustion -{exhaustion}: {hp} is below half{since}")
    elif rules.exhaustion != "none" and creature.hp < creature.max_hp:
        why = "no blow or spend has dealt a card" if cards.below_half(creature) else f"{hp} is not below half"
        yield Origin(f"No exhaustion: {why}")
    yield from _penalty(creature, rules, wound, exhaustion)


def _penalty(creature: Creature, rules: Rulebook, wound: int, exhaustion: int) -> Iterator[Origin]:
    total, of_cards = cards.penalty(creature, rules), cards.cards_penalty(creature, rules)
    if wound and exhaustion:
        how = "the sum" if rules.stacking == "sum" else "the worse"
        yield Origin(f"Penalty -{of_cards}: {how} of -{wound} and -{exhaustion}", ruling=RULINGS["stacking"])
    terms = [f"-{of_cards} from cards"] if of_cards else []
    effects = [
        f"{modifier(net)} from {name}"
        for name, held in creature.conditions.items()
        if (net := held.record.penalty - held.record.bonus)
    ]
    if effects:
        yield Origin(f"Rolls at {modifier(total)}: {listing(terms + effects)}", ruling=RULINGS["effect"])


def _regeneration(creature: Creature, rules: Rulebook) -> Iterator[Origin]:
    if (rate := creature.sheet.regenerates) and not creature.death:
        burnt = f", but not the {creature.burns} lost to fire or acid" if creature.burns else ""
        yield Origin(
            f"Regenerates {rate} a round{burnt}",
            ruling=RULINGS["regeneration"],
            house_rules=rules.house("burns"),
        )


def _dying(trail: Trail) -> Iterator[Origin]:
    creature, rate = trail.creature, trail.creature.sheet.regenerates
    if creature.fell_in:
        yield Origin(
            (
                "Fallen, and "
                f"{'bleeding' if creature.bleeding_out else 'not bleeding' if rate else 'no longer bleeding'}"
            ),
            creature.fell_in,
        )
    if (rounds := dies_in(trail.state, creature)) is not None:
        yield Origin(f"Dies in {span(rounds)}{' at worst' if rests_on_dice(creature) else ''} if nobody acts")
    for owed in creature.owed:
        yield Origin(f"Owes a save against {owed.against}, at {modifier(owed.penalty)}", owed.entry)


def _timers(creature: Creature, rules: Rulebook, calendar: Calendar | None) -> Iterator[Origin]:
    for name, held in creature.conditions.items():
        expiry = creature.expiry(name)
        yield Origin(
            with_effect(name, held.record, bool(expiry))
            + (f" until {_when(creature, expiry, calendar)}" if expiry else ""),
            held.entry,
            house_rules=rules.house(f"conditions.{name}"),
            is_answered=True,
        )
        if held.record.temp:
            yield Origin(f"{held.temp_hp} temporary HP left of {name}", held.entry, RULINGS["temp-hp"])
    for timer in creature.timers:
        if text := _timer(creature, timer, calendar):
            yield Origin(text, timer.entry, is_answered=isinstance(timer, Drain | Collapse))
    if week := creature.convalescence:
        days = rules.convalescence
        yield Origin(
            f"{opening(convalescence(days))} after a fall: {week.days} of {days} days done",
            week.entry,
            RULINGS["first-week"],
            rules.house("convalescence"),
            is_answered=True,
        )
    if creature.unrested_rounds and rules.no_rest:
        yield Origin(f"Without rest, a day of healing is done in {span(DAY - creature.unrested_rounds)}")


def _when(creature: Creature, timer: Timer, calendar: Calendar | None) -> str:
    return f"{moment(timer.due_at, calendar)}, in {span(timer.due_at - creature.clock)}"


def _timer(creature: Creature, timer: Timer, calendar: Calendar | None) -> str | None:
    when = _when(creature, timer, calendar)
    match timer:
        case Drain():
            return f"{timer.amount} HP drained, back {'1 a round from' if timer.trickles else 'at'} {when}"
        case Tick():
            return f"The next tick of {timer.condition} at {when}"
        case Expiry():
            # Told with its condition.
            return None
        case Collapse():
            return f"Collapsed until {when}"
        case PoolStay():
            return f"In a pool until {when}"
        case Herbs():
            return f"Herbs: {counted(timer.days_left, 'day')} left, the next at {when}"
        case _:
            assert_never(timer)
