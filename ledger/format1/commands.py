"""The events that each command of format 1 stored. Its line was accepted once, so nothing is guarded."""

import base64
import json
import re
import zlib
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from msgspec.structs import replace

from ledger.errors import Refusal
from ledger.format1 import rules, sheets
from ledger.format1.line import OldLine, number
from ledger.parsing import dates, rule_values, sheet_keys, values, words
from ledger.parsing.calendars.parts import GREGORIAN
from projections.engine import events as ev
from projections.engine.calendar import Calendar
from projections.engine.dice import rounds_of, span_of
from projections.engine.events import Event
from projections.engine.state import Creature, name_key
from projections.rules import saves

EFFECT_KEYS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("hurts", "heals", "temp"), rule_values.amount),
    **dict.fromkeys(("bonus", "penalty"), number),
    "every": values.fixed_span,
    "with": rule_values.words_of,
}
ONE_FOR_EACH = {"bind": ev.Bound, "bond": ev.Bonded, "retire": ev.Retired}


def events_of(line: OldLine) -> list[Event]:
    rolls = (roll.rpartition("=") for each in line.each("rolled") for roll in each.split())
    line.draft.roller.given += [(dice, number(value)) for dice, _, value in rolls]
    note, typed = line.text("note"), [*map(str.lower, line.words[:1]), *line.words[1:]]
    try:
        groups = (_harm, _healing, _time, _campaign, _corrections)
        events = next(filter(None, (group(line, typed) for group in groups)), None)
    except (LookupError, TypeError, ValueError, zlib.error):
        events = None
    if not events:
        raise Refusal("no export has such a line")
    line.require_all_read()
    return [*events, ev.Noted(note)] if note else [*events]


def _harm(line: OldLine, typed: list[str]) -> Sequence[Event]:
    entry = line.draft.entry
    match typed:
        case ["hit" | "hurt" as name, *blow]:
            return _damage(line, ev.Blow if name == "hit" else ev.Harm, *_names_and_amount(blow))
        case ["draw", name, card]:
            struck = line.creature(name)
            return [ev.CardReplaced(struck.last_blow, struck.id, values.card(card, line.state.rules.parts()))]
        case ["save", *names]:
            has_result = names[1:] and re.match(r"(?i)[-+]?[0-9]|(?:pass|fail)$", names[-1])
            result = names.pop().lower() if has_result else None
            return _saves(line, line.creatures(names), result)
        case ["spend", name, *amount]:
            return [_spend(line, line.creature(name), number(amount[0]) if amount else None)]
        case ["afflict", *named]:
            return _afflictions(line, named)
        case ["lift", *named]:
            split = line.number("names") or 1
            return [
                ev.Lifted(who, values.condition(" ".join(named[split:]))) for who in line.ids(named[:split])
            ]
        case ["kill", *names]:
            disintegrated = line.flag("disintegrated")
            return [ev.Killed(who, disintegrated) for who in line.ids(names)]
        case ["attack", name]:
            target, by = line.creature(name).id, line.creature(line.each("by")[-1]).id
            rollers = {"attack": by, "defence": target, "damage": by, "armour": target}
            return [ev.Attacked(target, by)] + [
                ev.Rolled(entry, who, question, value, "table")
                for question, who in rollers.items()
                if (value := line.number(question)) is not None
            ]
        case ["clash", one, other]:
            sides = line.creature(one).id, line.creature(other).id
            return [ev.Clashed(*sides)] + [
                ev.Rolled(entry, who, question, number(value), "table")
                for question, times in (("attack", 1), ("damage", 2), ("armour", 2))
                for who, value in zip(sides, (line.text(question) or "").split(",") * times, strict=False)
                if value.strip()
            ]
    return []


def _names_and_amount(typed: list[str]) -> tuple[list[str], str]:
    split = len(typed) - 1
    while split > 2 and typed[split - 1] in ("+", "-"):
        split -= 2
    return typed[:split], " ".join(typed[split:])


def _damage(line: OldLine, kind: type[ev.Blow], names: list[str], dice: str) -> list[Event]:
    targets, halved, (amount, rolled) = line.creatures(names), line.ids(line.each("half")), line.roll(dice)
    by = line.creature(named).id if (named := line.text("by")) else None
    source, save = line.text("with") or None, line.text("save")
    unsaved = [each for each in targets if save and not (each.unused_save() or each.death)]
    events: list[Event] = [_saved(line, each, source or "the damage", None, None) for each in unsaved]
    for each in targets:
        blow = kind(each.id, amount, by, rolled, source, each.id in halved)
        events.append(replace(blow, save=save and values.choice(save, "save", ("half", "none"))))
    if (card := line.text("card")) is not None:
        pips = values.card(card, line.state.rules.parts())
        events.append(ev.CardDrawn(line.draft.entry, targets[0].id, pips, "table"))
    return events


def _saves(line: OldLine, savers: list[Creature], result: str | None) -> list[Event]:
    against, target, first = line.text("vs"), line.number("target"), savers[0]
    events: list[Event] = [_saved(line, each, against, result, target) for each in savers]
    if spend := line.number("spend"):
        events.append(ev.Spent(first.id, spend, "save", with_save=True))
    if lasts := line.number("lasts"):
        consequences = saves.consequences_of(first.owed[0]) if first.owed and not against else ()
        lengths = ((name, saves.lasts(line.state.rules.condition(name))) for name in consequences)
        question = next(
            (name for name, length in lengths if length and span_of(length).units.terms), saves.SPARE_DIE
        )
        events.append(ev.Rolled(line.draft.entry, first.id, question, lasts, "table"))
    return events


def _saved(
    line: OldLine, saver: Creature, against: str | None, result: str | None, target: int | None
) -> Event:
    owed = saver.owed[0] if saver.owed and not against else None
    save = ev.Saved(
        saver.id, owed.against if owed else against or "", owed.entry if owed else None, target=target
    )
    if result in ("pass", "fail"):
        return replace(save, declared=result)
    roll, dice = (number(result), None) if result else line.roll("d20")
    return replace(save, roll=roll, dice=dice)


def _spend(line: OldLine, spender: Creature, amount: int | None) -> Event:
    on, bought = line.text("on"), line.number("buys")
    if bought is None:
        return ev.Spent(spender.id, amount or 0, on and on.strip().lower())
    lacking = next((each.lacking for each in spender.saves if each.entry == bought), None) or 0
    paid = (
        each.amount
        for each in line.draft.earlier
        if isinstance(each, ev.SaveBought) and each.who == spender.id
    )
    return ev.SaveBought(bought, spender.id, amount or lacking + next(paid, 0))


def _afflictions(line: OldLine, named: list[str]) -> list[Event]:
    lengths = line.each("for")
    if lengths and lengths[0][-1:].isdigit() and len(named) > 2:
        lengths[0] += f" {named.pop()}"
    effect = {key: read(text) for key, read in EFFECT_KEYS.items() if (text := line.text(key)) is not None}
    rounds = None
    if lengths and span_of(length := values.span(_length(lengths[-1:]))).units.terms:
        effect["for"] = length
    elif lengths:
        rounds = rounds_of(length)
    split = line.number("names") or 1
    condition = values.condition(" ".join(named[split:]))
    effect = {key: value for key, value in sorted(effect.items()) if value is not None}
    return [ev.Afflicted(who, condition, rounds, effect) for who in line.ids(named[:split])]


def _healing(line: OldLine, typed: list[str]) -> Sequence[Event]:
    match typed:
        case [name, *names] if name in ONE_FOR_EACH:
            return [ONE_FOR_EACH[name](who) for who in line.ids(names)]
        case ["cure", name, spell, *given]:
            spell, healer = values.hyphenated(spell), line.creature(line.each("by")[-1]).id
            dice = given[0] if given else line.state.rules.all_cures()[spell].heals
            cure = ev.Cured(
                line.creature(name).id, healer, spell, *(line.roll(dice) if dice else (None, None))
            )
            wake = line.number("wake")
            return [cure, ev.Rolled(line.draft.entry, healer, "waking", wake, "table")] if wake else [cure]
        case ["heal", *dose]:
            names, dice = _names_and_amount(dose)
            (amount, rolled), item = line.roll(dice), line.text("with")
            return [ev.Healed(who, amount, item, rolled) for who in line.ids(names)]
        case ["salve", *names]:
            has_amount = names[1:] and re.match(r"(?i)[-+]?d?[0-9]", names[-1])
            amount, rolled = line.roll(names.pop() if has_amount else "d3")
            return [ev.Salved(who, amount, rolled) for who in line.ids(names)]
        case ["herbs", *course]:
            split = max(1, len(course) - (1 if course[-1][:1].isdigit() or " " in course[-1] else 2))
            return [
                ev.HerbsBegun(who, values.whole_days(_length(course[split:])))
                for who in line.ids(course[:split])
            ]
        case ["raise", *names]:
            hp, con_loss = line.number("hp") or 1, line.number("con-loss") or 0
            return [ev.Raised(who, hp, con_loss) for who in line.ids(names)]
        case ["pool", *names]:
            kind = ev.PoolLeft if line.flag("leave") else ev.PoolEntered
            return [kind(who) for who in line.ids(names)]
    return []


def _length(typed: Sequence[str]) -> str:
    """1.0 took `a14 days` for one day."""
    return re.sub(r"(?i)^\s*a\S*?[0-9]\s*(?=[a-z]+\s*$)", "1 ", " ".join(typed))


def _time(line: OldLine, typed: list[str]) -> Sequence[Event]:
    match typed:
        case ["round"]:
            return [ev.TimePassed("round", 1)]
        case ["round", rounds]:
            return [ev.TimePassed("round", number(rounds))]
        case ["wait", until, time] if until.lower() == "until":
            return [ev.TimePassed("wait", until_minute=values.minute_of_day(time.strip()))]
        case ["wait", *length]:
            return [ev.TimePassed("wait", values.duration_rounds(_length(length)))]
        case ["travel", *length]:
            excepted = line.ids(line.each("except"))
            return [ev.TimePassed("travel", values.duration_rounds(_length(length)), excepted=excepted)]
        case ["rest", *stay]:
            split = 1 if stay[0][-1:].isalpha() and len(stay[0]) > 2 else 2
            day = ev.DayRested(line.ids(stay[split:]) or None, line.ids(line.each("except")))
            return [day] * values.whole_days(_length(stay[:split]))
        case ["downtime"]:
            return [ev.Downtime()]
        case ["downtime", "until", "day", until]:
            return [ev.Downtime(number(until))]
        case ["party", name, *members]:
            on, name = line.text("on"), values.party_name(name)
            if not (known := line.state.party_named(name)) and not (members or on):
                (known,) = (
                    each
                    for each in line.state.parties.values()
                    if name_key(each.name).startswith(name_key(name))
                )
            on_day = number(on.removeprefix("day ")) if on else None
            return [
                ev.PartySeated(known.name if known else name, line.ids(members), on_day, line.flag("travel"))
            ]
        case ["join", *names]:
            return [ev.Joined(line.ids(names), line.flag("travel"))]
        case ["leave", *names]:
            return [ev.Left(line.ids(names))]
    return []


def _campaign(line: OldLine, typed: list[str]) -> Sequence[Event]:
    match typed:
        case ["new", *options] if line.draft.entry == 1:
            return [rules.beginning(options, line.number("seed"))]
        case ["rules", *options]:
            return [rules.change(options)]
        case ["add", _]:
            return sheets.newcomers(line, [line])
        case ["import"]:
            return sheets.newcomers(line, [OldLine(f"add {row}", line.draft) for row in line.each("row")])
        case ["set", name, *pairs]:
            return [ev.Ruled(line.creature(name).id, sheets.changes(line, pairs), line.each("why")[-1])]
        case ["check", name, *pairs]:
            return [ev.Checked(who, sheet_keys.expectations(pairs)) for who in line.ids([name])]
        case ["level", name, *roll]:
            who, given = line.creature(name).id, "".join(roll).lower()
            if line.flag("lose"):
                return [ev.LevelsLost(who, number(given or "1"))]
            return [ev.Levelled(who, None if given in ("", "average") else number(given), given == "average")]
        case ["session", *title]:
            return [ev.SessionStarted(" ".join(title))]
        case ["fight", *title]:
            return [ev.FightEnded() if line.flag("end") else ev.FightStarted(" ".join(title))]
        case ["note", *text]:
            return [ev.Noted(" ".join(text))]
        case ["calendar"]:
            return [ev.CalendarSet(msgspec.json.decode(line.each("contents")[-1], type=Calendar))]
        case ["calendar", name] if name.lower() == "gregorian":
            start = line.text("start")
            first = (
                dates.place_of_date(start, GREGORIAN, None)
                if start
                else GREGORIAN.first_day_of(GREGORIAN.start.year)
            )
            return [ev.CalendarSet(replace(GREGORIAN, start=first))]
        case ["bestiary"]:
            kept = json.loads(line.each("contents")[-1])
            table = kept.get("table") or _inflated(kept["zlib"])
            return [ev.BestiaryKept(kept["name"], table.count("\n"), table)]
    return []


def _inflated(packed: str) -> str:
    inflater = zlib.decompressobj()
    # 1.1 kept no larger table than this, at up to four bytes to a character.
    table = inflater.decompress(base64.b64decode(packed), 200_000_000)
    if not inflater.eof:
        raise Refusal("its bestiary is cut short, or too large")
    return table.decode()


def _corrections(line: OldLine, typed: list[str]) -> Sequence[Event]:
    history, why = line.draft.history(), line.text("why") or ""
    if typed == ["undo"]:
        return [ev.Undone(history.timeline.last_in_force(history.head))]
    if typed[0] not in ("void", "uphold", "restore", "amend", "insert"):
        return []
    targets = list(dict.fromkeys(map(number, typed[1 : 2 if typed[0] in ("amend", "insert") else None])))
    for target in targets:
        history.require(target)
    target, *others = targets
    match typed:
        case ["void" | "uphold" as name, *_]:
            return [(ev.Voided if name == "void" else ev.Upheld)(target, why, tuple(others))]
        case ["restore", _]:
            return [ev.Restored(target, why)]
        case ["amend", _, text] if target == 1 and isinstance(first := history.wording(1)[0], ev.Started):
            verb, *options = OldLine(text, line.draft).words
            upon = first if verb.lower() == "rules" else rules.DEFAULT
            return [ev.Amended(1, why, text), rules.beginning(options, first.seed, upon)]
        case ["amend" | "insert" as name, _, text]:
            inner = OldLine(
                text, line.draft.in_place_of(target) if name == "amend" else line.draft.after(target)
            )
            told = [inner.all_words[0].lower(), *inner.all_words[1:]]
            if told.count("--json") == 1 and inner.flag("json"):
                told.remove("--json")
            kind = ev.Amended if name == "amend" else ev.Inserted
            return [kind(target, why, words.join(told)), *events_of(inner)]
    return []
