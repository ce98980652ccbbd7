"""Several actions as one call: they are recorded together or not at all, and one `undo` takes them back."""

from collections.abc import Sequence
from dataclasses import replace

from ledger.book.draft import Draft, Request
from ledger.commands.core import grammar
from ledger.commands.core.command import Call
from ledger.errors import Refusal, quoted
from projections.engine.events import Event, Grouped


def together(calls: Sequence[Call], said: str, as_json: bool = False) -> Call:
    """With no calls, it is a line that the ledger knew already."""
    if len(calls) == 1 and (request := calls[0].request):
        as_json = as_json or calls[0].as_json
        return replace(calls[0], as_json=as_json, request=replace(request, said=said), read_as=request.line)
    return _as_one(calls, said, as_json, None)


def from_page(calls: Sequence[Call], said: str, first: int, page: str, number: int) -> Call:
    """One line of a write-up. `first` is the number that the write-up's first entry has, or will have."""
    return _as_one(calls, said, False, Grouped(first, page, number))


def _as_one(calls: Sequence[Call], said: str, as_json: bool, group: Grouped | None) -> Call:
    requests = [_request_of(call) for call in calls]

    def write(draft: Draft) -> list[Event]:
        draft.parts += requests
        return []

    return Call(
        calls[0].command if calls else grammar.find("note"),
        {},
        as_json or any(call.as_json for call in calls),
        Request(said, write, dry_run=any(each.dry_run for each in requests), group=group),
        " ; ".join(each.line for each in requests) or None,
        tuple(calls),
    )


def _request_of(call: Call) -> Request:
    # An undo would take back the very group that it stood in.
    if not call.request or call.command.name == "undo":
        raise Refusal(
            f"{quoted(str(call.command.name))} cannot be recorded along with other actions",
            "Type it by itself.",
        )
    return call.request
