"""The board, in plain lines that can be pasted anywhere."""

from msgspec.structs import replace

from ledger.dates import date_text, moment
from ledger.queries.board import Board, Company, Notice
from ledger.views.medium import Medium
from ledger.views.prose import in_words, summary
from ledger.views.prose.plain_text import escaped, plain
from projections.engine.calendar import Calendar
from projections.engine.clock import day_of, time_of

WIDEST_NAME = 30


def title(board: Board, calendar: Calendar | None) -> str:
    if board.on_day is None:
        return "The board"
    return f"The board for {date_text(board.on_day, calendar, weekday=True)}, resting until then"


def heading(company: Company, calendar: Calendar | None) -> str:
    name = company.name if company.is_party else f"{company.name}, alone"
    return f"{name}: {when_free(company, calendar)}"


def when_free(company: Company, calendar: Calendar | None) -> str:
    when = moment(company.clock, calendar)
    if company.held_up:
        return f"held at {when}, since {company.held_up}"
    if all(each.who.state == "dead" for each in company.notices):
        return f"at {when}"
    return f"{'away until' if company.notices[0].away else 'free from'} {when}"


def about(notice: Notice) -> str:
    person = notice.who
    return ", ".join(filter(None, [person.played_by, person.follows and f"follows {person.follows}"]))


def who(notice: Notice) -> str:
    return f"{notice.who.name} ({about(notice)})" if about(notice) else notice.who.name


def how(notice: Notice, board: Board, calendar: Calendar | None) -> str:
    person = notice.who
    stands = "dead" if person.state == "dead" and not person.in_pool else summary.in_brief(person)
    return "; ".join(filter(None, [stands, outlook(notice, board, calendar)]))


def outlook(notice: Notice, board: Board, calendar: Calendar | None) -> str:
    person = notice.who
    if person.state == "dead" and not person.in_pool:
        return ""
    is_stale = person.hp is None and board.on_day is not None and person.day < board.on_day
    return ("as last seen; " if is_stale else "") + _when_fit(notice, calendar)


def _when_fit(notice: Notice, calendar: Calendar | None) -> str:
    person, fit_on = notice.who, notice.fit_on
    if notice.fit_withheld:
        return "fit day withheld, as HP are hidden"
    if fit_on is None:
        return f"{'may' if notice.fit_at_worst else 'will'} not mend by rest alone"
    if fit_on <= person.clock:
        when = "fit"
    elif day_of(fit_on) == person.day and person.hp is not None:
        when = f"fit at {time_of(fit_on)}"
    else:
        when = f"fit on {date_text(day_of(fit_on), calendar)}"
    provisos = [notice.fit_at_worst and " at worst", bool(person.owes) and ", if the save is passed"]
    return when + "".join(each for each in provisos if each)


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
    if any(each.fit_withheld for each in board.creatures):
        out.section("The referee can give those days with `rules fit-day=shown`.", "dim")


def markdown(board: Board, calendar: Calendar | None) -> str:
    """For a group chat: lists and no tables, since chat programs do not draw tables."""
    lines = [f"# {escaped(title(board, calendar))}"]
    for company in board.companies:
        lines += ["", f"## {escaped(heading(company, calendar))}", ""]
        notices = [replace(each, who=in_words.standing(each.who)) for each in company.notices]
        lines += [f"- **{escaped(who(each))}**: {escaped(how(each, board, calendar))}" for each in notices]
    return "\n".join(lines) + "\n"
