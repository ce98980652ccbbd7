"""The one calendar that is built in. Its rule runs back before 1582, as ISO 8601's does."""

from ledger.parsing.calendars.parts import GREGORIAN_LEAPS, YEAR_ONE, with_weekday
from projections.engine.calendar import Calendar, Leap, Month

MONTHS = (
    Month("January", 31),
    Month("February", 28, (Leap(1, GREGORIAN_LEAPS),)),
    Month("March", 31),
    Month("April", 30),
    Month("May", 31),
    Month("June", 30),
    Month("July", 31),
    Month("August", 31),
    Month("September", 30),
    Month("October", 31),
    Month("November", 30),
    Month("December", 31),
)
WEEK = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
GREGORIAN = with_weekday(Calendar("Gregorian", MONTHS, YEAR_ONE, WEEK), YEAR_ONE, WEEK.index("Monday"))
