"""The `ledger` program: one call from the shell, its output and its exit code."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from ledger import streams
from ledger.commands.core import grammar
from ledger.commands.core.command import Call, Command
from ledger.commands.core.root import root
from ledger.commands.core.understanding import strict_or_talk
from ledger.commands.core.workspace import Workspace
from ledger.errors import Refusal, WrongCall, unforeseen
from ledger.views.answer import interrupted, refuse
from ledger.views.terminal.screen import Screen

DONE, REFUSED, WRONG_CALL, INTERRUPTED = 0, 1, 2, 130


def main(program: str | None = None) -> None:
    # A replay makes many small objects and next to no cycles, so the collector can come round seldom.
    gc.set_threshold(100_000)
    for name in ("stdin", "stdout", "stderr"):
        if getattr(sys, name) is None:
            setattr(sys, name, Path(os.devnull).open("r+"))  # noqa: SIM115 - open until the process ends
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    code = DONE
    try:
        code = run(sys.argv[1:], program)
        sys.stdout.flush()
    except KeyboardInterrupt:
        code = INTERRUPTED
    except OSError as error:
        streams.discard(sys.stdout)
        if not streams.is_closed_pipe(error):
            Screen(sys.stderr).say(
                f"The command could not finish: {error.strerror}. `log --last 1` shows the last entry saved."
            )
            code = REFUSED
    except Exception as error:
        refuse(unforeseen(error), "--json" in sys.argv)
        code = REFUSED
    # All is closed by now, and Python's last sweep of every module would take a tenth of a command's time.
    gc.freeze()
    sys.exit(code)


def run(arguments: Sequence[str], program: str | None = None) -> int:
    workspace = Workspace()
    try:
        with workspace.explained():
            code = _carry_out(workspace, arguments, program)
        sys.stdout.flush()
        return code
    except Refusal as refusal:
        refuse(refusal, "--json" in arguments)
        return WRONG_CALL if isinstance(refusal, WrongCall) else REFUSED
    except (KeyboardInterrupt, click.Abort):
        Screen(sys.stderr).say(interrupted(workspace.last_saved()))
        return INTERRUPTED
    finally:
        workspace.close()


def _carry_out(workspace: Workspace, arguments: Sequence[str], program: str | None) -> int:
    def act(call: Call | None) -> int:
        if call is None:
            return DONE
        answer = workspace.perform(call)
        answer.show(Screen(), call.as_json)
        if answer.then:
            sys.stdout.flush()
            answer.then()
        return answer.exit_code

    return strict_or_talk(
        lambda: _parse(workspace, arguments, program), lambda: workspace.typed, workspace.draft, act
    )


def _parse(workspace: Workspace, arguments: Sequence[str], program: str | None) -> Call | None:
    """None where click has answered by itself, as for --help."""
    try:
        call = root.main(
            list(arguments) or ["--help"],
            program,
            # Otherwise click names the variable after the program, which has two names.
            complete_var="_LEDGER_COMPLETE" if "_LEDGER_COMPLETE" in os.environ else None,
            standalone_mode=False,
            obj=workspace,
            windows_expand_args=False,
        )
    except click.UsageError as error:
        command = error.ctx and error.ctx.command
        hint = (
            f"For example: ledger {command.example_for(error)}"
            if isinstance(command, Command)
            else "See `ledger --help`."
        )
        if getattr(error, "option_name", "") in ("-c", "--campaign", "--no-cache") and command is not root:
            hint = "That option goes before the command: ledger -c FILE status"
        elif getattr(error, "option_name", "") == "--json" and command is root:
            hint = "That option goes after the command: ledger status --json"
        raise WrongCall(grammar.usage_fault(error), hint) from None
    return call if isinstance(call, Call) else None
