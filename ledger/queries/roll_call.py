"""Following how the characters stand through a story, at the cost only of those whom an entry reaches."""

from projections.engine import events as ev
from projections.engine.context import Fold
from projections.engine.timeline import Scene
from projections.queries.standing import Standing, standing

# By id, with None for one who is no longer among them.
Changes = dict[str, Standing | None]

REACHING_ALL = (ev.Started, ev.RulesChanged, ev.Downtime)
REACHING_THE_TABLE = (
    *(ev.TimePassed, ev.DayRested, ev.PartySeated, ev.Joined, ev.Left),
    *(ev.SessionStarted, ev.FightStarted, ev.FightEnded),
)


class RollCall:
    """Of all but monsters."""

    def __init__(self, fold: Fold) -> None:
        self._fold = fold
        self._known: set[str] = set()
        self._leaders: dict[str, str] = {}
        self._table = fold.state.at_table

    def take(self, scene: Scene | None = None) -> Changes:
        """After a scene, or a slice of it. With none, of everyone."""
        state, changes = self._fold.state, Changes()
        for who in self._reached(scene):
            creature = state.creatures.get(who)
            self._leaders.pop(who, None)
            if creature and creature.sheet.kind != "monster":
                changes[who] = standing(state, creature)
                self._known.add(who)
                if creature.sheet.follows:
                    self._leaders[who] = creature.sheet.follows
            elif who in self._known:
                changes[who] = None
                self._known.remove(who)
        self._table = state.at_table
        return changes

    def _reached(self, scene: Scene | None) -> list[str]:
        state = self._fold.state
        if scene is None or any(isinstance(event, REACHING_ALL) for event in scene.events):
            return list(state.creatures)
        reached = dict.fromkeys([*self._fold.touched, *sorted(ev.named_in(scene.events))])
        if any(isinstance(event, REACHING_THE_TABLE) for event in scene.events):
            tables = (self._table, state.at_table)
            reached |= {who: None for who, each in state.creatures.items() if each.party in tables}
        # A follower's standing names the leader, who may be a monster and so go unwatched.
        led = [who for who, leader in self._leaders.items() if leader in reached or leader not in self._known]
        return list(reached | dict.fromkeys(led))
