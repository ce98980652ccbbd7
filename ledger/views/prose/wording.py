"""Small pieces of wording that several views share."""

from collections.abc import Sequence

from projections.engine import clock
from projections.rulebook.tables import FACE_NAMES


def counted(count: int, thing: str, things: str = "") -> str:
    return f"{count:,} {thing if count == 1 else things or f'{thing}s'}"


def span(rounds: int) -> str:
    """Exact, in the units that a referee would use."""
    days, left = divmod(rounds, clock.DAY)
    hours, left = divmod(left, clock.HOUR)
    if not days and not hours:
        return counted(left, "round")
    parts = ((days, "day"), (hours, "hour"), (left, "minute"))
    return " ".join(counted(count, unit) for count, unit in parts if count)


def listing(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def part(location: str) -> str:
    return location.replace("-", " ")


def face(card: str, penalty: int | None = None) -> str:
    return FACE_NAMES[card] + (f" (-{penalty})" if penalty else "")


def sentence(text: str) -> str:
    return text if text.endswith((".", "!", "?", ":")) else f"{text}."


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def convalescence(days: int | None) -> str:
    return "first week" if days == 7 else f"first {days} days"


def modifier(penalty: int) -> str:
    """As it goes on a roll: a penalty of -1 is +1."""
    return f"{-penalty:+}"


def how_often(rounds: int) -> str:
    return (
        f"a {span(rounds)[2:]}".replace("a hour", "an hour")
        if rounds in (1, clock.HOUR, clock.DAY)
        else f"every {span(rounds)}"
    )
