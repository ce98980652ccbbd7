"""`merge`: joining two copies of one campaign."""

from dataclasses import replace
from pathlib import Path

import click

from ledger.book import differences, merging
from ledger.book.book import Book
from ledger.commands.core import params
from ledger.commands.core.command import command
from ledger.commands.core.workspace import Workspace
from ledger.commands.files import other_copy
from ledger.errors import Refusal
from ledger.store import backups, integrity, lineage
from ledger.views import merged as view
from ledger.views.answer import Answer
from ledger.views.corrections import consequences


@command("tool", "merge", "merge laptop.db", 'merge "marsh (conflicted copy).db" --dry-run')
@click.argument("file", metavar="OTHER", type=params.FILE)
@click.option("--dry-run", is_flag=True, help="Show what would happen; record nothing.")
@click.option("--anyway", is_flag=True, help="Go on though both copies touched the same things.")
def merge(workspace: Workspace, file: Path, dry_run: bool, anyway: bool) -> Answer[view.MergeDone]:
    """Take in all that another copy of this campaign has.

    OTHER is a campaign, a backup or an export, and is only read.
    """
    book = workspace.current()
    integrity.require_sound(book.log)
    with other_copy.opened(file, book.log) as other:
        plan, planned_at = merging.plan(book, other, file.name), book.head_hash
        if not plan.parts_at:
            return Answer(view.nothing_new(book, other, plan, file.name), view.draw)
        kept = backups.keep(book.log) if plan.renumbered and not dry_run else None
        with book.trying() if dry_run else book.writing():
            if book.head_hash != planned_at:
                raise Refusal("the campaign took an entry meanwhile", "Nothing was merged. Try again.")
            found = _merged(book, other, plan, file.name)
            found.recorded, found.backup = not dry_run, kept
            if found.clashes and not (anyway or dry_run):
                raise Refusal(
                    f"this copy and {file.name} clash. With the numbers that their entries would have here:",
                    f"Nothing was merged. {view.way_out(found)}",
                    view.both_sides(found) + [text for text, _ in found.consequences.lines],
                )
    return Answer(found, view.draw)


def _merged(book: Book, other: Book, plan: merging.Plan, name: str) -> view.MergeDone:
    old, is_rewritten = book.history(), plan.becomes_the_other and book.head > plan.shared
    table, before = book.today().at_table, old.today() if is_rewritten else None
    brought = (merging.become if plan.becomes_the_other else merging.add)(book, other, plan, name)
    # It leaves the snapshots, and refuses a story that cannot be played.
    today, seal = book.today(), lineage.seal_of(other.log, other.head)
    if not (plan.becomes_the_other or plan.mends or lineage.former_seal(book.log, seal, book.head)):
        raise Refusal(f"the seal of {name} would not hold in the merged log", "Nothing was merged.")
    if before:
        changed = differences.across(before, today, plan.new_number, book.history())
    else:
        changed = differences.between(old, book.history())
    if brought.clashes:
        # They are told in full, and not again as doubts of the entry that closes the merge.
        changed = replace(changed, arisen=[each for each in changed.arisen if each.entry != book.head])
    return view.done(book, plan, brought, consequences(changed, today.calendar), name, table)
