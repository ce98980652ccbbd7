"""What a page puts around its lines: bullets, emphasis, a chat's stamps and speakers, Lonelog's tags."""

import re
from typing import NamedTuple

from ledger.parsing.talk.table import Cast, Named, one_of
from ledger.parsing.talk.words import split
from projections.engine.state import name_key

REFEREES = ("gm", "dm", "ref", "referee", "judge", "keeper", "narrator", "warden")
_TIME = r"(?:[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},? )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m)?"
_STAMP = re.compile(rf"(?i)[\[(]?{_TIME}[\])]?\s*(?:[-–—|] )?")
_BULLET = re.compile(
    r"(?:\s*(?:>+\s*|[-*•◦‣–]\s+|#{1,6}\s+(?:[0-9]{1,3}\s+[-–—]\s+)?|[0-9]{1,3}[.)]\s+|\[[xX]\]\s+|=>\s*))*\s*"
)
_SPEAKER = re.compile(
    r"(?i)<([^<>]{1,40})>:?\s*"
    rf"|([^\s:,.][^:,]{{0,39}}?)(?: \(([^()]{{1,30}})\))?(?: [\[(]{_TIME}[\])])?:\s+"
)
_MARKUP = (
    (re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]"), r"\1"),
    (re.compile(r"\[([^\[\]]*)\]\([^()\s]*\)"), r"\1"),
    (re.compile(r"(?<![0-9])\*+|\*+(?![0-9])|(?<!\w)_+|_+(?!\w)|`|={2,}(?!>)"), ""),
    (re.compile(r"(?<!\S)#[^\W\d][\w/-]*|https?://\S+|(?<!\S)[:;]-?[()DPp](?!\S)"), ""),
    (re.compile(r"^\[ \]"), "☐"),
    (re.compile(r"\b[0-9]{4}-[0-9]{2}-[0-9]{2}\b"), ""),
)
_TAG = re.compile(r"(?i)\[#?(PC|N|NPC|F|FOE):\s*([^\[\]|\s][^\[\]|]*)\|([^\[\]]*)\]")
_TALLY = re.compile(r"-?[0-9]+, -?[0-9]+\b")
_TOTAL = re.compile(r"(?i)\bHP:? *(?=[0-9]++(?!/| *[-=>→]))")


class Bare(NamedTuple):
    """`speaker` is the line's "I", where that is a creature. `is_said` where it has any speaker."""

    text: str
    speaker: Named | None = None
    is_said: bool = False


def without_tags(line: str, cast: Cast) -> str:
    """[PC:Kesh|HP 12/34] is `[Kesh HP 12/34]`, and the first tag of a foe brings it in."""

    def plainly(tag: re.Match[str]) -> str:
        kind, name, fields = tag.groups()
        words, fields = split(name), fields.replace("|", ", ")
        if kind.upper() in ("F", "FOE") and not any(
            length == len(words) for length, _ in cast.names_at(words)
        ):
            return f"[add {name} monster {fields}]"
        return f"[{name} {_TOTAL.sub('now on ', fields)}]"

    return _TAG.sub(plainly, line)


def undressed(line: str, cast: Cast) -> Bare:
    text = _past(_BULLET, line)
    for pattern, kept in _MARKUP:
        text = pattern.sub(kept, text)
    text = without_tags(text, cast).strip()
    is_stamped, text = bool(_STAMP.match(text)), _past(_STAMP, text)
    if not (found := _SPEAKER.match(text)):
        return Bare(text)
    names = [each for each in found.groups() if each]
    speaker = next(filter(None, (_speaking(each, cast) for each in reversed(names))), None)
    is_a_handle = (is_stamped or found[1]) and re.fullmatch(r"[^\W\d][\w.'-]{2,}(?: [^\W\d]+)?", names[0])
    if speaker and not is_stamped and _TALLY.match(text, found.end()):
        return Bare(text)
    if speaker or is_a_handle or {name_key(each) for each in names} & set(REFEREES):
        return Bare(text[found.end() :], speaker, is_said=True)
    return Bare(text)


def _past(pattern: re.Pattern[str], text: str) -> str:
    found = pattern.match(text)
    return text[found.end() :] if found else text


def _speaking(name: str, cast: Cast) -> Named | None:
    played = [each for each in cast.present if name_key(each.sheet.played_by or "") == name_key(name)]
    if played:
        return one_of(each.id for each in [each for each in played if each.sheet.kind == "pc"] or played)
    words = split(name)
    named = [each for length, each in cast.names_at(words) if length == len(words)] if words else []
    is_a_character = len(named) == 1 == len(named[0].ids) and not cast.is_foe(named[0].ids[0])
    return named[0] if is_a_character else None
