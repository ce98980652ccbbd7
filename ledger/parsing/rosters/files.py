"""Telling a file's shape, and reading it as that."""

import csv
import re
from pathlib import Path

from ledger.errors import Refusal, excerpt
from ledger.parsing import commonmark, textfile
from ledger.parsing.rosters import delimited, documents, markdown, nested, workbook
from ledger.parsing.rosters.table import Table

JSON = (".json", ".jsonl", ".ndjson", ".json5", ".jsonc")
YAML = (".yaml", ".yml")
DELIMITED = (".csv", ".tsv")
SUFFIXES = (*JSON, *YAML, *DELIMITED, *commonmark.SUFFIXES, ".toml", ".xlsx", ".txt", ".db")

# A table copied out of a chat or a wiki keeps its code fence.
_FENCED = re.compile(r"\s*```(?!statblock)[^\n]*(\n(?:(?!\n```).)*\n)```\s*", re.DOTALL)
_TABLE_RULE = re.compile(r"(?m)^[ \t>|]*:?-+:?[ \t]*\|[-|: \t]*$")
_YAML_NAME = re.compile(r"(?im)^[ \t-]*name: ")


def parse(data: bytes, name: str) -> Table:
    if data.startswith(b"PK\x03\x04"):
        return workbook.read(data, name)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise Refusal(f"{name} is an old or password-protected workbook", "Save it as xlsx or CSV.")
    remarks: list[str] = []
    text = textfile.decode(data, name, remarks)
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    try:
        table = _text(text, name)
    except (ValueError, RecursionError, csv.Error) as error:
        raise Refusal(
            f"{name} cannot be read: {excerpt(str(error), 120)}", "Mend that place, or save it as CSV."
        ) from None
    table.remarks += remarks
    return table


def _text(text: str, name: str) -> Table:
    path = Path(name)
    suffix = path.suffix.lower()
    if suffix == ".toml":
        return nested.table(textfile.toml(text, name))
    if suffix in YAML:
        return nested.table(documents.from_yaml(text))
    if suffix in JSON or (suffix not in DELIMITED and re.match(r'\s*(?:\{|\[\s*[]{"\[])', text)):
        return nested.table(documents.from_json(text))
    if suffix in commonmark.SUFFIXES or _TABLE_RULE.search(text):
        table = markdown.read(text, path.stem)
        return table if table.rows or table.remarks else delimited.read(text, name)
    table = delimited.read(text, name)
    if table.rows or suffix in DELIMITED:
        return table
    if _YAML_NAME.search(text) and "```" not in text:
        return nested.table(documents.from_yaml(text))
    return markdown.read(text, path.stem)
