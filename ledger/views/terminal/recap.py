"""One evening, in the terminal."""

from ledger.views.medium import Medium
from ledger.views.prose.recap import Recap


def draw(out: Medium, recap: Recap) -> None:
    if recap.markdown:
        out.write_file(recap.markdown)
        return
    out.say(recap.heading, "bold")
    out.say(recap.subtitle)
    for heading, lines in recap.sections().items():
        out.section(heading)
        out.say_each(lines, lead="- ")
    if recap.creatures:
        out.say()
        out.roster(recap.creatures)
