"""The kept bestiaries, and the creatures in them that a word finds."""

from msgspec import Struct

from ledger.book.history import History
from ledger.queries.result import Internal
from projections.engine.state import name_key

MOST_SHOWN = 200


class KeptBestiary(Struct):
    name: str
    creatures: int


class KeptCreature(Struct):
    """`hit_dice` and `hp` are as the file printed them."""

    name: str
    bestiary: str
    row: int
    hit_dice: str | None
    hp: str | None


class Bestiaries(Struct):
    """`creatures` are the first 200 of those `found`."""

    sought: Internal[str]
    bestiaries: list[KeptBestiary]
    found: int
    creatures: list[KeptCreature]


def bestiaries(history: History, sought: str) -> Bestiaries:
    from ledger.book.bestiary import kept

    shelf, parts = kept(history), name_key(sought).split()
    found = []
    for each in shelf:
        meant = each.index.meant_by(sought) if parts else []
        holding = (at for at, key in enumerate(each.index.keys) if all(part in key for part in parts))
        found += [(each, at) for at in dict.fromkeys([*meant, *holding])]
    creatures = []
    for each, at in found[:MOST_SHOWN]:
        row = each.row(at)
        hp = row.text("max_hp") or row.text("hp") or row.text("hp_each")
        creatures.append(KeptCreature(row.name, each.name, row.number, row.text("hd") or None, hp or None))
    return Bestiaries(
        sought, [KeptBestiary(each.name, len(each.names)) for each in shelf], len(found), creatures
    )
