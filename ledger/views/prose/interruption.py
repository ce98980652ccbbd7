"""What a Ctrl-C cost."""

from ledger.store.chain import Header
from ledger.views.prose.typed_lines import abridged


def interrupted(saved: Header | None) -> str:
    if saved is None:
        return "Interrupted. Whatever was not finished was not recorded."
    return (
        "Interrupted, but do not type it again: it was recorded, "
        f"up to entry {saved.id}: {abridged(saved.line)}"
    )
