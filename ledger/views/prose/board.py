"""The board in words."""

from ledger.dates import date_text, moment
from ledger.queries.board import Board, Company, Notice
from ledger.views.prose import summary
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of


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


def who(notice: Notice) -> str:
    person = notice.who
    about = ", ".join(filter(None, [person.played_by, person.follows and f"follows {person.follows}"]))
    return f"{person.name} ({about})" if about else person.name


def how(notice: Notice, board: Board, calendar: Calendar | None) -> str:
    person = notice.who
    if person.state == "dead":
        return "dead"
    said = [summary.in_brief(person)]
    if person.hp is None:
        said += ["as last seen"] * (board.on_day is not None and day_of(person.clock) < board.on_day)
    elif notice.fit_at is None:
        said.append("will not mend by rest alone")
    elif notice.fit_at > person.clock:
        said.append(f"fit on {date_text(day_of(notice.fit_at), calendar)}")
    else:
        said.append("fit")
    return "; ".join(said)
