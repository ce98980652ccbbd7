"""The board, in plain lines that can be pasted anywhere."""

from msgspec.structs import replace

from ledger.dates import date_text, moment
from ledger.queries.board import Board, Company, Notice
from ledger.views.medium import Medium
from ledger.views.prose import in_words, summary
from ledger.views.prose.plain_text import escaped, plain
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of

WIDEST_NAME = 30


def title(board: Board, calendar: Calendar | None) -> str:
    if board.on_day is None:
        return "The board"
    return f"The board for {date_text(board.on_day, calendar, weekday=True)}, resting until then"


def heading(company: Company, calendar: Calendar | None) -> str:
    name = company.name if company.is_party else f"{company.name}, alone"
    when = moment(company.clock, calendar)
    if company.held_up:
        return f"{name}: held at {when}, since {company.held_up}"
    return f"{name}: {'away until' if company.notices[0].away else 'free from'} {when}"


def about(notice: Notice) -> str:
    person = notice.who
    return ", ".join(filter(None, [person.played_by, person.follows and f"follows {person.follows}"]))


def who(notice: Notice) -> str:
    return f"{notice.who.name} ({about(notice)})" if about(notice) else notice.who.name


def how(notice: Notice, board: Board, calendar: Calendar | None) -> str:
    if notice.who.state == "dead":
        return "dead"
    return "; ".join(filter(None, [summary.in_brief(notice.who), outlook(notice, board, calendar)]))


def outlook(notice: Notice, board: Board, calendar: Calendar | None) -> str:
    person = notice.who
    if person.state == "dead":
        return ""
    if person.hp is None:
        return "as last seen" if board.on_day is not None and day_of(person.clock) < board.on_day else ""
    if notice.fit_on is None:
        return "will not mend by rest alone"
    return f"fit on {date_text(day_of(notice.fit_on), calendar)}" if notice.fit_on > person.clock else "fit"


def draw(out: Medium, board: Board) -> None:
    if board.markdown:
        out.write_file(board.markdown)
        return
    out.say(title(board, out.calendar), "bold")
    width = min(
        WIDEST_NAME,
        max((len(who(each)) for each in board.creatures), default=0),
    )
    for company in board.companies:
        out.section(heading(company, out.calendar), "bold yellow" if company.held_up else "bold")
        for notice in company.notices:
            out.say(how(notice, board, out.calendar), lead=f"  {plain(who(notice)):<{width}}  ")
    if not board.companies:
        out.say("There are no characters yet.")


def markdown(board: Board, calendar: Calendar | None) -> str:
    """For a group chat: lists and no tables, since chat programs do not draw tables."""
    lines = [f"# {escaped(title(board, calendar))}"]
    for company in board.companies:
        lines += ["", f"## {escaped(heading(company, calendar))}", ""]
        notices = [replace(each, who=in_words.standing(each.who)) for each in company.notices]
        lines += [f"- **{escaped(who(each))}**: {escaped(how(each, board, calendar))}" for each in notices]
    return "\n".join(lines) + "\n"
