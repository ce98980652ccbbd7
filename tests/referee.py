"""Drives the ledger as a referee does: by its command line."""

import io
import json
import shlex
import sqlite3
import sys
from contextlib import closing, redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from ledger import Campaign, cli
from ledger.store.chain import link

ROOT = Path(__file__).parents[1]
PROGRAM = [sys.executable, "-m", "ledger"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def shell(*words):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        code = cli.run([str(word) for word in words], "ledger")
    return Result(code, out.getvalue(), err.getvalue())


class Referee:
    def __init__(self, path):
        self.path = Path(path)

    @classmethod
    def starting(cls, path, *rules):
        assert shell("new", path, *rules).code == 0
        return cls(path)

    def tries(self, line):
        return shell("-c", self.path, *(shlex.split(line) if isinstance(line, str) else line))

    def says(self, line):
        result = self.tries(line)
        assert (result.code, result.err) == (0, ""), f"{line}: {result.err or result.out}"
        return result.out

    def asks(self, line):
        return json.loads(self.says(f"{line} --json"))

    def play(self, notes):
        """Runs notes. Their `check` lines are assertions: one that fails raises."""
        with Campaign(self.path) as campaign:
            campaign.run(notes)

    def sees(self, name, *fields):
        (creature,) = self.asks(f"status {shlex.quote(name)}")["creatures"]
        return creature[fields[0]] if len(fields) == 1 else tuple(creature[field] for field in fields)

    def names(self):
        return [creature["name"] for creature in self.asks("status")["creatures"]]

    def is_refused(self, line, code=1):
        """Returns the message, having made sure that nothing was written."""
        before = self.path.read_bytes()
        result = self.tries(line)
        assert (result.code, result.out) == (code, "")
        assert self.path.read_bytes() == before
        return result.err

    def sql(self, query, *parameters):
        with closing(sqlite3.connect(self.path)) as connection, connection:
            return connection.execute(query, parameters).fetchall()

    def tamper(self, *queries):
        for (trigger,) in self.sql("SELECT name FROM sqlite_master WHERE type = 'trigger'"):
            self.sql(f"DROP TRIGGER {trigger}")
        for query in queries:
            self.sql(query)

    def forge(self, *queries):
        """Tampers, and then makes the chain whole again."""
        self.tamper(*queries)
        before = ""
        for header in self.sql("SELECT * FROM entries ORDER BY id"):
            before = link(before, header, self.sql("SELECT * FROM events WHERE entry = ?", header[0]))
            self.sql("UPDATE entries SET hash = ? WHERE id = ?", before, header[0])
        self.sql("UPDATE head SET hash = ?", before)
