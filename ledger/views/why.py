"""`why NAME`, a statement like a bank's, and `why N`, one entry in full."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec import Struct, field

from ledger.book.roller import own_rolls
from ledger.dates import moment
from ledger.queries.journal import LogEntry
from ledger.queries.result import Inline, Internal, Time
from ledger.queries.typed_lines import abridged
from ledger.queries.why import Retelling, Trail
from ledger.views.corrections import consequences
from ledger.views.log import remark_text
from ledger.views.medium import Medium
from ledger.views.origins import Origin, origins
from ledger.views.prose.narration import texts
from ledger.views.prose.phrases import phrase
from ledger.views.prose.rule_texts import RULES, RULINGS
from ledger.views.prose.wording import opening, part
from projections.engine import events as ev
from projections.engine.calendar import Calendar
from projections.engine.trace import DieRolled, Step
from projections.queries.standing import Standing, standing
from projections.references import first_name_of

OURS, HOUSE, REFEREES = "*", "^", "!"


class StatementLine(Struct):
    entry: int
    clock: Time
    cause: str
    rule: str | None
    ruling: str | None
    change: int
    balance: int | None
    house_rules: tuple[str, ...]
    # A blow that does no damage still has its place in the columns.
    moves_hp: Internal[bool]


class StatementRow(NamedTuple):
    """A row that only goes on from the last has no entry and no time."""

    entry: int | str
    when: str
    cause: str
    rule: str
    change: str
    balance: int | str | None


class Statement(Struct):
    name: str
    hp: int
    opening: int
    lines: list[StatementLine]
    origins: list[Origin]
    creature: Standing
    trail: Internal[Trail]

    @property
    def heading(self) -> str:
        stands = f"{self.name}: {self.hp} of {self.creature.max_hp} HP, {self.creature.state}"
        return f"{stands}, retired" if self.trail.retired else stands

    @property
    def since(self) -> str:
        return "From the start:" if self.trail.from_start else f"Since last whole, at {self.opening} HP:"

    def rows(self, calendar: Calendar | None) -> Iterator[StatementRow]:
        last, corrected = None, self.trail.corrected
        for line in self.lines:
            mark = OURS if line.ruling else REFEREES if line.rule == "referee" else ""
            opens, last = line.moves_hp or (line.entry, line.clock) != last, (line.entry, line.clock)
            yield StatementRow(
                line.entry if opens else "",
                moment(line.clock, calendar) if opens else "",
                line.cause + (f" [{corrected[line.entry]}]" if opens and line.entry in corrected else ""),
                (line.rule or "") + mark + (HOUSE if line.house_rules else ""),
                f"{line.change:+}" if line.moves_hp else "",
                line.balance if line.moves_hp else "",
            )

    def footnotes(self) -> list[tuple[str, str]]:
        marked: list[StatementLine | Origin] = [*self.lines, *self.origins]
        found = [(OURS, f"Ruling: {each.ruling}") for each in marked if each.ruling]
        found += [(HOUSE, f"House rule: {rule}") for each in marked for rule in each.house_rules]
        if any(line.rule == "referee" for line in self.lines):
            found.append((REFEREES, "The referee's word, not a rule."))
        return list(dict.fromkeys(found))


def statement(trail: Trail, calendar: Calendar | None) -> Statement:
    creature = trail.creature
    lines = [_line(step, calendar) for step in trail.steps if not isinstance(step, DieRolled) or step.dice]
    stands = standing(trail.state, creature)
    return Statement(
        creature.name, creature.hp, trail.opening, lines, origins(trail, calendar), stands, trail
    )


def _line(step: Step, calendar: Calendar | None) -> StatementLine:
    return StatementLine(
        step.entry,
        step.clock,
        phrase(step, calendar),
        step.rule or None,
        RULINGS[step.ruling] if step.ruling else None,
        step.change or 0,
        step.hp,
        step.house,
        step.change is not None,
    )


def marks(origin: Origin) -> str:
    return (f" {OURS}" if origin.ruling else "") + (f" {HOUSE}" if origin.house_rules else "")


class Die(Struct):
    purpose: str = field(name="for")
    result: str
    by: str


class Account(Struct):
    """`told_then` is null where the table was told what the ledger says now."""

    page: Inline[LogEntry]
    dice: list[Die]
    rules: dict[str, str]
    rulings: list[str]
    told_then: list[str] | None
    changed: list[str]
    house_rules: list[str]

    @property
    def heading(self) -> str:
        return f"Entry {self.page.entry}, {self.page.status}"

    def sections(self, calendar: Calendar | None) -> dict[str, list[str]]:
        page = self.page
        recorded_at = page.recorded_at[:19].replace("T", " ")
        sections = {
            "Typed": [abridged(page.line)],
            "Read as": [page.read_as] if page.read_as else [],
            "When": [f"{opening(moment(page.clock, calendar))} in the game; recorded {recorded_at} UTC"],
            "Corrected": [opening(remark_text(remark)) for remark in page.corrections],
            "Dice": [f"{opening(each.purpose)}: {each.result}, the {each.by}'s" for each in self.dice],
            "Result": texts(page.steps, calendar) or (["None."] if page.corrects is None else []),
            "Changed": self.changed,
            "Told then": self.told_then or [],
            "Rules": [f"{rule}: {text}" for rule, text in self.rules.items()],
            "Rulings": self.rulings,
            "House": self.house_rules,
        }
        return {title: lines for title, lines in sections.items() if lines}


def account(found: Retelling, calendar: Calendar | None) -> Account:
    steps, then = found.page.steps, texts(found.told_then, calendar)
    return Account(
        found.page,
        list(_dice_thrown(found.answers, found.parts)),
        {step.rule: RULES[step.rule] for step in steps if step.rule},
        list(dict.fromkeys(RULINGS[step.ruling] for step in steps if step.ruling)),
        then if then != texts(steps, calendar) else None,
        [text for text, _ in consequences(found.changed, calendar).lines] if found.changed else [],
        list(dict.fromkeys(rule for step in steps for rule in step.house)),
    )


def _dice_thrown(events: Iterable[ev.Event], parts: dict[int, str]) -> Iterator[Die]:
    def die(purpose: str, result: object, dice: str | None, by: str | None = None) -> Die:
        return Die(
            purpose, f"{result} on {dice}" if dice else str(result), by or ("ledger" if dice else "table")
        )

    for event in events:
        name = first_name_of(getattr(event, "who", ""))
        if isinstance(event, ev.CardDrawn | ev.CardReplaced):
            result = f"{event.card} ({part(parts[event.card])})"
            yield die(f"card for {name}", result, None, getattr(event, "drawn_by", "table"))
        elif isinstance(event, ev.Rolled):
            yield die(f"{event.question} for {name}", event.value, event.dice, event.rolled_by)
        elif isinstance(event, ev.Blow | ev.Cured | ev.Healed | ev.Salved) and event.amount is not None:
            yield die(
                f"{'damage' if isinstance(event, ev.Blow) else 'healing'} for {name}",
                event.amount,
                event.dice,
            )
        elif isinstance(event, ev.TicksRolled):
            # The results stay unseen until their ticks come.
            yield die(f"{event.question} for {name}", f"{len(event.values)} rolls", event.dice)
        elif isinstance(event, ev.Saved):
            yield die(f"save for {name}", event.declared or event.roll, event.dice)
        elif isinstance(event, ev.Levelled) and event.roll:
            yield die(f"hit dice for {name}", event.roll, None)
        else:
            yield from (die(f"HP for {name}", value, dice) for dice, value in own_rolls([event]))


def draw_statement(out: Medium, statement: Statement) -> None:
    out.say(f"{statement.heading}. {statement.since}", "bold")
    headers = (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP")
    out.rows(headers, statement.rows(out.calendar))
    out.say()
    for each in statement.origins:
        source = f" (entry {each.entry})" if each.entry else ""
        out.say(f"{each.text}{source}.{marks(each)}", lead="- ")
    if footnotes := statement.footnotes():
        out.say()
    for mark, text in footnotes:
        out.say(text, "dim", f"{mark} ")


def draw_account(out: Medium, account: Account) -> None:
    out.say(f"{account.heading}.", "bold")
    for title, lines in account.sections(out.calendar).items():
        out.hanging(f"{title:<11}", ((line, "") for line in lines))
