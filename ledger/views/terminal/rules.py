"""The rules in force."""

from ledger.parsing.words import quote
from ledger.queries.receipts import RulesExport
from ledger.views.prose.rulebook import house_lines, option_lines, rulebook_toml
from ledger.views.terminal.screen import Screen
from projections.rulebook.rulebook import Rulebook


def draw(screen: Screen, rules: Rulebook) -> None:
    screen.say(f"Rules: {rules.spelled()}")
    for line in option_lines(rules):
        screen.say(line, lead="  ")
    if own := list(house_lines(rules)):
        screen.say("House tables:")
        for line in own:
            screen.say(line, lead="  ")


def draw_export(screen: Screen, export: RulesExport) -> None:
    if export.file:
        screen.say(f"Wrote {export.file}. Edit it, then: ledger rules --file {quote(str(export.file))}")
    else:
        screen.write_file(rulebook_toml(export.rules))
