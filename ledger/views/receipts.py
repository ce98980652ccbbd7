"""What the tools say that they have done."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from ledger.errors import and_more, excerpt
from ledger.parsing import shells
from ledger.queries.result import Internal
from ledger.views.corrections import Change, Consequences, Problem, Turn
from ledger.views.medium import Medium
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import counted, listing

MOST_CORRECTIONS = 100
MOST_LOST = 20
MOST_NAMED = 5


class Corrected(Struct):
    """`entry` does it to `target`, or inserts beside that. `kind` is `move`, or the command's name."""

    entry: int
    kind: str
    target: int
    told: str


class Amendment(Struct):
    """What an edit of a file came to."""

    corrections: list[Corrected]
    consequences: Consequences | None
    remarks: list[str]


class NotesRun(Struct, omit_defaults=True):
    """`entry` is the last of the `entries`. `skipped` counts the lines that an earlier run recorded.

    --amend adds `corrections`, and their `story`, `changes` and `findings`.
    """

    entry: int
    entries: int
    recorded: bool
    skipped: int
    remarks: tuple[str, ...]
    name: Internal[str]
    corrections: list[Corrected] | None = None
    story: list[Turn] | None = None
    changes: list[Change] | None = None
    findings: list[Problem] | None = None


class Copied(Struct):
    entry: int
    file: Path


class PutBack(Struct):
    """`file` now stands as `campaign`. `kept` stood there, with `left_behind` entries that it lacks."""

    entry: int
    file: str
    campaign: str
    kept: str | None
    left_behind: int | None


class LostEntry(Struct):
    entry: int
    line: str


class Salvaged(Struct):
    """`missing` entries came after the last that could be read."""

    entry: int
    file: str
    lost: list[LostEntry]
    missing: int


class Published(Struct):
    """`edited` are out of date, and stay since someone changed them. `left_alone` were never the ledger's."""

    entry: int
    folder: Path
    seal: str
    written: list[str]
    unchanged: list[str]
    removed: list[str]
    edited: list[str]
    left_alone: list[str]
    # Always false, since such a folder is refused.
    holds_campaign: bool = False


class Rebuilt(Struct):
    snapshots: int


class Played(Struct):
    entry: int


class Serving(Struct):
    referee: str
    table: str
    players: dict[str, str]
    # The addresses at which other devices can reach it, each with its adapter.
    shared_on: Internal[dict[str, str]]
    # The address and port of the last run's links, if they no longer work.
    moved_from: str | None = None


def draw_amendment(out: Medium, amended: Amendment) -> None:
    for each in amended.corrections[:MOST_CORRECTIONS]:
        out.say(each.told, "bold", f"{each.entry}  ")
    out.say_each(and_more(len(amended.corrections), MOST_CORRECTIONS))
    if changed := amended.consequences:
        for text, tone in changed.lines:
            out.say(text, tone)
        if changed.findings:
            out.say("`review` offers a way to settle each.", "cyan")
    else:
        out.say("No entry needs correcting.")
    out.say_each(amended.remarks)


def draw_run(out: Medium, run: NotesRun) -> None:
    out.say_each(run.remarks)
    total = f"{counted(run.entries, 'entry', 'entries')} from {run.name}"
    if run.entries > 1:
        total += f" ({run.entry - run.entries + 1} to {run.entry})"
    out.say(f"Recorded {total}." if run.recorded else f"Dry run: {total} would be recorded.", "bold")


def draw_copied(out: Medium, copied: Copied) -> None:
    out.say(f"Copied {counted(copied.entry, 'entry', 'entries')} to {copied.file}.")


def draw_put_back(out: Medium, put: PutBack) -> None:
    out.say(f"Restored {put.campaign} from {put.file}: {counted(put.entry, 'entry', 'entries')}.")
    if put.kept:
        out.say(f"What was there is kept as {put.kept}.")
    if put.left_behind:
        out.say(f"It has {counted(put.left_behind, 'entry', 'entries')} that {put.file} does not.", "yellow")
    if Path(put.file).resolve().parent == Path(put.campaign).resolve().parent:
        out.say(f"Move {put.file} to another folder, or the ledger will ask which campaign you mean.")


def draw_salvaged(out: Medium, saved: Salvaged) -> None:
    out.say(
        f"Copied {counted(saved.entry - len(saved.lost), 'sound entry', 'sound entries')} to {saved.file}."
    )
    for lost in saved.lost[:MOST_LOST]:
        seems = f"It seems to have read: {excerpt(lost.line, 200)}" if lost.line else "Nothing of it is left."
        out.say(f"Entry {lost.entry} was damaged. {seems}", "yellow")
    out.say_each(and_more(len(saved.lost), MOST_LOST))
    if saved.missing:
        out.say(f"The log went on to entry {saved.entry + saved.missing}, but the rest is gone.", "yellow")
    if saved.lost:
        out.say(
            "A damaged entry keeps its number and counts for nothing, until you `amend` it. "
            f"Seals from entry {saved.lost[0].entry} on no longer hold."
        )
    out.say(f"To play on from the copy: ledger backup --restore {shells.quote(saved.file)}", wrap=False)


def draw_rebuilt(out: Medium, rebuilt: Rebuilt) -> None:
    out.say(f"Made {counted(rebuilt.snapshots, 'snapshot')}. The log itself is unchanged.")


def draw_played(out: Medium, played: Played) -> None:
    out.say(f"All is saved, up to entry {played.entry}.")


def draw_serving(out: Medium, serving: Serving) -> None:
    links = [("Referee", serving.referee), ("Table", serving.table), *serving.players.items()]
    width = max(len(name) for name, _ in links)
    for name, url in links:
        out.say(url, "cyan", f"{plain(name):<{width}}  ", wrap=False)
    out.say()
    if serving.shared_on:
        out.say(
            f"Shared: any device that can reach {listing(list(serving.shared_on))} "
            "can open these links, and they are "
            "not encrypted, so others on the network could read them "
            "as they pass. Whoever has the referee's link "
            "sees every number and can change the campaign. Share only on a network that you trust.",
            "yellow",
        )
    else:
        out.say("These work on this computer alone. For the players' phones, add --share.")
    if len(serving.shared_on) > 1:
        choices = listing([f"{address} ({plain(adapter)})" for address, adapter in serving.shared_on.items()])
        out.say(
            f"This computer is at {choices}. "
            "If a phone cannot open its link, choose another with --address or on the Links page."
        )
    if serving.moved_from:
        out.say(
            f"The players need new links: their old ones lead to {serving.moved_from}, "
            "where the ledger no longer is.",
            "bold",
        )
    out.say("The Links page has a QR code for each, and can renew one. Ctrl-C stops the server.", "dim")


def draw_published(out: Medium, published: Published) -> None:
    folder = published.folder
    out.say(
        f"Published the players' side to {folder}: {counted(len(published.written), 'file')} written, "
        f"{len(published.unchanged):,} unchanged, {len(published.removed):,} removed."
    )
    out.say(f"Open {folder / 'index.html'}. The seal is {published.seal}.")
    if published.edited:
        out.say(
            f"Out of date, but left alone since you have changed them: {_some(published.edited)}.", "yellow"
        )
    if published.left_alone:
        out.say(f"Left alone, since publish did not make them: {_some(published.left_alone)}.")


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listing([*names[:MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])
