"""Limits well above real use. Past them the ledger refuses at once. docs/format.md lists them."""

from projections.engine.clock import YEAR

AMOUNT = 100_000
DICE = 1_000
SIDES = 1_000
COUNT = 1_000
SCORE = 100
STEP_ROUNDS = 100 * YEAR
POOL_DICE = 4
POOL_SIDES = 100
ODDS_HP = 10_000
NAME_CHARACTERS = 100
TEXT_CHARACTERS = 10_000
LINE_CHARACTERS = 2_000_000
NOTES_BYTES = 100_000_000
ROSTER_BYTES = 10_000_000
ROSTER_ROWS = 5_000
