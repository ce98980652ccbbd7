"""The fold: each event goes to the rule that handles it, and trouble becomes a finding."""

from collections.abc import Callable, Iterable
from typing import Any

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.findings import Impossible
from projections.engine.timeline import Scene
from projections.queries import standing
from projections.rules import (
    attacks,
    bleed_out,
    catching_up,
    conditions,
    drain,
    effects,
    harm,
    healing,
    initiative,
    levels,
    luck,
    moved_blows,
    natural_healing,
    parties,
    pools,
    roster,
    saves,
    story,
    supplies,
    time,
    wounds,
)


def play(fold: Fold, scenes: Iterable[Scene]) -> None:
    for scene in scenes:
        fold.scene = scene
        fold.ticks, fold.changes, fold.touched = 0, 0, {}
        for event in scene.events:
            if handle := HANDLERS[type(event)]:
                try:
                    handle(fold, event)
                except Impossible as trouble:
                    fold.find(trouble.kind, getattr(event, "who", ""), trouble.reason, trouble.hint)
        luck.close_rolls(fold)


HANDLERS: dict[type[ev.Event], Callable[[Fold, Any], None] | None] = {
    # Answers are looked up by the rule that asks, and corrections and groups belong to the log.
    **dict.fromkeys(
        (ev.CardDrawn, ev.Rolled, ev.TicksRolled, ev.NewerRulesUsed, ev.Grouped, *ev.CORRECTIONS)
    ),
    ev.Started: story.change_rules,
    ev.RulesChanged: story.change_rules,
    ev.Added: roster.add,
    ev.Ruled: roster.overrule,
    ev.Retired: roster.retire,
    ev.Levelled: levels.gain_level,
    ev.LevelsLost: levels.lose_levels,
    ev.Blow: wounds.hit,
    ev.Harm: harm.hurt,
    ev.BlowMoved: moved_blows.note,
    ev.CardReplaced: wounds.replace_card,
    ev.Saved: saves.save,
    ev.Spent: luck.spend,
    ev.SaveBought: luck.buy,
    ev.DamageBought: luck.buy_damage,
    ev.Bound: bleed_out.bind,
    ev.Afflicted: effects.afflict,
    ev.Lifted: conditions.lift,
    ev.Revealed: conditions.reveal,
    ev.Killed: bleed_out.kill,
    ev.Raised: healing.raise_dead,
    ev.Cured: moved_blows.doubting(supplies.using(drain.cure)),
    ev.Healed: moved_blows.doubting(supplies.using(healing.drink)),
    ev.Salved: moved_blows.doubting(supplies.using(healing.salve)),
    ev.HerbsBegun: moved_blows.doubting(supplies.using(natural_healing.begin_herbs)),
    ev.StockCounted: supplies.count,
    ev.StockChanged: supplies.change,
    ev.InitiativeGiven: initiative.give,
    ev.Bonded: pools.bond,
    ev.PoolEntered: pools.enter,
    ev.PoolLeft: pools.leave,
    ev.Attacked: attacks.attack,
    ev.Clashed: attacks.clash,
    ev.TimePassed: time.pass_time,
    ev.DayRested: time.pass_time,
    ev.PartySeated: catching_up.seat,
    ev.Joined: catching_up.join,
    ev.Left: parties.leave,
    ev.Downtime: catching_up.take_downtime,
    ev.SessionStarted: story.start_session,
    ev.FightStarted: story.start_fight,
    ev.FightEnded: story.end_fight,
    ev.BestiaryKept: story.keep_bestiary,
    ev.CalendarSet: story.set_calendar,
    ev.Noted: story.note,
    ev.EntryLost: story.lose,
    ev.Merged: story.doubt_clashes,
    ev.Checked: standing.check,
}
