"""What a line means in this campaign at this moment. Only a reading that stands alone is taken."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from ledger.book.draft import Draft
from ledger.commands.talk import blows, healing, luck, newcomers, spelled, standing, story
from ledger.commands.talk.reading import Reading
from ledger.commands.talk.stage import Disagreement, Stage, Unclear, Words
from ledger.errors import Refusal, quoted, some_of
from ledger.parsing import words as strict
from ledger.parsing.talk import clauses, hedges, idle, page, words
from ledger.parsing.talk.deeds import Deed, Nonsense, Thread
from ledger.parsing.talk.following import Follower
from ledger.parsing.talk.margin import Margin
from ledger.parsing.talk.open_words import lattice_of
from ledger.parsing.talk.table import Cast
from ledger.parsing.talk.tokens import Lattice

MOST_WORDS = 120
MOST_CHOICES = 4
ACTS: dict[str, Callable[[Stage, Deed], None]] = {
    "blow": blows.blow,
    "kill": standing.kill,
    "total": standing.total,
    "bare": blows.bare,
    "heal": healing.heal,
    "cure": healing.cure,
    "spend": luck.spend,
    **dict.fromkeys(("save", "roll"), luck.save),
    "afflict": story.afflict,
    "lift": story.lift,
    **dict.fromkeys(("bind", "salve", "raise"), story.bind),
    **dict.fromkeys(("flee", "leave", "retire", "join", "level", "drain"), story.come_or_go),
    "stock": story.stock,
    "initiative": story.initiative,
    "round": story.next_round,
    **dict.fromkeys(("span", "wait", "rest", "travel", "downtime"), story.pass_time),
    **dict.fromkeys(("fight", "end"), story.fight),
    "add": newcomers.add,
}


@dataclass
class _Trial:
    """One reading, played through. `gaps` are the deeds that came to nothing, with the lines before each."""

    stage: Stage
    thread: Thread
    gaps: list[tuple[Deed, int, Exception]] = field(default_factory=list)
    is_eventful: bool = False

    @property
    def is_half_told(self) -> bool:
        return any(type(fault) is Unclear for *_, fault in self.gaps)

    @property
    def is_contradicted(self) -> bool:
        return self.stage.is_contradicted or any(type(fault) is Disagreement for *_, fault in self.gaps)

    @property
    def burns(self) -> int:
        sources = (word for line in self.stage.lines for flag, word in pairwise(line) if flag == "--with")
        return sum(map(self.stage.state.rules.is_burn, sources))

    @property
    def gist(self) -> object:
        """Who struck, with what, and how a miss was put change no HP."""
        return [_without_credit(each) for each in self.stage.lines if each[0] != "note"]


def _without_credit(line: Words) -> Words:
    told = ("--by", "--with") if line[0] in ("hit", "kill") else ()
    return tuple(word for at, word in enumerate(line) if word not in told and line[at - 1] not in told)


@dataclass
class Listener:
    """It remembers who was last spoken of, so a page needs one of its own, given each line once and in order.

    `names` holds what the referee has explained: from a word, in lower case, to a creature's name.
    """

    names: dict[str, str] = field(default_factory=dict)
    is_page: bool = True
    anyway: bool = False
    _thread: Thread = field(default_factory=Thread)
    _margin: Margin = field(default_factory=Margin)

    def read(self, line: str, draft: Draft) -> Reading:
        """The line is as it stands on the page. Nothing is recorded, and the draft is left as it was."""
        cast = Cast(draft.state, self.names)
        bare = page.undressed(line, cast) if self.is_page else page.Bare(page.without_tags(line, cast))
        before, self._thread = self._thread, Thread()
        if self.is_page and (found := spelled.on_a_page(bare.text, draft, with_options=True)):
            return found
        self._margin.is_a_chat |= bare.is_said and not bare.speaker
        reading = self._hear(bare, cast, draft, before)
        if self.is_page:
            self._margin.pass_by(line, bare.text, is_a_note=reading.kind == "note")
        may_be_strict = reading.kind == "unclear" and self.is_page and bare.text == line.strip()
        if may_be_strict and (found := spelled.on_a_page(bare.text, draft, with_options=False)):
            return found
        return self._mended(reading, bare, draft, before)

    def _hear(self, bare: page.Bare, cast: Cast, draft: Draft, before: Thread) -> Reading:
        text = words.plain(bare.text)
        said = words.split(text)
        if len(said) > MOST_WORDS:
            return self._long(said, cast, text)
        lattice = lattice_of(said, cast, self.is_page, is_said=bool(bare.speaker))
        if hedged := hedges.of(lattice, bare.is_said):
            return (
                Reading("note")
                if hedged.is_idle
                else Reading("unclear", reason=hedged.reason, gap=text, is_hedged=True)
            )
        ways = clauses.ways(lattice)
        trials = [each for way in ways for each in self._trials(way, lattice, bare, text, draft, before)]
        if not trials:
            if self.is_page and idle.is_all_idle(lattice):
                return Reading("note")
            return Reading(
                "unclear",
                reason="the ledger does not know what that line asks for",
                gap=text,
                strangers=_strangers(lattice, 0, len(said)),
            )
        # Words that can tell more of one deed are not taken for another.
        fewest = min(len(each.thread.deeds) for each in trials)
        trials = [each for each in trials if len(each.thread.deeds) == fewest]
        # A way of taking the words that leaves a deed half told is no rival to one that does not.
        trials = [each for each in trials if not each.is_half_told] or trials
        # Nor is one that the totals contradict to one that they bear out: `8 > 13` is 8 healed, or 5.
        if any(each.stage.is_borne_out and not each.is_contradicted for each in trials):
            trials = [each for each in trials if not each.is_contradicted]
        # Of those that agree, one that keeps the fire or the acid: a troll does not regenerate from them.
        trials.sort(key=lambda each: -each.burns)
        first = min(trials, key=lambda each: (len(each.gaps), bool(each.stage.doubts)))
        is_sure = all(not (each.gaps or each.stage.doubts) and each.gist == first.gist for each in trials)
        if self.is_page and first.is_half_told and not lattice.named and idle.is_all_idle(lattice):
            # Plain words have fitted a rule by chance.
            return Reading("note")
        if not is_sure or len(ways) > clauses.MOST_WAYS:
            return _unclear(first, trials, lattice, text)
        self._thread = first.thread
        commands = [strict.join(each) for each in first.stage.lines]
        if not self.is_page:
            return Reading("read", commands)
        if first.stage.lines and (reason := self._margin.doubt(first.thread, before, lattice)):
            return Reading("unclear", reason=reason, choices=[commands], gap=text)
        return Reading("read", commands) if first.is_eventful else Reading("note")

    def _long(self, said: Sequence[words.Word], cast: Cast, text: str) -> Reading:
        """A paragraph is only looked through for words of the game."""
        parts = (
            lattice_of(said[at : at + MOST_WORDS + 5], cast, True) for at in range(0, len(said), MOST_WORDS)
        )
        if self.is_page and all(idle.is_all_idle(each) for each in parts):
            return Reading("note")
        return Reading("unclear", reason=f"the line has more than {MOST_WORDS} words and marks", gap=text)

    def _trials(
        self, way: clauses.Way, lattice: Lattice, bare: page.Bare, text: str, draft: Draft, before: Thread
    ) -> Iterator[_Trial]:
        """One for each of the first few choices that this way leaves."""
        picks: list[int] | None = []
        for _ in range(MOST_CHOICES):
            if picks is None:
                return
            follower = Follower(lattice.cast, bare.speaker, bare.is_said, before)
            stage = Stage(draft, self.is_page, self.anyway, picks)
            try:
                deeds = follower.follow(way)
                trial = _Trial(stage, Thread(follower.mentioned, deeds, bare.is_said))
                for deed in deeds:
                    deed.said = frozenset(word.text for word in lattice.words[deed.start : deed.end])
                    _play(
                        trial, deed, text[lattice.words[deed.start].start : lattice.words[deed.end - 1].end]
                    )
            except Nonsense:
                return
            yield trial
            picks = _next_picks(picks, stage.widths)

    def _mended(self, reading: Reading, bare: page.Bare, draft: Draft, before: Thread) -> Reading:
        """A word that is much like a name is offered as that name, and never taken for it."""
        if reading.kind == "unclear" and len(reading.strangers) == 1:
            for name in islice(spelled.names_like(reading.strangers[0], Cast(draft.state)), MOST_CHOICES):
                cast = Cast(draft.state, self.names)
                text = spelled.with_name(bare.text, reading.strangers[0], name)
                mended = replace(self)._hear(bare._replace(text=text), cast, draft, before)
                if mended.kind == "read" and mended.commands:
                    choices = [
                        mended.commands,
                        *(each for each in reading.choices if each != mended.commands),
                    ]
                    reason = f"nobody is named {quoted(reading.strangers[0])}"
                    return replace(reading, reason=reason, choices=choices[:MOST_CHOICES])
        return reading


def _next_picks(picks: list[int], widths: list[int]) -> list[int] | None:
    picks = [*picks, *[0] * len(widths)][: len(widths)]
    while picks and picks[-1] + 1 == widths[len(picks) - 1]:
        picks.pop()
    return [*picks[:-1], picks[-1] + 1] if picks else None


def _play(trial: _Trial, deed: Deed, said: str) -> None:
    stage = trial.stage
    done = len(stage.lines)
    try:
        if deed.kind == "miss":
            stage.lines.append(("note", said))
        elif deed.kind == "topic" and stage.is_page and not any(map(str.isdecimal, said)):
            return
        elif deed.kind not in ACTS:
            raise Unclear(f"the ledger does not know what to make of {quoted(said)}")
        else:
            ACTS[deed.kind](stage, deed)
            if deed.doubt and len(stage.lines) > done:
                stage.doubts.insert(0, deed.doubt)
            trial.is_eventful |= len(stage.lines) > done or deed.kind in ("total", "kill", "bare", "round")
    except (Unclear, Refusal) as fault:
        del stage.lines[done:]
        trial.gaps.append((deed, done, fault))


def _strangers(lattice: Lattice, start: int, end: int) -> list[str]:
    """Creatures that the ledger has not been told of, and unknown words that stand where a name might."""

    def may_be_a_name(at: int) -> bool:
        beside = [place for place in (at - 1, at + 1) if start <= place < end]
        return any(
            lattice.has(place, "verb") or lattice.is_number(place) or lattice.words[place].text == "on"
            for place in beside
        )

    found = (
        lattice.words[at].text
        for at in range(start, end)
        if (lattice.has(at, "strange") and (may_be_a_name(at) or not lattice.is_page))
        or (lattice.has(at, "creature") and at not in lattice.named)
    )
    return list(dict.fromkeys(found))


def _unclear(first: _Trial, trials: Sequence[_Trial], lattice: Lattice, text: str) -> Reading:
    whole = [each for each in sorted(trials, key=lambda each: bool(each.stage.doubts)) if not each.gaps]
    offered = list(dict.fromkeys(tuple(map(strict.join, each.stage.lines)) for each in whole))
    reading = Reading("unclear", choices=[list(each) for each in offered[:MOST_CHOICES]], gap=text)
    if not first.gaps:
        doubts = [reason for each in trials for reason in each.stage.doubts]
        reading.reason = doubts[0] if doubts else "that line could mean more than one thing"
        reading.strangers = [deed["stranger"] for deed in first.thread.deeds if deed["stranger"]]
        return reading
    (opening, done, fault), (closing, later, _) = first.gaps[0], first.gaps[-1]
    reading.reason = fault.reason if isinstance(fault, Refusal) else str(fault)
    reading.strangers = [
        word for deed, *_ in first.gaps for word in _strangers(lattice, deed.start, deed.end)
    ]
    if opening.kind == "gap" and reading.strangers and not lattice.is_page:
        reading.reason = f"the ledger does not know what to make of {some_of(map(quoted, reading.strangers))}"
    if all(isinstance(each.gaps and each.gaps[0][2], Refusal | Disagreement) for each in trials):
        reading.refusal = (
            fault if isinstance(fault, Refusal) else Refusal(str(fault), "Nothing was recorded.")
        )
    if not first.stage.doubts:
        lines = [strict.join(each) for each in first.stage.lines]
        reading.before, reading.after = lines[:done], lines[later:]
        reading.gap = text[lattice.words[opening.start].start : lattice.words[closing.end - 1].end]
    return reading
