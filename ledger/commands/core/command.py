"""What every command has in common."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import click

from ledger.book.draft import Draft, Request
from ledger.commands.core import params
from ledger.errors import Refusal
from ledger.parsing import words
from projections.engine.events import Event, Noted

# story and correction write events from a Draft. reading and tool make an Answer from a Workspace.
Role = Literal["story", "correction", "reading", "tool"]

_NEGATIVE = re.compile(r"-(?:[0-9.]|d[0-9])", re.IGNORECASE)
_NOT_TEXT = re.compile(r"[\x00\ud800-\udfff]")


def write_examples(formatter: click.HelpFormatter, examples: Sequence[str]) -> None:
    with formatter.section("Examples"):
        for example in examples:
            formatter.write(f"  ledger {example}\n")


class Command(click.Command):
    def __init__(self, *args: Any, role: Role, examples: Sequence[str], **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.role = role
        self.examples = examples
        self.reader = self.callback
        self._only_reads: Callable[[dict[str, Any]], bool] = lambda given: role in ("reading", "tool")
        if role in ("story", "correction"):
            self.params += [
                click.Option(["--note"], type=params.TEXT, help="A remark to keep with the entry."),
                click.Option(["--dry-run"], is_flag=True, help="Show what would happen; record nothing."),
                click.Option(["--rolled"], type=params.ROLLS, multiple=True, hidden=True),
            ]
        self.params.append(click.Option(["--json", "as_json"], is_flag=True, help="Print JSON."))

    def reads_when(self, test: Callable[[dict[str, Any]], bool]) -> Callable[[Callable[..., Any]], None]:
        """For a recording command that in some forms only shows something."""

        def register(reader: Callable[..., Any]) -> None:
            self.reader, self._only_reads = reader, test

        return register

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if _NOT_TEXT.search("".join(args)):
            raise Refusal("the line holds bytes that are not text", "Type it again, in a UTF-8 terminal.")
        ctx.meta["typed"] = tuple(args)
        args = self._with_values_joined(args)
        # Otherwise click takes -3 for an option, and the refusal would not say what is wrong with it.
        args = [params.SHIELD + arg if _NEGATIVE.match(arg) else arg for arg in args]
        try:
            return super().parse_args(ctx, args)
        except click.BadOptionUsage as error:
            # click leaves this out, and the refusal needs it to give the command's example.
            error.ctx = ctx
            raise

    @cached_property
    def _goes_on(self) -> dict[str, Callable[[str, str], bool]]:
        tests = {name: getattr(param.type, "goes_on", None) for param in self.params for name in param.opts}
        return {name: test for name, test in tests.items() if test and name.startswith("--")}

    def _with_values_joined(self, args: list[str]) -> list[str]:
        if not self._goes_on:
            return args
        joined: list[str] = []
        for word in args:
            goes_on = self._goes_on.get(joined[-2].lower()) if len(joined) > 1 else None
            if goes_on and goes_on(joined[-1], word):
                joined[-1] += f" {word}"
            else:
                joined.append(word)
        return joined

    def example_for(self, error: click.UsageError) -> str:
        option = getattr(error, "option_name", None)
        return next((each for each in self.examples if option in each.split()), self.examples[0])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        write_examples(formatter, self.examples)

    def call(self, ctx: click.Context) -> "Call":
        given, typed = dict(ctx.params), [str(self.name), *ctx.meta["typed"]]
        as_json = given.pop("as_json")
        if as_json and typed.count("--json") == 1:
            typed.remove("--json")
        if self._only_reads(given):
            return Call(self, given, as_json, None)
        note, dry_run, rolled = given.pop("note"), given.pop("dry_run"), given.pop("rolled")

        def write(draft: Draft) -> list[Event]:
            assert self.callback
            events: list[Event] = self.callback(draft, **given)
            if note and draft.parts:
                draft.parts.append(Request(words.join(["note", note]), lambda _: [Noted(note)]))
            return [*events, Noted(note)] if note else events

        rolls = [roll for each in rolled for roll in each]
        return Call(self, given, as_json, Request(words.join(typed), write, rolls, dry_run))

    def invoke(self, ctx: click.Context) -> "Call":
        return self.call(ctx)


@dataclass(frozen=True, slots=True)
class Call:
    """A parsed line. `request` is there if it records."""

    command: Command
    params: dict[str, Any]
    as_json: bool
    request: Request | None
    # The strict line, where table talk was typed.
    read_as: str | None = None
    # The actions of a line that had several, or none.
    parts: Sequence["Call"] | None = None


def command(role: Role, name: str, *examples: str) -> Callable[[Callable[..., Any]], Command]:
    return click.command(name, cls=Command, role=role, examples=examples)
