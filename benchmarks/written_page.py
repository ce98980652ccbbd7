"""A model-written page of 200 lines, in mixed styles, and how long `writeup` takes over it."""

import json
import subprocess
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import median

from measuring import LEDGER, timed

MOST_RATIO = 10
PARTY = """new attrition
add Brannoc --hp 40 --con 14 --save 13 --level 4
add Kesh --hp 28 --con 12 --save 14 --level 3
add Oda --hp 24 --con 12 --save 14 --level 3
add Ilse --hp 30 --con 12 --save 12 --level 3 --class Seer
"""
FOES = ("gnoll", "bandit", "ghoul", "zombie", "kobold", "cultist", "lizard", "harpy", "troglodyte", "wight")
SCENE = """## The {foe}s' lair
The ferryman wanted {coin} gp for the crossing, and would not say a word about any {foe}.
FIGHT - the {foe}s
add 2 {foe}s hp {first}, {second}
- Bran hits {foe} 1 for {blow}
- Kesh misses {foe} 2, Oda misses
- {foe} 2 hits Kesh {bite}, {foe} 1 hits Oda {blow}
round 2
[20:{coin}] Brannoc: i hit {foe} 1 for {first}
[20:{coin}] Ilse: brb, {bite} min
Kesh put an arrow into the second {foe} for {bite}, and it turned on Brannoc for {blow}.
r3: oda {blow} to {foe} 2; bran -{bite}; kesh misses
somebody gets it in the leg, {blow} or {bite}
kesh hits {foe} 2 for {second}
end of fight
Ilse clw on Kesh {bite}
found {coin} gp, {blow} garnets and a brass key
Oda drinks a potion, heals {blow}
{bite} turns searching the lair
rest {first} days
"""


def page() -> str:
    return "".join(
        SCENE.format(
            foe=foe, coin=10 + 4 * at, first=11 + at, second=21 - at, blow=2 + at % 4, bite=2 + at % 3
        )
        for at, foe in enumerate(FOES)
    )


def row(folder: Path, floor: Sequence[str], repeats: int) -> tuple[str, str, str]:
    """The floor is timed beside each reading, so that a busy moment weighs on both."""
    party, written = folder / "party.txt", folder / "page.txt"
    party.write_text(PARTY)
    written.write_text(page())
    ledger = [LEDGER, "-c", str(folder / "written.db")]
    timed([*ledger, "run", party])
    command = [*ledger, "writeup", str(written)]
    lines = json.loads(subprocess.run([*command, "--json"], check=True, capture_output=True).stdout)["lines"]
    kinds = Counter(each["kind"] for each in lines)
    pairs = [(timed(command).seconds, timed(floor).seconds) for _ in range(repeats)]
    seconds, floor_seconds = map(median, zip(*pairs, strict=True))
    ratio = seconds / floor_seconds
    return (
        f"writeup of {len(lines)} lines, {kinds['read']} read and {kinds['unclear']} unclear",
        f"{seconds:.3f} s ({ratio:.2f})",
        f"{MOST_RATIO} x import floor: {'met' if ratio <= MOST_RATIO else 'MISSED'}",
    )
