"""`why NAME`, the answer and then a statement like a bank's, and `why N`, one entry in full."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from msgspec import Struct, field
from msgspec.structs import replace

from ledger.book.roller import own_rolls
from ledger.dates import moment
from ledger.queries.journal import Group, LogEntry
from ledger.queries.result import Inline, Internal, Time
from ledger.queries.typed_lines import abridged
from ledger.queries.why import Retelling, Trail
from ledger.views.burdens import Burden, ShortAnswer, short_answer
from ledger.views.corrections import consequences
from ledger.views.log import remark_text, span_of
from ledger.views.medium import Medium
from ledger.views.origins import Origin, origins
from ledger.views.prose import in_words
from ledger.views.prose.narration import RECURRING, condensed, texts
from ledger.views.prose.phrases import phrase
from ledger.views.prose.rule_texts import RULES, RULINGS, rule_name
from ledger.views.prose.wording import opening, part, span
from projections.engine import events as ev
from projections.engine.calendar import Calendar
from projections.engine.trace import DieRolled, Step
from projections.queries.standing import Standing, standing
from projections.references import first_name_of

OURS, HOUSE, REFEREES = "*", "^", "!"
# Of more recurring lines than this in one entry, all but a few at each end are added up.
MOST_RECURRING, AT_EACH_END = 500, 5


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
    in_words: Internal[str]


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
    answer: ShortAnswer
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
                line.in_words + (f" [{corrected[line.entry]}]" if opens and line.entry in corrected else ""),
                rule_name(line.rule or "") + mark + (HOUSE if line.house_rules else ""),
                f"{line.change:+}" if line.moves_hp else "",
                line.balance if line.moves_hp else "",
            )

    def notes(self) -> list[Origin]:
        """The origins that the answer has not told."""
        return [
            replace(each, text=in_words.within(each.text)) for each in self.origins if not each.is_answered
        ]

    def footnotes(self) -> list[tuple[str, str]]:
        marked: list[Marked] = [self.answer, *self.answer.parts, *self.lines, *self.notes()]
        found = [(OURS, f"Ruling: {ruling}") for each in marked for ruling in _rulings(each)]
        found += [(HOUSE, f"House rule: {_house_rule(rule)}") for each in marked for rule in each.house_rules]
        if any(line.rule == "referee" for line in self.lines):
            found.append((REFEREES, "The referee's word, not a rule."))
        return list(dict.fromkeys(found))


def statement(trail: Trail, calendar: Calendar | None) -> Statement:
    creature = trail.creature
    lines = list(_lines(trail.steps, calendar))
    stands = standing(trail.state, creature)
    answer = short_answer(trail, calendar)
    return Statement(
        creature.name, creature.hp, answer, trail.opening, lines, origins(trail, calendar), stands, trail
    )


def _lines(steps: Iterable[Step], calendar: Calendar | None) -> Iterator[StatementLine]:
    told = (step for step in steps if not isinstance(step, DieRolled) or step.dice)
    for (_, recurs), group in groupby(told, lambda step: (step.entry, isinstance(step, RECURRING))):
        run = list(group)
        if recurs and len(run) > MOST_RECURRING:
            yield from (_line(step, calendar) for step in run[:AT_EACH_END])
            yield _added_up(run[AT_EACH_END:-AT_EACH_END], run[AT_EACH_END - 1].clock, calendar)
            run = run[-AT_EACH_END:]
        yield from (_line(step, calendar) for step in run)


def _added_up(run: Sequence[Step], since: int, calendar: Calendar | None) -> StatementLine:
    sums, last = [_line(step, calendar) for step in condensed(run)], run[-1]
    lead = f"over {span(max(1, last.clock - since))}, in all: "
    rules = {step.rule for step in run}
    return StatementLine(
        last.entry,
        last.clock,
        lead + "; ".join(each.cause for each in sums),
        (rules.pop() or None) if len(rules) == 1 else None,
        next((each.ruling for each in sums if each.ruling), None),
        sum(each.change for each in sums),
        last.hp,
        tuple(dict.fromkeys(rule for step in run for rule in step.house)),
        any(each.moves_hp for each in sums),
        lead + "; ".join(each.in_words for each in sums),
    )


def _line(step: Step, calendar: Calendar | None) -> StatementLine:
    cause, plain = phrase(step, calendar), in_words.step(step)
    return StatementLine(
        step.entry,
        step.clock,
        cause,
        step.rule or None,
        RULINGS[step.ruling] if step.ruling else None,
        step.change or 0,
        step.hp,
        step.house,
        step.change is not None,
        cause if plain is step else phrase(plain, calendar),
    )


Marked = ShortAnswer | Burden | StatementLine | Origin


def marks(said: Marked) -> str:
    return (f" {OURS}" if _rulings(said) else "") + (f" {HOUSE}" if said.house_rules else "")


def _rulings(said: Marked) -> list[str]:
    if isinstance(said, ShortAnswer | Burden):
        return said.rulings
    return [said.ruling] if said.ruling else []


def _house_rule(key: str) -> str:
    name = key.removeprefix("conditions.")
    return key if name == key else f"the condition {in_words.condition(name)}"


class Die(Struct):
    purpose: str = field(name="for")
    result: str
    by: str

    @property
    def in_words(self) -> str:
        return f"{opening(in_words.within(self.purpose))}: {self.result}, the {self.by}'s"


class Account(Struct):
    """`told_then` is null where the table was told what the ledger says now."""

    page: Inline[LogEntry]
    dice: list[Die]
    rules: dict[str, str]
    rulings: list[str]
    told_then: list[str] | None
    changed: list[str]
    house_rules: list[str]
    steps_then: Internal[list[Step]]

    @property
    def heading(self) -> str:
        return f"Entry {self.page.entry}, {self.page.status}"

    def sections(self, calendar: Calendar | None) -> dict[str, list[str]]:
        page = self.page
        recorded_at = page.recorded_at[:19].replace("T", " ")
        sections = {
            "Typed": [abridged(page.line)],
            "Read as": [page.read_as] if page.read_as else [],
            "Part of": _part_of(page.group) if page.group else [],
            "Merged": [f"From {source.copy}, where it was entry {source.entry}"]
            if (source := page.merged_from)
            else [],
            "When": [f"{opening(moment(page.clock, calendar))} in the game; recorded {recorded_at} UTC"],
            "Corrected": [opening(remark_text(remark)) for remark in page.corrections],
            "Dice": [each.in_words for each in self.dice],
            "Result": _in_words(page.steps, calendar) or (["None."] if page.corrects is None else []),
            "Changed": list(map(in_words.within, self.changed)),
            "Told then": _in_words(self.steps_then, calendar) if self.told_then else [],
            "Rules": [f"{rule_name(rule)}: {text}" for rule, text in self.rules.items()],
            "Rulings": self.rulings,
            "House": list(map(_house_rule, self.house_rules)),
        }
        return {title: lines for title, lines in sections.items() if lines}


def _part_of(group: Group) -> list[str]:
    if group.page:
        return [f"Line {group.line} of {group.page}, written up as {span_of(group)}"]
    return [f"One line, recorded as {span_of(group)}"] if group.last > group.first else []


def _in_words(steps: Iterable[Step], calendar: Calendar | None) -> list[str]:
    return texts(map(in_words.step, steps), calendar)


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
        found.told_then,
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
        elif isinstance(event, ev.InitiativeGiven):
            yield die(f"initiative for {name}", event.score, event.dice)
        elif isinstance(event, ev.Levelled) and event.roll:
            yield die(f"hit dice for {name}", event.roll, None)
        else:
            yield from (die(f"HP for {name}", value, dice) for dice, value in own_rolls([event]))


def draw_statement(out: Medium, statement: Statement) -> None:
    answer = statement.answer
    out.say(answer.text + marks(answer), "bold")
    for burden in answer.parts:
        out.say(burden.text + marks(burden), lead="- ")
        out.say_each(burden.told, lead="    ")
    if answer.counted_from:
        out.say(answer.counted_from, "dim")
    out.section(f"{statement.heading}. {statement.since}")
    headers = (">Entry", "=When", "What happened", "=Rule", ">+/-", ">HP")
    out.rows(headers, statement.rows(out.calendar))
    out.say()
    for each in statement.notes():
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
