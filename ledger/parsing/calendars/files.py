"""Reading a calendar's file: the ledger's own TOML, or the JSON of another tool."""

from pathlib import Path
from typing import Any

import msgspec

from ledger import limits
from ledger.errors import Refusal, quoted, some_of
from ledger.parsing import dates, documents, textfile
from ledger.parsing.calendars import fantasy_calendar, own_form, parts, simple_calendar


def read(path: Path, name: str, which: str | None) -> parts.FoundCalendar:
    text = textfile.decode(textfile.read_bytes(path, limits.CALENDAR_BYTES), name)
    is_json = path.suffix.lower() == ".json"
    data = _json(text, name) if is_json else documents.from_toml(text, name)
    title = parts.tidy(path.stem)[: limits.NAME_CHARACTERS] or "unnamed"
    try:
        one = _chosen(_calendars(data) if is_json else [data], which)
        if not is_json:
            return own_form.read(one, title)
        return (fantasy_calendar.read if "static_data" in one else simple_calendar.read)(one, title)
    except Refusal as refusal:
        raise refusal.within(name) from None


def _json(text: str, name: str) -> Any:
    with documents.refusing_faults(name, "Mend that place, or export it again."):
        data = documents.from_json(text)
        _refuse_repeats(data)
        # Half of a surrogate pair is good JSON, but no text that the log could keep.
        msgspec.json.encode(data)
    return data


def _refuse_repeats(data: Any) -> None:
    if isinstance(data, dict):
        if repeated := [key for key in data if isinstance(key, documents.RepeatedKey)]:
            raise ValueError(f"{quoted(repeated[0])} is given twice")
        data = list(data.values())
    for each in data if isinstance(data, list) else ():
        _refuse_repeats(each)


def _calendars(data: Any) -> list[dict[str, Any]]:
    if isinstance(data, dict):
        if "monthSettings" in data:
            raise Refusal("it is from version 1 of Simple Calendar", "Export it from version 2 or later.")
        data = data.get("calendars", data.get("calendar", data))
    listed = data if isinstance(data, list) else [data]
    if not listed or not all(
        isinstance(each, dict) and {"months", "static_data"} & each.keys() for each in listed
    ):
        raise Refusal(
            "it holds no calendar that the ledger knows",
            "Give an export of Simple Calendar or Fantasy-Calendar, or a TOML file with [[months]].",
        )
    return listed


def _chosen(calendars: list[dict[str, Any]], which: str | None) -> dict[str, Any]:
    if which is None and len(calendars) == 1:
        return calendars[0]
    names = [str(each.get("name", "unnamed")) for each in calendars]
    wanted = dates.key(which or "")
    fits = [index for index, name in enumerate(names) if wanted == dates.key(name)] or [
        index for index in range(len(names)) if wanted == str(index + 1)
    ]
    if which is not None and len(fits) == 1:
        return calendars[fits[0]]
    listed = some_of(f"{number} {quoted(name)}" for number, name in enumerate(names, 1))
    raise Refusal(
        f"it holds {len(names)} calendars"
        if which is None
        else f"{quoted(which)} does not pick one calendar",
        f"Choose with --which, by name or number: {listed}.",
    )
