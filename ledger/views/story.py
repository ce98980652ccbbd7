"""What a correction changes in the story, in sentences."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.book.story import Loss, Turn, Twist
from ledger.errors import and_more
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, part
from projections.engine import trace as tr

PLURALS = {"injury": "injuries"}


def sentences(story: Sequence[Twist], most: int) -> list[tuple[str, str]]:
    """Each with its tone."""
    ours = [each for each in story if not each.is_monsters]
    lines = [(_sentence(each), _tone(each)) for each in ours[:most]]
    lines += [(text, "") for text in and_more(len(ours), most)]
    if theirs := Counter((each.what, _way(each)) for each in story if each.is_monsters):
        counts = [
            f"{counted(count, what, PLURALS.get(what, ''))} {way}" for (what, way), count in theirs.items()
        ]
        lines.append((f"Among the monsters: {listing(counts)}.", ""))
    return lines


def _tone(twist: Twist) -> str:
    return ("bold red" if twist.now else "green") if twist.what == "death" else ""


def _way(twist: Twist) -> str:
    return "at another entry" if twist.was and twist.now else "more" if twist.now else "fewer"


def _sentence(twist: Twist) -> str:
    was, now, name = twist.was, twist.now, twist.step.name
    if was and twist.what == "death" and (spared := _survives(was, twist.instead, now)):
        return f"{name} {spared}." + (f" {_happens(now, '')}" if now else "")
    if now:
        return _happens(now, f", not {was.step.entry}" if was else "")
    assert was
    return f"{name} {_with('no longer', _deed(was))} in entry {was.step.entry}{_left_at(twist)}."


def _with(adverb: str, deed: str) -> str:
    return f"is {adverb} {deed[3:]}" if deed.startswith("is ") else f"{adverb} {deed}"


def _survives(was: Turn, instead: Loss | None, now: Turn | None) -> str | None:
    """Where the blow that killed still lands."""
    if not (isinstance(was.step, tr.Died) and was.step.cause in ("blow", "harm") and instead):
        return None
    if now and instead.hp is not None and (now.step.clock, now.step.hp) == (instead.clock, instead.hp):
        return None
    return f"survives the {was.step.cause} in entry {was.step.entry}, at {instead.hp}"


def _left_at(twist: Twist) -> str:
    is_by_hp = twist.what in ("fall", "save") and isinstance(twist.instead, tr.Struck)
    return f", where the blow leaves {twist.instead.hp} HP" if is_by_hp and twist.instead else ""


def _happens(turn: Turn, otherwise: str) -> str:
    step = turn.step
    where = f"in entry {step.entry}{otherwise}"
    if isinstance(step, tr.Died) and step.cause == "bleeding":
        return f"Nobody binds {step.name}, who bleeds to death {where}."
    return f"{step.name} {_with('now', _deed(turn))} {where}{_cause(turn)}."


def _deed(turn: Turn) -> str:
    match step := turn.step:
        case tr.Died():
            return phrase(replace(step, floor=None), None)
        case tr.Suffered():
            return f"suffers {step.condition}"
        case tr.SaveOwed():
            return f"has to save against {step.against}"
        case tr.Collapsed():
            return "collapses from the drain"
    return "falls"


def _cause(turn: Turn) -> str:
    match turn.loss:
        case tr.Struck() as blow:
            where = f" in the {part(blow.location)}" if blow.location else ""
            whose = f" from {blow.by}" if blow.by else ""
            return f": a blow of {-(blow.change or 0)}{where}{whose} leaves {blow.hp} HP"
        case tr.Harmed() as harm:
            return f": {as_a_noun(harm.condition or harm.source or 'harm')} leaves {harm.hp} HP"
        case tr.Bled() as bled:
            return f": bleeding leaves {bled.hp} HP"
    return ", for a failed save" if turn.step.rule == "consequence" and turn.step.kind == "afflicted" else ""
