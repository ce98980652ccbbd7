"""Reading and appending entries.

Readers take no lasting lock. Rows never change, so they note the last entry and read up to it in pieces.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from ledger.errors import Refusal, quoted
from ledger.progress import tracked
from ledger.store import files, schema
from ledger.store.chain import Header, StoredEvent, link
from projections.engine.events import EVENT_TYPES, Event

_DECODERS = {name: msgspec.json.Decoder(kind).decode for name, kind in EVENT_TYPES.items()}
_encode = msgspec.json.Encoder().encode

STRETCH = 2_000
MOST_REMEMBERED = 50


def decoded(rows: Sequence[StoredEvent], source: object) -> list[Event]:
    """Strictly: a field that this release would pass over might change what the event means."""
    try:
        return [_DECODERS[kind](data) for _, _, kind, data in rows]
    except (KeyError, msgspec.DecodeError) as error:
        raise Refusal(
            f"{source} holds something in entry {rows[0][1]} that this ledger does not know ({error})",
            "A newer ledger may have written it: upgrade campaign-ledger.",
        ) from None


class Log:
    def __init__(self, connection: sqlite3.Connection, path: Path, follows_path: bool = True) -> None:
        self.connection = connection
        self.path = path
        self.last_hash = ""
        self._appended: tuple[int, str] | None = None
        self._identity = files.identity(path) if follows_path else None
        self._patience = files.lock_seconds()
        self._last_seq = 0
        self.after_recording: Callable[[Log], None] | None = None
        # The last entries of the open transaction, which a correction among notes would otherwise read back.
        self._written: dict[int, list[Event]] = {}

    @classmethod
    def open(cls, path: Path) -> "Log":
        with files.explained(path):
            return cls(files.connect(path, files.lock_seconds()), path)

    @classmethod
    @contextmanager
    def create(cls, path: Path, keep: bool = True) -> Iterator["Log"]:
        with files.creating(path, keep) as connection:
            schema.create(connection)
            yield cls(connection, path)

    def close(self) -> None:
        self.connection.close()

    def refresh(self) -> None:
        """A sync may have put another file in this one's place, by a rename or by writing over it."""
        if self.connection.in_transaction or not self._identity:
            return
        if (found := files.identity(self.path)) and found != self._identity:
            fresh = files.connect(self.path, self._patience)
            self.connection.close()
            self.connection, self._identity = fresh, found
        # SQLite keeps its pages while a file's count of changes is the same, as another copy's may be.
        self.connection.execute("PRAGMA shrink_memory")

    def tip(self) -> tuple[int, str]:
        """The last entry and its hash, which stands for all before it."""
        found = self.connection.execute("SELECT id, hash FROM entries ORDER BY id DESC LIMIT 1").fetchone()
        return found or (0, "")

    def last_entry(self) -> int:
        return int(self.connection.execute("SELECT coalesce(max(id), 0) FROM entries").fetchone()[0])

    def count(self) -> int:
        return int(self.connection.execute("SELECT count(*) FROM entries").fetchone()[0])

    def header(self, entry: int) -> Header:
        found = self.headers(entry - 1, entry)
        if not found:
            raise self._missing(entry)
        return found[0]

    def headers(self, after: int, upto: int) -> list[Header]:
        query = (
            "SELECT id, recorded_at, line, spelled, hash FROM entries WHERE id > ? AND id <= ? ORDER BY id"
        )
        return list(map(Header._make, self.connection.execute(query, (after, upto))))

    def walk(self, last: int, label: str, after: int = 0) -> Iterator[tuple[Header, list[StoredEvent]]]:
        """Every entry up to that one as it is stored, unchecked, with progress shown."""
        for start in tracked(range(after, last, STRETCH), label, (last - after) // STRETCH + 1):
            upto = min(last, start + STRETCH)
            events = self._rows("BETWEEN ? AND ?", (start + 1, upto))
            for header in self.headers(start, upto):
                yield header, events[header.id]

    def stored(self, entry: int) -> tuple[Header, list[StoredEvent]]:
        return self.header(entry), self._rows("= ?", (entry,))[entry]

    def entry_sealed(self, seal: str) -> int | None:
        query = "SELECT id FROM entries WHERE substr(hash, 1, ?) = ? ORDER BY id DESC LIMIT 1"
        return next((row[0] for row in self.connection.execute(query, (len(seal), seal))), None)

    def _rows(self, which: str, parameters: Sequence[object]) -> dict[int, list[StoredEvent]]:
        query = f"SELECT seq, entry, type, data FROM events WHERE entry {which} ORDER BY entry, seq"
        found = defaultdict(list)
        for row in self.connection.execute(query, parameters).fetchall():
            found[row[1]].append(row)
        return found

    def entries(self, after: int, upto: int) -> dict[int, list[Event]]:
        if after + 1 in self._written:
            return {entry: self._written[entry] for entry in range(after + 1, upto + 1)}
        found = self._checked("BETWEEN ? AND ?", (after + 1, upto))
        if len(found) < upto - after:
            raise self._missing(next(entry for entry in range(after + 1, upto + 1) if entry not in found))
        return found

    def events(self, entry: int) -> list[Event]:
        return self.entries(entry - 1, entry)[entry]

    def entries_with(self, kinds: Sequence[type[Event]], upto: int, after: int = 0) -> dict[int, list[Event]]:
        """The entries that hold an event of those kinds, whole."""
        # The index of types is in order of seq, so those bounds keep the search within the stretch.
        which = f"""
            IN (
                SELECT entry FROM events WHERE type IN ({", ".join("?" * len(kinds))})
                AND seq >= (SELECT seq FROM events WHERE entry > ? ORDER BY entry, seq LIMIT 1)
                AND seq <= (SELECT seq FROM events WHERE entry <= ? ORDER BY entry DESC, seq DESC LIMIT 1)
            )"""
        return self._checked(which, [*(kind.type for kind in kinds), after, upto])

    def naming(self, name: str) -> list[int]:
        """The entries with an event that holds that very text, such as a creature's id."""
        query = "SELECT DISTINCT entry FROM events WHERE instr(data, ?)"
        return [entry for (entry,) in self.connection.execute(query, (_encode(name).decode(),))]

    def holds(self, kind: type[Event]) -> bool:
        query = "SELECT 1 FROM events WHERE type = ? LIMIT 1"
        return self.connection.execute(query, (kind.type,)).fetchone() is not None

    def _checked(self, which: str, parameters: Sequence[object]) -> dict[int, list[Event]]:
        """No event is used until its entry's hash has been found to hold."""
        query = f"""
            SELECT own.id, own.recorded_at, own.line, own.spelled, own.hash, coalesce(before.hash, '')
            FROM entries own LEFT JOIN entries before ON before.id = own.id - 1
            WHERE own.id {which} ORDER BY own.id"""
        rows, found = self._rows(which, parameters), {}
        for header in self.connection.execute(query, parameters).fetchall():
            entry, _, _, _, its_hash, before = header
            if link(before, header, rows[entry]) != its_hash:
                raise files.damaged(self.path, f"entry {entry} is not as it was written")
            found[entry] = decoded(rows[entry], self.path)
        return found

    def require_readable(self) -> None:
        """Asked again whenever the file has changed: a newer release may have written to it."""
        files.require_known_format(self.connection, self.path)
        # Hops along the index from one type to the next, so it costs nothing in a long log.
        kind = ""
        while kind := self.connection.execute(
            "SELECT min(type) FROM events WHERE type > ?", (kind,)
        ).fetchone()[0]:
            if kind not in EVENT_TYPES:
                raise Refusal(
                    f"{self.path} holds an unknown kind of event, {quoted(kind)}",
                    "A newer ledger may have written it: upgrade campaign-ledger. If not, run `verify`.",
                )
        last, noted, _, last_event = self.ends()
        if not (last == noted == last_event and self.has_sound_head()):
            raise files.damaged(self.path, "entries were added to or removed from the end")

    def _missing(self, entry: int) -> Refusal:
        return files.damaged(self.path, f"entry {entry} is missing")

    def ends(self) -> tuple[int, int, str, int]:
        """At one moment: the last entry, the `head` row's entry and hash, and the last event's entry."""
        query = """SELECT (SELECT coalesce(max(id), 0) FROM entries),
                   CAST(coalesce(max(entry), 0) AS INTEGER), hash,
                   (SELECT CAST(coalesce(max(entry), 0) AS INTEGER) FROM events) FROM head"""
        last, noted, noted_hash, last_event = self.connection.execute(query).fetchone()
        return last, noted, noted_hash, last_event

    def has_sound_head(self) -> bool:
        return self.connection.execute("SELECT typeof(entry) FROM head LIMIT 2").fetchall() == [("integer",)]

    def first_entry(self) -> int:
        return int(self.connection.execute("SELECT coalesce(min(id), 1) FROM entries").fetchone()[0])

    def stray_event(self) -> int | None:
        """Where the first event stands that belongs to no entry, and so to no hash."""
        query = "SELECT CAST(min(entry) AS INTEGER) FROM events WHERE entry NOT IN (SELECT id FROM entries)"
        found: int | None = self.connection.execute(query).fetchone()[0]
        return found

    @contextmanager
    def any_bytes(self) -> Iterator[None]:
        """Reads even text that is no longer UTF-8, so that its entry can be named."""
        self.connection.text_factory = lambda stored: stored.decode(errors="surrogateescape")
        try:
            yield
        finally:
            self.connection.text_factory = str

    @contextmanager
    def impatient(self) -> Iterator[None]:
        self._wait_for_locks(0)
        try:
            yield
        finally:
            self._wait_for_locks(files.lock_seconds())

    def _wait_for_locks(self, seconds: float) -> None:
        self._patience = seconds
        self.connection.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock before anything is read, so nobody acts on stale state."""
        # A campaign that is being created has no file under its own name yet.
        if self.path.exists() and not files.is_writable(self.path):
            raise files.read_only(self.path)
        execute = self.connection.execute
        execute("PRAGMA query_only = OFF")
        try:
            execute("BEGIN IMMEDIATE")
            self.require_readable()
            last, self.last_hash = self.tip()
            self._last_seq = self.last_seq(last)
            yield
            if (now_last := self.last_entry()) != last:
                execute("UPDATE head SET entry = ?, hash = ?", (now_last, self.last_hash))
                execute(f"PRAGMA user_version = {schema.FORMAT}")
            self._commit(is_new=now_last != last)
        except BaseException:
            with suppress(sqlite3.Error), self.impatient():
                self.connection.rollback()
                # After a failed write SQLite puts the file back only when it is next read.
                self.last_entry()
            raise
        finally:
            self._written = {}
            execute("PRAGMA query_only = ON")
        if self.after_recording and now_last != last:
            # The entry is recorded, whatever becomes of this.
            with suppress(sqlite3.Error):
                self.after_recording(self)

    def follow(self, longer: "Log") -> None:
        """For a private copy, which takes the entries that another log has gone on to."""
        last, self.last_hash = self.tip()
        self._last_seq = self.last_seq(last)
        with self.savepoint():
            for header, events in longer.walk(longer.last_entry(), "Copying", after=last):
                self.append_stored(header, events)
            self.connection.execute("UPDATE head SET entry = ?, hash = ?", self.tip())

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Within a transaction, which may go on though this part of it fails."""
        known = (self.last_hash, self._last_seq, self._appended)
        self.connection.execute("SAVEPOINT part")
        try:
            yield
        except BaseException:
            (self.last_hash, self._last_seq, self._appended), self._written = known, {}
            # A full disk may have ended the whole transaction.
            if self.connection.in_transaction:
                self.connection.execute("ROLLBACK TO part")
            raise
        finally:
            if self.connection.in_transaction:
                self.connection.execute("RELEASE part")

    def _commit(self, is_new: bool) -> None:
        """A commit can fail after it has taken effect, at its last sync. So the file is asked."""
        try:
            self.connection.execute("COMMIT")
        except sqlite3.OperationalError as error:
            if not (is_new and error.sqlite_errorname.startswith("SQLITE_IOERR")):
                raise
            try:
                saved = self.last_saved()
            except sqlite3.Error:
                raise Refusal(
                    f"the disk failed while {self.path} was written, and the entry may or may not be in it",
                    "See `log --last 1` before you type it again.",
                ) from error
            if not saved:
                raise
            import logging

            logging.getLogger("ledger").warning(
                "Entry %d is recorded, but the disk reported a fault, and a power cut could yet lose it. "
                "Make a backup on another disk.",
                saved.id,
            )

    def append(self, entry: int, line: str, read_as: str | None, events: Sequence[Event]) -> None:
        header = Header(entry, datetime.now(UTC).isoformat(timespec="microseconds"), line, read_as, "")
        self.append_stored(header, [(0, entry, event.type, _encode(event).decode()) for event in events])
        self._written[entry] = list(events)
        self._written.pop(entry - MOST_REMEMBERED, None)

    def append_stored(self, header: Header, events: Sequence[StoredEvent]) -> None:
        """An entry from elsewhere comes to the same hash here, if all before it is the same."""
        self._written = {} if header.hash else self._written
        rows = [
            (seq, header.id, kind, data) for seq, (_, _, kind, data) in enumerate(events, self._last_seq + 1)
        ]
        self.last_hash = link(self.last_hash, header, rows)
        self._last_seq += len(rows)
        self._appended = (header.id, self.last_hash)
        self.connection.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?)", (*header[:4], self.last_hash))
        self.connection.executemany("INSERT INTO events VALUES (?, ?, ?, ?)", rows)

    def cut_back(self, entry: int) -> None:
        """Only for a merge, which puts the same entries back under other numbers, or works on a copy."""
        execute = self.connection.execute
        guards = execute(
            "SELECT name, sql FROM sqlite_master WHERE name IN (?, ?)", schema.DELETE_GUARDS
        ).fetchall()
        for name, _ in guards:
            execute(f"DROP TRIGGER {name}")
        execute("DELETE FROM events WHERE entry > ?", (entry,))
        execute("DELETE FROM entries WHERE id > ?", (entry,))
        for _, sql in guards:
            execute(sql)
        self.last_hash, self._last_seq, self._written = self.tip()[1], self.last_seq(entry), {}

    def last_seq(self, entry: int) -> int:
        query = "SELECT coalesce(max(seq), 0) FROM events WHERE entry = ?"
        return int(self.connection.execute(query, (entry,)).fetchone()[0])

    def last_saved(self) -> Header | None:
        """The last entry appended here, if it was committed. The file is asked: a flag could be set too
        late.
        """
        if self._appended and not self.connection.in_transaction:
            entry, its_hash = self._appended
            return next((each for each in self.headers(entry - 1, entry) if each.hash == its_hash), None)
        return None
