"""A module's stat line, such as `4 gnolls: AC 5; HD 2; hp 11, 9, 7, 6`, as a row's cells."""

import re
from itertools import pairwise

from ledger import limits
from ledger.errors import Refusal, quoted
from ledger.parsing.names import singulars
from ledger.parsing.recruit import READERS
from ledger.parsing.rosters.cells import GROUP, HP_OF_EACH, USUAL_KIND, Cells, cell

COUNTS = {"a": 1, "an": 1} | {
    word: number
    for number, word in enumerate(
        ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"), 1
    )
}
_VITAL = r"hd|hps?|hit dice|hit points"
_OTHER = r"ac|armou?r class|mv|move|#? ?att?|atk|dmg|damage|thac0|sv|save|ml|morale|al|xp|sa|sd|sz"
_LABEL = rf"(?:{_VITAL}|{_OTHER})"
_OPENS = rf"(?:{_VITAL}|ac|armou?r class|mv)\b[:.=]? ?[-–−]?[0-9½¼⅓]"
# Such as LV 6 or DF +1, which could be taken for a name.
_RANK = r"(?:lvl?|level|cr|init|initiative|speed)[:=]? ?[-+]?[0-9]"
_OPENING_STAT = re.compile(
    rf"(?i:{_OPENS}|{_RANK}+ ?(?:[,;|·•]|{_LABEL}\b)|(?:{_OTHER}|speed)[:=]? [-+]?[0-9]++(?! ?[:(]))"
    r"|(?i:str:? [0-9]+,|type: [\w ()]+[,;|]|size:? \w+ ?[,;|]|no\.? (?:enc|app)\w*\.?:? [0-9])"
    r"|(?:Tiny|Small|Medium|Large|Huge|Gargantuan) (?:humanoid|beast|undead|monstrosity|fiend|construct)\b"
    r"|(?:[A-Z]{2}:? [0-9]+|[A-Za-z]{2,4}:? [-+][0-9]+|AL:? [A-Z]\w*) ?[,;|]"
)
_CAPTION = re.compile(r"(?i)^(?:stats|statistics|stat ?block|stat ?line) ?[:.–—-] ?")
_LINE = re.compile(
    r"(?i)(?P<who>[^:;]{1,150}?) ?(?P<mark>[:;(\[–—]| -|[.,]) ?"
    rf"(?P<stats>(?:{_LABEL}\b|(?<=: )(?:init|cr|lv) [-+]?[0-9]).*)"
)
# A stat ends at a semicolon, at a comma before a word, at a full stop, or at the next label.
_BREAK = re.compile(
    rf"(?i)[;|·•]|,(?= ?(?:(?!and\b)[a-z#]|[0-9]+ ?[x×] ?[a-z(]))|\.(?![0-9])"
    rf"|(?<=[^\s(\[]) (?={_OPENS}|{_RANK}|(?:{_OTHER})\b)|[()\[\]]"
)
_STAT = re.compile(rf"(?i)({_VITAL}|save|sv)(?![a-z])[:=]? ?(.*)")
_OF_A_SHEET = re.compile(r"(?i)(?:con|class|level|lvl|npc|pc|party|follows|current|regenerates)\b")
_A_VITAL = re.compile(rf"(?i)\b(?:{_VITAL})\b[:=]? ?[0-9½¼⅓]")
_COUNT = rf"[0-9]+(?:[-–d][0-9]+(?:\+[0-9]+)?)?|d[0-9]+|(?:{'|'.join(COUNTS)})(?= )"
_COUNTED = (
    re.compile(rf"(?i)(?P<count>{_COUNT})(?: ?[x×])? (?P<name>.+)"),
    re.compile(rf"(?i)(?P<name>.+?) ?\((?:[x×] ?)?(?P<count>{_COUNT})\)"),
    re.compile(r"(?i)(?P<name>.+?),? [x×] ?(?P<count>[0-9]+)"),
)
_LED_UP_TO = re.compile(
    rf"(?i).* (?:are|is|live|lair|lurk|wait|stand|by|holds?|contains) (?P<count>{_COUNT}) (?P<name>.+)"
)
_LABELLED = re.compile(
    r"(?i)[^\w(\"']{0,5}((?:max |maximum |current )?(?:hit points|hp)|hit dice|hd)\b(?:[ :.=|]|[-–—] )*+"
    r"([~0-9½¼](?:\([^()]*\)|\|(?= ?[0-9])|[^;:|])*+)(?:\|.*)?"
)
_NUMBER_FIRST = re.compile(r"(?i)(^|[:,;] ?)([0-9]{1,4}) ?(hp|armou?r|str|dex|wil)(?=[,;)]|\.?$)")
_ANY_LABEL = re.compile(
    r"(?i)(?<![a-z])(?:h\.?[dp]s?|hit.{1,7}(?:dice|points)|a\.?c|armou?r.{1,7}class|mv)(?![a-z])"
)


def may_have_stats(text: str) -> bool:
    """A quick look, at text that still has its markup. Most of a bestiary is prose."""
    return bool(_ANY_LABEL.search(text))


def labelled(text: str) -> Cells | None:
    """One stat on a line of its own, such as `Hit Dice: 2`, or in the row of a table that has no header."""
    found = _LABELLED.fullmatch(text)
    return [(found[1], found[2].rstrip(". "))] if found else None


def labels_first(text: str) -> str:
    """Cairn and Into the Odd write `4 HP, 1 Armor, 12 STR`. In `HD: 1 hp` the number has a label already."""
    if not re.search(r"(?i)\b(?:str|ac)\b", text) or _A_VITAL.search(text):
        return text
    return _NUMBER_FIRST.sub(r"\1\3 \2", text)


def has_stats(text: str) -> bool:
    return len(re.findall(rf"(?i)\b{_OPENS}", _tidied(text))) > 1


def goes_on(line: str, next_line: str) -> bool:
    """Whether a stat line was wrapped here."""
    # Only its two ends are looked at, since it is asked again as each line is joined on.
    if len(line) > limits.TEXT_CHARACTERS or not next_line or not _LINE.fullmatch(line[:200]):
        return False
    if re.match(rf"(?i){_LABEL}\b", line):
        return False
    begins_another = _LINE.fullmatch(next_line) and not re.match(rf"(?i){_LABEL}\b|[0-9]+[,;]", next_line)
    return not begins_another and bool(
        re.search(rf"(?i)(?:[,;]|\b{_LABEL})$", line[-20:]) or re.match(rf"(?i){_OPENS}", next_line)
    )


def is_a_monsters(text: str) -> bool:
    """As against a character's, such as `Bran: hp 24, con 12`, where no word may be passed over."""
    found = _LINE.fullmatch(_tidied(text))
    if not found:
        return False
    pieces = list(filter(None, _pieces(found["stats"])))
    if any(re.match(r"(?i)(?:ac|armou?r class|mv)\b", each) for each in pieces):
        return True
    has_dice = any(re.match(r"(?i)hd|hit dice", each) for each in pieces)
    is_counted = any(pattern.fullmatch(found["who"]) for pattern in _COUNTED)
    if not (has_dice or is_counted) or any(map(_OF_A_SHEET.match, pieces)):
        return False
    return found["mark"] in ":(" or all(re.match(rf"(?i){_LABEL}(?![a-z])", each) for each in pieces)


def of_a_sheet(text: str) -> list[str]:
    """What a monster's line says that belongs to a character's sheet, and that `cells` passes over."""
    found = _LINE.fullmatch(_tidied(text))
    pieces = _pieces(found["stats"]) if found else []
    return [each for each in pieces if re.match(r"(?i)(?:con|class|level|lvl)\b[:=]? ?\w+$", each)]


def _tidied(text: str) -> str:
    """Without the full stop of an abbreviation, as in H.P. or hp. 9, and with the space that AC6 lacks."""
    text = re.sub(r"(?i)\b([ah])\.([cdp])\b\.?", r"\1\2", cell(text[: limits.TEXT_CHARACTERS]))
    return re.sub(rf"(?i)\b(?:({_LABEL})\. ?|(ac|hd|hp|mv|ml))(?=[0-9½¼⅓])", r"\1\2 ", text)


def cells(text: str) -> Cells | None:
    """None if it is no such line."""
    text = _tidied(text)
    found = _LINE.fullmatch(text)
    if not found or not re.search(rf"(?i)\b{_OPENS}", found["stats"]):
        return None
    if re.match(rf"(?i){_OPENS}|{_LABEL}$", found["who"]):
        return None
    return _cells(text, found["stats"], found["who"].strip())


def nameless(text: str) -> Cells | None:
    """A line that is all stats, such as `LV 6, AC 12, HP 30`. None if it is no such line."""
    text = _CAPTION.sub("", _tidied(text))
    if not _OPENING_STAT.match(text) or not (_A_VITAL.search(text) or has_stats(text)):
        return None
    return _cells(text, text, "")[1:-1] if len(list(filter(None, _pieces(text)))) > 1 else None


def _cells(text: str, said: str, who: str) -> Cells:
    pieces = _pieces(said)
    if _holds_another(said, pieces):
        raise Refusal(f"{quoted(text)} holds a second creature", "Put each on a line of its own.")
    stats: dict[str, str] = {}
    for label, value in (stat.groups() for each in pieces if (stat := _STAT.fullmatch(each))):
        key = {"hit dice": "hd", "hit points": "hp", "hps": "hp", "sv": "save"}.get(
            label.lower(), label.lower()
        )
        if key == "save" and not (value.isdecimal() and int(value)):
            continue
        if stats.setdefault(key, value) != value:
            raise Refusal(f"{quoted(text)} gives {label} twice", "Put each creature on a line of its own.")
    name, count = _who(who)
    if "hp" in stats:
        stats["hp"] = re.sub(r"(?i),? ?\(?\b(?:each|ea|apiece)\b\)?$", "", stats["hp"])
        if re.fullmatch(r"(?i)[0-9]+(?:(?:,| |,? ?(?:and|&)) ?[0-9]+)+", stats["hp"]):
            stats[HP_OF_EACH] = stats.pop("hp")
            listed = len(READERS["hp_each"](stats[HP_OF_EACH]))
            if count not in (None, listed):
                raise Refusal(
                    f"the line has {count} {name}, and HP for {listed}", "Give one number for each."
                )
            count = listed
    if count and count > 1:
        name, stats[GROUP] = next(iter(singulars(name)), name), str(count)
    if name.islower():
        name = re.sub(r"(?<!\S)(?!(?:of|the) )\w", lambda first: first[0].upper(), name)
    return [("name", name), *stats.items(), (USUAL_KIND, "monster")]


def _holds_another(stats: str, pieces: list[str]) -> bool:
    """As in `HD 2; leader: hp 16`, where the HP are not the line's own."""
    own = [each for each in pieces if _STAT.fullmatch(each)]
    is_introduced = any(
        re.search(r"(?i)(?::|\b(?:has|have|with|is))$", before) and _A_VITAL.match(each)
        for before, each in pairwise(pieces)
    )
    return is_introduced or len(_A_VITAL.findall(stats)) > sum(len(_A_VITAL.findall(each)) for each in own)


def _pieces(stats: str) -> list[str]:
    """Brackets hold together, and one that closes unopened ends the stats."""
    pieces, start, depth = [], 0, 0
    for found in _BREAK.finditer(stats):
        depth += (found[0] in "([") - (found[0] in ")]")
        if depth < 0:
            stats = stats[: found.start()]
            break
        if not depth and found[0] not in ")]":
            pieces.append(stats[start : found.start()])
            start = found.end()
    return [each.strip(" ,") for each in (*pieces, stats[start:])]


def _who(text: str) -> tuple[str, int | None]:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _COUNTED)), None)
    # A sentence may lead up to them: In the cave are 4 gnolls.
    if not found and singulars(text):
        found = _LED_UP_TO.fullmatch(text)
    if not found:
        return text, None
    count = found["count"].lower()
    if count not in COUNTS and not count.isdecimal():
        raise Refusal(f"{quoted(text)} does not say how many there are", f"Put a number in place of {count}.")
    return found["name"], COUNTS.get(count) or READERS["count"](count)
