"""JSON, YAML, TOML and Markdown, each read by its library, which is loaded only when it is needed."""

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, Any

from ledger import limits
from ledger.errors import Refusal, excerpt

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

MARKDOWN_SUFFIXES = (".md", ".markdown", ".mdown", ".mkd")

_MARKUP = re.compile(r"[*_`\[<&\\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^][|]*\|)?([^][|]*)\]\]")


class RepeatedKey(str):
    """It takes a place of its own in a dict, where a plain key would hide the first of its name."""

    __hash__ = object.__hash__


def _keeping_repeats(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        found[RepeatedKey(key) if key in found else key] = value
    return found


class _PastLimit(Refusal):
    """It refuses the whole file, where a ValueError may spoil one row."""


def _shallow(document: Any) -> Any:
    level: list[Any] = [[document]]
    for _ in range(limits.NESTING + 1):
        inner = (each for node in level for each in (node.values() if isinstance(node, dict) else node))
        if not (level := [each for each in inner if isinstance(each, list | dict)]):
            return document
    raise RecursionError


@contextmanager
def refusing_faults(name: str, hint: str) -> Iterator[None]:
    """For the readers of JSON and YAML, whose faults are a ValueError with the place."""
    try:
        yield
    except RecursionError:
        raise Refusal(
            f"{name} cannot be read: it is nested too deeply",
            f"The limit is {limits.NESTING} lists or tables, one within another.",
        ) from None
    except _PastLimit as refusal:
        raise refusal.within(f"{name} cannot be read") from None
    except ValueError as error:
        raise Refusal(f"{name} cannot be read: {excerpt(str(error), 140)}", hint) from None


@cache
def _json_decoder() -> Any:
    import rapidjson

    class Decoder(rapidjson.Decoder):
        start_object = list
        end_object = staticmethod(_keeping_repeats)

    return Decoder(parse_mode=rapidjson.PM_COMMENTS | rapidjson.PM_TRAILING_COMMAS)


def from_json(text: str, first_line: int = 1) -> Any:
    """It may have comments and trailing commas."""
    try:
        return _shallow(_json_decoder()(text))
    except ValueError as error:
        if not (fault := re.fullmatch(r"Parse error at offset ([0-9]+): (.*?)\.?", str(error))):
            raise
        *above, line = text.encode()[: int(fault[1])].decode(errors="ignore").split("\n")
        place = f"line {first_line + len(above)} column {len(line) + 1}"
        raise ValueError(f"it is not JSON at {place}: {fault[2]}") from None


def from_json_lines(text: str) -> list[Any]:
    """A line that cannot be read is a Refusal in its place."""
    found = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip() and not line.lstrip().startswith("//"):
            try:
                found.append(from_json(line.rstrip().removesuffix(","), number))
            except ValueError as error:
                found.append(Refusal(str(error), "Mend that place."))
    return found


def from_json5(text: str) -> Any:
    import json5

    if len(text) > limits.JSON5_CHARACTERS:
        raise ValueError(f"it is past the limit for JSON5, {limits.JSON5_CHARACTERS:,} characters")
    return _shallow(json5.loads(text, object_pairs_hook=_keeping_repeats))


class _Yaml:
    """Values straight from the parser's events. PyYAML's own tree is far larger, and counts no aliases."""

    def __init__(self, text: str) -> None:
        import yaml

        self._next = yaml.CBaseLoader(text).get_event
        self._anchors: dict[str, tuple[Any, int] | None] = {}
        self._values = self._repeated = 0
        self._most = min(limits.ALIASED_BY_CHARACTER * len(text), limits.ALIASED_VALUES + len(text))

    def documents(self) -> Iterator[Any]:
        self._next()
        while type(self._next()).__name__ == "DocumentStartEvent":
            self._anchors.clear()
            yield from self._until("DocumentEndEvent", 0)

    def _until(self, end: str, depth: int) -> list[Any]:
        if depth > limits.NESTING:
            raise RecursionError
        found = []
        while (kind := type(event := self._next()).__name__) != end:
            found.append(self._again(event) if kind == "AliasEvent" else self._value(kind, event, depth))
        return found

    def _value(self, kind: str, event: Any, depth: int) -> Any:
        before = self._values
        self._values += 1
        if event.anchor:
            self._anchors[event.anchor] = None
        if kind == "ScalarEvent":
            value = None if not event.style and event.value in ("", "~", "null") else event.value
            self._values += len(event.value) // 100
        elif kind == "SequenceStartEvent":
            value = self._until("SequenceEndEvent", depth + 1)
        else:
            value = _mapping(self._until("MappingEndEvent", depth + 1), event.start_mark.line + 1)
        if event.anchor:
            self._anchors[event.anchor] = value, self._values - before
        return value

    def _again(self, alias: Any) -> Any:
        line = alias.start_mark.line + 1
        if not (found := self._anchors.get(alias.anchor)):
            fault = "a recursive" if alias.anchor in self._anchors else "an undefined"
            raise ValueError(f"{fault} alias at line {line}")
        value, size = found
        self._values += size
        self._repeated += size
        if self._repeated > self._most:
            raise _PastLimit(
                f"its aliases, such as *{excerpt(alias.anchor, 30)},"
                f" repeat more than {self._most:,} values, which is the limit for its length",
                "Have them repeat less, or write the creatures out.",
            )
        return value


def _mapping(flat: list[Any], line: int) -> dict[str, Any]:
    pairs = zip(flat[::2], flat[1::2], strict=True)
    own = _keeping_repeats((key or "", value) for key, value in pairs if not isinstance(key, list | dict))
    if "<<" not in own:
        return own
    merged = own.pop("<<")
    if "<<" in list(own):
        raise ValueError(f"<< is given twice at line {line}")
    whole: dict[str, Any] = {}
    for other in [*reversed(merged if isinstance(merged, list) else [merged]), own]:
        if isinstance(other, dict):
            whole |= other
    return whole


def from_yaml(text: str) -> Any:
    """Every value stays text, so that 010 is no octal number and a creature named No is not false."""
    import yaml

    try:
        documents = list(_Yaml(text.replace("\xa0", " ")).documents())
    except yaml.YAMLError as error:
        if "maximum nesting depth" in str(error):
            raise RecursionError from None
        mark = getattr(error, "problem_mark", None)
        where = f" at line {mark.line + 1}" if mark else ""
        raise ValueError(excerpt(str(getattr(error, "problem", error)), 90) + where) from None
    return documents[0] if len(documents) == 1 else [each for each in documents if each]


def from_toml(text: str, name: str) -> dict[str, Any]:
    # Not tomllib, which has no limit on a key's parts, and takes memory by their square.
    import tomli

    with refusing_faults(name, "Mend that value."):
        # tomli's limit is on one key, and each of many can still cost the square of its parts.
        if sum(min(line.count("."), 1_000) ** 2 for line in text.split("\n")) > 10 * len(text) + 10**7:
            raise RecursionError
        try:
            table: dict[str, Any] = _shallow(tomli.loads(text))
            return table
        except tomli.TOMLDecodeError as error:
            reason = f"{name} cannot be read: {excerpt(str(error), 120)}"
            raise Refusal(reason, _toml_hint(error.doc[error.pos :])) from None


def _toml_hint(rest: str) -> str:
    """Names what pasting from a page leaves behind, which the eye misses."""
    if rest[:1].isspace() and not rest[0].isascii():
        return "That is a no-break space, or another special one. Type a plain space in its place."
    if rest.startswith("```"):
        return "Take out the lines of ``` that came with it from Markdown."
    if rest.startswith("{"):
        return "It was read as TOML. The name of a JSON file ends in .json."
    return 'Mend that place. In TOML, words go in straight quotes: heals = "d4".'


@cache
def _markdown_parser(*without: str) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Within a line, every open bracket costs as much as the depth allowed. No link is looked up, and
    # the definition of one costs the square of its lines.
    depth = limits.NESTING if "inline" in without else 5
    return MarkdownIt("commonmark", {"maxNesting": depth}).enable("table").disable(["reference", *without])


class _Blocks(list["Token"]):
    """The parser fills out every short row of a table, so that a small file can make millions of cells."""

    def __init__(self, text: str) -> None:
        self._lines = text.split("\n")
        self._row = self._left_out = 0

    def append(self, token: "Token") -> None:
        if token.tag in ("td", "th"):
            return
        if token.type == "tr_open":
            self._row = len(self)
        elif token.type == "tr_close" and (place := self[self._row].map):
            written = self._lines[place[0]].strip(" \t>").removeprefix("|").removesuffix("|").count("|") + 1
            self._left_out += max(0, len(self) - self._row - 1 - written)
            if self._left_out > limits.CELLS_LEFT_OUT:
                raise _PastLimit(
                    f"by line {place[0] + 1}, the rows of its tables lack more than"
                    f" {limits.CELLS_LEFT_OUT:,} cells, which is the limit",
                    "Take out the columns that are not used, and leave an empty line after each table.",
                )
        super().append(token)


def markdown_blocks(text: str, tables: bool = False) -> list["Token"]:
    """The text within each is left as it was written. A table's cell is one `inline` token."""
    if not tables:
        return _markdown_parser("inline", "table").parse(text)
    parser, blocks = _markdown_parser("inline"), _Blocks(text)
    parser.block.parse(text, parser, {}, blocks)
    return blocks


def without_markup(text: str) -> str:
    if len(text) > limits.TEXT_CHARACTERS or not _MARKUP.search(text):
        return text
    (line,) = _markdown_parser().parseInline(_WIKI_LINK.sub(r"\1", text))
    return "".join(
        each.content if each.type in ("text", "code_inline") else " "
        for each in line.children or ()
        if each.type in ("text", "code_inline") or each.content.startswith("<br")
    )
