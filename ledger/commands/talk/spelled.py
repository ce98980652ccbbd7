"""Lines that spell out a command, and names that were nearly spelt."""

import re
from collections.abc import Iterator

from ledger.book.draft import Draft
from ledger.commands.core import grammar
from ledger.commands.talk.reading import Reading
from ledger.commands.talk.stage import Stage
from ledger.errors import Refusal, nearest
from ledger.parsing import words
from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.vocabulary import kinds_of

# These take any words at all, so that a line of prose would pass for one.
TAKE_ANY_WORDS = (
    "party",
    "session",
    "fight",
    "round",
    "note",
    "rules",
    "calendar",
    "bestiary",
    "import",
    "afflict",
)


def on_a_page(text: str, draft: Draft, with_options: bool) -> Reading | None:
    """A page may hold strict lines too. One with an option could be nothing else."""
    has_options = bool(re.search(r"\s--[a-z]", text))
    if has_options != with_options or text.partition(" ")[0] not in grammar.MODULES or "?" in text:
        return None
    stage = Stage(draft, is_page=True)
    try:
        for line in text.split(" ; "):
            call, typed = grammar.parse(line), grammar.command_words(line)
            is_prose = not (has_options or _is_spelled_out(typed))
            if call.command.role != "story" or not call.request or call.request.dry_run or is_prose:
                return None
            stage.do(*typed)
    except Refusal as refusal:
        return Reading("unclear", reason=refusal.reason, gap=text) if has_options else None
    return Reading("read", [words.join(each) for each in stage.lines])


def _is_spelled_out(typed: list[str]) -> bool:
    is_a_title = len(typed) == 2 and typed[0] in ("fight", "session") and "little" not in kinds_of(typed[1])
    return is_a_title or (len(typed) > 1 and typed[0] not in TAKE_ANY_WORDS)


def names_like(word: str, cast: Cast) -> Iterator[str]:
    """By a slip, or with letters left out: `ldr` is like Leader."""
    yield from filter(None, [nearest(word, cast.names)])
    squeezed = re.compile("(?i)" + ".*".join(map(re.escape, word[:20])))
    yield from (name for name in cast.names if squeezed.match(name[:40]))


def with_name(text: str, word: str, name: str) -> str:
    return re.sub(rf"(?i)(?<![^\W\d_]){re.escape(word)}(?![^\W\d_])", lambda _: name, text)
