"""Where the server listens."""

import os
import socket
from collections.abc import Sequence
from ipaddress import IPv4Address

import ifaddr

from ledger.errors import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8737


def network_addresses() -> list[str]:
    """This computer's own, read from its interfaces with nothing sent. A home network's comes first."""
    found = [
        IPv4Address(each.ip) for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4
    ]
    usable = {each for each in found if not (each.is_loopback or each.is_link_local)}
    # A public address would open the campaign to the whole internet.
    local = [str(each) for each in usable if not each.is_global]
    return sorted(local, key=lambda each: (not each.startswith("192.168."), not each.startswith("10."), each))


def listen(addresses: Sequence[str], asked: int | None, remembered: int | None) -> list[socket.socket]:
    """The same port again if it is free, so that old links work."""
    for port in [asked] if asked is not None else [remembered or USUAL_PORT, 0]:
        try:
            return _bound(addresses, port)
        except OSError as error:
            fault = error
    reason = os.strerror(fault.errno) if fault.errno else str(fault)
    raise Refusal(
        f"the server cannot listen on port {port}: {reason}",
        "Stop whatever is using it, or give another with --port.",
    )


def _bound(addresses: Sequence[str], port: int) -> list[socket.socket]:
    sockets: list[socket.socket] = []
    try:
        for address in addresses:
            sockets.append(socket.create_server((address, port)))
            port = sockets[0].getsockname()[1]
    except OSError:
        for each in sockets:
            each.close()
        raise
    return sockets
