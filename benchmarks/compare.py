"""Times the quickest commands beside another version's: python benchmarks/compare.py CHECKOUT"""

import sys
from collections import defaultdict
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import LEDGER, timed
from run import HERE, TARGET_SIZE, write_notes

COMMANDS = ("status", "hit Bran 1", "undo", "round")
REPEATS = 41


def compare(other: Path, folder: Path) -> None:
    write_notes("long_campaign.py", TARGET_SIZE, folder / "notes.txt")
    versions = []
    for index, source in enumerate((other, HERE.parent)):
        ledger, campaign = ["env", f"PYTHONPATH={source.resolve()}", LEDGER], str(folder / f"{index}.db")
        timed([*ledger, "new", campaign])
        timed([*ledger, "-c", campaign, "run", folder / "notes.txt"])
        versions.append([*ledger, "-c", campaign])
    pairs = defaultdict(list)
    for _ in range(REPEATS):
        for line in COMMANDS:
            pairs[line].append([timed([*version, *line.split()]).seconds for version in versions])
    print("| median seconds | the other | this one | median ratio of a pair |\n| --- | --- | --- | --- |")
    for line, times in pairs.items():
        theirs, ours = map(median, zip(*times, strict=True))
        print(f"| {line} | {theirs:.3f} | {ours:.3f} | {median(new / old for old, new in times):.2f} |")


if __name__ == "__main__":
    # Python would quietly fall back on the installed version.
    if len(sys.argv) != 2 or not Path(sys.argv[1], "ledger", "cli.py").is_file():
        sys.exit("Name a checkout of another version: python benchmarks/compare.py CHECKOUT")
    with TemporaryDirectory() as scratch:
        compare(Path(sys.argv[1]), Path(scratch))
