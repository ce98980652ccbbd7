"""Work that could grow faster than its input: many corrections, many targets, and outsize files."""

from collections.abc import Callable, Iterator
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
TROLL = "add Troll --monster --hp 30 --regenerates 3\nafflict Troll poisoned --hurts 1\nrest 30 days\n"
RATS = "rules no-rest=0\nadd Rat --monster --hp 20 --count 20\nhurt rat* 10\n"
CONDITIONS = "rules " + " ".join(f"conditions.c{number}.hurts=1" for number in range(4000))
# The notes, the words that follow them, and the exit code that is expected.
HEAVY = {
    "why, after 30 days of poison on a troll": (TROLL, "why Troll", 0),
    "100 years on the road for 20 who never heal, refused": (RATS, "travel 36500 days", 1),
    "13 years of the same": (RATS, "travel 4900 days", 0),
    "100 years of rest for 27": ("add Rat --monster --hp 5 --count 27", "rest 36500 days", 0),
    "status under 4,000 house conditions": (CONDITIONS, "status", 0),
}
MOST_SECONDS = 4
# Three times the work may take this many times as long, which leaves a tenth for noise.
LINEAR = 3.3


def amendments(count: int) -> str:
    amended = (f'amend {entry + 3} "hurt Bran 2" --why misheard\n' for entry in range(count))
    return "add Bran --hp 90000 --con 12\n" + "hurt Bran 1\n" * count + "".join(amended)


def characters(count: int) -> str:
    arrivals = (f"add Hero{each} --hp 30 --con 12\nhurt Hero{each} 20\n" for each in range(count))
    return f"session\nfight Ford\n{''.join(arrivals)}round\nfight --end\n"


def parties(count: int) -> str:
    return "session\n" + "".join(
        f"party Band{each} --on 'day 1'\nadd Hero{each} --hp 30 --con 12 --count 5\n"
        f"fight Ford\nhurt Hero{each}-1 20\nround\nfight --end\nrest 2 days\n"
        for each in range(count)
    )


# The notes for a size, the smaller size, and the words to time after them, if not the `run` itself.
GROWING: dict[str, tuple[Callable[[int], str], int, str]] = {
    "run with {} amendments": (amendments, 600, ""),
    "recap of {} characters": (characters, 500, "recap"),
    "recap of {} parties": (parties, 40, "recap"),
}


def growth(folder: Path, repeats: int) -> Iterator[tuple[str, str, str]]:
    """In processor time, which other work on the machine disturbs less."""
    campaign, notes = folder / "grown.db", folder / "grown.txt"
    ledger = [LEDGER, "-c", str(campaign)]

    def record(text: str) -> float:
        campaign.unlink(missing_ok=True)
        notes.write_text(f"new basic\n{text}")
        return timed([*ledger, "run", notes, "--quiet"]).processor_seconds

    def seconds(text: str, words: str) -> float:
        if not words:
            return median(record(text) for _ in range(repeats))
        record(text)
        return median(timed([*ledger, *words.split()]).processor_seconds for _ in range(repeats))

    for name, (write, size, words) in GROWING.items():
        small, large = seconds(write(size), words), seconds(write(3 * size), words)
        yield (
            name.format(f"{3 * size:,}"),
            f"{large:.3f} s ({large / small:.2f})",
            f"{LINEAR} x a third as many: {'met' if large / small <= LINEAR else 'MISSED'}",
        )
    for name, (text, words, code) in HEAVY.items():
        record(text)
        sample = timed([*ledger, *words.split()], code)
        is_met = sample.processor_seconds <= MOST_SECONDS and sample.megabytes <= MOST_MEGABYTES
        yield (
            name,
            f"{sample.processor_seconds:.3f} s, {sample.megabytes:.0f} MB",
            f"{MOST_SECONDS} s and {MOST_MEGABYTES} MB: {'met' if is_met else 'MISSED'}",
        )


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
    yield from growth(folder, repeats)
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
