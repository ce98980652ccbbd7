"""The strict corrections that `amend` and `insert` come to, where LINE has several actions."""

from collections.abc import Sequence
from itertools import chain, islice

from ledger.book import groups
from ledger.book.draft import Request
from ledger.book.history import History
from ledger.commands.core import grammar
from ledger.errors import Refusal
from ledger.parsing import words
from ledger.queries.typed_lines import strict_line
from ledger.views.prose.wording import listing
from projections.engine.events import Amended


def inserting(where: Sequence[str], actions: Sequence[str], why: str) -> list[Request]:
    return [_request("insert", *where, action, "--why", why) for action in actions]


def amending(
    history: History, actions_of: dict[int, list[str]], move: Sequence[str], why: str
) -> list[Request]:
    lines: dict[int, str] = {}
    inserted: list[Request] = []
    for target, actions in actions_of.items():
        entries = _retyped(history, target, actions) if len(actions) > 1 else [target]
        if len(entries) > 1 and (move or len(actions_of) > 1):
            raise _one_by_one(history, entries)
        changed = {
            entry: action
            for entry, action in zip(entries, actions, strict=False)
            if action != strict_line(history, entry)
        }
        more = actions[len(entries) :]
        # Even unchanged, its amendment brings it into force and shows whose the insertions are.
        if move or more or not changed or target in history.timeline.struck_by:
            lines[target] = actions[0]
        lines |= changed
        inserted += inserting([str(target)] if move else _straight_after(history, entries[-1]), more, why)
    pairs = map(str, chain(*lines.items()))
    return [_request("amend", *pairs, *move, "--why", why), *inserted]


def _retyped(history: History, target: int, actions: Sequence[str]) -> list[int]:
    """The entries that the actions stand for. If one took a whole line, the rest would count twice."""
    timeline = history.timeline
    entries = [each for each in groups.line_of(history, target) if not timeline.is_remark(each)]
    entries += _added_by_amending(history, entries)
    if len(entries) == 1:
        return entries
    was = (words.split_any(strict_line(history, entry))[:2] for entry in entries)
    now = (words.split_any(action)[:2] for action in actions)
    if target != entries[0] or len(actions) < len(entries) or any(map(list.__ne__, was, now)):
        raise _one_by_one(history, entries)
    return entries


def _added_by_amending(history: History, entries: Sequence[int]) -> list[int]:
    """Those straight after them that an earlier LINE of several actions put there."""
    timeline, found = history.timeline, list[int]()
    for scene in islice(history.before(entries[-1])[1], 1, None):
        mark = scene.entry in timeline.inserted_after and groups.mark_in(history.recorded(scene.entry))
        opening = timeline.correction(mark.first) if mark else None
        if not (isinstance(opening, Amended) and opening.target in entries):
            break
        found += [scene.entry] if scene.events else []
    return found


def _one_by_one(history: History, entries: Sequence[int]) -> Refusal:
    numbers = listing(list(map(str, entries)))
    return Refusal(
        f"entries {numbers} came from one line, and these actions do not match them",
        "Give each entry its own action with `amend`, and `void` or `insert` any others.",
        [f"{entry}  {strict_line(history, entry)}" for entry in entries],
    )


def _straight_after(history: History, entry: int) -> list[str]:
    """Ahead of anything that was inserted there earlier."""
    place = history.timeline.place
    within = place(entry)[:-1]
    for scene in islice(history.before(entry)[1], 1, 2):
        if place(scene.entry)[: len(within)] == within:
            return ["--before", str(scene.entry)]
    return [str(entry)]


def _request(*typed: str) -> Request:
    request = grammar.parse_words(typed).request
    assert request
    return request
