"""A recruit out of a bestiary, kept or in a file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ledger.book import bestiary
from ledger.book.draft import Draft
from ledger.commands.roster.roster_file import read_roster
from ledger.errors import Refusal, did_you_mean, quoted
from ledger.parsing.recruit import Recruit
from ledger.parsing.rosters.roster import only_one
from ledger.parsing.rosters.row import RangeInRow, Row


def rows_named(draft: Draft, name: str, file: Path | None) -> list[Row]:
    if not file:
        return bestiary.kept_rows(draft.history(), name)
    found = read_roster(draft, file, as_bestiary=True)
    draft.remarks += found.remarks
    return found.rows_named(name)


def not_kept(draft: Draft, name: str, way_out: str) -> Refusal | None:
    """None if the campaign keeps no bestiary."""
    names = [name for each in bestiary.kept(draft.history()) for name in each.names]
    if not names:
        return None
    return Refusal(f"no kept bestiary has {quoted(name)}", did_you_mean(name, names) + way_out)


def recruit_of(
    draft: Draft, name: str, rows: Sequence[Row], number: int | None, given: Mapping[str, Any]
) -> Recruit:
    row = only_one(name, rows, number)
    kind = given.get("kind") or row.text("usual_kind") or "monster"
    try:
        new = row.recruit(kind, needs_hp=False, given={"count": None, **given})
    except RangeInRow as ranged:
        raise Refusal(ranged.reason, f"Choose one, as with `--hd {ranged.least}`.") from None
    if not new.hp_each or "hp_each" in given:
        return new
    listed = len(new.hp_each)
    if (new.count or 1) <= listed:
        return replace(new, hp_each=new.hp_each[: new.count or 1])
    if not new.hd:
        raise Refusal(
            f"{row.where} gives HP for only {listed}, and no hit dice", "Give some, as with `--hd 2`."
        )
    draft.remarks.append(f"{row.where} gives HP for only {listed}, so all come from the hit dice.")
    return replace(new, hp_each=None)
