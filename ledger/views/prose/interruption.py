"""What a Ctrl-C cost."""

from ledger.queries.typed_lines import abridged
from ledger.store.chain import Header


def interrupted(saved: Header | None) -> str:
    if saved is None:
        return "Interrupted. Whatever was not finished was not recorded."
    return (
        "Interrupted, but do not type it again: it was recorded, "
        f"up to entry {saved.id}: {abridged(saved.line)}"
    )
