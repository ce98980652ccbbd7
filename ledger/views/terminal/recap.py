"""One evening, in the terminal."""

from ledger.queries.recap import Recap
from ledger.views.prose.markdown import ForChat, recap_markdown
from ledger.views.prose.recap import sections, subtitle, title
from ledger.views.terminal import tables
from ledger.views.terminal.screen import Screen


def draw(screen: Screen, recap: Recap) -> None:
    screen.say(title(recap), "bold")
    screen.say(subtitle(recap, screen.calendar))
    for heading, lines in sections(recap, screen.calendar).items():
        screen.say()
        screen.say(heading, "bold")
        for line in lines:
            screen.say(line, lead="- ")
    if standings := recap.samples[-1].standings:
        screen.say()
        tables.draw_standings(screen, standings)


def draw_markdown(screen: Screen, found: ForChat[Recap]) -> None:
    screen.as_a_file()
    screen.stream.write(recap_markdown(found.result, screen.calendar))
