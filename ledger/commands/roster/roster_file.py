"""The file or folder that `import`, `bestiary` or `add --from` names."""

from pathlib import Path

from ledger import limits
from ledger.book.draft import Draft
from ledger.errors import Refusal
from ledger.parsing import textfile
from ledger.parsing.rosters import files, roster
from ledger.parsing.rosters.cells import RawRoster, RawRow
from ledger.parsing.rosters.roster import Roster
from ledger.store.files import is_campaign


def read_roster(draft: Draft, path: Path, as_bestiary: bool) -> Roster:
    return draft.files.read(path, _roster, as_bestiary, draft.state.rules.hp == "tier")


def _roster(found: Path, name: str, as_bestiary: bool, by_tier: bool) -> Roster:
    most_bytes = limits.BESTIARY_BYTES if as_bestiary else limits.ROSTER_BYTES
    most_rows = limits.BESTIARY_ROWS if as_bestiary else limits.ROSTER_ROWS
    if not found.is_dir():
        table = files.parse(textfile.read_bytes(found, most_bytes), str(found))
        return roster.from_table(table, name, by_tier, most_rows)
    table, origins = _folder(found, most_bytes, most_rows)
    whole = roster.from_table(table, name, by_tier, most_rows)
    for row in whole.rows:
        row.where = str(Path(name, origins[row.number - 1]))
    return whole


def _folder(folder: Path, most_bytes: int, most_rows: int) -> tuple[RawRoster, list[str]]:
    """The rows of all its files, numbered through, and where each came from."""
    whole, origins = RawRoster(), []
    for file in sorted(folder.rglob("*")):
        within = file.relative_to(folder)
        hidden = any(part.startswith((".", "~$")) for part in within.parts)
        if hidden or file.suffix.lower() not in files.SUFFIXES or not file.is_file() or is_campaign(file):
            continue
        try:
            table = files.parse(textfile.read_bytes(file, most_bytes), str(file))
        except Refusal as fault:
            table = RawRoster([RawRow(1, [], fault)])
        if not table.rows:
            table = RawRoster([RawRow(1, [], Refusal("it holds no creature"))])
        for row in table.rows:
            origins.append(f"{within}, row {row.number}" if len(table.rows) > 1 else str(within))
            whole.rows.append(row._replace(number=len(origins)))
        whole.remarks += table.remarks
        if len(origins) > most_rows + 1:
            break
    return whole, origins
