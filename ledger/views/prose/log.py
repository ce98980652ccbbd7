"""The log in words."""

from ledger.queries.journal import Remark


def remark_text(remark: Remark) -> str:
    text = f"{remark.action} by entry {remark.entry}" + (f" to: {remark.line}" if remark.line else "")
    return text + f" ({remark.why})" * bool(remark.why) + ", which was taken back" * (not remark.in_force)
