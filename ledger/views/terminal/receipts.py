"""What the commands that work with files say."""

from ledger.queries.receipts import Copied, Export, NotesRun, Played, Rebuilt
from ledger.views import export
from ledger.views.prose.wording import counted
from ledger.views.terminal.screen import Screen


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


def draw_rebuilt(screen: Screen, rebuilt: Rebuilt) -> None:
    screen.say(f"Made {counted(rebuilt.snapshots, 'snapshot')}. The log itself is unchanged.")


def draw_played(screen: Screen, played: Played) -> None:
    screen.say(f"All is saved, up to entry {played.entry}.")
