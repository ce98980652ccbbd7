from ledger.parsing.calendars.parts import GREGORIAN as GREGORIAN  # MOVED
