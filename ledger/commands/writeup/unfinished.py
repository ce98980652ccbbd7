"""A page that is being written up, with the referee's answers so far.

It is kept in the user's own configuration, since the campaign must not change until it is recorded.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from hashlib import sha256
from pathlib import Path

import click
import msgspec
from msgspec import Struct

from ledger.book.book import Book
from ledger.book.roller import Roll
from ledger.errors import Refusal
from ledger.parsing.page import Page
from ledger.store import files

MOST_KEPT = 20
_COMMAND = re.compile(r'(?:"(?:[^"\\\n]|\\.)*"|(?!\s;\s).)+')


class Gloss(Struct, omit_defaults=True):
    """What the referee has said of one line. `means` is empty for a note, and None if unanswered."""

    names: dict[str, str] = {}
    means: list[str] | None = None
    typed: str = ""


class Unfinished(Struct):
    """Both tables are by line number. The dice are kept so that reading the page again rolls nothing anew."""

    page: Page
    glosses: dict[int, Gloss] = {}
    rolls: dict[int, dict[str, list[Roll]]] = {}
    # It has been read, and is not yet recorded.
    is_waiting: bool = False

    @property
    def key(self) -> str:
        return sha256(self.page.text().encode()).hexdigest()[:16]

    def answer(self, number: int, means: list[str], typed: str = "") -> None:
        gloss = self.glosses.setdefault(number, Gloss())
        gloss.means, gloss.typed = means, typed

    def answer_in_words(
        self, number: int, typed: str, before: Sequence[str] = (), after: Sequence[str] = ()
    ) -> None:
        """Where a part of the line was understood, the words stand for the rest."""
        said = [each for part in _COMMAND.findall(typed) if (each := part.strip().removeprefix("; ").strip())]
        self.answer(number, [*before, *said, *after], typed)

    def explain(self, number: int, word: str, name: str) -> None:
        self.glosses[number] = Gloss(self.glosses.get(number, Gloss()).names | {word.lower(): name})

    def carried_to(self, page: Page) -> "Unfinished | None":
        """With the answers to those lines that are unchanged. None if it is another page."""
        old, new = list(self.page.lines), list(page.lines)
        matcher = SequenceMatcher(None, _spellings(self.page), _spellings(page))
        same = {
            old[a + at]: new[b + at] for a, b, size in matcher.get_matching_blocks() for at in range(size)
        }
        if 2 * len(same) < len(old):
            return None
        return Unfinished(
            page,
            {same[number]: gloss for number, gloss in self.glosses.items() if number in same},
            {same[number]: rolls for number, rolls in self.rolls.items() if number in same},
        )


def _spellings(page: Page) -> list[str]:
    return [" ".join(text.casefold().split()) for text in page.lines.values()]


class Drawer:
    """One campaign's unfinished pages."""

    def __init__(self, book: Book) -> None:
        # The first entry's hash names the campaign, wherever its file is moved.
        name = book.log.header(1).hash[:32]
        self._folder = Path(click.get_app_dir("campaign-ledger")) / "writeups" / name

    def _files(self) -> list[Path]:
        with suppress(OSError):
            return sorted(self._folder.glob("*.json"), key=lambda each: -each.stat().st_mtime_ns)
        return []

    def latest_first(self) -> list[Unfinished]:
        found = []
        for path in self._files():
            with suppress(OSError, msgspec.DecodeError):
                found.append(msgspec.json.decode(path.read_bytes(), type=Unfinished))
        return found

    def __getitem__(self, key: str) -> Unfinished:
        for each in self.latest_first():
            if each.key == key:
                return each
        raise Refusal(
            "that page is no longer waiting: it has been recorded, or thrown away",
            "The Log shows what was recorded.",
        )

    def resume(self, page: Page) -> Unfinished:
        carried = (each.carried_to(page) for each in self.latest_first())
        return next(filter(None, carried), Unfinished(page))

    def keep(self, work: Unfinished) -> None:
        path = self._folder / f"{work.key}.json"
        with files.explained(path):
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            draft = files.draft_beside(path)
            draft.write_bytes(msgspec.json.encode(work))
            draft.replace(path)
            for old in self._files()[MOST_KEPT:]:
                old.unlink(missing_ok=True)

    def put_away(self, work: Unfinished) -> None:
        """Once it is recorded. Only its answers are kept, in case it is undone and written up again."""
        for each in self.latest_first():
            if each.carried_to(work.page):
                self.discard(each.key)
        if work.glosses:
            with suppress(Refusal):
                self.keep(Unfinished(work.page, work.glosses))

    def discard(self, key: str) -> None:
        for path in self._files():
            if path.stem == key:
                with suppress(OSError):
                    path.unlink()
