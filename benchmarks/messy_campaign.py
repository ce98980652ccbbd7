#!/usr/bin/env python3
"""Print a messy campaign as a notes file: messy_campaign.py ENTRIES.

It has four parties and effects, a `draw` follows one blow in five, and one entry in fifty is a correction.
Entry numbers count on its being run in a new campaign.
"""

import random
import sys
from itertools import cycle

from long_campaign import FIGHTER, PARTY, RECOVERY, RULES, SEER, evening

# Each party's first member is its Seer.
PARTIES = {
    "Amber": ["Ilse", *PARTY],
    "Birch": ["Gerd", "Hale", "Ivo", "Jory", "Kesh", "Lark"],
    "Cinder": ["Orla", "Pell", "Quin", "Rusk", "Sabe", "Tove"],
    "Dusk": ["Wren", "Xan", "Yara", "Zed", "Arno", "Bede"],
}
EFFECTS = ("poisoned --hurts 1 --for '2 rounds'", "blessed --bonus 1 --for '3 rounds'")
ENTRIES_A_CORRECTION, BLOWS_A_DRAW = 50, 5


class Notes:
    """Corrections fall on this evening's scratches, so that none strands a later line."""

    def __init__(self, dice: random.Random) -> None:
        self.dice, self.lines, self.corrections, self.blows = dice, [RULES], 0, 0
        self.scratches: list[tuple[int, str]] = []
        self.ways = cycle(("undo", "amend", "void", "undo", "insert"))

    def play(self, line: str) -> None:
        self.lines.append(line)
        verb, name, *_ = (*line.split(), "")
        self.blows += verb == "hit"
        if verb != "hit" or "--by Gnoll" not in line:
            return
        # `new` is entry 1.
        entry = len(self.lines) + 1
        if self.blows >= BLOWS_A_DRAW:
            self.blows -= BLOWS_A_DRAW
            self.lines.append(f"draw {name} {self.dice.randint(2, 10)}")
        else:
            self.scratches.append((entry, name))
        if self.scratches and len(self.lines) >= ENTRIES_A_CORRECTION * (self.corrections + 1):
            self.correct(*self.scratches.pop(self.dice.randrange(len(self.scratches))))

    def correct(self, entry: int, name: str) -> None:
        self.corrections += 1
        self.lines += {
            "undo": [f"hurt {name} 9", "undo"],
            "amend": [f"amend {entry} 'hit {name} 1' --why misheard"],
            "void": [f"void {entry} --why missed"],
            "insert": [f"insert {entry} 'heal {name} 1' --why forgotten"],
        }[next(self.ways)]


def main() -> None:
    notes = Notes(dice := random.Random(1))
    for party, (seer, *fighters) in PARTIES.items():
        notes.lines += [f"party {party} --on 'day 1'", f"add {seer} {SEER}"]
        notes.lines += [f"add {name} {FIGHTER}" for name in fighters]
    for number, (party, (seer, *fighters)) in enumerate(cycle(PARTIES.items()), 1):
        if len(notes.lines) >= int(sys.argv[1]):
            break
        notes.scratches.clear()
        for line in (f"party {party}", *evening(number, dice, fighters, seer), RECOVERY):
            notes.play(line)
            if line.startswith("add Gnoll"):
                notes.play(f"afflict {seer} {dice.choice(EFFECTS)}")
    print("\n".join([*notes.lines, "party Amber"]))


if __name__ == "__main__":
    main()
