"""What the commands that work with files say."""

from pathlib import Path

from ledger.errors import and_more, excerpt
from ledger.parsing import shells
from ledger.queries.receipts import Copied, Export, NotesRun, Played, PutBack, Rebuilt, Salvaged, Serving
from ledger.views import export
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import counted, listing
from ledger.views.terminal.screen import Screen

MOST_LOST = 20


def draw_run(screen: Screen, run: NotesRun) -> None:
    screen.say_each(run.remarks)
    total = f"{counted(run.entries, 'entry', 'entries')} from {run.name}"
    total += f" ({run.first} to {run.last})" * (run.entries > 1)
    screen.say(f"Dry run: {total} would be recorded." if run.dry_run else f"Recorded {total}.", "bold")


def draw_export(screen: Screen, found: Export) -> None:
    screen.as_a_file()
    export.write(found.log, found.entry, found.form, screen.stream)


def draw_copied(screen: Screen, copied: Copied) -> None:
    screen.say(f"Copied {counted(copied.entry, 'entry', 'entries')} to {copied.file}.")


def draw_put_back(screen: Screen, put: PutBack) -> None:
    screen.say(f"Restored {put.campaign} from {put.file}: {counted(put.entry, 'entry', 'entries')}.")
    if put.kept:
        screen.say(f"What was there is kept as {put.kept}.")
    if put.left_behind:
        screen.say(
            f"It has {counted(put.left_behind, 'entry', 'entries')} that {put.file} does not.", "yellow"
        )
    if Path(put.file).resolve().parent == Path(put.campaign).resolve().parent:
        screen.say(f"Move {put.file} to another folder, or the ledger will ask which campaign you mean.")


def draw_salvaged(screen: Screen, saved: Salvaged) -> None:
    screen.say(
        f"Copied {counted(saved.entry - len(saved.lost), 'sound entry', 'sound entries')} to {saved.file}."
    )
    for lost in saved.lost[:MOST_LOST]:
        seems = f"It seems to have read: {excerpt(lost.line, 200)}" if lost.line else "Nothing of it is left."
        screen.say(f"Entry {lost.entry} was damaged. {seems}", "yellow")
    screen.say_each(and_more(len(saved.lost), MOST_LOST))
    if saved.missing:
        screen.say(f"The log went on to entry {saved.entry + saved.missing}, but the rest is gone.", "yellow")
    if saved.lost:
        screen.say(
            "A damaged entry keeps its number and counts for nothing, until you `amend` it. "
            f"Seals from entry {saved.lost[0].entry} on no longer hold."
        )
    screen.say(f"To play on from the copy: ledger backup --restore {shells.quote(saved.file)}", wrap=False)


def draw_rebuilt(screen: Screen, rebuilt: Rebuilt) -> None:
    screen.say(f"Made {counted(rebuilt.snapshots, 'snapshot')}. The log itself is unchanged.")


def draw_played(screen: Screen, played: Played) -> None:
    screen.say(f"All is saved, up to entry {played.entry}.")


def draw_serving(screen: Screen, serving: Serving) -> None:
    links = [("Referee", serving.referee), ("Table", serving.table), *serving.players.items()]
    width = max(len(name) for name, _ in links)
    for name, url in links:
        screen.say(url, "cyan", f"{plain(name):<{width}}  ", wrap=False)
    screen.say()
    if serving.shared_on:
        screen.say(
            f"Shared: any device that can reach {listing(serving.shared_on)} "
            "can open these links, and they are "
            "not encrypted, so others on the network could read them "
            "as they pass. Whoever has the referee's link "
            "sees every number and can change the campaign. Share only on a network that you trust.",
            "yellow",
        )
    else:
        screen.say("These work on this computer alone. For the players' phones, add --share.")
    screen.say("The Links page has a QR code for each, and can renew one. Ctrl-C stops the server.", "dim")
