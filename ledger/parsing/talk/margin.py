"""What the lines around one do to it: a recap's heading above it, or the same blow just told."""

from dataclasses import dataclass

from ledger.errors import quoted
from ledger.parsing.talk import vocabulary, words
from ledger.parsing.talk.deeds import TIMES, Deed, Thread
from ledger.parsing.talk.tokens import Lattice

SHORT_HEADING = 2


@dataclass
class Margin:
    """`heading` is the last, for as long as it puts its lines in doubt."""

    heading: str = ""
    is_of_goods: bool = False
    is_a_chat: bool = False

    def pass_by(self, line: str, text: str, is_a_note: bool) -> None:
        said = [word.text for word in words.split(text)]
        is_marked = line.lstrip().startswith("#") or text.endswith(":")
        if is_marked or (is_a_note and len(said) <= SHORT_HEADING):
            phrases = (tuple(said[at : at + length]) for at in range(len(said)) for length in (1, 2))
            kinds = {each for phrase in phrases for each in vocabulary.phrases().get(phrase, [])}
            is_unreal = bool(kinds & {("hedge", "unreal"), ("hedge", "plan")})
            self.is_of_goods = not is_unreal
            self.heading = (
                text if is_a_note and (is_unreal or any(kind == "goods" for kind, _ in kinds)) else ""
            )

    def doubt(self, line: Thread, before: Thread, lattice: Lattice) -> str:
        """Empty where there is none."""
        is_bare = any(map(_is_a_bare_figure, line.deeds))
        if any(deed.kind == "fight" or deed["nth"] for deed in line.deeds):
            self.heading = ""
        if self.heading and (is_bare or not self.is_of_goods):
            return f"it stands under {quoted(self.heading)}"
        if is_bare and any(lattice.has(at, "goods", "money") for at in range(len(lattice.words))):
            return "that figure may be money"
        if self.is_a_chat and any(deed["tally"] for deed in line.deeds):
            return "those figures may be rolls"
        last, now = before.last, line.last
        if last and now and len(line.deeds) == 1 and _is_retold(last, now, before.is_said):
            return "that may be the line before, told again"
        return ""


def _is_a_bare_figure(deed: Deed) -> bool:
    is_of_hp = deed["verb"] or deed["measured"] or deed["with"] or "by" in deed.names or "hp" in deed.said
    return deed.kind in ("blow", "heal", "total") and not is_of_hp


def _is_retold(last: Deed, now: Deed, was_said: bool) -> bool:
    """A chat, or a page with tags, may tell one thing twice."""
    kinds = {last.kind, now.kind}
    if kinds == {"round"}:
        return bool(last["ends"] and not now["nth"])
    if kinds <= TIMES:
        return last["span"] == now["span"]
    if not now["n"] or now["hp"] or last.names.get("to") != now.names.get("to"):
        return False
    if last.kind == "total":
        return now.kind in ("blow", "spend") and last["lost"] == now["n"]
    is_told_otherwise = len(kinds) == 1 and (was_said or ("by" in last.names) != ("by" in now.names))
    return last["n"] == now["n"] and (is_told_otherwise or ("heal" in kinds and kinds <= {"heal", "cure"}))
