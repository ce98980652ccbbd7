"""One evening, in the terminal."""

from ledger.views.prose.recap import Recap
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen


def draw(screen: Screen, recap: Recap) -> None:
    if recap.markdown:
        screen.write_file(recap.markdown)
        return
    screen.say(recap.heading, "bold")
    screen.say(recap.subtitle)
    for heading, lines in recap.sections().items():
        screen.say()
        screen.say(heading, "bold")
        for line in lines:
            screen.say(line, lead="- ")
    if recap.creatures:
        screen.say()
        tables.draw_standings(screen, recap.creatures)
