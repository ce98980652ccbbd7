"""For each command, the kinds of word that it can use, and how they fill its slots."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.sentence import Group, Sentence, StrictLine, option, require
from projections.rulebook.rulebook import is_of_class

# Damage of these is harm. Any other is a blow.
FROM_WITHIN = ("poison", "disease", "hunger", "thirst")


class Intent(NamedTuple):
    """`name` also chooses its filler. Marks go with any."""

    name: str
    verbs: str
    kinds: str
    fill: Callable[[Sentence], Iterator[StrictLine]]


def _damage(line: Sentence) -> Iterator[StrictLine]:
    amount, active = line.amount("-"), line.places("verb", "hit", "attack", "hurt")
    require(amount)
    verbs, amount_at = line.places("verb"), line.place("amount") or 0
    actor, targets = line.roles(next(iter(active or line.places("verb", "damage")), None))
    # `hit Kesh -5` is two minuses, and `hits back` is no part of the body.
    require(not (line.sign and verbs and verbs[0] < amount_at))
    # Whoever takes it is the target, though `Kesh takes 5 and hits the troll` has another.
    for at in line.places("verb", "take"):
        before = [each for each in line.groups if each.at < at]
        require(not before or before[-1] is targets)
        require(not (active and len(targets.words) > 1 and active[0] < at))
    part_at = line.place("part")
    require(part_at is None or part_at > targets.at or part_at - 1 not in active)
    part, source = line.maybe("part"), line.maybe("harm", "weapon")
    require(active or actor or not line.has("weapon"))
    is_its_own_doing = line.has("harm") and (not active or line.places("harm")[0] < active[0])
    is_unaided = is_its_own_doing and not (actor or part)
    if line.has("verb", "hurt"):
        # At the head of the line it is the command. Elsewhere it may tell of a blow: `the fire hurts Kesh 5`.
        is_harm = active[0] == 0 or line.has("harm", *FROM_WITHIN) or not (actor or source)
    else:
        is_harm = is_unaided and line.has("harm", *FROM_WITHIN)
    require(not (is_harm and part))
    options = [*option("by", actor.only() if actor else None), *option("card", part), *option("with", source)]
    # In `the troll hits for 8` the troll is hardly the target, and `attacks Oda 15` may give the attack roll,
    # as may `is hit by a 19`.
    no_target = active and not actor and targets.at < active[0] and line.mark_before(active[0]) != "be"
    mark = line.mark_before(amount_at)
    may_be_a_roll = not line.has("verb", "damage") and (
        mark == "agent" or (line.has("verb", "attack") and mark != "for")
    )
    require(not no_target)
    sure = bool(verbs or line.sign or is_unaided) and not may_be_a_roll
    yield StrictLine(("hurt" if is_harm else "hit", *targets.words, amount or "", *options), sure)


def _heal(line: Sentence) -> Iterator[StrictLine]:
    amount = line.amount("+")
    require(amount)
    # With a healer named it may be a cure, which costs them HP.
    actor, targets = line.roles(next(iter(line.places("verb", "heal")), None))
    sure = (line.has("verb") or bool(line.sign)) and (not actor or line.has("verb", "potion"))
    potion = option("with", "potion" if line.has("verb", "potion") else None)
    yield StrictLine(("heal", *targets.words, amount or "", *potion), sure)


def _cure(line: Sentence) -> Iterator[StrictLine]:
    cure, amount, state = line.maybe("cure"), line.amount("+"), line.table.state
    require(cure or line.has("verb"))
    spell = cure or "light"
    cure_at = min(line.places("cure") + line.places("verb"))

    def can_cast(group: Group) -> bool:
        return len(group.creatures) == 1 and is_of_class(
            group.creatures[0].sheet, state.rules.all_cures()[spell].by
        )

    if (
        len(line.groups) == 2
        and not any(each.mark == "agent" or each.bracketed for each in line.groups)
        and line.groups[0].at > cure_at
    ):
        target, actor = line.groups
        require(can_cast(actor))
        healers = [actor.only()]
    else:
        named, target = line.roles(cure_at)
        # In `Ilse casts CLW` it is the target that is missing.
        require(named or line.sign or target.at > cure_at or not can_cast(target))
        present = [each for each in state.members(target.creatures[0].party) if each.state == "up"]
        casters = [
            each.name for each in present if is_of_class(each.sheet, state.rules.all_cures()[spell].by)
        ]
        healers = [named.only()] if named else casters
    for healer in healers or ["HEALER"]:
        yield StrictLine(
            ("cure", target.only(), spell, *filter(None, [amount]), "--by", healer), bool(cure and healers)
        )


def _spend(line: Sentence) -> Iterator[StrictLine]:
    require(line.has("verb"))
    rolls = {line.tokens[at].value for at in line.places("roll")}
    amount = line.amount("-")
    require(len(rolls) <= 1 and (amount or rolls == {"save"}))
    who, verbs = line.subjects().only(), [line.tokens[at] for at in line.places("verb")]
    vague = [of for of in ("fire", "money") if not rolls and all(each.has_sense(of) for each in verbs)]
    yield StrictLine(
        ("spend", who, *filter(None, [amount]), *option("on", next(iter(rolls), None))), not vague
    )
    if "fire" in vague:
        yield StrictLine(("hit", who, amount or "", "--with", "fire"), sure=False)


def _save(line: Sentence) -> Iterator[StrictLine]:
    require(line.has("verb", "save"))
    amounts = line.places("amount")
    spent = [at for at in amounts if at - 1 in line.places("verb", "spend")]
    rolls = [line.tokens[at].value for at in amounts if at not in spent]
    result = line.maybe("result")
    require(len(spent) == len(line.places("verb", "spend")) <= 1 and len(rolls) + bool(result) <= 1)
    require(
        all(
            line.tokens[at].value.isdecimal() and line.mark_before(at) not in ("vs", "object")
            for at in amounts
        )
    )
    who, against = line.subjects(), line.maybe("against", "kind-of-save")
    owed = {each.against for creature in who.creatures for each in creature.owed[:1]}
    options = [
        *option("vs", None if {against} == owed else against),
        *option("spend", line.tokens[spent[0]].value if spent else None),
    ]
    if rolls or result or line.tokens[0].kind == "verb":
        yield StrictLine(("save", *who.words, *rolls, *filter(None, [result]), *options))
    else:
        # `Kesh saves` may say that he passed, or that he is to roll.
        yield from (StrictLine(("save", *who.words, *said, *options), sure=False) for said in (["pass"], []))


def _afflict(line: Sentence) -> Iterator[StrictLine]:
    condition = line.one("condition", "new-condition")
    # A strange word is a condition only after the verb: `Kesh is not afflicted` names none.
    require(line.has("condition") or any(at < line.places("new-condition")[0] for at in line.places("verb")))
    who = line.subjects()
    # Only allies can share a line. `poison Kesh` may be damage, a save or a condition.
    require(len({each.sheet.kind == "monster" for each in who.creatures}) == 1)
    first = line.tokens[0]
    sure = first.kind != "condition" or first.text not in vocabulary.phrases_of("harm")["poison"]
    yield StrictLine(("afflict", *who.words, condition, *option("for", line.maybe("span"))), sure)


def _lift(line: Sentence) -> Iterator[StrictLine]:
    require(line.has("verb") and len(line.groups) == 1)
    yield StrictLine(("lift", *line.groups[0].words, line.one("condition")))


def _done_to(command: str, line: Sentence, *options: str, has_actor: bool = False) -> Iterator[StrictLine]:
    """For a command that takes only names. Who did it, if the line says, has no place in the entry."""
    verbs = line.places("verb")
    require(verbs)
    actor, targets = line.roles(verbs[0]) if has_actor else (None, line.subjects())
    # In `Bran kills`, Bran is not the one who dies.
    require(actor or targets.at > verbs[0] or not has_actor or not line.tokens[verbs[0]].has_sense("active"))
    yield StrictLine((command, *targets.words, *options))


def _salve(line: Sentence) -> Iterator[StrictLine]:
    return _done_to("salve", line, *filter(None, [line.amount("+")]), has_actor=True)


def _round(line: Sentence) -> Iterator[StrictLine]:
    span, count = line.maybe("span"), line.amount()
    if span:
        require(not count and span.split()[1].startswith("round") and line.tokens[0][:2] != ("verb", "wait"))
        count = span.split()[0]
    else:
        require(line.has("verb", "next", "round") and not line.has("verb", "wait"))
    # `next round 3` may be three rounds, or the third.
    sure = bool(span) or not count or (line.tokens[0][:2] == ("verb", "round") and len(line.tokens) == 2)
    yield StrictLine(("round", count) if count and count != "1" else ("round",), sure)


def _wait(line: Sentence) -> Iterator[StrictLine]:
    span = line.one("span")
    require(not span.split()[1].startswith("round") or line.tokens[0].kind == "verb")
    yield StrictLine(("wait", *span.split()), line.has("verb"))


def _stay(command: str, line: Sentence) -> Iterator[StrictLine]:
    span = line.one("span").split()
    require(line.has("verb") or span[1].startswith(("day", "week", "month")))
    require(all(each.mark == "except" or (each.mark is None and command == "rest") for each in line.groups))
    named = [word for each in line.groups if each.mark is None for word in each.words]
    excepted = [
        word for each in line.groups if each.mark for name in each.words for word in ("--except", name)
    ]
    yield StrictLine((command, *span, *named, *excepted), line.has("verb"))


def _end_fight(line: Sentence) -> Iterator[StrictLine]:
    require(line.has("verb", "end"))
    yield StrictLine(("fight", "--end"), line.has("verb", "fight"))


INTENTS = (
    Intent("hit", "hit attack damage take hurt", "who amount part harm weapon", _damage),
    Intent("heal", "heal potion", "who amount", _heal),
    Intent("cure", "cast heal", "who amount cure", _cure),
    Intent("spend", "spend", "who amount roll", _spend),
    Intent("save", "save spend", "who amount against result kind-of-save", _save),
    Intent("afflict", "afflict", "who condition new-condition span", _afflict),
    Intent("lift", "lift", "who condition", _lift),
    Intent("salve", "salve", "who amount", _salve),
    *(
        Intent(name, name, "who", partial(_done_to, name, has_actor=True))
        for name in ("bind", "kill", "raise")
    ),
    *(Intent(name, name, "who", partial(_done_to, name)) for name in ("retire", "join", "leave")),
    Intent("level", "level", "who", lambda line: _done_to("level", line)),
    Intent("level", "drain", "who", lambda line: _done_to("level", line, "--lose")),
    Intent("round", "next round wait", "span amount", _round),
    Intent("wait", "wait", "span", _wait),
    *(Intent(name, name, "who span", partial(_stay, name)) for name in ("rest", "travel")),
    Intent("fight", "end fight", "", _end_fight),
)
