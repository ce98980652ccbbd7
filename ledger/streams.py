"""A reader that stops listening, as `head` does. Each system reports it in its own way."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TextIO


def is_closed_pipe(error: OSError, platform: str = sys.platform) -> bool:
    # Windows calls it an invalid argument. A bad file name is one too, but that error names its file.
    return isinstance(error, BrokenPipeError) or (
        platform == "win32" and error.errno == errno.EINVAL and error.filename is None
    )


def discard(stream: TextIO) -> None:
    """For one that has failed. Python would otherwise fail again as it flushes on the way out."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def heard_or_not(stream: TextIO) -> Iterator[None]:
    """For a message whose loss must not change the exit code."""
    try:
        yield
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard(stream)
