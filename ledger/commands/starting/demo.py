"""`demo`: an example campaign."""

import os
import shutil
import sys
from itertools import count
from pathlib import Path

import click
from msgspec import Struct

from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.grammar import PROGRAM_NAMES, parse
from ledger.commands.core.workspace import Workspace
from ledger.commands.files.run import read_notes, record_notes
from ledger.parsing import shells
from ledger.queries.replay import Replay
from ledger.queries.result import Inline
from ledger.queries.status import Status
from ledger.views.answer import Answer
from ledger.views.terminal.screen import Screen

EXAMPLES = {
    "advanced": ("why Bran", 'whatif "rules death=hit-die"', "replay --html fight.html"),
    "attrition": ("why Maren", 'whatif "rules death=con"', "recap --html recap.html"),
    "troll-bridge": ("why Kesh", "recap 1", "replay --html fight.html"),
    "open-table": ('board --on "20 May"', "status --all", "recap 4"),
    "advantage": ("why Kestrel", "odds Kestrel --by Brannoch", "replay --html fight.html"),
}


class Demo(Struct):
    status: Inline[Status]
    file: Path
    replay: Replay


@command("tool", "demo", "demo", "demo marsh.db --example attrition")
@click.argument("file", type=params.FILE, required=False)
@click.option(
    "--example", type=params.choice("example", EXAMPLES), default="advanced", help="Which campaign to build."
)
def demo(workspace: Workspace, file: Path | None, example: str) -> Answer[Demo]:
    """Build an example campaign in a new file, and show it."""
    names = (f"demo-{number}.db" if number > 1 else "demo.db" for number in count(1))
    path = file or workspace.chosen or Path(next(name for name in names if not os.path.lexists(name)))
    package = Path(__file__).parents[2]
    folder = package / "campaigns" if (package / "campaigns").is_dir() else package.parent / "campaigns"
    with workspace.creating(path) as fresh:
        record_notes(fresh, read_notes(folder / f"{example}.txt"), quiet=True)
        status, replay = fresh.perform(parse("status")), fresh.perform(parse("replay"))
        assert isinstance(status.result, Status) and isinstance(replay.result, Replay)
        board = fresh.perform(parse("board")) if status.result.is_open_table else None

    def draw(screen: Screen, built: Demo) -> None:
        screen.say(
            f"Built the {example} example in {path}: {built.status.entry} entries. The party stands so:"
        )
        screen.say()
        status.show(screen)
        screen.say()
        if not board:
            screen.say("Its last fight, replayed:")
            screen.say()
        (board or replay).show(screen)
        screen.section("Try next:")
        for line in (*EXAMPLES[example], "forecast", "play"):
            screen.say(f"{_program()} -c {shells.quote(str(path))} {line}", "cyan", "  ", wrap=False)

    return Answer(Demo(status.result, path, replay.result), draw, calendar=status.calendar)


def _program() -> str:
    """How to call the ledger again, which may not be on the PATH."""
    started = Path(sys.argv[0])
    if started.parts[-2:] == ("ledger", "__main__.py"):
        return f"{_called(Path(sys.executable))} -m ledger"
    return _called(started) if started.stem in PROGRAM_NAMES else "ledger"


def _called(program: Path) -> str:
    name = program.name.removesuffix(".exe")
    found = shutil.which(name)
    # Windows also finds what lies in this folder, which PowerShell will not run by its bare name.
    if found and Path(found).parent == program.parent != Path():
        return name
    if program.parent != Path.cwd() and program.is_relative_to(Path.cwd()):
        program = program.relative_to(Path.cwd())
    return shells.program(str(program if program.parent != Path() else program.absolute()))
