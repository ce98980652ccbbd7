"""What --json prints and the Python API returns. Fields are added, and never renamed or taken away.

docs/schema.json is made from these by tools/write_schema.py. Null stands for what players may not see.
"""

from typing import Any, Literal

from msgspec import Struct, field

Card = Literal["J", "Q", "K", "A"]


class Date(Struct):
    """A festival's name stands as its month."""

    year: int
    month: str
    day: int
    weekday: str | None


class Clock(Struct):
    rounds: int
    day: int
    time: str
    date: Date | None


class Countdown(Struct):
    """`what` is condition, tick, drain, trickle, collapse, pool or herbs. `amount` is HP or days."""

    what: str
    rounds: int
    amount: int | None
    condition: str | None


class Creature(Struct):
    """`worst_case` says that `dies_in` takes the dice of an effect at their worst."""

    name: str
    kind: Literal["pc", "npc", "monster"]
    level: int | None
    hit_dice: str | None
    hp: int | None
    max_hp: int | None
    drained: int | None
    state: Literal["up", "unconscious", "dead"]
    bleeding: bool
    dies_in: int | None
    card: Card | None
    exhaustion: Card | None
    penalty: int
    conditions: list[str]
    owes: list[str]
    temp_hp: int | None
    worst_case: bool
    regenerates: int | None
    burns: int | None
    party: str | None
    clock: Clock
    day: int
    played_by: str | None
    follows: str | None
    id: str
    death_floor: int | None
    countdowns: list[Countdown]


class Event(Struct):
    """One thing that happened, of which `told` is the prose. `hp` is the balance after it."""

    kind: str
    entry: int
    clock: Clock
    id: str | None
    name: str | None
    by: str | None
    rule: str | None
    change: int | None
    hp: int | None
    max_hp: int | None
    location: str | None
    card: Card | None
    condition: str | None
    against: str | None
    passed: bool | None
    rounds: int | None


class Elsewhere(Struct):
    """Another party, or one who waits alone."""

    name: str
    is_party: bool
    clock: Clock
    members: list[str]
    fight: str | None


class Status(Struct):
    entry: int
    clock: Clock
    creatures: list[Creature]
    party: str
    elsewhere: list[Elsewhere]


class Notice(Creature):
    """`held_up` is why their party cannot simply rest. `fit_on` is null if rest will not do it, or it is
    hidden.
    """

    free_from: Clock
    away: bool
    held_up: str | None
    fit_on: Clock | None


class Board(Struct, omit_defaults=True):
    entry: int
    on_day: int | None
    creatures: list[Notice]
    markdown: str | None = None


class Change(Struct):
    name: str
    before: Creature | None
    after: Creature | None


class Finding(Struct):
    kind: str
    entry: int
    problem: str


class Recorded(Struct, omit_defaults=True):
    """A correction adds `changes` and `findings`, `new` adds `file`, and table talk `read_as`."""

    entry: int
    recorded: bool
    clock: Clock
    told: list[str]
    creatures: list[Creature]
    changes: list[Change] | None = None
    findings: list[Finding] | None = None
    file: str | None = None
    read_as: str | None = None


class WhatIf(Struct):
    changes: list[Change]
    findings: list[Finding]
    creatures: list[Creature]


class LooseEnd(Finding):
    """`command` settles it. For a doubt, that strikes the entry and `keep` lets it stand."""

    command: str
    line: str | None
    keep: str | None


class Review(Struct):
    items: list[LooseEnd]


class Remark(Struct):
    entry: int
    action: str
    line: str | None
    why: str
    in_force: bool


class PlayersEntry(Struct):
    entry: int
    clock: Clock
    status: str
    told: list[str]
    events: list[Event]


class Entry(PlayersEntry):
    line: str
    recorded_at: str
    hash: str
    corrects: int | None
    corrections: list[Remark]
    read_as: str | None


class Log(Struct):
    entries: list[Entry]


class PlayersLog(Struct):
    entries: list[PlayersEntry]


class Die(Struct):
    purpose: str = field(name="for")
    result: str
    by: str


class Account(Entry):
    dice: list[Die]
    rules: dict[str, str]
    rulings: list[str]
    told_then: list[str] | None
    changed: list[str]
    house_rules: list[str]


class StatementLine(Struct):
    entry: int
    clock: Clock
    cause: str
    rule: str | None
    ruling: str | None
    change: int
    balance: int | None
    house_rules: list[str]


class Origin(Struct):
    text: str
    entry: int | None
    ruling: str | None
    house_rules: list[str]


class Statement(Struct):
    name: str
    hp: int
    opening: int
    lines: list[StatementLine]
    origins: list[Origin]
    creature: Creature


class Milestone(Struct):
    what: str
    which: str | None
    rounds: int
    clock: Clock
    hp: int


class Outlooks(Struct):
    resting: list[Milestone]
    not_resting: list[Milestone]


class Prospect(Struct):
    name: str
    hp: int | None
    max_hp: int | None
    resting: list[Milestone]
    not_resting: list[Milestone]
    if_bound: Outlooks | None
    worst_case: bool


class Forecast(Struct):
    clock: Clock
    creatures: list[Prospect]


class Round(Struct):
    first: int
    last: int
    told: list[str]
    events: list[Event]
    creatures: list[Creature]


class Tally(Struct):
    name: str
    dealt: int | None
    taken: int | None
    spent: int | None
    healed: int | None
    lowest_hp: int | None
    blows_dealt: int
    blows_taken: int
    fell: bool
    died: bool


class Replay(Struct):
    """`closest_to_death` is null where the reader cannot know which of `closest_among` it was."""

    fight: int
    title: str
    clock: Clock
    ended: bool
    rounds: list[Round]
    summary: list[Tally]
    closest_to_death: str | None
    closest_in_round: int | None
    closest_among: list[str]
    corrected: list[int]
    lapsed: bool


class Recap(Struct, omit_defaults=True):
    session: int
    title: str
    start: Clock = field(name="from")
    end: Clock = field(name="to")
    days_passed: int
    fights: list[str]
    falls: list[str]
    deaths: list[str]
    injuries: list[str]
    milestones: list[str]
    time_spent: list[str]
    notes: list[str]
    creatures: list[Creature]
    markdown: str | None = None


class Chapter(Struct):
    number: int
    title: str
    entry: int


class Fights(Struct):
    fights: list[Chapter]


class Sessions(Struct):
    sessions: list[Chapter]


class Odds(Struct):
    hp: int
    hit_chance: float
    mean_damage: float
    mean_hits: float | None
    mean_attacks: float | None
    hits_to_kill: list[float]
    attacks_to_kill: list[float]


class CalendarDay(Struct):
    """A festival's name is its `month`."""

    year: int
    month: str
    day: int
    weekday: str | None
    festival: bool


class LeapDays(Struct):
    days: int
    when: str


class Month(Struct):
    """`days` is its length in a year when none of its `leaps` falls."""

    name: str
    days: int
    leaps: list[LeapDays]
    festival: bool
    in_week: bool


class Calendar(Struct):
    name: str
    start: CalendarDay
    today: CalendarDay
    weekdays: list[str]
    months: list[Month]


class Almanac(Struct):
    day: int
    calendar: Calendar | None


class KeptBestiary(Struct):
    name: str
    creatures: int


class KeptCreature(Struct):
    """`hit_dice` and `hp` are as the file printed them."""

    name: str
    bestiary: str
    row: int
    hit_dice: str | None
    hp: str | None


class Bestiaries(Struct):
    """`creatures` are the first 200 of those `found`."""

    bestiaries: list[KeptBestiary]
    found: int
    creatures: list[KeptCreature]


class Rules(Struct, omit_defaults=True):
    """`rules` has every option. `house` has the records' keys that differ from the games' own."""

    rules: dict[str, str]
    preset: str
    house: dict[str, dict[str, dict[str, Any]]]
    toml: str | None = None


class Audit(Struct):
    ok: bool
    entries: int
    seal: str | None
    broken_at: int | None
    fault: str | None
    sealed_entry: int | None
    snapshots_checked: int
    snapshots_ignored: int
    wrong_snapshot: int | None


class Demo(Status):
    file: str
    replay: Replay


class NotesRun(Struct):
    entry: int
    entries: int
    recorded: bool
    skipped: int
    remarks: list[str]


class StoredEvent(Struct):
    seq: int
    entry: int
    recorded_at: str
    line: str
    type: str
    data: dict[str, Any]
    hash: str


class ExportedNotes(Struct):
    entry: int
    lines: list[str]


class ExportedEvents(Struct):
    entry: int
    events: list[StoredEvent]


class Copied(Struct):
    entry: int
    file: str


class Published(Struct):
    """`edited` are out of date, and stay since someone changed them. `left_alone` were never the ledger's."""

    entry: int
    folder: str
    seal: str
    written: list[str]
    unchanged: list[str]
    removed: list[str]
    edited: list[str]
    left_alone: list[str]
    holds_campaign: bool


class Rebuilt(Struct):
    snapshots: int


class Played(Struct):
    entry: int


class Serving(Struct):
    referee: str
    table: str
    players: dict[str, str]


class Refused(Struct):
    """Nothing was written. The same words go to standard error."""

    refused: Literal[True]
    reason: str
    hint: str
    details: list[str]


# Any other command records, and answers with Recorded.
ANSWERS: dict[str, tuple[type[Struct], ...]] = {
    "demo": (Demo,),
    "rules": (Rules, Recorded),
    "calendar": (Almanac, Recorded),
    "bestiary": (Bestiaries, Recorded),
    "play": (Played,),
    "serve": (Serving,),
    "odds": (Odds,),
    "status": (Status,),
    "board": (Board,),
    "log": (Log, PlayersLog),
    "why": (Statement, Account),
    "forecast": (Forecast,),
    "replay": (Replay, Fights),
    "recap": (Recap, Sessions),
    "review": (Review,),
    "whatif": (WhatIf,),
    "verify": (Audit,),
    "run": (NotesRun,),
    "export": (ExportedNotes, ExportedEvents, Copied),
    "publish": (Published,),
    "backup": (Copied,),
    "rebuild": (Rebuilt,),
}
