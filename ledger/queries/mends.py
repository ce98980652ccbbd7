"""The ways to settle each loose end. The first keeps the most of what the table played, and kills nobody."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import takewhile

from ledger.book.groups import of_the_merge
from ledger.book.history import History
from ledger.parsing.words import join
from ledger.queries.following_blows import followings
from ledger.queries.offers import ROLL, Offer, Trial
from ledger.queries.retargeting import retargeted, targets_of
from ledger.queries.review import LooseEnd, Review, loose_ends
from ledger.queries.typed_lines import current_line
from projections.engine.events import Blow, Checked, EntryLost, Saved
from projections.engine.findings import Finding
from projections.engine.state import Creature, State
from projections.fold import play
from projections.queries.standing import field_as_typed, standing
from projections.rulebook.rulebook import Rulebook, save_target
from projections.rules.foresight import hurting

# These are settled for one creature at a time, and the rest for their whole entry.
PERSONAL = ("owed", "unattended")


def review(history: History, today: State, trial: Trial) -> Review:
    findings = loose_ends(history, today)
    mends, moves = _Mends(history, today, trial), list(followings(history, findings, trial))
    alike: dict[tuple[int, str, str], list[Finding]] = {}
    for each in findings:
        alike.setdefault((each.entry, each.kind, each.who if each.kind in PERSONAL else ""), []).append(each)
    items = []
    for (entry, kind, _), some in alike.items():
        offers = [each.offer for each in moves if each.settles(some[0], history)][:1] + list(
            mends.offers(some)
        )
        keep = next((each.command for each in offers if each.words[0] == "uphold"), None)
        line = current_line(history, entry)
        items += [LooseEnd(kind, entry, each.reason, offers[0].command, line, keep, offers) for each in some]
    return Review(items)


def _uphold(label: str, entry: int) -> Offer:
    return Offer.of(label, "uphold", entry, "--why", "it stands")


def _void(entry: int, why: str) -> Offer:
    return Offer.of("Strike it", "void", entry, "--why", why)


def _insert(
    label: str, where: Sequence[object], line: Sequence[str], why: str, die: str | None = None
) -> Offer:
    return Offer.of(label, "insert", *where, join(line), "--why", why, die=die)


def _throws(
    names: Sequence[str], options: Sequence[str], can_roll: bool
) -> Iterator[tuple[str, list[str], str | None]]:
    """Each way that a save may have gone: its label, its line, and any die to fill in."""
    who = names[0] if len(names) == 1 else "All"
    yield f"{who} passed", ["save", *names, "pass", *options], None
    yield f"{who} failed", ["save", *names, "fail", *options], None
    if can_roll and len(names) == 1:
        yield f"{who} rolled", ["save", *names, ROLL, *options], "d20"
    if can_roll:
        yield "Let the ledger roll", ["save", *names, *options], None


class _Mends:
    def __init__(self, history: History, today: State, trial: Trial) -> None:
        self.history, self.today, self.trial = history, today, trial
        # Never played on, since a blow on many leaves many asking for the same.
        self.before = cache(lambda entry: history.before(entry)[0].state)
        self.just_after = cache(self._just_after)

    def offers(self, alike: Sequence[Finding]) -> Iterator[Offer]:
        finding, entry = alike[0], alike[0].entry
        match finding.kind:
            case "owed":
                yield from self._saves(finding)
            case "unattended":
                yield from self._rescues(finding)
            case "unsaved":
                yield from self._saves_for_half(alike)
            case "doubtful" if of_the_merge(self.history, entry):
                yield _uphold("Let it stand", entry)
                yield Offer.of("Take back the whole merge", "void", entry, "--why", "the copies clash")
            case "doubtful":
                yield from (_uphold("Let it stand", entry), _void(entry, "no longer believable"))
            case "untrue":
                yield from (self._true_check(finding), _void(entry, "no longer true"))
            case "undrawn":
                line = current_line(self.history, entry) or ""
                yield from self._amend("Draw what it needs", entry, line, "to draw what it needs")
                yield _void(entry, "held back")
            case _:
                yield from self._for_the_stranded(alike)

    def _amend(self, label: str, entry: int, line: str, why: str) -> Iterator[Offer]:
        """Only if it can be recorded."""
        offer = Offer.of(label, "amend", entry, line, "--why", why)
        if self.trial(offer.words):
            yield offer

    def _just_after(self, entry: int) -> list[object]:
        """Where to insert, so that nothing comes between but saves that are there already."""
        place = self.history.timeline.place
        within, scenes = place(entry)[:-1], self.history.before(entry)[1]
        next(scenes)
        for scene in takewhile(lambda each: place(each.entry)[: len(within)] == within, scenes):
            if scene.events and not isinstance(scene.events[0], Saved):
                return ["--before", scene.entry]
        return [entry]

    def _just_before(self, entry: int) -> list[object]:
        timeline = self.history.timeline
        is_plain = timeline.is_in_place(entry) and timeline.is_in_place(entry - 1)
        has_leaders = entry in timeline.patches and timeline.patches[entry].leaders
        return [entry - 1] if is_plain and not has_leaders else ["--before", entry]

    def _saves(self, finding: Finding) -> Iterator[Offer]:
        """Once time has passed, a consequence runs from the blow, where name and sheet are as they were."""
        blow, creature = finding.entry, self.today.creatures.get(finding.who)
        owed = next((each for each in creature.owed if each.entry == blow), None) if creature else None
        is_late = not (creature and owed and owed.clock == creature.clock)
        saver = (self.before(blow) if is_late else self.today).creatures[finding.who]
        can_roll = save_target(saver.sheet, owed.against if owed else self._unrolled(finding)) is not None
        for label, line, die in _throws([saver.name], ["--blow", str(blow)], can_roll):
            if is_late:
                yield _insert(label, self.just_after(blow), line, "a save that was owed", die)
            else:
                yield Offer.of(label, *line, die=die)
        if not owed:
            yield _uphold("Leave it unrolled", blow)

    def _unrolled(self, finding: Finding) -> str:
        """What the save was against, whose owner has died."""
        sought = ("save", finding.who, finding.entry)
        return next(
            each.detail for each in self.today.junctures if (each.kind, each.who, each.number) == sought
        )

    def _rescues(self, finding: Finding) -> Iterator[Offer]:
        entry = finding.entry
        creature, why = self.before(entry).creatures[finding.who], "the table would have acted"
        name, last_chance = creature.name, self._just_before(entry)
        if creature.bleeding:
            began, name_then = self._began_to_bleed(creature, entry)
            yield _insert(f"Bind {name} at once", self.just_after(began), ["bind", name_then], why)
            if self.just_after(began) != last_chance:
                yield _insert(f"Bind {name} just before entry {entry}", last_chance, ["bind", name], why)
        for each in dict.fromkeys(filter(None, [creature.doom, *hurting(creature)])):
            yield _insert(f"Lift {each} from {name} in time", last_chance, ["lift", name, each], why)
        yield _uphold(f"Let {name} die", entry)

    def _began_to_bleed(self, creature: Creature, fatal: int) -> tuple[int, str]:
        """The entry since which it has bled without a stop, and its name there."""
        causes = [
            creature.fell_in,
            *(held.entry for held in creature.conditions.values() if held.record.bleeds),
        ]
        fold, scenes = self.history.before(min(filter(None, causes), key=self.history.timeline.place))
        began = None
        for scene in takewhile(lambda each: each.entry != fatal, scenes):
            play(fold, (scene,))
            then = fold.state.creatures[creature.id]
            began = (began or (scene.entry, then.name)) if then.bleeding else None
        assert began
        return began

    def _saves_for_half(self, alike: Sequence[Finding]) -> Iterator[Offer]:
        entry = alike[0].entry
        savers = [self.before(entry).creatures[each.who] for each in alike]
        blow = next(each for each in self.history.wording(entry) if isinstance(each, Blow))
        against, where = blow.source or "the damage", self._just_before(entry)
        can_roll = all(save_target(each.sheet, against) is not None for each in savers)
        saves = [
            _insert(label, where, line, "a save that was lost", die)
            for label, line, die in _throws([each.name for each in savers], ["--vs", against], can_roll)
        ]
        in_full = _uphold("Take it in full", entry)
        today = [self.today.creatures.get(each.id) for each in savers if each.is_minded]
        yield from [in_full, *saves] if all(each and not each.death for each in today) else [*saves, in_full]

    def _true_check(self, finding: Finding) -> Offer:
        state = self.before(finding.entry)
        found = standing(state, state.creatures[finding.who])
        check = next(each for each in self.history.wording(finding.entry) if isinstance(each, Checked))
        line = join(["check", found.name, *(f"{key}={field_as_typed(found, key)}" for key in check.expected)])
        return Offer.of("Make it true", "amend", finding.entry, line, "--why", "to follow a correction")

    def _for_the_stranded(self, alike: Sequence[Finding]) -> Iterator[Offer]:
        entry = alike[0].entry
        events, gone = self.history.wording(entry), dict.fromkeys(each.who for each in alike)
        if any(isinstance(each, EntryLost) for each in events):
            line = self.history.log.header(entry).line.removeprefix("damaged: ")
            yield from self._amend("Record it as it seems to have read", entry, line, "it was damaged")
            if entry == 1:
                rules = join(["rules", Rulebook().preset])
                yield Offer.of("Keep the default rules", "amend", 1, rules, "--why", "it was damaged")
                return
        elif set(targets_of(events)) - gone.keys() and (words := retargeted(self.history, entry, gone)):
            yield from self._amend(
                "Keep it for the others", entry, join(words), "not all could be its target"
            )
        yield _void(entry, "no longer possible")
