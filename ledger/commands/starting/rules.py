"""`rules`: showing and changing the rulebook."""

from ledger.book.draft import Draft
from ledger.commands.core.command import command
from ledger.commands.starting.new import RULE_WORDS
from ledger.errors import Refusal
from projections.engine.events import Event, RulesChanged


@command("story", "rules", "rules", "rules attrition", "rules exhaustion=cards stacking=sum")
@RULE_WORDS
def rules(draft: Draft, options: dict[str, str]) -> list[Event]:
    """Show the rules, or change them from here on."""
    if not options:
        raise Refusal("that line changes no rule", "Give a preset, or OPTION=VALUE.")
    return [RulesChanged(options)]
