"""Game time, counted in rounds since the campaign began."""

TURN = 10
HOUR = 60
DAY = 1440
WEEK = 7 * DAY
YEAR = 365 * DAY
FIRST_MORNING = 8 * HOUR
UNITS = {"round": 1, "minute": 1, "turn": TURN, "hour": HOUR, "day": DAY, "week": WEEK, "year": YEAR}


def day_of(clock: int) -> int:
    return (clock + FIRST_MORNING) // DAY + 1


def time_of(clock: int) -> str:
    hour, minute = divmod((clock + FIRST_MORNING) % DAY, HOUR)
    return f"{hour:02}:{minute:02}"


def clock_at(day: int, minute_of_day: int) -> int:
    return (day - 1) * DAY + minute_of_day - FIRST_MORNING


def rounds_until(clock: int, minute_of_day: int) -> int:
    """Rounds until the clock next shows that time: a whole day if it does now."""
    return (minute_of_day - FIRST_MORNING - clock) % DAY or DAY
