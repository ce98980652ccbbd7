"""Where the links lead. Every adapter is made up, and every socket is on the loopback."""

import json
import socket
from contextlib import closing
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest

from ledger.web import listening
from tests import served
from tests.served import Updates, fetch, post

SHARED = {"127.0.0.2": "Wi-Fi", "127.0.0.3": "Ethernet"}


@pytest.mark.parametrize(
    ("real", "other"),
    [
        (("wlp3s0", "192.168.178.20"), ("virbr0", "192.168.122.1")),
        (("en0", "10.0.0.7"), ("bridge100", "192.168.64.1")),
        (("eth0", "172.20.10.4"), ("docker0", "172.17.0.1")),
        (("en0", "172.20.10.4"), ("utun4", "10.8.0.6")),
        (("Intel(R) Wi-Fi 6 AX201", "10.1.1.9"), ("Hyper-V Virtual Ethernet Adapter", "192.168.0.17")),
        (("Realtek PCIe GbE", "192.168.86.31"), ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1")),
        (("wlan0", "10.0.0.7"), ("unheard-of", "192.168.5.1")),
        (("wlan0", "172.20.10.4"), ("unheard-of", "100.101.5.9")),
    ],
)
def test_the_real_adapter_comes_first(monkeypatch, real, other):
    for pair in ((real, other), (other, real)):
        found = [
            SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip, is_IPv4=True)]) for name, ip in pair
        ]
        monkeypatch.setattr("ifaddr.get_adapters", found.copy)
        assert list(listening.network_addresses().values()) == [real[0], other[0]]


@pytest.fixture
def start(dispute, monkeypatch):
    """`serve` up to the point at which it would answer, with these adapters."""
    monkeypatch.setattr(
        "ledger.web.server._starter", lambda _site, sockets, _url: lambda: [each.close() for each in sockets]
    )

    def says(options, shared=SHARED):
        monkeypatch.setattr(listening, "network_addresses", shared.copy)
        return " ".join(dispute.says(f"serve --no-open {options}").split())

    return says


def leads_to(printed):
    return urlsplit(json.loads(printed)["table"])


def test_an_address_is_chosen_by_itself_or_its_adapter_and_kept(start, dispute):
    assert "127.0.0.2 (Wi-Fi) and 127.0.0.3 (Ethernet)" in start("--share --port 0")
    assert leads_to(start("--share --json --address ethernet")).hostname == "127.0.0.3"
    assert leads_to(start("--share --json")).hostname == "127.0.0.3"
    assert leads_to(start("--share --json --address 127.0.0.2")).hostname == "127.0.0.2"
    assert "127.0.0.3 (Ethernet)" in dispute.is_refused("serve --no-open --share --address 127.0.0.9")
    assert "serve --share" in dispute.is_refused("serve --no-open --address 127.0.0.2")


def test_a_restart_elsewhere_says_that_the_players_need_new_links(start):
    port = leads_to(start("--share --json --port 0")).port
    assert "need new links" not in start("--share")
    with socket.create_server(("127.0.0.1", port)):
        assert f"need new links: their old ones lead to 127.0.0.2:{port}" in start("--share")
    assert "need new links" in start("--share")
    # Neither an evening alone nor another address that still answers breaks a phone's link.
    for options in ("", "--share", "--share --address Ethernet"):
        assert "need new links" not in start(options)
    assert json.loads(start("--share --json", {"127.0.0.4": "Wi-Fi"}))["moved_from"] == f"127.0.0.3:{port}"


@pytest.mark.browser
def test_the_links_page_chooses_the_address_and_tells_of_a_move(dispute, serve, visit, monkeypatch):
    monkeypatch.setattr(served, "PROGRAM", served.PROGRAM.replace("lambda: ", f"lambda: {SHARED!r} | "))
    first = serve(dispute, "--share")
    server = serve(dispute, "--share")
    page = visit(f"{server.referee}links")
    assert f"Their old ones lead to 127.0.0.2:{first.port}" in page.inner_text("main")
    page.get_by_role("button", name="Use 127.0.0.3 (Ethernet)").click()
    page.get_by_role("button", name="Use 127.0.0.2 (Wi-Fi)").wait_for()
    link = page.locator(".link a").first.get_attribute("href")
    assert (urlsplit(link).hostname, fetch(link).status) == ("127.0.0.3", 200)
    assert post(f"{server.referee}address", address="127.0.0.9").status == 400
    assert post(f"{server.table}address", address="127.0.0.2").status == 403


def test_a_connection_sends_without_delay():
    (listener,) = listening.listen([listening.LOOPBACK], 0, None)
    with listener, socket.create_connection(listener.getsockname()), listener.accept()[0] as accepted:
        assert accepted.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_a_quiet_stream_beats(dispute, serve, monkeypatch):
    quicker = "from ledger.web import streams\nstreams.BEAT_SECONDS = 0.05\n"
    monkeypatch.setattr(served, "PROGRAM", quicker + served.PROGRAM)
    updates = Updates(serve(dispute).table)
    with closing(updates.response) as stream:
        assert updates.next()
        assert [stream.readline() for _ in range(4)] == [b"event: beat\n", b"\n"] * 2
