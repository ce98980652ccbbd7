"""A progress bar for work that turns out to be slow."""

import sys
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import TypeVar

T = TypeVar("T")

PATIENCE_SECONDS = 0.7
_showing = False


def tracked(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    return _tracked(iter(items), label, total) if sys.stderr and sys.stderr.isatty() else items


def _tracked(items: Iterator[T], label: str, total: int) -> Iterator[T]:
    global _showing
    show_at = monotonic() + PATIENCE_SECONDS
    done = 0
    for item in items:
        yield item
        done += 1
        if not _showing and monotonic() > show_at:
            break
    else:
        return

    from rich.console import Console
    from rich.progress import Progress

    _showing = True
    try:
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
            task = bar.add_task(label, total=total, completed=done)
            for count, item in enumerate(items, done + 1):
                yield item
                if count % (total // 200 + 1) == 0:
                    bar.update(task, completed=count)
    finally:
        _showing = False
