"""JSON, JSON Lines and YAML, as plain lists and dicts."""

import json
import re
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from ledger import limits
from ledger.errors import Refusal, excerpt


def _keeping_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Parsers let a repeated key hide the first. An unseen mark, which `cell` drops, keeps both."""
    found: dict[str, Any] = {}
    for number, (key, value) in enumerate(pairs):
        found[key + format(number, "b").translate(_UNSEEN) if key in found else key] = value
    return found


_UNSEEN = str.maketrans("01", "\u200b\ufeff")
# A comment, or else a string or a bare word, which is a key if a colon follows.
_JSON5_PIECE = (
    r"//.*|/\*[\s\S]*?(?:\*/|\Z)"
    r"""|(?:"(?:[^"\\]|\\[\s\S])*+"?|'(?:[^'\\]|\\[\s\S])*+'?|[\w$\\]++)(?P<key>(?=\s*+:))?"""
)


def from_json(text: str) -> Any:
    """A line of JSON Lines that cannot be read is a Refusal in its place."""
    try:
        return _json(text)
    except json.JSONDecodeError:
        lines = [line.strip().removesuffix(",") for line in text.split("\n") if line.strip()]
        if len(lines) < 2 or all(isinstance(_line(line), Refusal) for line in lines[:2]):
            raise
        if not all(line.startswith(("{", "[{", "//")) for line in lines[:2]):
            raise
        return [_line(line) for line in lines if not line.startswith("//")]


def _json(text: str) -> Any:
    try:
        return json.loads(text, object_pairs_hook=_keeping_repeats)
    except json.JSONDecodeError:
        import pyjson5

        # Trailing commas and comments. If that fails too, the first error says better where.
        with suppress(pyjson5.Json5Exception):
            return _unnumbered(pyjson5.decode(_with_keys_numbered(text), maxdepth=limits.NESTING))
        raise


def _with_keys_numbered(text: str) -> str:
    """This parser has no hook for a repeated key, so each key is made unlike the rest."""

    def numbered(found: re.Match[str]) -> str:
        quote = found[0][0] in "'\""
        return f"{found[0][:quote]}${found.start()}${found[0][quote:]}" if found["key"] == "" else found[0]

    return re.sub(_JSON5_PIECE, numbered, text)


def _unnumbered(value: Any) -> Any:
    if isinstance(value, dict):
        return _keeping_repeats(
            (re.sub(r"^\$[0-9]+\$", "", key), _unnumbered(each)) for key, each in value.items()
        )
    return list(map(_unnumbered, value)) if isinstance(value, list) else value


def _line(line: str) -> Any:
    try:
        return _json(line)
    except json.JSONDecodeError as error:
        return Refusal(f"it is not JSON at column {error.colno}: {error.msg}", "Mend that place.")


def from_yaml(text: str) -> Any:
    """Every value stays text, so that 010 is no octal number and a creature named No is not false."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        documents = _built(yaml.parse(text.replace("\xa0", " "), loader))
    except yaml.YAMLError as error:
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise ValueError(excerpt(str(getattr(error, "problem", error)), 90) + where) from None
    return documents[0] if len(documents) == 1 else [each for each in documents if each]


def _built(events: Iterable[Any]) -> list[Any]:
    """From the parser's events, since its own builder hides repeated keys and crashes on deep nesting."""
    import yaml

    anchors: dict[str, Any] = {}
    open_nodes: list[tuple[Any, list[Any]]] = [(None, [])]
    for event in events:
        if isinstance(event, yaml.CollectionStartEvent):
            open_nodes.append((event, []))
            if len(open_nodes) > limits.NESTING:
                raise ValueError(f"it is nested more than {limits.NESTING} deep")
            continue
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise ValueError(f"nothing above is marked &{event.anchor}")
            open_nodes[-1][1].append(anchors[event.anchor])
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            event, items = open_nodes.pop()
            value: Any = _mapping(items) if isinstance(event, yaml.MappingStartEvent) else items
        elif isinstance(event, yaml.ScalarEvent):
            value = None if not event.style and event.value in ("", "~", "null") else event.value
        else:
            continue
        if event.anchor:
            anchors[event.anchor] = value
        open_nodes[-1][1].append(value)
    return open_nodes[0][1]


def _mapping(items: list[Any]) -> dict[str, Any]:
    pairs = zip(items[::2], items[1::2], strict=True)
    own = _keeping_repeats((key, value) for key, value in pairs if isinstance(key, str))
    merged = own.pop("<<", [])
    for other in merged if isinstance(merged, list) else [merged]:
        if isinstance(other, dict):
            own = other | own
    return own
