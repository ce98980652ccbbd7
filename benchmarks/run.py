"""Measures the ledger against its speed targets: python benchmarks/run.py [PART...] [ENTRIES...]"""

import json
import os
import platform
import subprocess
import sys
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import merging
import publishing
import strains
import written_page
from long_campaign import FIGHTER, PARTY
from measuring import LEDGER, Sample, first_page, timed, typed_at_the_prompt
from phones import served

HERE = Path(__file__).parent
SIZES = (100_000, 1_000_000)
TARGET_SIZE, LARGEST = 100_000, 1_000_000
QUICK_REPEATS, SLOW_REPEATS = 9, 3
# For each slow repeat. A full replay lies nearer its target than the machine's noise does to one timing.
REPLAY_PAIRS = 7

FLOOR, APPEND, REPLAY = "import floor", "eventsourcing append", "eventsourcing replay"
FULL_REPLAY, PLAY = "--no-cache status", "a line in play"
AT_ONCE = ("status", "hit", "round", "undo")
TIDY, MESSY = "long_campaign.py", "messy_campaign.py"
WORKLOADS = {"tidy": TIDY, "messy": MESSY}
OTHER_PARTS = ("strains", "merge", "writeup", "publish")
LATEST, FIRST_PAGE = ("replay", "recap", "log --last 5 --player"), "log, first page"
SOON = (
    *LATEST,
    FIRST_PAGE,
    "why NAME",
    "replay, first fight",
    "replay, middle fight",
    "status --at entry",
    "status --at time",
    "amend 1,000 back",
    "rest 365 days",
)
WHOLE_LOG = (FULL_REPLAY, "stats", "verify", "export")
OPEN_FLOOR, SERVED_FLOOR = "import floor, beside the open table", "import floor, beside the phones"
OPEN_TABLE = {
    "open table: status": ["status"],
    "open table: hit": ["hit", "Bran", "1"],
    "open table: board": ["board"],
}
POSTED, COMMITTED, LAUNCHED = (
    "12 phones, from the referee's screen",
    "12 phones, from a command's commit",
    "12 phones, from a command's start",
)
REFERENCES = (FLOOR, OPEN_FLOOR, SERVED_FLOOR, APPEND, REPLAY)
IMPORTS = [sys.executable, "-c", "import click, sqlite_utils, rich.console, rich.table"]
# The reference that each is measured against, and the most that the ratio may be.
TARGETS = {
    **dict.fromkeys(AT_ONCE, (FLOOR, 1.4)),
    **dict.fromkeys(SOON, (FLOOR, 2.5)),
    PLAY: (FLOOR, 0.1),
    FULL_REPLAY: (REPLAY, 0.6),
    "stats": (FULL_REPLAY, 2.0),
    "run": (APPEND, 5.0),
    **dict.fromkeys(OPEN_TABLE, (OPEN_FLOOR, 1.4)),
    **dict.fromkeys((POSTED, COMMITTED), (SERVED_FLOOR, 2.0)),
}
MOST_GROWTH, MOST_MEGABYTES = 12, 150

Results = dict[tuple[str, int], list[Sample]]


def ask(campaign: Path, *words: str) -> str:
    return subprocess.run([LEDGER, "-c", campaign, *words], check=True, capture_output=True, text=True).stdout


def write_notes(workload: str, size: int, notes: Path) -> None:
    with notes.open("w") as file:
        subprocess.run([sys.executable, HERE / workload, str(size)], stdout=file, check=True)


def build(folder: Path, workload: str, size: int, results: Results) -> Path:
    notes, campaign = folder / f"{size}.txt", folder / f"{size}.db"
    write_notes(workload, size, notes)
    for _ in range(1 if size >= LARGEST else SLOW_REPEATS):
        for old in (campaign, *folder.glob(f"reference-{size}.db*")):
            old.unlink(missing_ok=True)
        timed([LEDGER, "new", campaign])
        results["run", size].append(timed([LEDGER, "-c", campaign, "run", notes]))
        # No target at the largest size is measured against it.
        if size < LARGEST:
            results[APPEND, size].append(time_reference(folder, "append", size))
    return campaign


def time_reference(folder: Path, action: str, size: int) -> Sample:
    return timed([sys.executable, HERE / "reference.py", action, folder / f"reference-{size}.db", str(size)])


def measure_whole_log(folder: Path, campaigns: dict[int, Path], results: Results) -> None:
    """Both sizes in turn, and the reference beside each replay that is held to it."""
    for _ in range(SLOW_REPEATS):
        for size, campaign in campaigns.items():
            for name in WHOLE_LOG:
                results[name, size].append(timed([LEDGER, "-c", campaign, *name.split()]))
            for _ in range(REPLAY_PAIRS if size < LARGEST else 0):
                results[REPLAY, size].append(time_reference(folder, "replay", size))
                results[FULL_REPLAY, size].append(timed([LEDGER, "-c", campaign, *FULL_REPLAY.split()]))


def quick_commands(campaign: Path) -> list[tuple[str, list[str]]]:
    """Whatever records is undone again, so that each repeat meets the same party."""
    today = json.loads(ask(campaign, "status", "--json"))
    fights = json.loads(ask(campaign, "replay", "--list", "--json"))["fights"]
    old = next(
        each
        for each in json.loads(ask(campaign, "log", "--last", "1000", "--json"))["entries"]
        if each["line"].startswith("spend")
    )
    undo = ("undo", ["undo"])
    return [
        ("status", ["status"]),
        ("why NAME", ["why", "Bran"]),
        *((line, line.split()) for line in LATEST),
        ("replay, first fight", ["replay", "1"]),
        ("replay, middle fight", ["replay", str(len(fights) // 2)]),
        ("status --at entry", ["status", "--at", str(today["entry"] // 2 - 7)]),
        ("status --at time", ["status", "--at", f"day {today['clock']['day'] // 3} 14:00"]),
        *(("hit", ["hit", "Bran", "20"]), ("round", ["round"]), ("rest 365 days", ["rest", "365", "days"])),
        *(undo, undo, undo),
        (
            "amend 1,000 back",
            ["amend", str(old["entry"]), old["line"].replace(" 1 ", " 2 "), "--why", "misheard"],
        ),
        ("", ["undo"]),
    ]


def measure_open_table(folder: Path, size: int, results: Results) -> None:
    notes, campaign = folder / f"open-{size}.txt", folder / f"open-{size}.db"
    write_notes("open_table.py", size, notes)
    timed([LEDGER, "new", campaign])
    ask(campaign, "run", str(notes))
    for _ in range(QUICK_REPEATS):
        for name, words in OPEN_TABLE.items():
            results[OPEN_FLOOR, size].append(timed(IMPORTS))
            results[name, size].append(timed([LEDGER, "-c", campaign, *words]))
        ask(campaign, "undo")


def measure_phones(campaign: Path, size: int, results: Results) -> None:
    """Six more join the party, and all twelve are hurt in a fight, so that every phone has much to show."""
    newcomers = ("Edda", "Finn", "Gerd", "Hale", "Ivo", "Jory")
    for name in newcomers:
        ask(campaign, "add", name, *FIGHTER.split())
    ask(campaign, "fight", "Watched")
    for name in ("Ilse", *PARTY, *newcomers):
        ask(campaign, "hit", name, "12", "--card", "5")
    with served(campaign) as table:
        for _ in range(QUICK_REPEATS):
            results[SERVED_FLOOR, size].append(timed(IMPORTS))
            results[POSTED, size].append(table.from_the_screen())
            for name, sample in zip((COMMITTED, LAUNCHED), table.from_a_shell(), strict=True):
                results[name, size].append(sample)


def measure(folder: Path, workload: str, sizes: Sequence[int]) -> Results:
    results: Results = defaultdict(list)
    campaigns = {size: build(folder, workload, size, results) for size in sizes}
    measure_whole_log(folder, campaigns, results)
    commands = {size: quick_commands(campaign) for size, campaign in campaigns.items()}
    # Interleaved, so that a busy moment on the machine weighs on all alike.
    for _ in range(QUICK_REPEATS):
        for size, campaign in campaigns.items():
            for index, (name, words) in enumerate(commands[size]):
                if index % 5 == 0:
                    results[FLOOR, size].append(timed(IMPORTS))
                results[name, size].append(timed([LEDGER, "-c", campaign, *words]))
            results[FIRST_PAGE, size].append(first_page([LEDGER, "-c", campaign, "log"]))
    for size, campaign in campaigns.items():
        results[PLAY, size] = typed_at_the_prompt(
            campaign, ["hit Bran 1", "round", "heal Bran 1"] * QUICK_REPEATS
        )
        if workload == TIDY and size < LARGEST:
            measure_phones(campaign, size, results)
            measure_open_table(folder, size, results)
    return results


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def report(results: Results, sizes: Sequence[int]) -> None:
    def seconds(name: str, size: int) -> float:
        return median(sample.seconds for sample in results[name, size])

    def ratio(name: str, size: int) -> float | None:
        if name in TARGETS and results[name, size] and results[TARGETS[name][0], size]:
            return seconds(name, size) / seconds(TARGETS[name][0], size)
        return None

    def cell(name: str, size: int) -> str:
        if not results[name, size]:
            return ""
        return f"{seconds(name, size):.3f}" + (f" ({found:.2f})" if (found := ratio(name, size)) else "")

    row("median seconds (ratio)", *(f"{size:,}" for size in sizes), f"target at {TARGET_SIZE:,}")
    row(*["---"] * (len(sizes) + 2))
    for name in dict.fromkeys((*REFERENCES, *TARGETS, LAUNCHED, *WHOLE_LOG)):
        target = ""
        if found := ratio(name, TARGET_SIZE):
            reference, most = TARGETS[name]
            target = f"{most:.2g} x {reference.partition(',')[0]}: {'met' if found <= most else 'MISSED'}"
        if any(cells := [cell(name, size) for size in sizes]):
            row(name, *cells, target)
    if {TARGET_SIZE, LARGEST} <= set(sizes):
        print()
        row(f"at {LARGEST:,}", f"x its time at {TARGET_SIZE:,}", "peak MB", "target")
        row(*["---"] * 4)
        for name in (*AT_ONCE, *LATEST, *WHOLE_LOG):
            growth = seconds(name, LARGEST) / seconds(name, TARGET_SIZE)
            peak = max(sample.megabytes for sample in results[name, LARGEST])
            met = "met" if growth <= MOST_GROWTH and peak <= MOST_MEGABYTES else "MISSED"
            row(
                name,
                f"{growth:.2f}",
                f"{peak:.0f}",
                f"{MOST_GROWTH} x, {MOST_MEGABYTES} MB: {met}" if name in WHOLE_LOG else "no slower",
            )


def main() -> None:
    sizes = [int(word) for word in sys.argv[1:] if word.isdecimal()] or list(SIZES)
    parts = [word for word in sys.argv[1:] if not word.isdecimal()] or [*WORKLOADS, *OTHER_PARTS]
    if not set(parts) <= {*WORKLOADS, *OTHER_PARTS}:
        sys.exit(f"The parts are {', '.join((*WORKLOADS, *OTHER_PARTS))}.")
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"Python {platform.python_version()}, {machine}")
    for workload in (WORKLOADS[part] for part in parts if part in WORKLOADS):
        print(f"\n{workload}\n")
        with TemporaryDirectory() as folder:
            report(measure(Path(folder), workload, sizes), sizes)
    if not set(parts) & set(OTHER_PARTS):
        return
    print()
    row("work", "measured", "target")
    row(*["---"] * 3)
    with TemporaryDirectory() as folder:
        for cells in strains.rows(Path(folder), SLOW_REPEATS) if "strains" in parts else ():
            row(*cells)
        if "merge" in parts:
            row(*merging.row(Path(folder)))
        if "writeup" in parts:
            row(*written_page.row(Path(folder), IMPORTS, QUICK_REPEATS))
        if "publish" in parts:
            write_notes(TIDY, min(sizes), notes := Path(folder, "published.txt"))
            lines = notes.read_text().splitlines()
            for cells in chain(
                publishing.of_a_long_campaign(Path(folder), lines, IMPORTS, SLOW_REPEATS),
                publishing.of_more_parties(Path(folder)),
            ):
                row(*cells)


if __name__ == "__main__":
    main()
