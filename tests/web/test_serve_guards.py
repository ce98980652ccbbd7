"""Who gets in, and what they cannot do there."""

import json
import shlex
import socket
import sys
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import quote, urlsplit

import pytest

from ledger.web import gate, listening, streams
from tests.served import SECOND_LOOPBACK, Updates, fetch, origin_of, post


@pytest.fixture
def server(dispute, serve):
    return serve(dispute)


def secret_in(link):
    return urlsplit(link).path.strip("/")


def test_without_a_secret_a_visitor_gets_nothing(server):
    root, secret = origin_of(server.referee), secret_in(server.referee)
    paths = [
        "",
        "events",
        "static/live.js",
        f"{secret[:-1]}/",
        f"{secret}x/log",
        f"x/../{secret}/",
        "%C3%A9/",
    ]
    replies = {fetch(f"{root}/{path}")[:2] for path in paths} | {post(f"{root}/do", line="round")[:2]}
    assert replies == {(404, "Nothing is here. Ask the referee for your link.")}


def test_a_players_link_has_none_of_the_referees_pages_and_cannot_write(server):
    before = server.last_entry()
    preview = server.open("entry?n=5").press("Void").url.removeprefix(server.referee)
    for link in (server.table, server.players["Bran"]):
        for path in (
            "log",
            "review",
            "links",
            "entry?n=5",
            "why?who=Bran%233",
            "complete?line=h",
            preview,
        ):
            assert (fetch(server.referee + path).status, fetch(link + path).status) == (200, 404)
        for path in ("do", "renew", "review", "entry?n=5", preview):
            assert post(link + path, line="round", seen=before, holder="referee").status == 403
        assert fetch(f"{link}static/../../links.py").status == 404
        assert fetch(f"{link}fight?n=9").text.endswith("There is nothing to show here.")
    assert server.last_entry() == before


def test_a_player_is_shown_their_own_story_whoever_they_ask_for(server):
    assert "<title>Bran" in fetch(f"{server.players['Bran']}character?who={quote('Ilse#4')}").body


def test_a_write_must_come_from_the_screens_own_origin_and_host(server):
    before, url = server.last_entry(), f"{server.referee}do"
    body, renamed = f"line=round&seen={server.seen()}", f"elsewhere.test:{server.port}"
    for origin in (
        {},
        {"Origin": "null"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": "http://127.0.0.1:1"},
    ):
        assert fetch(url, body, **origin).status == 403
    assert fetch(url, body, Host=renamed, Origin=f"http://{renamed}").status == 421
    assert fetch(server.table, Host=renamed).status == 421
    assert fetch(f"{url}?{body}").status == 405
    assert server.last_entry() == before
    assert fetch(url, body, Origin=origin_of(url)).status == 200


def test_pages_may_not_be_framed_kept_or_named_to_another_site(server):
    headers = fetch(server.table).headers
    assert "frame-ancestors 'none'" in headers["content-security-policy"]
    assert (headers["referrer-policy"], headers["cache-control"]) == ("same-origin", "no-store")


def test_no_request_reads_or_writes_another_file(server):
    Path("notes.txt").write_text("round\n")
    Path("party.csv").write_text("name,hp,con\nPrivate,9,9\n")
    Path("house.toml").write_text('hp = "tier"\n')
    Path("calendar.toml").write_text("Private")
    reading = [
        "import party.csv",
        "add Private --from party.csv",
        "bestiary party.csv",
        "bestiary vault/",
        "rules --file house.toml",
        "calendar calendar.toml",
    ]
    others = [
        "run notes.txt",
        "export --output out.txt",
        "backup out.db",
        "publish out",
        "recap --html out.html",
        "new out.db",
        "demo out.db",
        "play",
        "serve",
        "rules --export out.toml",
    ]
    nested = [f'{command} 5 "{line}" --why x' for line in reading for command in ("amend", "insert")]
    nested += [f"whatif '{line}'" for line in (*nested, "rules --file house.toml")]
    before = server.last_entry(), sorted(Path().glob("*.*[!lm]"))
    for line in reading + others + nested:
        reply = server.do(line=line)
        assert (reply.status, "cannot read or write a file" in reply.text) == (400, True), (
            f"{line}: {reply.text[:400]}"
        )
    for line in ["-c out.db new", *reading, *nested]:
        reply = server.tries(words=json.dumps(shlex.split(line)))
        assert (reply.status, "no button" in reply.text) == (400, False)
    assert fetch(f"{server.referee}complete?line=import+par").body == "[]"
    assert (server.last_entry(), sorted(Path().glob("*.*[!lm]"))) == before
    assert list(Path().glob("out*")) == []


def test_the_size_of_a_request_is_bounded(server):
    before, url = server.last_entry(), f"{server.referee}do"
    sent_by_screen = {"Origin": origin_of(url)}
    assert fetch(url, "", **sent_by_screen, **{"Content-Length": str(gate.MOST_BODY_BYTES + 1)}).status == 413
    assert fetch(url, iter([b"line=round"]), **sent_by_screen).status == 411
    assert fetch(f"{server.table}?{'x' * (gate.MOST_QUERY_BYTES + 1)}").status == 414
    assert server.last_entry() == before


def test_a_flood_is_turned_away_and_costs_the_referee_nothing(server):
    for url in (f"{origin_of(server.table)}/guess/", f"{server.table}nothing"):
        assert any(fetch(url).status == 429 for _ in range(2_000))
    assert server.do(action="round").status == 200


def test_an_allowance_fills_again_with_time(monkeypatch):
    allowances, clock = gate.Allowances(), [0]
    monkeypatch.setattr(gate, "monotonic", lambda: clock[0])
    assert [allowances.admits("a", 2, 1) for _ in range(3)] == [True, True, False]
    clock[0] = 1
    assert [allowances.admits("a", 2, 1) for _ in range(2)] == [True, False]


def test_one_link_may_keep_only_so_many_screens_open(server):
    opened = [Updates(server.table) for _ in range(streams.MOST_STREAMS)]
    assert all(each.next() for each in opened)
    assert fetch(f"{server.table}events").status == 429
    # A phone that sleeps hangs up, and must get its place back.
    opened.pop().response.close()
    assert any(fetch(server.table) and Updates(server.table).response.status == 200 for _ in range(30))


def test_links_and_their_port_survive_a_restart(server, serve):
    server.stop()
    assert serve(server.ref, port=None).ready == server.ready


def test_a_renewed_link_shuts_out_the_old_one_and_its_open_screen(server):
    old, phone = server.players["Bran"], Updates(server.players["Bran"])
    phone.next()
    assert post(f"{server.referee}renew", holder="Bran#3").status == 303
    assert (phone.next(), fetch(old).status, fetch(server.players["Ilse"]).status) == (None, 404, 200)


@pytest.mark.parametrize(("whose", "kept"), [(["bran"], 3), (["table"], 3), (["referee"], 3), ([], 0)])
def test_links_are_renewed_from_the_terminal(server, serve, whose, kept):
    server.stop()
    old, new = (
        {each.referee, each.table, *each.players.values()}
        for each in (server, serve(server.ref, "--renew", *whose, port=None))
    )
    assert len(old & new) == kept


def test_a_retired_characters_link_shows_nothing(server):
    server.ref.says("retire Bran")
    for path in ("", "character", "board"):
        assert fetch(server.players["Bran"] + path).text.endswith("if they come back.")


def test_no_secret_is_in_the_campaign_an_export_or_a_published_page(server):
    server.do(action="round")
    for line in ("publish site", "export --output notes.txt", "backup copy.db"):
        server.ref.says(line)
    files = [each for each in Path().rglob("*") if each.is_file()]
    secrets = [secret_in(link).encode() for link in (server.referee, server.table, *server.players.values())]
    (holder,) = [each for each in files if any(secret in each.read_bytes() for secret in secrets)]
    assert holder.parts[0] == "config"
    # Windows has no modes: the user's own folder guards it there.
    assert sys.platform == "win32" or holder.stat().st_mode & 0o077 == 0


def test_only_share_listens_beyond_this_computers_own_address(server, serve):
    with pytest.raises(ConnectionRefusedError):
        fetch(server.table.replace("127.0.0.1", SECOND_LOOPBACK))
    table = serve(server.ref, "--share").table
    assert (urlsplit(table).hostname, fetch(table).status) == (SECOND_LOOPBACK, 200)


def test_share_says_what_it_exposes(dispute, monkeypatch):
    monkeypatch.setattr(listening, "network_addresses", lambda: {SECOND_LOOPBACK: "Wi-Fi"})
    monkeypatch.setattr(
        "ledger.web.server._starter", lambda _site, sockets, _url: lambda: [each.close() for each in sockets]
    )
    assert "not encrypted" in " ".join(dispute.says("serve --share --no-open --port 0").split())
    monkeypatch.setattr(listening, "network_addresses", dict)
    assert "no local network" in dispute.is_refused("serve --share --no-open --port 0")


def test_the_shared_address_is_a_local_networks_and_never_a_public_one(monkeypatch):
    addresses = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "11.0.0.1", "192.168.1.20"]
    adapter = SimpleNamespace(
        nice_name="en0", ips=[SimpleNamespace(ip=each, is_IPv4=True) for each in addresses]
    )
    monkeypatch.setattr("ifaddr.get_adapters", lambda: [adapter])
    assert list(listening.network_addresses()) == ["192.168.1.20", "172.17.0.1"]


def test_a_port_in_use_is_refused_by_name(dispute):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"cannot listen on port {port}" in dispute.is_refused(f"serve --no-open --port {port}")
