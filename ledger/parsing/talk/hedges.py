"""Questions, denials, plans and near things, which are never recorded."""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.errors import quoted
from ledger.parsing.talk import idle
from ledger.parsing.talk.tokens import Lattice

TOLD = {"denial": "a denial", "near": "a near thing", "plan": "a plan"}
UNSURE = "something that may not have happened now"


class Hedged(NamedTuple):
    """One that `is_idle` could not bear on the game, however it is taken."""

    reason: str
    is_idle: bool


def _sentences(lattice: Lattice) -> Iterator[range]:
    start = 0
    for at, word in enumerate(lattice.words):
        if word.text in (".", "!", "?") or at + 1 == len(lattice.words):
            yield range(start, at + 1)
            start = at + 1


def _is_a_question(lattice: Lattice, sentence: range) -> bool:
    first = sentence[0]
    # On a page, `does 5 to Kesh` and `is now dead` only leave out their subject.
    is_turned = any(lattice.has(at, "who") for at in sentence[1:3]) or lattice.has(first, "asks", "what")
    opens = lattice.has(first, "asks") and first not in lattice.named and (is_turned or not lattice.is_page)
    return opens or lattice.words[sentence[-1]].text == "?"


def is_a_question(lattice: Lattice) -> bool:
    return any(_is_a_question(lattice, each) for each in _sentences(lattice))


def _is_beside_the_point(lattice: Lattice, stretch: range, hedge: int) -> bool:
    """As in `Pim nearly drops the lantern`, which takes nothing away from the rest of the line."""
    kind, after = lattice.hedges[hedge], stretch.stop + 1
    has_subject = (
        any(lattice.has(at, "someone") for at in range(stretch.start, hedge)) and hedge + 2 < stretch.stop
    )
    is_closed = after >= len(lattice.words) or (
        lattice.words[stretch.stop].text != ":"
        and any(lattice.has(at, "someone") for at in (after, after + 1))
    )
    is_first = not any(map(lattice.is_number, range(hedge)))
    is_mild = (kind in ("plan", "near") or (kind == "denial" and is_first)) and not _is_a_death(
        lattice, stretch
    )
    is_all_of_it = min(idle.alarms(lattice, stretch), default=hedge) >= hedge and not _denies_twice(
        lattice, stretch
    )
    if not (lattice.is_page and has_subject and is_closed and is_mild and is_all_of_it) or idle.loose_figures(
        lattice, stretch
    ):
        return False
    lattice.excuse(stretch)
    return True


def _is_over_and_done(lattice: Lattice, stretch: range, hedge: int) -> bool:
    """As in `Kesh tried the door and took 3`, or `Nobody felt like riding, so they rested`.

    What is told in the past, and of nothing in the game, cannot reach the deed beside it.
    """
    words, kind = lattice.words, lattice.hedges[hedge]
    after = [at for at in range(stretch.stop, len(words)) if not lattice.is_link(at)][:2]
    links = {word.text for word in words[stretch.stop : after[0]]} if after else set()
    is_told = any(lattice.is_past(at) for at in after)
    is_apart = (
        (words[hedge].text == "tried" and "and" in links and is_told)
        or (words[hedge].text == "when" and any(map(lattice.is_past, stretch)) and "," in links)
        or (kind == "denial" and "so" in links and len(stretch) > 2)
        or (words[hedge].text == "could" and words[stretch.start - 1].text == "before")
        or (words[hedge].text == "never" and words[hedge - 1].text == "that" and hedge > stretch.start + 1)
    )
    if (
        not (lattice.is_page and is_apart)
        or idle.alarms(lattice, stretch)
        or idle.loose_figures(lattice, stretch)
    ):
        return False
    lattice.excuse(stretch)
    return True


def _is_a_death(lattice: Lattice, stretch: range) -> bool:
    """`That will kill it` is how a referee says that it did."""
    return any(lattice.has(at, "verb", verb) for at in stretch for verb in ("kill", "die", "fell"))


def _denies_twice(lattice: Lattice, stretch: range) -> bool:
    return any(lattice.has(at, "turning") for at in stretch)


def _is_all_hedged(lattice: Lattice, sentence: range, is_asked: bool) -> bool:
    """Whatever in it could bear on the game is plainly only spoken of."""
    opening = lattice.hedges.get(sentence.start) == "unreal" and lattice.words[sentence.start].text
    for stretch in idle.stretches(lattice, sentence):
        figures = idle.loose_figures(lattice, stretch)
        loud = min((*idle.alarms(lattice, stretch), *figures), default=None)
        has_name = any(lattice.has(at, "someone") for at in stretch)
        if any(lattice.hedges.get(at) == "denial" for at in stretch) and _denies_twice(lattice, stretch):
            return False
        if _is_a_death(lattice, stretch) and not (is_asked or opening):
            return False
        if loud is None or (is_asked and lattice.has(stretch.start, "asks")):
            continue
        # `If he pulls it, 3d6 fire` is all one supposing. `If I have this right, Kesh takes 5` is not.
        if opening and (opening != "if" or stretch.start == sentence.start or not has_name):
            continue
        near = [at for at in range(max(stretch.start, loud - 3), loud) if at in lattice.hedges]
        kinds = {lattice.hedges[at] for at in near if lattice.named.isdisjoint(range(at, loud))}
        is_asked_here = is_asked and stretch.stop + 1 == sentence.stop
        is_spoken_of = is_asked_here or (
            kinds & {"plan", "near", "denial"} and not _is_a_death(lattice, stretch)
        )
        would = any(
            "'d" in word.text or word.text.startswith("would") for word in lattice.words[stretch.start : loud]
        )
        if not (would or (is_spoken_of and not figures)):
            return False
    return not (opening and any(word.text == "but" for word in lattice.words))


def of(lattice: Lattice, is_in_a_chat: bool) -> Hedged | None:
    """None where the line can be read as telling of what happened."""
    reasons, is_idle = [], lattice.is_page
    sentences = list(_sentences(lattice))
    if not (lattice.hedges or is_a_question(lattice)):
        return None
    for sentence in sentences:
        found = [
            at
            for stretch in idle.stretches(lattice, sentence)
            for at in stretch
            if at in lattice.hedges
            and not (_is_beside_the_point(lattice, stretch, at) or _is_over_and_done(lattice, stretch, at))
        ]
        is_asked = _is_a_question(lattice, sentence)
        is_quiet = not any(
            idle.alarms(lattice, each)
            or idle.loose_figures(lattice, each)
            or _denies_twice(lattice, each)
            or _is_a_death(lattice, each)
            for each in idle.stretches(lattice, sentence)
        )
        # `What came out began a fight.` only opens like a question.
        is_surely_asked = is_asked and lattice.words[sentence[-1]].text not in ".!"
        # The next sentence may say that what was supposed came true.
        is_idle &= is_quiet or (
            _is_all_hedged(lattice, sentence, is_surely_asked) and (is_asked or sentence == sentences[-1])
        )
        # A denial or a doubt may be of the sentence before. An idle plan, or `who's next?`, is not.
        is_apart = (
            lattice.is_page
            and is_quiet
            and len(sentence) > 2
            and all(lattice.hedges[at] == "plan" for at in found)
        )
        # In a chat, an opening `nope.` answers the line before.
        is_an_answer = is_in_a_chat and is_quiet and sentence.start == 0 and len(sentences) > 1
        is_apart |= is_an_answer and all(lattice.hedges[at] == "denial" for at in found)
        if is_asked and not (is_apart and lattice.has(sentence[0], "asks", "what")):
            reasons.append("that is a question")
        elif found and is_apart:
            lattice.excuse(sentence)
        elif found:
            word = lattice.words[found[0]].typed
            reasons.append(f"{quoted(word)} makes that {TOLD.get(lattice.hedges[found[0]], UNSURE)}")
    return Hedged(reasons[0], is_idle) if reasons else None
