"""What is due to happen to a creature: one list, which time, death, status and `why` all read."""

from typing import final

from msgspec import Struct


class _Timer(Struct, tag=True):
    entry: int
    due_at: int


@final
class Drain(_Timer):
    """A collapsed healer's drain trickles back 1 HP a round from `due_at`."""

    amount: int
    trickles: bool = False


@final
class Tick(_Timer):
    """An effect's next turn. Where its amounts are dice, the lists hold each tick's result."""

    condition: str
    every_rounds: int
    hurts: list[int]
    heals: list[int]
    done: int = 0


@final
class Expiry(_Timer):
    condition: str


@final
class Collapse(_Timer):
    pass


@final
class PoolStay(_Timer):
    pass


@final
class Herbs(_Timer):
    days_left: int


Timer = Drain | Tick | Expiry | Collapse | PoolStay | Herbs
# Those due in one round go off in this order, and those of one kind from the oldest.
ORDER: tuple[type[Timer], ...] = (Drain, Tick, Expiry, Collapse, PoolStay, Herbs)
