"""A real `serve` on the loopback, and a plain client for it."""

import html
import json
import re
import signal
import subprocess
import sys
import tempfile
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urljoin, urlsplit

from bs4 import BeautifulSoup

from tests.referee import ROOT, Referee, shell

# --share is given a second loopback address in place of the network's.
SECOND_LOOPBACK = "127.0.0.2"
PROGRAM = f"""
import sys
from ledger import cli
from ledger.web import listening
listening.network_addresses = lambda: {{{SECOND_LOOPBACK!r}: "Wi-Fi"}}
sys.exit(cli.run(sys.argv[1:], "ledger"))
"""
# Windows cannot send Ctrl-C to one process alone, so there it raises its own when a folder is removed.
INTERRUPTER = """
import os, signal, threading, time
def interrupt():
    while os.path.exists({folder!r}):
        time.sleep(0.02)
    signal.raise_signal(signal.SIGINT)
threading.Thread(target=interrupt, daemon=True).start()
"""
PATIENCE = 30
LAPTOP, PHONE = {"width": 1280, "height": 800}, {"width": 360, "height": 740}


def played(name):
    assert shell("-c", "played.db", "run", ROOT / "tests/data/faults" / f"{name}.txt").code == 0
    return Referee("played.db")


class Reply(NamedTuple):
    status: int
    body: str
    headers: dict

    @property
    def text(self):
        return text_of(self.body)


def text_of(page):
    page = re.sub(r"</a>(?=[,.:;)])", "", page)
    return " ".join(html.unescape(re.sub(r"(?s)<(style|script).*?</\1>|<[^>]*>", " ", page)).split())


def _ask(url, body=None, headers=None):
    parts = urlsplit(url)
    assert parts.hostname.startswith("127.")
    connection = HTTPConnection(parts.netloc, timeout=PATIENCE)
    target = parts.path + (parts.query and f"?{parts.query}")
    connection.request("GET" if body is None else "POST", target, body, headers or {})
    return connection


def fetch(url, body=None, **headers):
    with closing(_ask(url, body, headers)) as connection:
        response = connection.getresponse()
        return Reply(response.status, response.read().decode(), dict(response.getheaders()))


def origin_of(url):
    return f"http://{urlsplit(url).netloc}"


def post(url, **fields):
    return fetch(url, urlencode(fields, doseq=True), Origin=origin_of(url))


class Tab:
    """One page after another, reached by links and buttons alone, as in a browser with no scripts."""

    def __init__(self, url):
        self.url = url
        self._arrive(url, fetch(url))

    def _arrive(self, url, reply):
        while reply.status == 303:
            reply = fetch(url := urljoin(url, reply.headers["location"]))
        self.url, self.status, self.text = url, reply.status, reply.text
        self.page = BeautifulSoup(reply.body, "html.parser")
        return self

    def texts(self, selector):
        return [" ".join(each.get_text().split()) for each in self.page.select(selector)]

    def _named(self, tag, name, within):
        found = zip(self.page.select(f"{within} {tag}"), self.texts(f"{within} {tag}"), strict=True)
        matching = [each for each, text in found if re.fullmatch(name, text)]
        assert matching, f"no {tag} {name!r} in: {self.text}"
        return matching[0]

    def follow(self, name, within=""):
        url = urljoin(self.url, self._named("a", name, within)["href"]).partition("#")[0]
        return self._arrive(url, fetch(url, Referer=self.url))

    def press(self, name, within="", **typed):
        button = self._named("button", name, within)
        form = button.find_parent("form")
        fields = {each["name"]: each.get("value", "") for each in form.select("input[name], select[name]")}
        assert set(typed) <= set(fields)
        fields |= typed | ({button["name"]: button["value"]} if button.get("name") else {})
        url = urljoin(self.url, form["action"]).partition("#")[0]
        if form.get("method") == "post":
            return self._arrive(url, post(url, **fields))
        return self._arrive(url := f"{url}?{urlencode(fields)}", fetch(url))

    def value(self, selector):
        return self.page.select_one(selector)["value"]


class Updates:
    """What a screen is sent while it watches."""

    def __init__(self, link):
        self.response = _ask(f"{link}events").getresponse()

    def next(self):
        """The next page, or None once the server has hung up."""
        lines = []
        for line in self.response:
            if line.startswith(b"data: "):
                lines.append(line[6:].decode())
            elif lines:
                return "".join(lines)
        return None


class Server:
    def __init__(self, ref, *options, port=0):
        self.ref = ref
        words = ["-c", str(ref.path), "serve", "--no-open", "--json", *options]
        self.lifeline = tempfile.mkdtemp() if sys.platform == "win32" else None
        program = INTERRUPTER.format(folder=self.lifeline) + PROGRAM if self.lifeline else PROGRAM
        self.process = subprocess.Popen(
            [sys.executable, "-c", program, *words, *["--port", str(port)] * (port is not None)],
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.ready = json.loads(self.process.stdout.readline() or self.process.stderr.read())
        self.referee, self.table, self.players = (self.ready[key] for key in ("referee", "table", "players"))
        self.port = urlsplit(self.referee).port

    def last_entry(self):
        return self.ref.sql("SELECT max(id) FROM entries")[0][0]

    def seen(self, entry=None):
        """What a screen that knew of the entries up to that one would send."""
        return self.ref.sql("SELECT id || ':' || hash FROM entries WHERE id = ?", entry or self.last_entry())[
            0
        ][0]

    def do(self, seen=None, **fields):
        return post(f"{self.referee}do", seen=self.seen(seen), **fields)

    def tries(self, **fields):
        return post(f"{self.referee}review", seen=self.seen(), **fields)

    def open(self, path=""):
        return Tab(self.referee + path)

    def stop(self):
        """As with Ctrl-C, which must be clean and silent."""
        if self.process.returncode is None:
            if self.lifeline:
                Path(self.lifeline).rmdir()
            else:
                self.process.send_signal(signal.SIGINT)
            ending = (*self.process.communicate(timeout=PATIENCE), self.process.returncode)
            assert ending == ("", "", 0), ending


def pause(page):
    """The next tap is a new one, as if the referee had taken a moment over it."""
    page.evaluate("dispatchEvent(new Event('beforeinput'))")
