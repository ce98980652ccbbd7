"""The rules that `new` and `rules` stored in format 1."""

from collections.abc import Sequence

from msgspec.structs import replace

from ledger.parsing import house_rules
from projections.engine.events import RulesChanged, Started
from projections.rulebook.rulebook import Rulebook

FIRST_OPTIONS = ("wounds", "hp", "falls", "death", "exhaustion", "exhaustion-ace", "stacking")
PRESETS = {
    name: dict(zip(FIRST_OPTIONS, values, strict=False))
    for name, values in {
        "basic": ("basic", "dice", "at-zero", "con", "none"),
        "expert": ("expert", "dice", "below-zero", "con", "none"),
        "advanced": ("advanced", "dice", "below-zero", "con", "none"),
        "attrition": ("basic", "dice", "below-zero", "hit-die", "cards"),
        "advantage": ("basic", "tier", "at-zero", "zero", "none"),
    }.items()
}
DEFAULT = RulesChanged(PRESETS["advanced"])


def change(typed: Sequence[str]) -> RulesChanged:
    return _without_implied_preset(house_rules.from_words(typed, PRESETS))


def beginning(typed: Sequence[str], seed: int | None, upon: RulesChanged = DEFAULT) -> Started:
    rules = Rulebook().changed(upon).changed(house_rules.from_words(typed, PRESETS))
    options = {key: rules.options()[key] for key in FIRST_OPTIONS} | rules.own_options()
    whole = _without_implied_preset(RulesChanged(options, rules.preset, rules.own_records()))
    return Started(whole.options, whole.preset, whole.records, seed)


def _without_implied_preset(whole: RulesChanged) -> RulesChanged:
    bare = replace(whole, preset=None)
    return bare if Rulebook().changed(bare).preset == whole.preset else whole
