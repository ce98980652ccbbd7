"""Random campaigns: a seed gives a stream of plausible lines, and the ledger refuses the impossible ones."""

import random
from contextlib import suppress

from ledger import Campaign, Refusal
from ledger.parsing.words import quote
from projections.rulebook.options import OPTIONS, PRESETS

PARTY = """add Bran --hp 24 --con 12 --save 12 --bonded --attack 2d8 --defence 4 --damage d8
add Ilse --hp 14 --con 14 --save 12 --class Seer --bonded --attack d6 --defence d6 --damage d6 --armour d4
add Dorn --hp 21 --con 9 --save 12 --class Justiciar --level 4 --attack d8 --defence 5 --damage 2d6"""
PARTY_NAMES = ("Bran", "Ilse", "Dorn")
CONDITIONS = ("disease", "bleeding-neck", "disembowelled", "knocked-out", "severed-left-arm", "injured-back")

EFFECTS = (
    *(
        "poisoned --hurts 1",
        "burning --hurts 2 --with fire --every 2 rounds",
        "mending --heals 1 --every 3 rounds",
    ),
    *("blessed --bonus 1", "cursed --penalty 2", "aided --temp 5"),
)
HOUSE_RULES = (
    *(
        "rest=2 no-rest=0",
        "no-rest=2",
        "bleed=0",
        "bleed=2",
        "convalescence=1",
        "convalescence=3",
        "death=-5",
    ),
    *(
        "luck-cap=2",
        "con-bonus=3:-1,12:2",
        "conditions.disease.unconscious=yes",
        '"cures.light.drain=2 rounds"',
    ),
    "locations.9.part=throat locations.9.paralysis=coma,disease",
)


def story_line(dice, exact=False):
    """With `exact`, every card and die is typed and only the party takes part."""
    pick, number = dice.choice, dice.randint
    who, other = dice.sample(PARTY_NAMES, 2)
    option = pick(["wounds", "falls", "death", "exhaustion", "stacking"])
    typed = [
        *[f"hit {who} {number(0, 13)} --card {number(2, 10)}"] * 6,
        *[f"round +{number(1, 4)}", f"bind {who}", f"heal {who} {number(1, 15)}"] * 2,
        (
            f"cure {who} {pick(['light', 'serious', 'critical'])} "
            f"{number(1, 18)} --by Ilse --wake {number(2, 4)}"
        ),
        f"cure {who} heal {number(1, 4)} --by Ilse",
        f"cure {who} hands --by Dorn --wake 2",
        f"spend {who} {number(1, 4)}",
        f"herbs {who} {number(1, 4)} days",
        f"wait {number(1, 1500)} rounds --anyway",
        f"rest {number(1, 8)} days {pick(['', who])} --anyway",
        f"afflict {who} {pick(CONDITIONS)} --for {number(1, 30)} rounds",
        f"pool {who} {pick(['', '', '--leave'])}",
        f"set {who} hp={number(-3, 14)} --why ruled",
        f"rules {option}={pick(OPTIONS[option])}",
        f"rules {pick(HOUSE_RULES)}",
        f"hurt {who} {other} {number(0, 9)} {pick(['', '--with fire', f'--half {who}'])}",
        *[
            f"afflict {who} {pick(['', other])} {pick(EFFECTS)} --for "
            f"{pick(['3 rounds', '40 rounds', '3 days'])}"
        ]
        * 2,
        f"afflict {who} fever --hurts {number(1, 3)} --every {pick(['7 hours', '1 day'])}",
        f"raise {who} --hp {number(1, 9)} --con-loss {number(0, 1)}",
        f"set {who} regenerates={pick(['none', 'none', 2])} --why ruled",
        f"level {who} --lose",
        f"hit {who} {number(0, 9)} --by {other} --spend {number(1, 3)} --card {number(2, 10)}",
        f"stock {who} {pick(['', '', '+', '-'])}{number(1, 4)} {pick(['potions', 'herbs', 'salve'])}",
        f"stock Ilse {number(1, 2)} light --daily",
        f"heal {who} {number(1, 8)} --with potion {pick(['', f'--from {other}'])}",
        f"initiative {who} {pick(['', other])} {number(1, 6)}",
    ]
    rolled = [
        *[f"hit {who} 2d6 --by {other}", f"save {who} {pick(['', 'fail', 'fail', 'pass', '11 --spend 2'])}"]
        * 4,
        *[f"hit {pick(['gnoll*', 'Gnoll-1'])} {who} d8", "add Gnoll --monster --hd 1 --count 2 --save 14"],
        *[
            f"fight F{number(1, 9)}",
            "fight --end",
            "session",
            "wait until 18:00",
            "retire Gnoll-2",
            f"kill Gnoll-1 --by {who}",
            "initiative *",
        ],
        *[f"save {who} {pick(['', other, 5, 9, 11])} --vs spells", f"spend {who} {pick(['', 1])} --on save"]
        * 2,
        f"{pick(['hit', 'hurt'])} {pick([who, 'gnoll*'])} 2d4x2 --save {pick(['half', 'none'])} --by {other}",
        f"afflict {who} stung --{pick(['hurts', 'heals', 'temp'])} d3 --for d6+1 rounds",
        "add Troll --monster --hp 20 --regenerates 3 --count 1 --level 2",
        f"{pick(['hit', 'hurt'])} troll* 12 {pick(['', '--with acid'])}",
        *[f"draw {who} {number(2, 10)}", f"salve {who}", f"level {who}", f"cure {who} critical --by Ilse"],
        *[
            f"attack {who} --by {other}",
            f"clash {who} {other}",
            f"check {who} state=up",
            f"rules hp={pick(OPTIONS['hp'])}",
        ],
        *[
            f"afflict {who} {pick(CONDITIONS)}",
            f"lift {who} disease",
            f"set {who} max_hp={number(3, 30)} --why ruled",
        ],
    ]
    return pick(typed if exact else typed + rolled)


def correction(dice, head, parties=False):
    entry, line = dice.randint(min(head, dice.choice([2, 5, 5, 5, 5])), head), quote(story_line(dice))
    line = quote(party_line(dice)) if parties and dice.random() < 0.4 else line
    return dice.choice(
        [
            "undo",
            f"void {entry} --why w",
            f"void {entry} {head} --why w",
            f"uphold {entry}",
            f"restore {entry}",
            *[f"{verb} {entry} {line} --why w" for verb in ("amend", "insert")] * 2,
        ]
    )


def any_correction(dice, head, parties=False):
    """Moves too, and several amendments at once."""
    entry = dice.randint(min(head, 5), head)
    near = dice.randint(max(1, entry - 12), min(head, entry + 12))
    line, other = quote(story_line(dice)), quote(story_line(dice))
    return dice.choice(
        [
            *[correction(dice, head, parties)] * 6,
            f"insert --before {entry} {line} --why w",
            *[f"amend {entry} --{side} {near} --why w" for side in ("after", "before")],
            f"amend {entry} {line} --after {near} --why w",
            f"amend {entry} {line} {near} {other} --why w",
        ]
    )


def weighty_correction(dice, head, parties=False):
    """Half of them are a heavy blow, so that lives hang on them."""
    blow = f"hit {dice.choice(PARTY_NAMES)} {dice.randint(8, 26)}"
    felling = f"{dice.choice(['amend', 'insert'])} {dice.randint(5, head)} '{blow}' --why w"
    return dice.choice([felling, any_correction(dice, head, parties)])


def party_line(dice):
    who, other = dice.sample(PARTY_NAMES, 2)
    party, anyway = (
        dice.choice(["Tuesday", "Saturday", "main"]),
        dice.choice(["", "--anyway", "--anyway --travel"]),
    )
    return dice.choice(
        [
            *[f"party {party} {who} {anyway}", f"party {party}", f"join {who} {anyway}"] * 2,
            *(f"leave {who}", "downtime", f"downtime until day {dice.randint(2, 30)}", "rest until full"),
            *(f"party {party} --on day {dice.randint(1, 30)}", f"set {who} follows={other} --why w"),
            f"travel {dice.randint(1, 3)} days --except {who} --anyway",
        ]
    )


def lines_that_go_together(dice, exact):
    """A roll and what follows from it, which chance alone would seldom put side by side."""
    who, other = dice.sample(PARTY_NAMES, 2)
    if exact or dice.random() < 0.87:
        return [story_line(dice, exact)]
    if dice.random() < 0.3:
        return [f"hit {other} d8 --by {who}", f"spend {who} {dice.randint(1, 4)} --on damage"]
    return [
        f"save {who} {dice.randint(8, 13)} --vs spells",
        f"spend {who} --on save",
        f"hurt {who} 5 --save half",
    ]


def attempt(campaign, line):
    with suppress(Refusal):
        return campaign.do(line)
    return None


def campaign_for(seed, path, length=60, corrections=0.2, exact=False, parties=None, correct=correction):
    """Every other seed runs an open table, unless told."""
    dice = random.Random(seed)
    parties = seed % 2 and not exact if parties is None else parties
    campaign = Campaign.create(path, dice.choice([*PRESETS, "advanced"]), seed=seed)
    head = campaign.run(PARTY)["entry"]
    for _ in range(length):
        for line in (
            [correct(dice, head, parties)]
            if dice.random() < corrections
            else [party_line(dice)]
            if parties and dice.random() < 0.25
            else lines_that_go_together(dice, exact)
        ):
            head = (attempt(campaign, line) or {"entry": head})["entry"]
    return campaign, dice
