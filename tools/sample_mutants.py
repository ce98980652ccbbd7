"""Runs a random sample of mutmut's mutants, since all of them take too long. See docs/testing.md."""

import argparse
import random
import subprocess
from collections import Counter

# mutmut makes its mutants only as part of a run, so it is first given one small function.
SMALL_RUN = "projections.rules.story.x_note__mutmut_1"
CAUGHT = ("killed", "timeout")


def run(names: list[str]) -> None:
    subprocess.run(["mutmut", "run", "--max-children", "1", *names], check=True)


def verdicts() -> dict[str, str]:
    listed = subprocess.run(
        ["mutmut", "results", "--all", "true"], check=True, capture_output=True, text=True
    )
    rows = (line.strip().partition(": ") for line in listed.stdout.splitlines())
    return {name: verdict for name, _, verdict in rows if verdict}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("size", type=int)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()

    run([SMALL_RUN])
    names = sorted(verdicts())
    sample = random.Random(given.seed).sample(names, min(given.size, len(names)))
    run(sample)
    found = verdicts()
    for name in sorted(sample):
        if found[name] not in CAUGHT:
            print(f"{found[name]}: {name}")
    counts = Counter(found[name] for name in sample)
    caught = sum(counts[verdict] for verdict in CAUGHT)
    print(dict(counts))
    print(f"Caught {caught} of {len(sample)} ({caught / len(sample):.1%}), drawn from {len(names)}.")


if __name__ == "__main__":
    main()
