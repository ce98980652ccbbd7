"""Reading a file of creatures as what its suffix says it is."""

import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ledger.errors import Refusal
from ledger.parsing import documents, textfile
from ledger.parsing.rosters import markdown, nested, tables
from ledger.parsing.rosters.cells import RawRoster, fields_of

Reader = Callable[[str, str], RawRoster]

# A table copied out of a chat or a wiki keeps its code fence.
_FENCED = re.compile(r"\s*```(?!statblock|ad-)[^\n]*(\n(?:(?!\n```).)*\n)```\s*", re.DOTALL)
_NAME_KEY = re.compile(r"(?im)^[ \t-]*name: ")


def parse(data: bytes, name: str) -> RawRoster:
    suffix = Path(name).suffix.lower()
    if suffix in WORKBOOKS:
        return tables.from_xlsx(data, name)
    if suffix in (".xls", ".ods", ".numbers"):
        raise Refusal(f"{name} is a kind of workbook that the ledger cannot read", "Save it as xlsx or CSV.")
    remarks: list[str] = []
    text = textfile.decode(data, name, remarks)
    if suffix not in documents.MARKDOWN_SUFFIXES and (fenced := _FENCED.fullmatch(text)):
        text = fenced[1]
    with documents.refusing_faults(name, "Mend that place, or give the file the suffix of what it holds."):
        table = READERS.get(suffix, _plain_text)(text, name)
    table.remarks += remarks
    return table


def _document(load: Callable[[str], Any]) -> Reader:
    return lambda text, name: nested.table(load(text))


def _plain_text(text: str, name: str) -> RawRoster:
    """A spreadsheet saves its table as .txt too."""
    if (table := tables.from_csv(text, name, ",;\t")).rows:
        return table
    # As prose, its creatures would take the file's name and lose most of their stats.
    if _NAME_KEY.search(text) and "```" not in text:
        raise Refusal(f"{name} has a `name:` line, as YAML does", "If it is YAML, end its name with .yaml.")
    page = markdown.read(text, name)
    page.headers = page.headers or (table.headers if fields_of(table.headers) else [])
    return page


WORKBOOKS = (".xlsx", ".xlsm")
READERS: dict[str, Reader] = {
    **dict.fromkeys((".csv", ".tsv"), tables.from_csv),
    **dict.fromkeys((".json", ".jsonc"), _document(documents.from_json)),
    **dict.fromkeys((".jsonl", ".ndjson"), _document(documents.from_json_lines)),
    # Foundry's packs.
    ".db": _document(lambda text: nested.standing(documents.from_json_lines(text))),
    **dict.fromkeys((".yaml", ".yml"), _document(documents.from_yaml)),
    **dict.fromkeys(documents.MARKDOWN_SUFFIXES, markdown.read),
    ".json5": _document(documents.from_json5),
    ".toml": lambda text, name: nested.table(documents.from_toml(text, name)),
    ".txt": _plain_text,
}
SUFFIXES = (*READERS, *WORKBOOKS)
