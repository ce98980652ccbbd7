"""Changes to the rules, from the words after `rules` or from a TOML file.

A file comes to the same words, such as `cures.minor.heals=d4`, and those are what the log keeps.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from ledger import limits
from ledger.errors import Refusal, did_you_mean, quoted
from ledger.parsing import documents, textfile, values
from ledger.parsing.rule_values import KEY_READERS, NAME_READERS, OPTION_READERS, spelled
from projections.engine.events import RulesChanged
from projections.rulebook.options import PRESETS
from projections.rulebook.records import DEAD
from projections.rulebook.rulebook import BLANKS, Records, Rulebook, keys_of
from projections.rulebook.sheet import Sheet
from projections.rules import effects


def from_words(words: Sequence[str], known: Mapping[str, Mapping[str, str]] = PRESETS) -> RulesChanged:
    """A preset's options, overlaid with those named one by one."""
    presets = [values.choice(word, "preset", known) for word in words if "=" not in word]
    if len(presets) > 1:
        raise Refusal(
            f"{' and '.join(presets)} are each a preset", "Give one, then OPTION=VALUE for the rest."
        )
    change = RulesChanged(dict(known[presets[0]]) if presets else {}, presets[0] if presets else None, {})
    for word in words:
        key, equals, text = word.partition("=")
        try:
            if equals:
                _set(change, key.strip(), text.strip())
        except Refusal as refusal:
            raise refusal.within(key) if "." in key else refusal from None
    return change


def _set(change: RulesChanged, path: str, text: str) -> None:
    if "." not in path:
        option = values.choice(values.hyphenated(path), "option", OPTION_READERS)
        change.options[option] = spelled(OPTION_READERS[option](text))
        return
    table, _, rest = path.partition(".")
    table = values.choice(table, "table", KEY_READERS)
    name, _, key = rest.rpartition(".")
    if not name:
        raise Refusal("it needs a name and a key", f"Such as {table}.NAME.{next(iter(KEY_READERS[table]))}.")
    key = values.choice(values.hyphenated(key), "key", KEY_READERS[table])
    record = change.records.setdefault(table, {}).setdefault(NAME_READERS[table](name), {})
    record[key] = KEY_READERS[table][key](text)


def to_words(change: RulesChanged) -> list[str]:
    usual = PRESETS[change.preset] if change.preset else {}
    options = [f"{key}={value}" for key, value in change.options.items() if usual.get(key) != value]
    return [*filter(None, [change.preset]), *options, *record_words(change.records)]


def record_words(records: Records) -> Iterator[str]:
    for table, named in records.items():
        for name, keys in named.items():
            # One that is only defined needs a key to stand on.
            for key, value in keys.items() or [next(iter(keys_of(BLANKS[table]).items()))]:
                yield f"{table}.{name}.{key}={spelled(value)}"


def from_file(path: Path, name: str) -> RulesChanged:
    text = textfile.decode(textfile.read_bytes(path, limits.RULES_BYTES), name)
    found: list[str] = []
    for key, value in documents.from_toml(text, name).items():
        try:
            found += _words(values.hyphenated(key), value)
        except Refusal as refusal:
            raise refusal.within(f"{name}, {key}") from None
    for word in found:
        try:
            from_words([word])
        except Refusal as refusal:
            key = word.partition("=")[0] if "=" in word else "preset"
            reason = refusal.reason.removeprefix(f"{key}: ")
            raise Refusal(f"{name}, {key}: {reason}", refusal.hint + _misplaced(key)) from None
    return from_words(found)


def _misplaced(path: str) -> str:
    strayed = "." in path and values.hyphenated(path.rpartition(".")[2]) in OPTION_READERS.keys() - {"death"}
    return " An option goes above the first [table]." if strayed else ""


def _words(key: str, value: Any) -> Iterator[str]:
    if key == "preset":
        yield values.choice(_text(value), "preset", PRESETS)
    elif not isinstance(value, dict):
        values.choice(key, "option", [*OPTION_READERS, "preset"])
        yield f"{key}={_text(value)}"
    elif values.choice(key, "table", [*KEY_READERS, "con-bonus"]) == "con-bonus":
        yield f"con-bonus={','.join(f'{con}:{_text(bonus)}' for con, bonus in value.items())}"
    else:
        for name, keys in value.items():
            if not isinstance(keys, dict) or "=" in name:
                raise Refusal(f"{quoted(name)} is no record", f"Put its keys under a heading, [{key}.NAME].")
            if key == "cures" and not keys:
                raise Refusal(f"the cure {name} is empty", "Give it `by`, `heals` and `drain`.")
        texts = {name: {each: _text(value) for each, value in keys.items()} for name, keys in value.items()}
        yield from record_words(
            {key: {name: keys for name, keys in texts.items() if keys or key != "locations"}}
        )


def _text(value: Any) -> str:
    if isinstance(value, dict):
        raise Refusal(
            "a table stands where a value belongs", "`rules --export` shows how a file is laid out."
        )
    return spelled(int(value) if isinstance(value, float) and value.is_integer() else value)


def without_echoes(change: RulesChanged, rules: Rulebook) -> RulesChanged:
    """Less the games' own records where they are in force already, as they are all through an export."""

    def is_news(table: str, name: str, key: str, value: object) -> bool:
        if not (printed := rules.as_printed(table, name)):
            return True
        known = [keys_of(each)[key] for each in (printed, rules.house_record(table, name)) if each]
        return any(spelled(each) != spelled(value) for each in known)

    records: Records = {}
    for table, named in change.records.items():
        for name, keys in named.items():
            if news := {key: value for key, value in keys.items() if is_news(table, name, key, value)}:
                records.setdefault(table, {})[name] = news
    return replace(change, records=records)


def check(change: RulesChanged, before: Rulebook) -> None:
    """Refuses a change whose keys are each sound, but do not hold together."""
    rules, cures = before.changed(change), before.all_cures()
    for name, keys in change.records.get("cures", {}).items():
        if name not in cures and (missing := [key for key in ("by", "drain") if key not in keys]):
            raise Refusal(
                f"cures.{name}: a new cure needs {' and '.join(missing)}",
                'Such as by = "Seer" and drain = "1 turn".',
            )
    for name in change.records.get("conditions", {}):
        record = rules.condition(name)
        if record.fatal and not (record.duration or record.lasts):
            raise Refusal(f"conditions.{name}.fatal: it kills when it ends, and never ends", "Give it `for`.")
        for length in (
            filter(None, {record.duration, record.lasts}) if record.duration or record.lasts else [None]
        ):
            if fault := effects.fault_in(record, length):
                raise Refusal(f"conditions.{name}: {fault.reason}", fault.hint.replace("--", ""))
    for name in change.records.get("classes", {}):
        _check_class(rules, name)
    _check_locations(rules, change.records.get("locations", {}))


def _check_class(rules: Rulebook, name: str) -> None:
    sheet = Sheet(calling=name)
    record, printed = rules.class_record(sheet), Rulebook().class_record(sheet)
    hp = (record.hp, record.hp_per_level)
    if record.hit_die and hp not in ((None, None), (printed.hp, printed.hp_per_level)):
        raise Refusal(
            f"classes.{name}: it has both a hit die and HP by level",
            "Set hit-die to none, or else hp and hp-per-level.",
        )
    if hp.count(None) == 1:
        raise Refusal(
            f"classes.{name}: hp and hp-per-level go together", "Such as hp = 8 and hp-per-level = 4."
        )


def _check_locations(rules: Rulebook, changed: Mapping[str, Mapping[str, Any]]) -> None:
    parts = list(rules.parts().values())
    for card, keys in changed.items():
        if parts.count(part := rules.location(int(card)).part) > 1:
            raise Refusal(
                f"locations.{card}.part: two cards are the {part}", "Tell them apart, as upper- and lower-."
            )
        for key in ("paralysis", "death"):
            for name in keys.get(key, ()):
                if name != DEAD and not rules.defined_condition(name):
                    raise Refusal(
                        f"locations.{card}.{key}: no condition is named {quoted(name)}",
                        did_you_mean(name, [*rules.all_conditions(), DEAD])
                        + f"Define a new one under [conditions.{name}].",
                    )
