"""The tables of the campaign file. docs/format.md describes them."""

import sqlite3

APPLICATION_ID = int.from_bytes(b"CLDG")
FORMAT = 2
# Marks `export --format sqlite`, which a later export may replace.
EXPORT_ID = int.from_bytes(b"CLDX")

# Plain SQL, since a writer makes this table again if someone has dropped it.
SNAPSHOTS = """
CREATE TABLE IF NOT EXISTS snapshots (
    entry INTEGER PRIMARY KEY, clock INTEGER, code TEXT, key TEXT, checksum TEXT, state BLOB
)"""
# Made at the first need, since format 1 has none.
NOTES_LINES = """
CREATE TABLE IF NOT EXISTS notes_lines (
    id INTEGER PRIMARY KEY, follows INTEGER, name TEXT, first_entry INTEGER, last_entry INTEGER,
    kept INTEGER, lines TEXT
)"""
LAST_MERGE = "CREATE TABLE IF NOT EXISTS last_merge (entry INTEGER, hash TEXT, entries TEXT)"
DELETE_GUARDS = ("entries_guard_delete", "events_guard_delete")


def create(connection: sqlite3.Connection) -> None:
    # Only here: importing sqlite-utils takes longer than recording a blow.
    from sqlite_utils import Database

    db = Database(connection, execute_plugins=False)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT}")
    with db.atomic():
        db.table("entries").create(
            {"id": int, "recorded_at": str, "line": str, "spelled": str, "hash": str},
            pk="id",
            not_null={"recorded_at", "line", "hash"},
        )
        events = db.table("events")
        events.create(
            {"seq": int, "entry": int, "type": str, "data": str},
            pk="seq",
            not_null={"entry", "type", "data"},
            foreign_keys=[("entry", "entries", "id")],
        )
        events.create_index(["entry"])
        events.create_index(["type"])
        db.table("head").create({"entry": int, "hash": str}).insert({"entry": 0, "hash": ""})
        db.table("notes_run").create({"digest": str, "name": str, "first_entry": int, "last_entry": int})
        db.execute(SNAPSHOTS)
        for table, key in (("entries", "id"), ("events", "seq")):
            # The guard on INSERT stops INSERT OR REPLACE, which fires no DELETE trigger.
            taken = f"WHEN EXISTS (SELECT 1 FROM {table} WHERE {key} = NEW.{key})"
            for action, when in (("UPDATE", ""), ("DELETE", ""), ("INSERT", taken)):
                db.execute(
                    f"CREATE TRIGGER {table}_guard_{action.lower()} BEFORE {action} ON {table} {when} "
                    "BEGIN SELECT RAISE(ABORT, 'the ledger is append-only: use void or amend'); END"
                )
