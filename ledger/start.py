"""The entry point. It loads nothing until it can answer a Ctrl-C."""

import sys

INTERRUPTED = 130


def main(program: str | None = None) -> None:
    try:
        from ledger import cli
    except KeyboardInterrupt:
        sys.stderr.write("Interrupted. Nothing was recorded.\n")
        sys.exit(INTERRUPTED)
    cli.main(program)
