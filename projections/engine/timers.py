"""What is due to happen to a creature: one list, which time, death, status and `why` all read."""

from msgspec import Struct


class _Timer(Struct, tag=True):
    entry: int
    due_at: int


class Drain(_Timer):
    """A collapsed healer's drain trickles back 1 HP a round from `due_at`."""

    amount: int
    trickles: bool = False


class Expiry(_Timer):
    condition: str


class Collapse(_Timer):
    pass


class PoolStay(_Timer):
    pass


class Herbs(_Timer):
    days_left: int


Timer = Drain | Expiry | Collapse | PoolStay | Herbs
# Those due in one round go off in this order, and those of one kind from the oldest.
ORDER: tuple[type[Timer], ...] = (Drain, Expiry, Collapse, PoolStay, Herbs)
