"""Reading a text file, saved as UTF-8, UTF-16 or Windows-1252."""

import codecs
import json
import re
from pathlib import Path
from typing import IO

from ledger.errors import Refusal, quoted, some_of

WINDOWS = "cp1252"
# It reads any bytes, so the library never goes on to guess.
NO_TEXT = "latin-1"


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
    text, encoding = _decoded(data)
    if encoding == NO_TEXT or "\0" in text or text.startswith(("{\\rtf", "%PDF")):
        raise Refusal(f"{name} is not a plain text file", "Save it as plain text (UTF-8) and try again.")
    if encoding == WINDOWS and remarks is not None:
        # Text in any other old encoding reads as this one too, and only a person can tell.
        accented = dict.fromkeys(word for word in re.findall(r"[^\s,;]+", text) if not word.isascii())
        remarks.append(
            f"{name} is not UTF-8, and was read as Windows-1252, which gives"
            f" {some_of(map(quoted, accented), 5)}. If that is wrong, save it as UTF-8."
        )
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").rstrip("\x1a")


def _decoded(data: bytes) -> tuple[str, str | None]:
    # The library is slow to import, and ASCII has no need of it.
    if data.removeprefix(codecs.BOM_UTF8).isascii() and b"\0" not in data:
        return data.decode(), "ascii"
    # It takes an empty file for one that it failed to read, and says so on the terminal.
    if data in (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
        return "", "utf-16"
    from bs4 import UnicodeDammit

    # `detect_encoding` names the kind of Unicode, with or without a byte-order mark.
    found = UnicodeDammit(data, user_encodings=[json.detect_encoding(data), WINDOWS, NO_TEXT])
    return found.unicode_markup or "", found.original_encoding
