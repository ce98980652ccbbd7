"""Writes docs/schema.json from the results that the commands answer with: python tools/write_schema.py"""

import json
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, defstruct, field
from msgspec.json import schema_components

from ledger.commands.core import grammar
from ledger.queries.result import Steps, Time
from ledger.views.answer import Answer, Refused
from ledger.views.json import FACES, Clock, Story, public_fields
from ledger.views.prose.narration import Line
from ledger.views.recorded import Recorded

GIVEN_AS: dict[object, type] = {Time: Clock, Steps: Story, Line: str, Path: str}


def results(name: str) -> list[type[Struct]]:
    """What a command's signature says that it answers with."""
    command = grammar.find(name)
    answers = _options(get_type_hints(command.reader)["return"])
    shown = [shape for each in answers if get_origin(each) is Answer for shape in _options(get_args(each)[0])]
    return [*shown, Recorded] if command.role in ("story", "correction") else shown


def _options(hint: Any) -> tuple[Any, ...]:
    return get_args(hint) if get_origin(hint) in (Union, UnionType) else (hint,)


@cache
def printed(hint: Any) -> Any:
    """The type of what is printed for a field of that type."""
    hint = GIVEN_AS.get(hint) or FACES.get(hint, hint)
    origin, inner = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return printed(inner[0])
    if len(_options(hint)) > 1:
        return Union[tuple(map(printed, inner))]  # noqa: UP007
    if origin in (list, tuple, Iterable):
        return list[printed(inner[0])]  # type: ignore[misc]
    if origin is dict:
        return dict[str, printed(inner[1])]  # type: ignore[misc]
    return _printed_struct(hint) if isinstance(hint, type) and issubclass(hint, Struct) else hint


@cache
def _printed_struct(shape: type[Struct]) -> type[Struct]:
    about = {"__doc__": shape.__doc__}
    return defstruct(shape.__name__, list(_fields(shape)), kw_only=True, namespace=about)


def _fields(shape: type[Struct]) -> Iterator[tuple[str, Any, Any]]:
    for each, marks in public_fields(shape):
        if "inline" in marks:
            inner = GIVEN_AS.get(each.type) or get_args(each.type)[0]
            yield from _fields(FACES.get(inner, inner))
        elif shape.__struct_config__.omit_defaults:
            yield each.name, printed(each.type), field(name=each.encode_name, default=each.default)
        else:
            yield each.name, printed(each.type), field(name=each.encode_name)


def schema() -> dict[str, Any]:
    answers = {name: results(name) for name in grammar.MODULES}
    shapes = list(dict.fromkeys(shape for some in answers.values() for shape in some))
    references, definitions = schema_components([printed(each) for each in (*shapes, Refused)])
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
