"""Output that is drawn now, and shown only if all goes well."""

import io
import sys


class Held(io.StringIO):
    """Passes for standard output, so that it is drawn for the same terminal."""

    @property
    def encoding(self) -> str:  # type: ignore[override]
        return sys.stdout.encoding

    def isatty(self) -> bool:
        return sys.stdout.isatty()

    def fileno(self) -> int:
        return sys.stdout.fileno()
