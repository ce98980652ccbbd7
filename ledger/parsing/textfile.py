"""Reading a text file however it was saved."""

import codecs
import re
from pathlib import Path
from typing import IO, Any

from ledger import limits
from ledger.errors import Refusal, excerpt
from ledger.parsing import code_pages

MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
SAVE_AS_TEXT = "Save it as plain text (UTF-8) and try again."
_KEY_PART = r"""(?:[-\w]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')"""
# Long strings and comments are matched so as to be passed over.
_TOML_PIECE = "|".join(
    (
        r'"""(?:[^"\\]|\\[\s\S]|"(?!""))*+"*+',
        "'{3}(?:[^']|'(?!''))*+'*+",
        rf"(?P<deep>{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART}){{{limits.KEY_PARTS}}})",
        rf"{_KEY_PART}(?:[ \t]*+\.[ \t]*+{_KEY_PART})*+",
        r"""[#"'].*""",
    )
)


def read_bytes(path: Path, most_bytes: int) -> bytes:
    try:
        with path.open("rb") as file:
            if path.stat().st_size > most_bytes:
                raise _too_large(str(path), most_bytes)
            return read_stream(file, str(path), most_bytes)
    except FileNotFoundError:
        raise Refusal(f"there is no file {path}", "Check its name and folder.") from None
    except OSError as error:
        raise Refusal(f"{path} cannot be read: {error.strerror}", "Name a file that you can open.") from None


def read_stream(file: IO[bytes], name: str, most_bytes: int) -> bytes:
    data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise _too_large(name, most_bytes)
    return data


def _too_large(name: str, most_bytes: int) -> Refusal:
    return Refusal(
        f"{name} is too large: the limit is {most_bytes // 10**6} MB", "Split it into smaller files."
    )


def decode(data: bytes, name: str, remarks: list[str] | None = None) -> str:
    """Gives text with plain line ends and no byte-order marks. Any doubt of its letters goes in `remarks`."""
    try:
        text, doubt = _decode(data)
        if doubt and remarks is not None:
            remarks.append(f"{name} is not UTF-8, and was {doubt}. If that is wrong, save it as UTF-8.")
    except UnicodeError:
        text = "\0"
    if "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Refusal(f"{name} is not a plain text file", SAVE_AS_TEXT)
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _decode(data: bytes) -> tuple[str, str | None]:
    for mark, encoding in MARKS:
        if data.startswith(mark):
            return data.decode(encoding), None
    # UTF-16 with no mark shows itself by a zero beside most letters.
    start = data[:400]
    for zeros, encoding in ((start[1::2], "utf-16-le"), (start[::2], "utf-16-be")):
        if zeros.count(0) > len(zeros) / 2:
            return data.decode(encoding), None
    try:
        return data.decode("utf-8"), None
    except UnicodeDecodeError:
        return code_pages.decode(data.removeprefix(codecs.BOM_UTF8))


def toml(text: str, name: str) -> dict[str, Any]:
    import tomllib

    # The parser's memory grows with the square of a key's parts.
    if any(found.lastgroup for found in re.finditer(_TOML_PIECE, text)):
        raise Refusal(f"{name} has a key of more than {limits.KEY_PARTS} parts", "Nest it less deeply.")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise Refusal(
            f"{name} cannot be read: {excerpt(str(error), 120)}",
            _toml_hint(text, str(error)),
        ) from None


def _toml_hint(text: str, error: str) -> str:
    """Names what pasting from a page leaves behind, which the eye misses."""
    place = re.search(r"line ([0-9]+), column ([0-9]+)", error)
    rest = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :] if place else ""
    if rest[:1].isspace() and not rest[0].isascii():
        return "That is a no-break space, or another special one. Type a plain space in its place."
    if rest.startswith("```"):
        return "Take out the lines of ``` that came with it from Markdown."
    return 'Mend that place. In TOML, words go in straight quotes: heals = "d4".'
