"""From each result to its place in the contract."""

from typing import Any

from msgspec import Struct, convert, json, to_builtins

from ledger.book.differences import Differences
from ledger.errors import Refusal
from ledger.queries.almanac import Almanac
from ledger.queries.audit import Audit
from ledger.queries.bestiaries import Bestiaries
from ledger.queries.board import Board
from ledger.queries.chapters import Contents
from ledger.queries.demo import Demo
from ledger.queries.forecast import Forecast
from ledger.queries.journal import Journal
from ledger.queries.odds import Odds
from ledger.queries.recap import Recap
from ledger.queries.receipts import Copied, Export, NotesRun, Played, Published, Rebuilt, RulesExport, Serving
from ledger.queries.recorded import Recorded
from ledger.queries.replay import Replay
from ledger.queries.review import Review
from ledger.queries.statement import Account, Statement
from ledger.queries.status import Status
from ledger.views import export
from ledger.views.json import almanac, contract, corrections, explanations, parts, stories
from ledger.views.prose.markdown import ForChat, board_markdown, recap_markdown
from ledger.views.prose.rulebook import rulebook_toml
from projections.engine.calendar import Calendar
from projections.rulebook.rulebook import Rulebook


def data(result: object, calendar: Calendar | None) -> dict[str, Any]:
    return dict(to_builtins(_shaped(result, calendar)))


def _shaped(result: object, calendar: Calendar | None) -> Struct:
    match result:
        case Recorded():
            return corrections.recorded(result, calendar)
        case Status():
            return _status(result, calendar)
        case Differences():
            return corrections.whatif(result, calendar)
        case Review():
            return contract.Review([parts.filled(contract.LooseEnd, each) for each in result.items])
        case Journal():
            return explanations.log(result, calendar)
        case Statement():
            return explanations.statement(result, calendar)
        case Account():
            return explanations.account(result, calendar)
        case Forecast():
            return stories.forecast(result, calendar)
        case Replay():
            return stories.replay(result, calendar)
        case Recap():
            return stories.recap(result, calendar)
        case ForChat(Recap() as recap):
            return stories.recap(recap, calendar, recap_markdown(recap, calendar))
        case Board():
            return stories.board(result, calendar)
        case ForChat(Board() as board):
            return stories.board(board, calendar, board_markdown(board, calendar))
        case Contents():
            return stories.contents(result)
        case Rulebook():
            return _rules(result)
        case RulesExport():
            return _rules(result.rules, rulebook_toml(result.rules))
        case Almanac():
            return almanac.almanac(result)
        case Bestiaries():
            return convert(result, contract.Bestiaries, from_attributes=True)
        case Odds():
            return parts.filled(contract.Odds, result)
        case Audit():
            return parts.filled(contract.Audit, result)
        case Demo():
            replay = stories.replay(result.replay, calendar)
            return parts.filled(
                contract.Demo, _status(result.status, calendar), file=str(result.file), replay=replay
            )
        case NotesRun():
            return contract.NotesRun(
                result.last, result.entries, not result.dry_run, result.skipped, list(result.remarks)
            )
        case Export():
            return _export(result)
        case Copied():
            return contract.Copied(result.entry, str(result.file))
        case Published():
            return parts.filled(contract.Published, result, folder=str(result.folder), **vars(result.changes))
        case Rebuilt():
            return contract.Rebuilt(result.snapshots)
        case Refusal():
            return contract.Refused(True, result.reason, result.hint, list(result.details))
        case Serving():
            return parts.filled(contract.Serving, result)
        case Played():
            return contract.Played(result.entry)
        case Struct():
            return result
    raise TypeError(f"{type(result).__name__} has no place in the JSON contract")


def _status(status: Status, calendar: Calendar | None) -> contract.Status:
    elsewhere = [
        parts.filled(contract.Elsewhere, each, clock=parts.clock(each.clock, calendar))
        for each in status.elsewhere
    ]
    return contract.Status(
        status.entry,
        parts.clock(status.party.clock, calendar),
        parts.creatures(status.standings, calendar),
        status.party.name,
        elsewhere,
    )


def _rules(rules: Rulebook, toml: str | None = None) -> contract.Rules:
    return contract.Rules(rules.options(), rules.preset, json.decode(json.encode(rules.own_records())), toml)


def _export(found: Export) -> contract.ExportedNotes | contract.ExportedEvents:
    if found.form == "notes":
        return contract.ExportedNotes(found.entry, list(export.notes(found.log, found.entry)))
    events = export.decoded_events(found.log, found.entry)
    return contract.ExportedEvents(found.entry, [convert(each, contract.StoredEvent) for each in events])
