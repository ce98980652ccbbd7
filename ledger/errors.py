"""Saying no, with the cause and the way out."""

from collections.abc import Iterable, Sequence


class Refusal(Exception):
    """The ledger would not do it, and wrote nothing. `details` lists several faults, a line each."""

    def __init__(self, reason: str, hint: str = "", details: Sequence[str] = ()) -> None:
        super().__init__(reason, hint, tuple(details))
        self.reason = reason
        self.hint = hint
        self.details = tuple(details)

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def lines(self) -> list[str]:
        reason = self.reason if self.reason.endswith((".", "?", ":")) else f"{self.reason}."
        return [reason, *self.details, *filter(None, [self.hint])]

    def within(self, where: str) -> "Refusal":
        return Refusal(f"{where}: {self.reason}", self.hint, self.details)


class WrongCall(Refusal):
    """A command with the wrong parts. The shell exits 2 for it, and 1 for any other refusal."""


class Unreadable(Refusal):
    """Words that make no sense as a strict line, and so may yet be table talk."""


class UnknownName(Unreadable):
    """A name that matches no creature, or several."""


def unforeseen(error: Exception) -> Refusal:
    """For the last line of defence: a referee can do nothing with a traceback."""
    return Refusal(
        f"the ledger met something that it did not expect ({excerpt(repr(error), 200)})",
        "Run `ledger verify` to see whether the file was altered, and `log --last 1` for the last entry.",
    )


def excerpt(text: str, most: int = 60) -> str:
    return text if len(text) <= most else f"{text[: most - 3]}..."


def quoted(text: object) -> str:
    return f"'{excerpt(str(text))}'"


def some_of(names: Iterable[str], most: int = 12) -> str:
    listed = list(names)
    more = f" and {len(listed) - most} more" if len(listed) > most else ""
    return ", ".join(listed[:most]) + more


def and_more(total: int, shown: int) -> list[str]:
    """The line that ends a list which was cut short, if it was."""
    return [f"...and {total - shown:,} more."] * (total > shown)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    by_key = {choice.casefold(): choice for choice in choices}
    close = get_close_matches(word.casefold()[:100], by_key, n=1)
    return by_key[close[0]] if close else None


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    close = nearest(word, choices)
    return f"Did you mean {close}? " if close else ""


def no_files() -> Refusal:
    return Refusal("a page cannot read or write a file", "Type that line in a terminal.")
