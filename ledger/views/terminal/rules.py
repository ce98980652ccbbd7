"""The rules in force."""

from ledger.views.terminal.screen import Screen
from projections.rulebook.rulebook import OPTIONS, Rulebook

MEANINGS = {
    "wounds": "player characters' HP system",
    "hp": "where maximum HP come from",
    "falls": "when a creature drops",
    "death": "the death floor",
    "exhaustion": "penalties below half HP",
    "exhaustion-ace": "the exhaustion Ace's penalty",
    "stacking": "a wound card with exhaustion",
}


def draw(screen: Screen, rules: Rulebook) -> None:
    lines = [
        (
            f"  {f'{key}={value}':<18} {MEANINGS[key]} (or "
            f"{', '.join(each for each in OPTIONS[key] if each != value)})"
        )
        for key, value in rules.options().items()
    ]
    screen.say_each([f"Rules: {rules.spelled()}", *lines])
