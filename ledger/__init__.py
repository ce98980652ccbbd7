"""campaign-ledger. `Campaign` and `Refusal` are the whole public API."""

from typing import TYPE_CHECKING, Any

from ledger.errors import Refusal

if TYPE_CHECKING:
    from ledger.campaign import Campaign

__all__ = ["Campaign", "Refusal"]


def __getattr__(name: str) -> Any:
    # Loaded on demand, since every command starts by importing this package.
    if name == "Campaign":
        from ledger.campaign import Campaign

        return Campaign
    raise AttributeError(f"module 'ledger' has no attribute {name!r}")
