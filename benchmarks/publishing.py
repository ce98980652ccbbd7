"""Publishing, at first and again, and a character's page. All are in processor time."""

import json
import os
import random
import resource
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing
from http.client import HTTPConnection
from pathlib import Path
from statistics import median
from urllib.parse import urlsplit

import long_campaign
from long_campaign import FIGHTER, PARTY, RECOVERY, RULES, SEER
from measuring import LEDGER

MOST_AGAIN, MOST_FLOORS, PARTIES = 0.1, 5, (20, 60)


class Bench:
    """A campaign, with a user's folder of its own so that nothing is kept from another run."""

    def __init__(self, folder: Path) -> None:
        folder.mkdir()
        self.folder, self.ledger = folder, [LEDGER, "-c", str(folder / "campaign.db")]
        self.environment = os.environ | dict.fromkeys(("XDG_CONFIG_HOME", "HOME"), str(folder))
        self.seconds([LEDGER, "new", self.ledger[-1]])

    def seconds(self, command: Sequence[str]) -> float:
        before = _spent()
        subprocess.run(command, env=self.environment, check=True, stdout=subprocess.DEVNULL)
        return _spent() - before

    def play(self, lines: Sequence[str]) -> None:
        (notes := self.folder / "notes.txt").write_text("\n".join(lines))
        self.seconds([*self.ledger, "run", str(notes), "--quiet", "--again"])

    def publish(self) -> float:
        return self.seconds([*self.ledger, "publish", str(self.folder / "site")])

    def serve(self, pages: int) -> float:
        """A server's whole life, in which Bran's player asks that many times for his page."""
        before, command = _spent(), [*self.ledger, "serve", "--no-open", "--port", "0", "--json"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, env=self.environment) as server:
            try:
                assert server.stdout
                link = urlsplit(json.loads(server.stdout.readline())["players"]["Bran"])
                for page in ["", *["character"] * pages]:
                    with closing(HTTPConnection(link.netloc, timeout=300)) as connection:
                        connection.request("GET", link.path + page)
                        if (answer := connection.getresponse()).status != 200 or not answer.read():
                            raise RuntimeError(f"the server answered {answer.status} {answer.reason}")
            finally:
                server.terminate()
        return _spent() - before


def _spent() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def _row(work: str, seconds: float, reference: float, most: float, of: str) -> tuple[str, str, str]:
    ratio = seconds / reference
    return work, f"{seconds:.3f} s ({ratio:.3f})", f"{most:g} x {of}: {'met' if ratio <= most else 'MISSED'}"


def open_table(parties: int, ended: bool) -> list[str]:
    """Each party plays one evening, and may be left in the middle of a fight."""
    dice, lines = random.Random(1), [RULES]
    for number in range(1, parties + 1):
        seer, *fighters = (f"{name}{number}" for name in ("Ilse", *PARTY))
        lines += [f"party P{number} --on 'day 1'", f"add {seer} {SEER}"]
        lines += [f"add {name} {FIGHTER}" for name in fighters]
        lines += [*long_campaign.evening(number, dice, fighters, seer), RECOVERY]
        lines += [] if ended else ["fight Ambush", f"hit {seer} 1"]
    return lines


def of_a_long_campaign(
    folder: Path, notes: Sequence[str], imports: Sequence[str], repeats: int
) -> Iterator[tuple[str, str, str]]:
    bench, dice = Bench(folder / "long"), random.Random(2)
    bench.play(notes)
    first, again = bench.publish(), []
    yield f"publish of {len(notes):,} entries", f"{first:.3f} s", ""
    for number in range(repeats):
        bench.play([*long_campaign.evening(number, dice, PARTY, "Ilse"), RECOVERY])
        again.append(bench.publish())
    yield _row("publish after one more evening", median(again), first, MOST_AGAIN, "the first")

    cold, floors, idle, warm = bench.serve(1), [], [], []
    for _ in range(repeats):
        floors += [bench.seconds(imports) for _ in range(3)]
        bench.play(["hit Bran 1"])
        idle.append(bench.serve(0))
        warm.append(bench.serve(1))
    floor = median(floors)
    yield "import floor", f"{floor:.3f} s", ""
    for work, seconds in (("the first time ever", cold), ("after an entry and a restart", median(warm))):
        yield _row(f"a character's page, {work}", seconds - median(idle), floor, MOST_FLOORS, "import floor")


def of_more_parties(folder: Path, sizes: tuple[int, int] = PARTIES) -> Iterator[tuple[str, str, str]]:
    for ended, how in ((True, ""), (False, ", each left in a fight")):
        found = []
        for parties in sizes:
            bench = Bench(folder / f"{parties}-{ended}")
            bench.play(open_table(parties, ended))
            found.append(bench.publish())
        work = f"publish of {sizes[1]} parties{how}"
        yield _row(work, found[1], found[0], sizes[1] / sizes[0], f"that of {sizes[0]}")
