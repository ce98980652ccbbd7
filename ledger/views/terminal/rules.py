"""The rules in force."""

from ledger.parsing.words import quote
from ledger.queries.receipts import RulesExport
from ledger.views.medium import Medium
from ledger.views.prose.rulebook import house_lines, option_lines, rulebook_toml
from projections.rulebook.rulebook import Rulebook


def draw(out: Medium, rules: Rulebook) -> None:
    out.say(f"Rules: {rules.spelled()}")
    out.say_each(option_lines(rules), lead="  ")
    if own := list(house_lines(rules)):
        out.say("House tables:")
        out.say_each(own, lead="  ")


def draw_export(out: Medium, export: RulesExport) -> None:
    if export.file:
        out.say(f"Wrote {export.file}. Edit it, then: ledger rules --file {quote(str(export.file))}")
    else:
        out.write_file(rulebook_toml(export.rules))
