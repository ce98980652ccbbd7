"""The one step that moves a binding, a save and a cure to whoever now takes the blow."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.book import differences
from ledger.book.history import History
from ledger.parsing.words import join
from ledger.queries.offers import Offer, Trial
from ledger.queries.retargeting import retargeted
from projections.engine import events as ev
from projections.engine.findings import Finding
from projections.engine.trace import Died
from projections.fold import play
from projections.rules.moved_blows import followed

NOUNS: dict[type[ev.Event], str] = {
    ev.Bound: "binding",
    ev.Saved: "save",
    ev.CardReplaced: "card",
    ev.Cured: "cure",
    ev.Healed: "potion",
    ev.Salved: "salve",
    ev.HerbsBegun: "herbs",
}


class Following(NamedTuple):
    """`entries` can follow the `blow` to `onto`, and `offer` takes them."""

    blow: int
    onto: str
    entries: dict[int, ev.Event]
    offer: Offer

    def settles(self, finding: Finding, history: History) -> bool:
        if finding.kind == "owed":
            has_save = any(isinstance(each, ev.Saved) for each in self.entries.values())
            return has_save and (finding.entry, finding.who) == (self.blow, self.onto)
        if finding.kind == "unattended":
            place = history.timeline.place
            return finding.who == self.onto and min(map(place, self.entries)) < place(finding.entry)
        return finding.entry in self.entries


def followings(history: History, findings: Sequence[Finding], trial: Trial) -> Iterator[Following]:
    troubled = {each.entry for each in findings if each.kind in ("stranded", "doubtful")}
    if not (troubled and (history.pending or history.log.holds(ev.BlowMoved))):
        return
    left: dict[tuple[int, str, str], dict[int, ev.Event]] = defaultdict(dict)
    fold, scenes = history.before(min(troubled, key=history.timeline.place))
    for scene in scenes:
        for event in scene.events if scene.entry in troubled else ():
            if moved := followed(fold.state, scene.entry, event):
                left[moved.entry, moved.onto, fold.name_of(moved.onto)].setdefault(scene.entry, event)
        troubled.discard(scene.entry)
        if not troubled:
            break
        play(fold, (scene,))
    for (blow, onto, name), entries in left.items():
        if found := _following(history, blow, onto, name, entries, trial):
            yield found


def _following(
    history: History, blow: int, onto: str, name: str, entries: dict[int, ev.Event], trial: Trial
) -> Following | None:
    """Each is taken along if it can be recorded there, and costs nobody their life."""
    taken: dict[int, ev.Event] = {}
    amendments, why = list[str](), ["--why", f"it follows the blow in entry {blow}"]
    for entry, event in entries.items():
        if not (line := retargeted(history, entry, {getattr(event, "who", ""): onto})):
            continue
        if isinstance(event, ev.Saved) and "--blow" not in line:
            line += ["--blow", str(blow)]
        more = [*amendments, str(entry), join(line)]
        if (tried := trial(["amend", *more, *why])) and not _kills(history, tried):
            amendments, taken[entry] = more, event
    if not taken:
        return None
    *first, last = dict.fromkeys(NOUNS[type(each)] for each in taken.values())
    things = " and ".join(filter(None, [", ".join(first), last]))
    return Following(
        blow, onto, taken, Offer.of(f"Move the {things} to {name} too", "amend", *amendments, *why)
    )


def _kills(history: History, tried: History) -> bool:
    """One who bleeds to death either way can still be bound."""
    return any(
        each.now and not each.is_monsters and not (each.was and each.step.cause == "bleeding")
        for each in differences.between(history, tried).story
        if isinstance(each.step, Died)
    )
