"""Finding, opening and creating campaign files, and saying what is wrong with one."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path, PurePath

from ledger.errors import Refusal, some_of
from ledger.store.chain import SEAL_DIGITS
from ledger.store.schema import APPLICATION_ID, FORMAT

LOCK_SECONDS = 15.0
COMPANIONS = ("-journal", "-wal", "-shm")
# What `publish` leaves in its folder, by which such a folder is known.
MANIFEST = ".ledger-site.json"
WAY_OUT = (
    "`backup --salvage saved.db` copies all that is still sound to a new file. "
    "`backup --restore FILE` puts that, or a backup, in this one's place."
)


def uri_of(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a network path's server goes in the path."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def application_id(path: Path) -> int | None:
    """Read with no lock and no recovery, so another program's file is left untouched."""
    try:
        with closing(sqlite3.connect(f"{uri_of(path.absolute())}?immutable=1", uri=True)) as connection:
            # Lets the header be read from a file that is cut short or half written.
            connection.execute("PRAGMA writable_schema = ON")
            return int(connection.execute("PRAGMA application_id").fetchone()[0])
    except sqlite3.Error:
        return None


def is_campaign(path: Path) -> bool:
    return os.access(path, os.R_OK) and path.is_file() and application_id(path) == APPLICATION_ID


def require_no_campaign(path: Path) -> None:
    """Before a file is opened by anything but SQLite, since closing it would drop this process's locks."""
    if is_campaign(path):
        raise Refusal(f"{path} is a campaign, and no file of that kind", "Name another file.")


def discover(other_than: Path | None = None) -> Path:
    candidates = [each for folder in (Path(), Path("campaigns")) for each in sorted(folder.glob("[!.]*"))]
    passed_over = other_than and identity(other_than)
    found = [each for each in candidates if is_campaign(each) and identity(each) != passed_over]
    if not found:
        raise Refusal(
            "there is no campaign here",
            "Start one with `ledger new FILE`, or name one with `ledger -c FILE`.",
        )
    if copies := _copies_among(found):
        raise _two_copies(*copies)
    if len(found) > 1:
        raise Refusal(
            f"there are several campaigns here: {some_of(map(str, found))}",
            "Choose one with `ledger -c FILE ...`, or set LEDGER_CAMPAIGN.",
        )
    return found[0]


def _copies_among(paths: list[Path]) -> tuple[Path, Path] | None:
    """Two that have the same first entry. A sync program gives the later one the longer name."""
    by_beginning: dict[object, Path] = {}
    for path in sorted(paths, key=lambda each: len(each.name)) if len(paths) > 1 else ():
        beginning = _glance(path, "SELECT hash FROM entries WHERE id = 1")
        if (first := by_beginning.setdefault(beginning or path, path)) != path:
            return first, path
    return None


def _two_copies(one: Path, other: Path) -> Refusal:
    from ledger.parsing import shells

    if not other.name.startswith(one.stem) and _has_all_of(other, one) and not _has_all_of(one, other):
        # The shorter name is then more likely a backup's than the campaign's own.
        one, other = other, one
    if _has_all_of(one, other):
        way_out = f"{other} has nothing for `merge` to take, so move it to another folder."
    else:
        way_out = f"To join them: ledger {shells.join(['-c', str(one), 'merge', str(other)])}"
    return Refusal(
        f"there are several campaigns here, and {one} and {other} are copies of one",
        "Or choose one with `ledger -c FILE ...`.",
        [way_out],
    )


def _has_all_of(one: Path, other: Path) -> bool:
    """By the other's last seal, which the one bears or has noted in a merge."""
    seal = _glance(other, f"SELECT substr(hash, 1, {SEAL_DIGITS}) FROM entries ORDER BY id DESC LIMIT 1")
    query = """SELECT 1 FROM entries WHERE instr(hash, ?) = 1
               UNION ALL SELECT 1 FROM events WHERE type = 'copy-merged' AND instr(data, ?)"""
    return bool(_glance(one, query, seal, seal))


def _glance(path: Path, query: str, *parameters: object) -> object:
    """With no lock, and None if the file cannot say."""
    uri = f"{uri_of(path.absolute())}?immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(uri, uri=True)) as connection:
        return next((row[0] for row in connection.execute(query, parameters)), None)
    return None


def lock_seconds() -> float:
    asked = os.environ.get("LEDGER_WAIT", "")
    return float(asked) if asked.isdecimal() else LOCK_SECONDS


def is_writable(path: Path) -> bool:
    # The mode is checked too, so that a file marked read-only is safe from an administrator's account.
    return os.access(path, os.W_OK) and bool(path.stat().st_mode & 0o222)


def identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino


def attach(path: Path, patience: float) -> sqlite3.Connection:
    """To a campaign in any state, sound or not."""
    if not path.exists():
        raise Refusal(
            f"there is no campaign at {path}", f"Check the name, or start one with `ledger new {path}`."
        )
    if not os.access(path, os.R_OK):
        raise Refusal(f"{path} cannot be read: permission denied", "Ask its owner for access.")
    if not is_campaign(path):
        raise Refusal(
            f"{path} is not a campaign file",
            "Name one made by `ledger new`. Notes go in with `ledger run`, and rosters with `ledger import`.",
        )
    # Read-write even for readers, since only that can recover after a crash.
    uri = f"{uri_of(path.absolute())}?mode={'rw' if is_writable(path) else 'ro'}"
    return sqlite3.connect(uri, uri=True, timeout=patience, isolation_level=None, check_same_thread=False)


def connect(path: Path, patience: float) -> sqlite3.Connection:
    connection = attach(path, patience)
    try:
        _check(connection, path)
    except BaseException:
        connection.close()
        raise
    return connection


def make_durable(connection: sqlite3.Connection) -> None:
    # A commit is the deletion of the journal, which lasts only once the folder is synced.
    connection.execute("PRAGMA synchronous = EXTRA")
    connection.execute("PRAGMA fullfsync = ON")


def _check(connection: sqlite3.Connection, path: Path) -> None:
    make_durable(connection)
    connection.execute("PRAGMA query_only = ON")
    connection.execute("BEGIN")
    pages, page_size = (
        connection.execute(f"PRAGMA {name}").fetchone()[0] for name in ("page_count", "page_size")
    )
    cut_short = path.stat().st_size < pages * page_size
    in_wal = connection.execute("PRAGMA journal_mode").fetchone()[0] == "wal"
    connection.execute("COMMIT")
    require_known_format(connection, path)
    if cut_short and not in_wal:
        raise damaged(path, "it has been cut short")


def require_known_format(connection: sqlite3.Connection, path: Path) -> None:
    if (version := connection.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
        raise Refusal(
            f"{path} is in format {version}, newer than the format {FORMAT} that this ledger reads",
            "Upgrade campaign-ledger to open it.",
        )


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns SQLite's and the system's errors into refusals."""
    try:
        yield
    except sqlite3.Error as error:
        raise refusal_for(error, path) from error
    except BrokenPipeError:
        raise
    except OSError as error:
        hint = "Check the folder, its permissions and the space on the disk."
        raise Refusal(f"{path} cannot be used: {error.strerror}", hint) from error


def refusal_for(error: sqlite3.Error, path: Path) -> Refusal:
    code = getattr(error, "sqlite_errorname", "")
    if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
        return Refusal(
            f"{path} is locked by another program",
            "Nothing was written. Let it finish or close it, then try again.",
        )
    if code == "SQLITE_READONLY_DBMOVED":
        return Refusal(
            f"{path} was moved or replaced while open", "Nothing was written. Start the ledger again."
        )
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return read_only(path)
    if code.startswith(("SQLITE_FULL", "SQLITE_IOERR")):
        return Refusal(
            f"{path} could not be written: the disk is full or failing",
            "Nothing was recorded. Free some space and try again.",
        )
    return Refusal(f"{path} is damaged or cut short ({error})", f"Nothing was changed. {WAY_OUT}")


def damaged(path: Path, how: str) -> Refusal:
    return Refusal(f"{path} is damaged: {how}", f"Nothing was changed. {WAY_OUT}")


def read_only(path: Path) -> Refusal:
    return Refusal(
        f"{path} or its folder is read-only", "Nothing was written. Make it writable, or work on a copy."
    )


@contextmanager
def creating(path: Path, keep: bool = True) -> Iterator[sqlite3.Connection]:
    """Builds a file under a hidden name, and gives it its own only once it is whole."""
    taken = Refusal(f"{path} already exists", "The ledger never overwrites a file. Choose another name.")
    with explained(path):
        if os.path.lexists(path):
            raise taken
        require_safe_name(path)
        draft = draft_beside(path)
        draft.touch(exist_ok=False)
        try:
            with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
                yield connection
            if keep:
                _publish(draft, path)
                sync_folder_of(path)
        except FileExistsError:
            raise taken from None
        finally:
            draft.unlink(missing_ok=True)


def require_safe_name(path: Path) -> None:
    """SQLite takes a file of a companion's name for its own: it replays it, and then deletes it."""
    for ending in COMPANIONS:
        if os.path.lexists(leftover := path.with_name(path.name + ending)):
            raise Refusal(
                f"{leftover} is in the way, and would be taken for part of {path}",
                "If it was left by a file that is gone, delete it. Otherwise choose another name.",
            )
        if (
            path.name.lower().endswith(ending)
            and (owner := path.parent / path.name[: -len(ending)]).is_file()
        ):
            raise Refusal(f"{path} would be taken for part of {owner}, and deleted", "Choose another name.")


def sync_folder_of(path: Path) -> None:
    """So that its name outlasts a power cut. Windows and some drives have no such thing."""
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def require_unpublished(path: Path) -> None:
    """Both where a link lies and where it leads count, since a web host may follow it."""
    typed = Path(os.path.normpath(path.absolute()))
    for place in (typed.parent, *typed.parent.parents, path.parent, path):
        real = Path(os.path.realpath(place))
        for folder in (real, *real.parents):
            if os.path.lexists(folder / MANIFEST):
                raise Refusal(
                    f"{path} is within the published folder {folder}, where the players could read it",
                    "Nothing was written. Choose a place outside it. "
                    f"If that folder is no longer shared, delete its {MANIFEST}.",
                )


def draft_beside(path: Path, public: bool = False) -> Path:
    """Whatever the ledger writes is the referee's alone, unless it is said to be `public`."""
    if not public:
        require_unpublished(path)
    return path.with_name(f".ledger-{os.urandom(6).hex()}.tmp")


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)
    except FileExistsError:
        raise
    except OSError:
        # Memory sticks have no hard links: claim the name first, then move in.
        path.touch(exist_ok=False)
        draft.replace(path)
