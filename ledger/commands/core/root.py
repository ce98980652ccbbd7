"""The top of the click tree."""

from pathlib import Path
from typing import Any

import click

from ledger.commands.core import grammar, params
from ledger.commands.core.command import Command, write_examples
from ledger.commands.core.workspace import Workspace

EXAMPLES = (
    "demo",
    "new marsh.db",
    "add Bran --hp 24 --con 12 --save 14",
    "hit Bran 9 --card 3",
    "bran -9 left leg",
    "rest 7 days",
    "why Bran",
)
SETTINGS: dict[str, Any] = {"token_normalize_func": str.lower, "help_option_names": ["-h", "--help"]}


class Root(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(grammar.MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> Command | None:
        if cmd_name.lower() in grammar.MODULES:
            return grammar.find(cmd_name.lower())
        if ctx.resilient_parsing:
            return None
        raise grammar.unknown_command(cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if not ctx.resilient_parsing:
            workspace: Workspace = ctx.obj
            workspace.chosen, workspace.use_cache = ctx.params["campaign"], not ctx.params["no_cache"]
            workspace.typed = tuple(args)
        return super().resolve_command(ctx, args)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("Commands (add --help to any)"):
            formatter.write_dl(
                [
                    (heading, ", ".join(name for names in modules.values() for name in names))
                    for heading, modules in grammar.SECTIONS.items()
                ]
            )
        write_examples(formatter, EXAMPLES)


@click.group("ledger", cls=Root, context_settings=SETTINGS)
@click.option(
    "-c",
    "--campaign",
    type=params.FILE,
    help="The campaign. Otherwise $LEDGER_CAMPAIGN, or the only one here.",
)
@click.option("--no-cache", is_flag=True, help="Ignore snapshots, and replay the whole log.")
@click.version_option(package_name="campaign-ledger")
def root(campaign: Path | None, no_cache: bool) -> None:
    """A ledger of wounds, luck and healing for tabletop referees."""
