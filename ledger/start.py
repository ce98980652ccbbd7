"""The entry point. It loads nothing until it can answer a Ctrl-C."""

import sys


def main(program: str | None = None) -> None:
    try:
        from ledger import cli
    except KeyboardInterrupt:
        sys.stderr.write("Interrupted. Nothing was recorded.\n")
        # As cli.INTERRUPTED, which could not be loaded.
        sys.exit(130)
    cli.main(program)
