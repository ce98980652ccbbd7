"""Merging one evening into a long campaign, against `verify`."""

import shutil
import subprocess
import sys
from pathlib import Path
from statistics import median

from measuring import LEDGER, timed

ENTRIES, REPEATS, MOST_VERIFIES = 100_000, 3, 2
EVENING = ["fight Apart", "add Wolf --monster --hp 200", *["hit Wolf 1", "round"] * 50, "fight --end"]


def row(folder: Path) -> tuple[str, str, str]:
    notes, start, here, there = (folder / name for name in ("long.txt", "start.db", "here.db", "there.db"))
    with notes.open("w") as file:
        subprocess.run(
            [sys.executable, Path(__file__).with_name("long_campaign.py"), str(ENTRIES)],
            stdout=file,
            check=True,
        )
    timed([LEDGER, "new", start])
    timed([LEDGER, "-c", start, "run", notes])
    shutil.copyfile(start, there)
    notes.write_text("\n".join(EVENING))
    timed([LEDGER, "-c", there, "run", notes, "--again"])
    timed([LEDGER, "-c", start, "note", "played apart"])
    merges, verifies = [], []
    for _ in range(REPEATS):
        shutil.copyfile(start, here)
        verifies.append(timed([LEDGER, "-c", here, "verify"]).seconds)
        merges.append(timed([LEDGER, "-c", here, "merge", there]).seconds)
    ratio = median(merges) / median(verifies)
    return (
        f"merge of {len(EVENING)} entries into {ENTRIES:,}",
        f"{median(merges):.3f} s ({ratio:.2f})",
        f"{MOST_VERIFIES} x verify: {'met' if ratio <= MOST_VERIFIES else 'MISSED'}",
    )
