"""Words that count for their place in a clause, and not for what they are: scenery, titles, newcomers."""

from collections.abc import Iterator, Sequence

from ledger.parsing.names import singulars
from ledger.parsing.talk.table import Cast, Named
from ledger.parsing.talk.tokens import MARKS, Lattice, Token
from ledger.parsing.talk.words import Word
from projections.engine.state import name_key


def lattice_of(words: Sequence[Word], cast: Cast, is_page: bool, is_said: bool = False) -> Lattice:
    line = Lattice(words, cast, is_page, is_said)
    for at in range(len(words)):
        line.tokens[at] += list(_at(line, at))
    return line


def _at(line: Lattice, at: int) -> Iterator[Token]:
    word = line.words[at]
    # By name, and not by a pronoun.
    yield from [
        t._replace(kind="someone") for t in line.tokens[at] if isinstance(t.value, Named) and t.value.ids
    ]
    if at in line.unknown and word.text.isalpha():
        yield Token("strange", word.text, at + 1)
    if line.is_page and word.text.endswith("ing") and len(word.text) > 5 and at not in line.alarms:
        yield Token("doing", word.text, at + 1)
    if word.text.isalpha() and not any(line.has(at, kind) for kind in ("against", "little", "hedge", "who")):
        yield Token("other_danger", word.text, at + 1)
    is_loud = at in line.alarms or at in line.hedges or at in line.named or line.is_number(at)
    # Scenery would swallow where a blow fell.
    is_loud |= line.has(at, "part") and word.text != "back"
    if line.is_page and not (is_loud or line.is_link(at)):
        yield Token("plain", word.text, at + 1)
    if len(word.text) == 1 and word.text.isalpha():
        yield Token("letter", word.text.upper(), at + 1)
    yield from _new_names(line, at)
    if at and any(line.has(back, "noun", "fight") for back in range(max(0, at - 4), at)):
        yield from _titles(line, at)


def _titles(line: Lattice, at: int) -> Iterator[Token]:
    """Of a fight: the rest of the sentence, if that tells of nothing."""
    end = next((p for p in range(at, len(line.words)) if line.words[p].text in MARKS), len(line.words))
    # After a colon, `poison swamp` is only a place.
    is_a_place = line.words[at - 1].text == ":" and end - at > 1 and line.named.isdisjoint(range(at, end))
    is_loud = any(
        line.is_number(p)
        or line.has(p, "verb", "end")
        or line.has(p, "state")
        or (p in line.alarms and not is_a_place)
        for p in range(at, end)
    )
    is_set_off = (
        line.words[at - 1].text in MARKS
        or (at == 1 and not line.words[0].typed[1:].islower())
        or line.words[at].text in ("at", "@", "in", "on", "with", "of", "vs", "against")
    )
    if end > at and is_set_off and not is_loud:
        yield Token("title", " ".join(each.typed for each in line.words[at:end]).replace(" 's", "'s"), end)


def _new_names(line: Lattice, at: int) -> Iterator[Token]:
    """What a newcomer may be called: up to the last word that is a creature's, or the first plural."""
    run: list[str] = []
    for place in range(at, min(at + 4, len(line.words))):
        word, is_a_creature = line.words[place], line.has(place, "creature")
        kinds = {token.kind for token in line.tokens[place]}
        is_a_name = word.typed.istitle() and not kinds & {
            "little",
            "count",
            "pronoun",
            "noun",
            "verb",
            "hedge",
        }
        is_open = (
            place in line.unknown
            or kinds & {"type", "class"}
            or (place in line.named and "pronoun" not in kinds)
        )
        # Before a creature, a noun or a participle says what sort it is.
        is_open = is_open or (
            line.has(place + 1, "creature")
            and kinds <= {"any", "goods", "prop", "weapon", "body", "alarm", "noun", "innocent"}
            and (word.text.endswith("ed") or place not in line.alarms)
        )
        if not (word.text.isalpha() or "'" in word.text[1:]) or len(word.text) == 1:
            return
        if not (is_a_creature or is_a_name or is_open) or (line.is_page and _is_a_friend(line, place)):
            return
        run.append(word.typed)
        yield Token("monster" if is_a_creature else "name", " ".join(run), place + 1)
        if (
            singulars(word.text)
            and word.text.endswith(("s", "men"))
            and word.text.islower()
            and is_a_creature
        ):
            return


def _is_a_friend(line: Lattice, at: int) -> bool:
    """By the whole of a name, and not just its beginning."""
    text = line.words[at].text
    return any(name_key(each.name) == text for each in line.cast.side(foes=False))
