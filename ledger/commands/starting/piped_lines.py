"""The prompt's lines when they come from a pipe or a file: decoded as notes are, whatever the locale."""

import codecs
from collections import deque
from collections.abc import Callable
from typing import BinaryIO

from ledger import limits
from ledger.parsing import textfile

NAME = "standard input"


def line_reader(stream: BinaryIO, remark: Callable[[str], None]) -> Callable[[], str]:
    """It reads no further than it must, since a program may wait for each answer."""
    waiting = deque[str]()

    def read_line() -> str:
        if not waiting:
            data = stream.readline()
            if not data:
                raise EOFError
            if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
                # UTF-16 cannot be cut into lines before it is decoded.
                data += textfile.read_stream(stream, NAME, limits.NOTES_BYTES)
            remarks: list[str] = []
            waiting.extend(textfile.decode(data, NAME, remarks).removesuffix("\n").split("\n"))
            for each in remarks:
                remark(each)
        return waiting.popleft()

    return read_line
