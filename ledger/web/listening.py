"""Where the server listens."""

import os
import re
import socket
from collections.abc import Mapping, Sequence
from ipaddress import IPv4Address

import ifaddr

from ledger.errors import Refusal, quoted

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8737
# Containers, virtual machines, tunnels and hotspots, as Linux, macOS and Windows name them.
_VIRTUAL = re.compile(
    r"^(br-|bridge|cni|feth|flannel|ham|ipsec|lx[cd]|incus|podman|ppp|tap|u?tun|veth|virbr|vnic|wg|zt)"
    r"|docker|hamachi|hyper-v|nordlynx|parallels|tailscale|tunnel|vbox|virtual|vmnet|vmware|vpn|wintun"
    r"|wireguard|zerotier|anyconnect",
    re.IGNORECASE,
)


def network_addresses() -> dict[str, str]:
    """This computer's own, each with its adapter's name, the likeliest to reach a phone first.

    They are read from the adapters, with nothing sent.
    """
    found = {
        IPv4Address(each.ip): adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if each.is_IPv4
    }
    # A public address would open the campaign to the whole internet.
    local = [each for each in found if not (each.is_loopback or each.is_link_local or each.is_global)]

    def doubts(address: IPv4Address) -> tuple[bool, ...]:
        return (
            bool(_VIRTUAL.search(found[address])),
            # On a real network .1 is the router. A computer has it on a network of its own making.
            address.packed[-1] == 1,
            not address.is_private,
            not str(address).startswith("192.168."),
        )

    return {str(each): found[each] for each in sorted(local, key=doubts)}


def address_named(asked: str, shared: Mapping[str, str]) -> str:
    """By itself or by its adapter."""
    found = [address for address, adapter in shared.items() if asked.lower() in (address, adapter.lower())]
    if len(found) != 1:
        choices = ", ".join(f"{address} ({adapter})" for address, adapter in shared.items())
        raise Refusal(
            f"{quoted(asked)} does not name one of this computer's shared addresses",
            f"Choose from {choices}." if shared else "Start the ledger with `serve --share`.",
        )
    return found[0]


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
            # Connections inherit this. Without it a reply's body waits for its headers to be acknowledged.
            sockets[-1].setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            port = sockets[0].getsockname()[1]
    except OSError:
        for each in sockets:
            each.close()
        raise
    return sockets
