"""The file that `import` or `add --from` names."""

from pathlib import Path

from ledger.book.draft import Draft
from ledger.parsing import roster, tables
from ledger.parsing.roster import Roster


def read_roster(draft: Draft, path: Path) -> Roster:
    table = tables.read(draft.locate(path), roster.header_score)
    return roster.from_table(table, str(path), by_tier=draft.state.rules.hp == "tier")
