"""Whether words that fit no rule could bear on HP, conditions, the roster or time. In doubt, they could."""

from collections.abc import Iterator

from ledger.parsing.talk.table import Named
from ledger.parsing.talk.tokens import Lattice

# Where a foe is named, it may have gone.
GOING = ("off", "away", "gone", "out")
TERSE = 3
GETTING = ("take", "get", "touch", "attack", "arrive", "spend", "burn", "fall")


def stretches(lattice: Lattice, within: range) -> Iterator[range]:
    """Between one link and the next."""
    links = [at for at in within if lattice.is_link(at)]
    for start, end in zip([within.start - 1, *links], [*links, within.stop], strict=True):
        if end > start + 1:
            yield range(start + 1, end)


def is_idle(lattice: Lattice, places: range) -> bool:
    return not (
        alarms(lattice, places) or loose_figures(lattice, places) or _acts_in_a_fight(lattice, places)
    )


def _acts_in_a_fight(lattice: Lattice, places: range) -> bool:
    """There are too many ways to say that someone fell, so there it is what is harmless that is listed."""
    if not lattice.cast.state.party.round or places.start in lattice.excused:
        return False
    named = _names(lattice, places)
    if not named or any(lattice.has(at, "harmless") or lattice.has(at, "goods", "money") for at in places):
        return False
    is_moving = any(lattice.has(at, "moving") for at in places)
    if is_moving and any(lattice.has(at, "weapon") for at in places):
        return True
    # Whoever goes on to do something else has neither fallen nor gone unremarked.
    goes_on = any(lattice.has(at, "verb") for at in _past_the_link(lattice, places.stop))
    if lattice.cast.is_foe(named[0].ids[0]):
        return not (is_moving and goes_on)
    return not (is_moving or (goes_on and len(set(named)) == 1 and lattice.has(places.start, "someone")))


def _names(lattice: Lattice, places: range) -> list[Named]:
    tokens = (token for at in places for token in lattice.tokens[at] if token.kind == "someone")
    return [token.value for token in tokens if isinstance(token.value, Named)]


def _past_the_link(lattice: Lattice, at: int) -> list[int]:
    """The word after an `and`, if there is one."""
    at += [word.text for word in lattice.words[at : at + 1]] == [","]
    return [at + 1] if [word.text for word in lattice.words[at : at + 1]] == ["and"] else []


def is_all_idle(lattice: Lattice) -> bool:
    return all(is_idle(lattice, each) for each in stretches(lattice, range(len(lattice.words))))


def alarms(lattice: Lattice, places: range) -> list[int]:
    """The words of the game."""
    if lattice.named.isdisjoint(places):
        # With no name of its own, it goes on about the last.
        found, named = lattice.alarms, _names(lattice, range(places.start))[-1:]
    else:
        found, named = lattice.alarms | lattice.alarms_of_someone, _names(lattice, places[:2])
    is_of_a_foe = any(lattice.cast.is_foe(each.ids[0]) for each in named)
    going = [
        at for at in places[:6] if lattice.words[at].text in GOING and not lattice.has(at - 1, "pronoun")
    ]
    # `Over` and `done` by themselves may end a fight.
    is_terse = bool(lattice.cast.state.party.round) and len(places) <= TERSE
    ending = [at for at in places[-1:] if is_terse and lattice.has(at, "verb", "end")]
    return [at for at in places if at in found or at in ending or (is_of_a_foe and at in going)]


def loose_figures(lattice: Lattice, places: range) -> list[int]:
    """Those that are not plainly of something else than HP."""
    figures = [at for at in places if lattice.is_number(at)]
    if not figures:
        return []
    line = range(len(lattice.words))
    has_name = any(lattice.has(at, "someone") for at in places)
    is_fighting = bool(lattice.cast.state.party.round)
    of_value = {at for at in line if lattice.has(at, "goods", "value")}
    of_goods = {at for at in line if lattice.has(at, "goods")} - (of_value if is_fighting else set())
    of_money = [at for at in of_goods if at in of_value or lattice.has(at, "goods", "money")]
    # Between fights, and with nobody in the line, there is no one whom a figure could hurt.
    is_far = not (is_fighting or lattice.alarms or lattice.may_be_of_someone)

    # `Torches: 5, 4` is all about them.
    is_a_list = lattice.words[1:2] and lattice.words[1].text == ":" and lattice.has(0, "goods")
    if is_a_list and not (lattice.named or lattice.alarms):
        return []
    is_got = any(lattice.has(at, "verb", verb) for at in places for verb in GETTING)

    def is_of_something_else(at: int) -> bool:
        word, following = lattice.words[at], at + 1 if at + 1 in places else None
        counts = following is not None and not (
            lattice.has(following, "little") or lattice.is_number(following)
        )
        things = [
            place for place in (at + 1, at + 2) if counts and place in places and place not in lattice.named
        ]
        return (
            not of_goods.isdisjoint(things)
            or (at - 1 in places and (lattice.has(at - 1, "label") or at - 1 in of_goods))
            or lattice.has(at, "ordinal")
            or (not (is_fighting or is_got) and any(_is_a_plural(lattice, place) for place in things))
            or (
                word.text[0].isdecimal()
                and not word.text.isalnum()
                and word.text.strip("0123456789") in ",.:"
            )
            or (not has_name and any(place in places for place in of_money))
            or (
                not has_name
                and bool(of_money)
                and following is not None
                and not lattice.has(following, "creature")
            )
            or (
                is_far
                and not all(lattice.is_number(place) or lattice.has(place, "little") for place in places)
                and not any(lattice.has(place, "creature") or lattice.has(place, "unit") for place in things)
            )
        )

    return [at for at in figures if not is_of_something_else(at)]


def _is_a_plural(lattice: Lattice, at: int) -> bool:
    """Of some thing that the game does not know, as in `three jars`."""
    return at in lattice.unknown and lattice.words[at].text.endswith("s") and len(lattice.words[at].text) > 3
