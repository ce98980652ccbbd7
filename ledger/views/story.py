"""What a correction changes in the story, in sentences."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from ledger.book.story import Twist
from ledger.errors import and_more
from ledger.views.prose.conditions import as_a_noun
from ledger.views.prose.phrases import phrase
from ledger.views.prose.wording import counted, listing, part
from projections.engine import trace as tr

PLURALS = {"injury": "injuries"}


def sentences(story: Sequence[Twist], most: int) -> list[tuple[str, str]]:
    """Each with its tone."""
    ours = [each for each in story if not each.is_monsters]
    deaths = {(each.step.who, each.step.entry) for each in ours if each.what == "death" and each.now}
    told: set[tuple[str, int]] = set()
    lines = []
    for each in ours[:most]:
        # One blow may bring a fall and a save, and is described once.
        blow = (each.step.who, each.step.entry)
        cause = ", being dead" if blow in deaths and not each.now else "" if blow in told else _cause(each)
        lines.append((_sentence(each, cause), _tone(each)))
        told.add(blow)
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


def _sentence(twist: Twist, cause: str) -> str:
    was, now, step = twist.was, twist.now, twist.step
    spared = _survives(twist)
    if now is None:
        return spared or f"{step.name} {_with('no longer', _deed(step))} in entry {step.entry}{cause}."
    where = f"in entry {step.entry}" + (f" instead of {was.step.entry}" if was and not spared else "")
    if isinstance(step, tr.Died) and step.cause == "bleeding":
        return f"{spared} Nobody binds {step.name}, who bleeds to death {where}.".lstrip()
    return f"{spared} {step.name} {_with('now', _deed(step))} {where}{cause}.".lstrip()


def _with(adverb: str, deed: str) -> str:
    return f"is {adverb} {deed[3:]}" if deed.startswith("is ") else f"{adverb} {deed}"


def _survives(twist: Twist) -> str:
    """Where the blow that killed still lands."""
    died, blow = twist.was and twist.was.step, twist.instead
    if isinstance(died, tr.Died) and died.cause in ("blow", "harm") and blow:
        what = "blow" if died.cause == "blow" else as_a_noun(died.source or "damage")
        return f"{twist.step.name} survives the {what} in entry {died.entry}, at {blow.hp}."
    return ""


def _deed(step: tr.Step) -> str:
    match step:
        case tr.Died():
            return phrase(replace(step, floor=None), None)
        case tr.Suffered():
            return f"suffers a lasting injury ({part(step.condition)})"
        case tr.SaveOwed():
            return f"has to save against {step.against}"
        case tr.Collapsed():
            return "collapses from the drain"
    return "falls"


def _cause(twist: Twist) -> str:
    """Of what now happens, or else what comes in its place."""
    match twist.now.loss if twist.now else twist.instead:
        case tr.Struck() as blow:
            where = f" in the {part(blow.location)}" if blow.location else ""
            whose = f" from {blow.by}" if blow.by else ""
            return f": a blow of {-(blow.change or 0)}{where}{whose} leaves {blow.hp} HP"
        case tr.Harmed() as harm if twist.now and twist.what == "death":
            return f", at {harm.hp} HP"
        case tr.Harmed() as harm:
            return f": {as_a_noun(harm.condition or harm.source or 'harm')} leaves {harm.hp} HP"
        case tr.Bled() as bled:
            return f": bleeding leaves {bled.hp} HP"
    is_for_a_save = twist.now and isinstance(twist.step, tr.Suffered) and twist.step.rule == "consequence"
    return ", for a failed save" if is_for_a_save else ""
