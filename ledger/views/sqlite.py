"""The corrected story as tables, for Datasette and sqlite-utils. docs/python.md describes them."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

from sqlite_utils import Database

from ledger.dates import date_text
from ledger.queries.chronicle import Passage
from ledger.store.schema import EXPORT_ID
from ledger.views.prose.narration import texts
from ledger.views.prose.phrases import phrase
from projections.engine import trace as tr
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of, time_of
from projections.engine.state import Creature

WHEN = {"rounds": int, "day": int, "date": str, "time": str}
# A column's type, or the table whose id it holds.
TABLES: dict[str, dict[str, type | str]] = {
    "entries": {
        **{"id": int, "position": int, "line": str, "told": str, "status": str},
        **{**WHEN, "party": str, "session": "sessions", "fight": "fights"},
    },
    "sessions": {"id": int, "title": str, "began_in": "entries"},
    "fights": {"id": int, "title": str, **WHEN, "began_in": "entries", "ended_in": "entries"},
    "creatures": {
        **{"id": str, "name": str, "kind": str, "class": str, "level": int, "hp": int, "max_hp": int},
        **{"state": str, "party": str, "added_in": "entries", "retired_in": "entries"},
    },
    "hp_changes": {
        **{"id": int, "entry": "entries", "creature": "creatures", "kind": str, "change": int, "hp": int},
        **{"max_hp": int, "source": "creatures", "location": str, "rule": str, "cause": str},
        **{**WHEN, "fight": "fights"},
    },
    "conditions": {
        **{"id": int, "creature": "creatures", "condition": str},
        **{**WHEN, "began_in": "entries", "ended_in": "entries"},
    },
}
SEARCHED = {"entries": ["line", "told"], "hp_changes": ["cause"], "creatures": ["name"], "fights": ["title"]}
BATCH = 2_000

Row = dict[str, Any]


def write(connection: sqlite3.Connection, story: Iterable[Passage], calendar: Calendar | None) -> None:
    db = Database(connection, execute_plugins=False)
    db.execute(f"PRAGMA application_id = {EXPORT_ID}")
    with db.atomic():
        for name, columns in TABLES.items():
            types = {
                column: TABLES[to]["id"] if isinstance(to, str) else to for column, to in columns.items()
            }
            db.table(name).create(types, pk="id")
    links = [
        (name, column, to, "id")
        for name in TABLES
        for column, to in TABLES[name].items()
        if isinstance(to, str)
    ]
    # Afterwards, since the tables point at each other.
    db.add_foreign_keys(links)
    with db.atomic():
        tables = _Tables(db, calendar)
        for position, passage in enumerate(story, 1):
            tables.take(position, passage)
        tables.finish()
    db.index_foreign_keys()
    for name, searched in SEARCHED.items():
        db.table(name).enable_fts(searched)


class _Tables:
    """Rows that a later entry may complete are held to the end. The rest are written as they come."""

    def __init__(self, db: Database, calendar: Calendar | None) -> None:
        self._db, self._calendar = db, calendar
        self._waiting: dict[str, list[Row]] = defaultdict(list)
        self._fights: dict[int, Row] = {}
        self._creatures: dict[str, Row] = {}
        self._conditions: list[Row] = []
        self._held: dict[tuple[str, str], Row] = {}
        self._roster: dict[str, Creature] = {}

    def _when(self, clock: int) -> Row:
        day = day_of(clock)
        return {"rounds": clock, "day": day, "date": date_text(day, self._calendar), "time": time_of(clock)}

    def take(self, position: int, passage: Passage) -> None:
        fight = passage.fight
        for step in passage.steps:
            fight = step.number if isinstance(step, tr.FightBegan) else fight
            self._take_step(step, passage, fight)
        for who, name in list(self._held):
            # Binding and death end conditions without a word.
            if name not in self._roster[who].conditions:
                self._held.pop((who, name))["ended_in"] = passage.entry
        row = {"id": passage.entry, "position": position, "line": passage.line, "status": passage.status}
        row |= {
            "told": "\n".join(texts(passage.steps, self._calendar)),
            "party": passage.party,
            "fight": fight,
        }
        self._add("entries", row | {"session": passage.state.sessions or None, **self._when(passage.clock)})

    def _take_step(self, step: tr.Step, passage: Passage, fight: int | None) -> None:
        began = {"began_in": step.entry, **self._when(step.clock)}
        match step:
            case tr.SessionBegan():
                self._add("sessions", {"id": step.number, "title": step.title, "began_in": step.entry})
            case tr.FightBegan():
                self._fights[step.number] = {"id": step.number, "title": step.title, **began}
            case tr.FightOver():
                self._fights[step.number]["ended_in"] = step.entry
            case tr.Arrived():
                self._roster[step.who] = passage.state.creatures[step.who]
                self._creatures[step.who] = {"id": step.who, "added_in": step.entry}
            case tr.Departed():
                self._creatures[step.who]["retired_in"] = step.entry
            case tr.Suffered() if (step.who, step.condition) not in self._held:
                self._conditions.append({"creature": step.who, "condition": step.condition, **began})
                self._held[step.who, step.condition] = self._conditions[-1]
        if step.change:
            row = {"entry": step.entry, "creature": step.who, "kind": step.kind, "change": step.change}
            row |= {
                "hp": step.hp,
                "max_hp": step.max_hp,
                "rule": step.rule,
                "cause": phrase(step, self._calendar),
                "fight": fight,
            }
            # A correction may have struck out the one who dealt the blow.
            row["source"] = step.by_id if step.by_id in self._creatures else None
            self._add(
                "hp_changes", row | {"location": getattr(step, "location", None), **self._when(step.clock)}
            )

    def _add(self, table: str, row: Row) -> None:
        self._waiting[table].append(row)
        if len(self._waiting[table]) >= BATCH:
            self._insert(table, self._waiting.pop(table))

    def _insert(self, table: str, rows: Iterable[Row]) -> None:
        self._db.table(table).insert_all(
            {column: row.get(column) for column in TABLES[table]} for row in rows
        )

    def finish(self) -> None:
        for who, each in self._roster.items():
            sheet, row = each.sheet, self._creatures[who]
            row |= {"name": each.name, "kind": sheet.kind, "class": sheet.calling, "level": sheet.level}
            row |= {"hp": each.hp, "max_hp": each.max_hp, "state": each.state, "party": each.party}
        held = {"fights": self._fights.values(), "creatures": self._creatures.values()}
        for table, rows in (*self._waiting.items(), *held.items(), ("conditions", self._conditions)):
            self._insert(table, rows)
