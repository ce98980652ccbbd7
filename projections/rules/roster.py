"""Who is in the campaign, and the referee's word on their sheets."""

from msgspec import convert, to_builtins
from msgspec.structs import replace

from projections.engine.context import Fold
from projections.engine.events import Added, Retired, Ruled
from projections.engine.findings import Impossible
from projections.engine.state import Creature, Party, State, name_key
from projections.engine.trace import Arrived, Departed, LivesAgain, Overruled
from projections.rulebook.records import ClassRecord
from projections.rulebook.rulebook import Rulebook, kind_of_save
from projections.rulebook.sheet import Sheet
from projections.rulebook.tables import FACES, NPC_CON
from projections.rules import bleed_out, cards, drain, healing, hindsight, levels, parties, secrets

MOST_NAMES_REMEMBERED = 2_000


def highest_number(state: State, stem: str) -> int:
    prefix = f"{name_key(stem)}-"
    tails = (key.removeprefix(prefix) for key in state.ids_by_name if key.startswith(prefix))
    return max((int(tail) for tail in tails if tail.isdecimal()), default=0)


def next_names(state: State, stem: str, count: int) -> list[str]:
    """A batch is numbered on from the highest that is on the roster."""
    highest = highest_number(state, stem)
    return [f"{stem}-{number}" for number in range(highest + 1, highest + count + 1)]


def class_supplies(rules: Rulebook, sheet: Sheet, typed_hit_die: bool) -> ClassRecord | None:
    """What a newcomer's class gives, of the things that were not typed."""
    if (name := rules.class_of(sheet)) is None:
        return None
    record, untyped = rules.classes[name], not typed_hit_die and sheet.hit_die == Sheet().hit_die
    return ClassRecord(record.hit_die if untyped else None, record.save if sheet.save is None else None)


def with_class(sheet: Sheet, supplied: ClassRecord | None) -> Sheet:
    if supplied is None:
        return sheet
    return replace(sheet, hit_die=supplied.hit_die or sheet.hit_die, save=supplied.save or sheet.save)


def assumed_con(rules: Rulebook, kind: str, con: int | None) -> int | None:
    """For an NPC who was given none, and would otherwise die at 0."""
    return NPC_CON if kind == "npc" and con is None and rules.death != "zero" else None


def add(fold: Fold, event: Added) -> None:
    state, name = fold.state, event.name
    supplied = class_supplies(state.rules, event.sheet, event.typed_hit_die)
    sheet = with_class(event.sheet, supplied)
    if event.stem and name_key(name) in state.ids_by_name:
        # A correction has kept an earlier holder of this number on the roster.
        (name,) = next_names(state, event.stem, 1)
    elif fold.scene.upheld and not fold.typing and name_key(name) in state.ids_by_name:
        # A merge has brought together two of one name.
        name = f"{name}-{max(1, highest_number(state, name)) + 1}"
    _check_free(state, name, event.who)
    if state.rules.hp == "tier":
        levels.check_tier_level(name, sheet.level)
    _check_level(name, sheet)
    _check_hidden(name, sheet)
    max_hp = event.max_hp or levels.tier_hp(sheet)
    by_level = levels.class_hp(state.rules, sheet)
    by_class = not event.dice and sum(by_level.values()) == max_hp
    hp = max_hp if event.current is None else event.current
    _check_hp(name, hp, max_hp)
    if sheet.follows:
        parties.check_leader(state, event.who, name, sheet.follows)
    party = (
        (state.party_named(event.party) or Party(event.party, state.clock)) if event.party else state.party
    )
    creature = Creature(event.who, name, sheet, max_hp, 0, fold.scene.entry, party.clock, party.name)
    creature.has_level = not event.no_level and (
        sheet.kind != "monster" or sheet.level != 1 or event.typed_level
    )
    creature.level_gains = by_level if by_class else {}
    if fold.typing:
        _check_typed(fold, creature, hp)
    state.creatures[creature.id], state.parties[party.name] = creature, party
    state.ids_by_name[name_key(name)] = creature.id
    secrets.arrive(state, creature)
    step = _arrival(fold, event, creature, supplied)
    cards.change_hp(fold, creature, hp, step)
    bleed_out.lie_bound(fold, creature)


def _arrival(fold: Fold, event: Added, creature: Creature, supplied: ClassRecord | None) -> Arrived:
    state, sheet = fold.state, creature.sheet
    assumed = state.rules.con_bonus(sheet) if sheet.con is not None and sheet.con_bonus is None else None
    arrived = Arrived(sheet.kind, event.dice, assumed, supplied, rule="sheet" if event.max_hp else "tier-hp")
    arrived.party, arrived.follows = (
        event.party and creature.party,
        sheet.follows and fold.name_of(sheet.follows),
    )
    arrived.leader = sheet.follows if fold.is_seen(sheet.follows or "") else None
    arrived.known_as = sheet.known_as
    arrived.house = () if assumed is None else fold.house("con-bonus")
    if supplied and supplied != ClassRecord():
        arrived.house += (f"classes.{state.rules.class_of(sheet)}",)
    elif creature.level_gains:
        arrived.house += levels.class_house_rules(state.rules, sheet)
    return arrived


def _check_typed(fold: Fold, creature: Creature, hp: int) -> None:
    _check_con(fold, creature.name, creature.sheet)
    lowest = bleed_out.floor(creature, fold.state.rules)
    if hp <= lowest and not creature.sheet.regenerates:
        raise Impossible(
            f"{creature.name} would be dead at {hp} HP: the death floor is {lowest}",
            "Give a higher current HP, and then `kill` them if they are dead.",
        )


def _check_con(fold: Fold, name: str, sheet: Sheet) -> None:
    if sheet.kind == "pc" and sheet.con is None and fold.state.rules.death != "zero":
        raise Impossible(
            f"{name} needs a CON score: a player character's death floor depends on it",
            "Give the CON (--con N), or say --npc or --monster.",
        )


def _check_level(name: str, sheet: Sheet) -> None:
    if sheet.kind == "pc" and sheet.level == 0:
        raise Impossible(
            f"{name} cannot be level 0: only an NPC or a monster can",
            "Give a level of 1 or more, or say --npc or --monster.",
        )


def _check_hidden(name: str, sheet: Sheet) -> None:
    if sheet.kind == "pc" and sheet.hidden:
        raise Impossible(
            f"{name} is a player character, and cannot be hidden from the players",
            "Only an NPC or a monster can be: say --npc or --monster.",
        )


def _check_free(state: State, name: str, who: str) -> None:
    if state.ids_by_name.get(name_key(name), who) != who:
        raise Impossible(
            f"{name} is already on the roster",
            "Choose another name, number them with --count, or `retire` one.",
        )


def _check_hp(name: str, hp: int, max_hp: int) -> None:
    if hp > max_hp:
        raise Impossible(
            f"{name} cannot have {hp} HP with a maximum of {max_hp}", "Raise the maximum as well."
        )


def retire(fold: Fold, event: Retired) -> None:
    remove(fold, fold.creature(event.who))


def remove(fold: Fold, creature: Creature) -> None:
    fold.tell(creature, Departed())
    del fold.state.creatures[creature.id]
    _give_up_name(fold.state, creature, f"{creature.name} left the roster in entry {fold.scene.entry}")


def _give_up_name(state: State, creature: Creature, how: str) -> None:
    key = name_key(creature.name)
    del state.ids_by_name[key]
    state.gone.pop(key, None)
    state.gone[key] = how
    if len(state.gone) > MOST_NAMES_REMEMBERED:
        del state.gone[next(iter(state.gone))]


def overrule(fold: Fold, event: Ruled) -> None:
    creature, changes, state = fold.creature(event.who), event.changes, fold.state
    on_sheet = {key: value for key, value in changes.items() if key in Sheet.__struct_encode_fields__}
    if on_sheet.get("save_vs"):
        on_sheet["save_vs"] = _saves_changed(creature.sheet.save_vs, on_sheet["save_vs"])
    sheet = convert(to_builtins(creature.sheet) | on_sheet, Sheet)
    name, max_hp = changes.get("name", creature.name), creature.max_hp
    if state.rules.hp == "tier" and on_sheet.keys() & {"level", "talents"}:
        levels.check_tier_level(name, sheet.level)
        max_hp = max(1, max_hp + levels.tier_hp(sheet) - levels.tier_hp(creature.sheet))
    max_hp = changes.get("max_hp", max_hp)
    carried = min(creature.hp, max_hp) if creature.death else creature.hp + max_hp - creature.max_hp
    hp = changes.get("hp", carried)
    _check_free(state, name, creature.id)
    _check_level(name, sheet)
    _check_hidden(name, sheet)
    parties.check_leader(state, creature.id, name, sheet.follows)
    _check_hp(name, hp, max_hp)
    if fold.typing and on_sheet.keys() & {"con", "kind"}:
        _check_con(fold, name, sheet)
    if changes.get("exhaustion") and state.rules.exhaustion != "cards":
        raise Impossible("this campaign deals no exhaustion cards", "Use `rules exhaustion=cards` first.")

    if "hp" in changes:
        hindsight.note_set(fold, creature, hp)
    if name_key(name) != name_key(creature.name):
        _give_up_name(state, creature, f"{creature.name} became {name} in entry {fold.scene.entry}")
        state.ids_by_name[name_key(name)] = creature.id
    creature.has_level |= "level" in changes or creature.sheet.kind == "monster" != sheet.kind
    was_hidden = creature.is_hidden
    creature.name, creature.sheet = name, sheet
    secrets.enter(state, creature)
    creature.level_gains = {level: hp for level, hp in creature.level_gains.items() if level <= sheet.level}
    creature.bleeding_out &= not sheet.regenerates
    change, max_change = hp - creature.hp, max_hp - creature.max_hp
    told = changes | ({"follows": fold.name_of(changes["follows"])} if changes.get("follows") else {})
    step = Overruled(told, event.why, sheet.kind if was_hidden else None)
    # A false name that is given or taken off is no ruling for the players to wonder at.
    step.unseen = not was_hidden and changes.keys() <= {"hidden", "known_as"}
    cards.change_hp(fold, creature, change, step, max_change=max_change)
    if "hp" in changes or max_change:
        _follow_new_hp(fold, creature, "hp" in changes, change)
    if "exhaustion" in changes and not creature.death:
        creature.exhaustion = FACES.index(changes["exhaustion"])
        creature.exhausted_in = fold.scene.entry


def _saves_changed(targets: dict[str, int], changes: dict[str, int | None]) -> dict[str, int]:
    """Kinds that are not named keep their targets."""
    named = set(map(kind_of_save, changes))
    kept = {kind: target for kind, target in targets.items() if kind_of_save(kind) not in named}
    return kept | {kind: target for kind, target in changes.items() if target}


def _follow_new_hp(fold: Fold, creature: Creature, named: bool, change: int) -> None:
    if creature.death:
        if not named or creature.hp <= bleed_out.floor(creature, fold.state.rules):
            return
        creature.death = None
        creature.stir()
        fold.tell(creature, LivesAgain())
    elif change >= 0 and creature.hp <= 0:
        # Raising a collapsed healer's HP a little must not fell them.
        named = False
    if creature.wounds < 0:
        drain.forgive(creature, -creature.wounds)
    healing.after_gain(fold, creature)
    if named or change < 0:
        bleed_out.lie_bound(fold, creature)
