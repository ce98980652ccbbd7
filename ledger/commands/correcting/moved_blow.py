"""What an amendment adds when it moves a blow from one creature to another."""

from msgspec.structs import replace

from ledger.book.draft import Draft
from projections.engine.events import Blow, BlowMoved, CardDrawn, Event
from projections.engine.timeline import Events


def following_the_blow(there: Draft, events: Events, said_in: int) -> list[Event]:
    """Its card, unless another was typed, and the marks by which `review` finds what it left behind."""
    was, now = ({each.who for each in some if isinstance(each, Blow)} for some in (there.earlier, events))
    marks = [each for each in there.earlier if isinstance(each, BlowMoved) and each.off not in now]
    if len(was - now) != 1 or len(now - was) != 1:
        return [each for each in marks if each.onto in now]
    (off,), (onto,), roster = was - now, now - was, there.state.creatures
    added: list[Event] = [replace(each, onto=onto) if each.onto == off else each for each in marks]
    if off not in roster:
        return added
    # Nobody would move a character's cure to a monster.
    if roster[off].is_minded == roster[onto].is_minded:
        added.append(BlowMoved(off, onto, said_in))
    if not any(isinstance(each, CardDrawn) for each in events):
        fold, scenes = there.history().before(there.entry)
        fold.scene = next(scenes)
        if card := fold.card(roster[off]):
            added.append(replace(card, who=onto))
    return added
