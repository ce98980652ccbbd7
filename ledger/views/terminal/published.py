"""What `publish` says."""

from collections.abc import Sequence

from ledger.queries.receipts import Published
from ledger.views.medium import Medium
from ledger.views.prose.wording import counted, listing

MOST_NAMED = 5


def draw(out: Medium, published: Published) -> None:
    changes, folder = published.changes, published.folder
    out.say(
        f"Published the players' side to {folder}: {counted(len(changes.written), 'file')} written, "
        f"{len(changes.unchanged):,} unchanged, {len(changes.removed):,} removed."
    )
    out.say(f"Open {folder / 'index.html'}. The seal is {published.seal}.")
    if changes.edited:
        out.say(
            f"Out of date, but left alone since you have changed them: {_some(changes.edited)}.", "yellow"
        )
    if changes.left_alone:
        out.say(f"Left alone, since publish did not make them: {_some(changes.left_alone)}.")
    if published.holds_campaign:
        out.say(
            "The campaign's own file is in that folder. Sharing the folder gives away every number.", "red"
        )


def _some(names: Sequence[str]) -> str:
    more = len(names) - MOST_NAMED
    return listing([*names[:MOST_NAMED], *([f"{more:,} more"] if more > 0 else [])])
