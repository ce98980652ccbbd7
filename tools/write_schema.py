"""Writes docs/schema.json from the JSON contract: python tools/write_schema.py"""

import json
from pathlib import Path
from typing import Any

from msgspec.json import schema_components

from ledger.commands.core.grammar import MODULES
from ledger.views.json.contract import ANSWERS, Recorded, Refused


def schema() -> dict[str, Any]:
    answers = {name: ANSWERS.get(name, (Recorded,)) for name in MODULES}
    shapes = list(dict.fromkeys(shape for some in answers.values() for shape in some))
    references, definitions = schema_components([*shapes, Refused])
    reference = dict(zip(shapes, references, strict=False))
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "description": "What each command prints under --json. A refusal prints Refused.",
        "commands": {name: {"anyOf": [reference[shape] for shape in some]} for name, some in answers.items()},
        "$defs": dict(sorted(definitions.items())),
    }


if __name__ == "__main__":
    path = Path(__file__).parents[1] / "docs" / "schema.json"
    path.write_text(json.dumps(schema(), indent=1) + "\n", encoding="utf-8")
