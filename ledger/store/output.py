"""Writing a file that the referee asked for, without ever destroying another."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ledger.errors import Refusal
from ledger.store import files

# Given the file that is there and the one that would replace it, whether nothing would be lost.
Replaceable = Callable[[Path, Path], bool]


@contextmanager
def writing(path: Path, replaceable: Replaceable, public: bool = False) -> Iterator[Path]:
    """Yields a hidden file to fill, which takes the name only once it is whole."""
    with files.explained(path):
        draft = files.draft_beside(path, public)
        files.require_safe_name(path)
        files.require_no_campaign(path)
        try:
            yield draft
            if os.path.lexists(path) and not (
                path.is_file() and (not path.stat().st_size or replaceable(path, draft))
            ):
                raise Refusal(
                    f"{path} already exists, and holds something that this would not",
                    "Choose another name, or delete that file first.",
                )
            with draft.open("r+b") as whole:
                os.fsync(whole)
            draft.replace(path)
            files.sync_folder_of(path)
        finally:
            draft.unlink(missing_ok=True)


def is_continued(old: Path, new: Path) -> bool:
    """The log only grows, so an earlier export is the start of a later one."""
    with old.open("rb") as before, new.open("rb") as after:
        return all(piece == after.read(len(piece)) for piece in iter(lambda: before.read(1 << 20), b""))
