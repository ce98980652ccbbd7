"""Work that could grow faster than its input: many corrections, many targets, and outsize files."""

from collections.abc import Iterator
from pathlib import Path
from shutil import copy
from statistics import median

from measuring import LEDGER, timed

MOST_MEGABYTES = 150
OPENING = "rules advanced\nadd Bran --hp 90000 --con 12\n"
BLOWS = "hit Bran 1\nhit Bran 2\n{}\nhit Bran 1\nhit Bran 3\n{}\n"
GIANTS = "add M --monster --hp 100000 --count 20\nhit M* 99999\n"
# The words, the file that they read and its text, and the exit code that is expected.
OUTSIZE = {
    "a CSV header with 16,000 commas": (
        "import --monster",
        "wide.csv",
        "name,hp" + "," * 16_000 + "\n" + "".join(f"M{number},5\n" for number in range(1000)),
        0,
    ),
    "a TOML key of 20,000 parts": ("import", "deep.toml", "a." * 19_999 + "a = 1", 1),
    "a line of 200,000 words": ("run", "long.txt", "note" + " word" * 200_000, 1),
}


def rows(folder: Path, repeats: int) -> Iterator[tuple[str, str, str]]:
    """Each is the work, what was measured, and the target."""
    empty, campaign, notes = folder / "empty.db", folder / "strained.db", folder / "strained.txt"
    ledger = [LEDGER, "-c", str(campaign)]
    timed([LEDGER, "new", empty])

    def record(text: str) -> float:
        copy(empty, campaign)
        notes.write_text(text)
        return timed([*ledger, "run", notes, "--quiet"]).seconds

    def seconds(*words: str, code: int = 0) -> float:
        return median(timed([*ledger, *words], code).seconds for _ in range(repeats))

    for lines in (6_000, 24_000):
        texts = [
            OPENING + BLOWS.format(*each) * (lines // 6)
            for each in (("draw Bran 7", "undo"), ("note a", "note b"))
        ]
        pairs = [[record(text) for text in texts] for _ in range(repeats)]
        ratio = median(corrected / noted for corrected, noted in pairs)
        yield (
            f"run of {lines:,} lines, a third of them draw or undo",
            f"{median(each[0] for each in pairs):.3f} s ({ratio:.2f})",
            f"2 x the same with notes: {'met' if ratio <= 2 else 'MISSED'}",
        )
    for targets in (300, 900):
        record(f"add M --monster --hp 5 --count {targets}\nhit M* 1\nvoid 2 --why 'never there'\n")
        yield f"review of a blow on {targets} targets", f"{seconds('review', code=1):.3f} s", "linear"
    record(GIANTS)
    yield "forecast of 20 at 1 of 100,000 HP", f"{seconds('forecast'):.3f} s", "quick"
    yield (
        "rest 36500 days for 20 by name",
        f"{seconds('rest', '36500', 'days', 'M*', code=1):.3f} s",
        "refused",
    )
    for name, (words, file, text, code) in OUTSIZE.items():
        copy(empty, campaign)
        (folder / file).write_text(text)
        sample = timed([*ledger, *words.split(), folder / file], code)
        yield (
            f"{name}, {'refused' if code else 'read'}",
            f"{sample.seconds:.3f} s, {sample.megabytes:.0f} MB",
            f"{MOST_MEGABYTES} MB: {'met' if sample.megabytes <= MOST_MEGABYTES else 'MISSED'}",
        )
