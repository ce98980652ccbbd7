"""How an event names an entry or a creature. The types alone say where, so no list has to be kept."""

from collections.abc import Callable, Iterable
from enum import Enum, auto
from functools import cache
from itertools import groupby
from typing import Annotated, Any, NamedTuple, TypeVar, cast, get_args, get_origin, get_type_hints

from msgspec import Struct, structs

T = TypeVar("T", bound=Struct)


class Refers(Enum):
    ENTRY = auto()
    # One who acts or is acted on.
    CREATURE = auto()
    # One who is only mentioned, as a leader is on a follower's sheet.
    BYSTANDER = auto()


EntryNumber = Annotated[int, Refers.ENTRY]
CreatureId = Annotated[str, Refers.CREATURE]
BystanderId = Annotated[str, Refers.BYSTANDER]
Mapper = Callable[[Refers, Any], Any]


class KeysOf(NamedTuple):
    """Annotates a dict, whose keys mean what that class's fields do."""

    shape: type[Struct]


def creature_id(name: str, entry: int) -> str:
    return f"{name}#{entry}"


def first_name_of(who: str) -> str:
    return who.rpartition("#")[0]


def runs_of(entries: Iterable[int]) -> str:
    """Such as `4-7, 9`."""
    runs = (
        [entry for _, entry in run] for _, run in groupby(enumerate(entries), lambda each: each[1] - each[0])
    )
    return ", ".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)


def mapped(event: T, change: Mapper) -> T:
    """With each reference, however deep, replaced by what `change` gives for it."""
    return cast(T, _mapped(event, KeysOf(type(event)), change))


def references(events: Iterable[Struct], kind: Refers) -> list[Any]:
    found: list[Any] = []
    for event in events:
        _gather(event, type(event), kind, found)
    return found


def _gather(value: Any, shape: type[Struct], kind: Refers, found: list[Any]) -> None:
    for name, key, holds in _fields(shape):
        if isinstance(holds, Refers) and holds is not kind:
            continue
        held = value.get(key) if isinstance(value, dict) else getattr(value, name)
        for each in held if isinstance(held, tuple) else () if held is None else (held,):
            if isinstance(holds, Refers):
                found.append(each)
            else:
                _gather(each, holds.shape, kind, found)


def renumbered_id(who: str, number: Callable[[int], int]) -> str:
    name, _, entry = who.rpartition("#")
    # The id that a `check` expects is as it was typed, and may be none.
    return creature_id(name, number(int(entry))) if name and entry.isdecimal() else who


def renumbered(event: T, number: Callable[[int], int]) -> T:
    """With every entry number mapped, those inside creatures' ids too."""
    return mapped(
        event, lambda refers, each: number(each) if refers is Refers.ENTRY else renumbered_id(each, number)
    )


def _mapped(value: Any, holds: Refers | KeysOf, change: Mapper) -> Any:
    if value is None:
        return None
    if isinstance(value, tuple):
        return tuple(_mapped(each, holds, change) for each in value)
    if isinstance(holds, Refers):
        return change(holds, value)
    fields = _fields(holds.shape)
    if isinstance(value, dict):
        return value | {key: _mapped(value[key], held, change) for _, key, held in fields if key in value}
    return structs.replace(
        value, **{name: _mapped(getattr(value, name), held, change) for name, _, held in fields}
    )


@cache
def _fields(shape: type[Struct]) -> list[tuple[str, str, Refers | KeysOf]]:
    """Those that hold references: each one's name, its name as stored, and what it holds."""
    hints = get_type_hints(shape, include_extras=True)
    names = zip(shape.__struct_fields__, shape.__struct_encode_fields__, strict=True)
    return [(name, key, held) for name, key in names if (held := _held_by(hints[name]))]


def _held_by(hint: Any) -> Refers | KeysOf | None:
    if isinstance(hint, Refers | KeysOf):
        return hint
    if get_origin(hint) is None and isinstance(hint, type) and issubclass(hint, Struct):
        return KeysOf(hint) if _fields(hint) else None
    return next(filter(None, map(_held_by, get_args(hint))), None)
