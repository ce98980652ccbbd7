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


@contextmanager
def refusing_faults(name: str, hint: str) -> Iterator[None]:
    """For the readers of JSON and YAML, whose faults are a ValueError with the place."""
    try:
        yield
    except RecursionError:
        raise Refusal(f"{name} cannot be read: it is nested too deeply", "Nest it less deeply.") from None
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
        return _json_decoder()(text)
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
    return json5.loads(text, object_pairs_hook=_keeping_repeats)


@cache
def _yaml_loader() -> Any:
    from yaml import CBaseLoader, MappingNode, ScalarNode

    class Loader(CBaseLoader):
        def construct_scalar(self, node: Any) -> Any:
            return None if not node.style and node.value in ("", "~", "null") else node.value

        def construct_mapping(self, node: MappingNode, deep: bool = False) -> Any:
            own = _keeping_repeats(
                (key.value, self.construct_object(value))
                for key, value in node.value
                if isinstance(key, ScalarNode)
            )
            merged = own.pop("<<", [])
            if "<<" in list(own):
                raise ValueError(f"<< is given twice at line {node.start_mark.line + 1}")
            for other in merged if isinstance(merged, list) else [merged]:
                if isinstance(other, dict):
                    own = other | own
            return own

    return Loader


def from_yaml(text: str) -> Any:
    """Every value stays text, so that 010 is no octal number and a creature named No is not false."""
    import yaml

    try:
        documents = list(yaml.load_all(text.replace("\xa0", " "), _yaml_loader()))
    except yaml.YAMLError as error:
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
            return tomli.loads(text)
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

    return MarkdownIt("commonmark", {"maxNesting": limits.NESTING}).enable("table").disable(list(without))


def markdown_blocks(text: str, tables: bool = False) -> list["Token"]:
    """The text within each is left as it was written."""
    return (_markdown_parser("inline") if tables else _markdown_parser("inline", "table")).parse(text)


def without_markup(text: str) -> str:
    if len(text) > limits.TEXT_CHARACTERS or not _MARKUP.search(text):
        return text
    (line,) = _markdown_parser().parseInline(_WIKI_LINK.sub(r"\1", text))
    return "".join(
        each.content if each.type in ("text", "code_inline") else " "
        for each in line.children or ()
        if each.type in ("text", "code_inline") or each.content.startswith("<br")
    )
