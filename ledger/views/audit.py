"""The verdict of `verify`."""

from ledger.queries.audit import Audit
from ledger.store.files import WAY_OUT
from ledger.views.medium import Medium
from ledger.views.prose.wording import counted


def draw(out: Medium, audit: Audit) -> None:
    seal = audit.sought_seal
    if audit.fault:
        lines = [
            f"The log is not as it was written: entry {audit.broken_at} {audit.fault}.",
            f"The entries before it are sound. {WAY_OUT}",
        ]
    else:
        lines = [
            f"The log is untouched: {counted(audit.entries, 'entry', 'entries')}, each chained to the last."
        ]
    if audit.seal_lost:
        lines = lines if audit.fault else ["The chain is whole, but it is not the one that was sealed."]
        lines.append(
            f"The seal {seal} is not part of this history: the log was "
            "rewritten or cut short, or the seal is mistyped."
        )
    elif seal:
        lines.append(
            f"The seal {seal} is part of this history: nothing up to entry {audit.sealed_entry} has changed."
        )
    if audit.wrong_snapshot:
        lines.append(
            f"The snapshot after entry {audit.wrong_snapshot} disagrees with a full replay. Run `rebuild`."
        )
    elif audit.snapshots_checked:
        lines.append(f"{counted(audit.snapshots_checked, 'snapshot')} checked against a full replay.")
    if audit.snapshots_ignored:
        lines.append(
            f"{counted(audit.snapshots_ignored, 'snapshot')} stale or "
            "damaged, and ignored. `rebuild` renews them."
        )
    if audit.ok:
        lines.append(f"Seal: {audit.seal}  (post it to the players; `verify --seal` checks it later)")
    out.say_each(lines)
