"""Which of a row's columns holds each field."""

import re
from functools import lru_cache

from ledger.errors import Refusal, quoted
from ledger.parsing import hit_dice
from ledger.parsing.recruit import READERS
from ledger.parsing.rosters.cells import (
    BLANKS,
    BONUSES,
    HEADERS,
    NUMBERS_APPEARING,
    POOL_HEADERS,
    ROLLS,
    SIZES_OF_DIE,
    TOTALS_OF_HP,
    UNWORKED,
    Cells,
    key_of,
)
from ledger.parsing.rosters.row import DIE_SIZES, HIT_POINTS, Row

_WITH_DICE = re.compile(r"[0-9]+ ?\([0-9]+d")
_KIND_OF_SAVE = re.compile(r"(?i)save[\W_]*vs[\W_]+([^=:,;]+)")


@lru_cache(maxsize=1024)
def layout(headers: tuple[str, ...], by_tier: bool) -> list[tuple[str, list[int]]]:
    """Each field that these headers hold, and the places of its columns."""
    by_key: dict[str, list[int]] = {}
    for at, header in enumerate(headers):
        by_key.setdefault(key_of(header), []).append(at)
    found = []
    for field, usual in HEADERS.items():
        spellings = usual + POOL_HEADERS.get(field, ()) if by_tier else usual
        columns = [(field, by_key[spelling]) for spelling in spellings if spelling in by_key]
        # Hit dice come from the first that is filled in.
        found += columns if field == "hd" else columns[:1]
    fields = dict(found)
    if (
        "hp" in fields
        and "max_hp" not in fields
        and NUMBERS_APPEARING.isdisjoint(by_key)
        and "#" not in headers
    ):
        # A bare Max may be of anything, unless it follows the HP.
        after = [fields["hp"][0] + 1]
        totals = [key for key in TOTALS_OF_HP if key in by_key and (key[:3] != "max" or by_key[key] == after)]
        found[1:1] = [("max_hp", by_key[key]) for key in totals[:1]]
    for part, spellings in (("size", SIZES_OF_DIE), ("bonus", BONUSES)) if "hd" in fields else ():
        found += [(part, by_key[spelling]) for spelling in spellings if spelling in by_key][:1]
    for key, places in by_key.items():
        if key.startswith("savevs") and (kind := _KIND_OF_SAVE.fullmatch(headers[places[0]])):
            found.append((f"save_vs {kind[1]}", places))
    return found


def _means_otherwise(key: str, text: str) -> bool:
    """An `hp roll` may be what the dice showed, and `health` may be a word such as wounded."""
    if text.startswith(UNWORKED):
        return False
    if key == "class":
        # Foundry's reference to a class that is kept elsewhere.
        return text.startswith("Compendium.")
    if key in TOTALS_OF_HP:
        return not text.isdecimal()
    return "d" not in text.lower() if key in ROLLS else key == "health" and not re.search("[0-9]", text)


def row_of(where: str, cells: Cells, number: int = 1, by_tier: bool = False) -> Row:
    row = Row(where, number, {})
    for field, places in layout(tuple(header for header, _ in cells), by_tier):
        header = cells[places[0]][0]
        text, *others = dict.fromkeys(cells[at][1] for at in places if cells[at][1]) or [""]
        if field in row.cells or _means_otherwise(key_of(header), text):
            continue
        if field == "hd" and key_of(header) == "hitdie" and text in DIE_SIZES:
            text = f"{row.text('level')}d{text}" if re.fullmatch("[1-9][0-9]?", row.text("level")) else text
        if text.startswith(UNWORKED):
            row.fault = Refusal(
                f"cell {text.removeprefix(UNWORKED)} is a formula with no stored value",
                "Open the workbook in a spreadsheet and save it, or type the value in.",
            )
        elif others:
            differing = " and ".join(map(quoted, (text, *others)))
            row.fault = Refusal(f"two columns are headed {header}, with {differing}", "Rename or remove one.")
        elif text and (field == "name" or text.lower() not in BLANKS):
            row.cells[field] = (header, text)
    if not by_tier and not _are_talents(row.text("talents")):
        row.cells.pop("talents")
    _join_dice(row)
    if row.text("hd").isdecimal() and not row.cells.keys() & HIT_POINTS:
        row.fault = row.fault or _other_dice(cells)
    return row


def _are_talents(text: str) -> bool:
    """In other games they are prose."""
    try:
        return not text or bool(READERS["talents"](text))
    except Refusal:
        return False


def _other_dice(cells: Cells) -> Refusal | None:
    """A bare count is of d8s, unless the row shows that it has its own idea of HP."""
    for header, text in cells:
        if text and _WITH_DICE.match(text) and key_of(header).startswith(("hp", "hitpoint")):
            return Refusal(
                f"its hit dice have no size, and {quoted(header)} says {quoted(text)}",
                "Rename that to hp if it is right, or write the dice like 2d10+4.",
            )
    return None


def _join_dice(row: Row) -> None:
    """A count of hit dice takes their size and their bonus from columns of their own."""
    (of_size, size), (_, bonus) = (row.cells.pop(part, ("", "")) for part in ("size", "bonus"))
    header, dice = row.cells.get("hd", ("", ""))
    if dice.isdecimal() and of_size != header and (sides := re.fullmatch("(?i)1?d([0-9]+)|([0-9]+)", size)):
        dice = f"{dice}d{sides[1] or sides[2]}"
    # Beside a class, the bonus is that of each level.
    is_whole = not row.cells.keys() & {*HIT_POINTS, "calling"}
    if is_whole and re.fullmatch("[0-9]+(?:d[0-9]+)?", dice) and re.fullmatch("[-+−–]?[1-9][0-9]*", bonus):
        # 2-3 would be a range.
        dice += ("" if "d" in dice else f"d{hit_dice.USUAL_SIDES}") + ("+" * bonus.isdecimal()) + bonus
    if dice:
        row.cells["hd"] = (header, dice)
