from projections.rules.catching_up import IN_A_FIGHT, earliest_clock, groups, held_up, latest_day  # MOVED
from projections.rules.catching_up import take_downtime as take  # MOVED

__all__ = ["IN_A_FIGHT", "earliest_clock", "groups", "held_up", "latest_day", "take"]
