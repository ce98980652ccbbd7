"""A creature's penalty in a sentence: what makes it up, or why it has none."""

from ledger.queries.why import Trail
from ledger.views.prose import in_words
from ledger.views.prose.conditions import with_effect
from ledger.views.prose.wording import face, listing, modifier, opening
from projections.engine.state import Creature
from projections.rulebook.rulebook import Rulebook
from projections.rules import cards


def penalty_told(trail: Trail) -> tuple[str, list[str]]:
    """With the ids of the rulings that it rests on."""
    creature, rules = trail.creature, trail.state.rules
    who = f"On retiring, {creature.name}" if trail.retired else creature.name
    is_, has = ("was", "had") if trail.retired else ("is", "has")
    if creature.death:
        return f"{who} {is_} dead, so no penalty applies.", []
    if creature.state != "up":
        who += f" {is_} unconscious, and"
    terms, outweighed = _terms(creature, rules)
    itemised = listing([f"{modifier(penalty)} for {what}" for penalty, what in terms])
    if total := cards.penalty(creature, rules):
        text = f"{who} {is_} at {modifier(total)} on every roll"
        text += f": {itemised}." if len(terms) > 1 else f", for {terms[0][1]}."
    elif terms:
        text = f"{who} {has} no penalty in all: {itemised} cancel out."
    else:
        text = f"{who} {has} no penalty{_why_none(creature, rules)}."
    if outweighed:
        text += f" {opening(outweighed)} adds nothing to rolls, since only the worse of the two counts."
    if terms and creature.sheet.attack:
        text += " The dice pools of an attack are not touched."
    has_both = cards.wound_penalty(creature, rules) and cards.exhaustion_penalty(creature, rules)
    return text, ["stacking"] if has_both else []


def _terms(creature: Creature, rules: Rulebook) -> tuple[list[tuple[int, str]], str | None]:
    """What counts, and the one of a wound card and exhaustion that the other outweighs."""
    terms = []
    if card := cards.wound_card(creature, rules):
        terms.append((cards.wound_penalty(creature, rules), f"the {face(card)}"))
    if exhaustion := cards.exhaustion_penalty(creature, rules):
        terms.append((exhaustion, "exhaustion"))
    terms.sort(key=lambda each: -each[0])
    outweighed = terms.pop()[1] if len(terms) > 1 and rules.stacking == "worst" else None
    for name, held in creature.conditions.items():
        if net := held.record.penalty - held.record.bonus:
            terms.append((net, in_words.noun(name)))
    return terms, outweighed


def _why_none(creature: Creature, rules: Rulebook) -> str:
    own = [
        with_effect(in_words.condition(name), held.record, wears_off=True)
        for name, held in creature.conditions.items()
        if held.record.effect or held.record.maims
    ]
    hp = f"{creature.hp} of {creature.max_hp} HP"
    if own:
        return f" apart from this: {listing(own)}"
    if creature.hp >= creature.max_hp:
        return f", at {hp}"
    if rules.wound_system(creature.sheet) != "basic":
        return f": {hp} is above three quarters"
    if rules.exhaustion == "none":
        return ": under these rules, lost HP bring none"
    if cards.below_half(creature):
        return ": no blow has dealt an exhaustion card"
    return f": {hp} is not below half"
