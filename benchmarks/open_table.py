#!/usr/bin/env python3
"""Print a long open table as a notes file: open_table.py ENTRIES. It has 8 parties and 60 characters."""

import random
import sys
from itertools import cycle

from long_campaign import FIGHTER, RECOVERY, RULES, SEER, evening

# Each party's first member is its Seer.
PARTIES = {
    "Amber": "Ilse Bran Oda Tam Wick Dorn Edda Finn",
    "Birch": "Gerd Hale Ivo Jory Kesh Lark Mabe Nils",
    "Cinder": "Orla Pell Quin Rusk Sabe Tove Ulf Vesna",
    "Dusk": "Wren Xan Yara Zed Arno Bede Cass Dagny",
    "Elder": "Egil Fara Gwyn Hob Inga Jute Knut",
    "Flint": "Lise Moss Nessa Osk Piet Runa Sten",
    "Gorse": "Thora Una Vidar Wulf Ylva Zora Asta",
    "Heath": "Bodil Cort Dirk Elke Frey Gorm Hild",
}


def main() -> None:
    dice = random.Random(1)
    lines = [RULES]
    for party, members in PARTIES.items():
        seer, *fighters = members.split()
        lines += [f"party {party} --on 'day 1'", f"add {seer} {SEER}"]
        lines += [f"add {name} {FIGHTER}" for name in fighters]
    for number, (party, members) in enumerate(cycle(PARTIES.items()), 1):
        if len(lines) >= int(sys.argv[1]):
            break
        seer, *fighters = members.split()
        # They recover only when they next meet, so that the board has a date to work out for each.
        lines += [f"party {party}", RECOVERY, *evening(number, dice, fighters, seer)]
    print("\n".join([*lines, "party Amber"]))


if __name__ == "__main__":
    main()
