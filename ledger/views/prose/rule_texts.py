"""The rules and our rulings in plain words, by the ids that steps carry. docs/rules.md has them in full."""

RULES = {
    "sheet": "A creature's maximum HP are given or rolled when it is added.",
    "time": "A round is a minute, and a turn 10 rounds. Timers run on every kind of time.",
    "party": "Those who are together share a clock. Time passes only for the party at the table.",
    "catching-up": "On coming together, all move to the latest clock among them.",
    "downtime": (
        "In downtime everyone who is behind rests whole days, up to the day named or the latest clock's."
    ),
    "blow": "A blow takes its damage off current HP.",
    "band": (
        "The wound card follows HP: none above three quarters, a Jack (-1) above half, a Queen (-2) "
        "above a quarter, then a King (-3). Below 0, Advanced deals the Ace (-4)."
    ),
    "location": "A card from 2 to 10 says where a blow lands.",
    "harm": "Damage that is no blow draws no card and calls for no save, but can drop and kill.",
    "half": "Halved damage is rounded down. A save counts for one blow, in the round that it was made.",
    "effect": (
        "An effect ticks once for each interval from its start, and its penalty or bonus goes on every roll."
    ),
    "temp-hp": "Blows and harm take temporary HP first, from the oldest condition.",
    "weak-part": (
        "Under Expert, the part struck by a blow that fells a character is at -4 until all wounds heal."
    ),
    "save": (
        "A serious wound calls for a save against paralysis, and a deadly one for a save against "
        "death. A save passes when d20 + HP spent - penalty reaches the target."
    ),
    "consequence": "A failed save brings the consequence for the part that was struck.",
    "exhaustion": (
        "Each blow that leaves a creature below half deals the next "
        "exhaustion card. All go once it is back at half."
    ),
    "spend": "A player character may spend HP, one for one, on their own hit, damage or saving roll.",
    "fall": (
        "A blow or bleeding that leaves HP below 0 (or at 0, under falls=at-zero) drops a "
        "creature, unconscious and bleeding, until its HP rise out of that range."
    ),
    "bleed": "A fallen creature loses 1 HP a round, down to the death floor.",
    "bind": "Binding stops all bleeding, and heals nothing.",
    "death": "A blow or bleeding that leaves HP at or below the death floor kills.",
    "rest": "A whole day of rest heals 1 + the CON bonus, at its end.",
    "no-rest": "Each 24 hours spent wounded, not bleeding and not resting heal 1 HP.",
    "convalescence": (
        "After going below 0, six days of healing give nothing. The seventh gives "
        "1 + the CON bonus if all seven were rest, and otherwise 1."
    ),
    "regeneration": "One who regenerates regains HP each round, but not those lost to fire or acid.",
    "herbs": "A course of herbs heals 1 HP a day, on top of other healing.",
    "potion": "A potion or an item heals its amount, up to the wounds, at no cost to anyone.",
    "stock": "Nothing is counted until `stock` counts it. Healing then uses it up.",
    "initiative": "An exhaustion card's penalty goes on initiative.",
    "salve": "A Jinx's salve heals 1 to 3 HP.",
    "drain": (
        "A healer loses as many HP as the target really regained, "
        "and gets them back together 1 to 3 turns later."
    ),
    "heal-spell": (
        "Heal leaves the target at most 1 to 4 wounds, and the Seer that many HP for 3 turns. "
        "The Seer takes on any disease, blindness or deafness for as long."
    ),
    "collapse": (
        "A healer drained below 0 is unconscious for 2 to 4 rounds, then regains "
        "1 HP a round. Drained below the death floor, they die."
    ),
    "pool": (
        "A pool makes the bonded whole: in 3 rounds, an hour if below half, a day if maimed, a week if dead."
    ),
    "raise": "The raised return at 1 HP unless told otherwise, and convalesce as those back from below 0 do.",
    "level": (
        "A class of the table gains its HP to level 10. For any other, levels 1 to 5 each add a hit die, "
        "and later levels reroll all five and keep the better total."
    ),
    "level-drain": "A lost level takes back the HP that it gave, and 1 from each save. Losing level 1 kills.",
    "tier-hp": "HP are level + tier squared, plus the best talent of each type.",
    "attack": "Each pool keeps its highest die. An attack hits when it equals or beats the defence.",
    "clash": "Both roll to attack, and the higher deals damage. On a tie both do.",
    "referee": "The referee's word stands above the rules.",
}

# Where the table would not say the id.
RULE_NAMES = {
    "band": "wound card",
    "half": "save for half",
    "heal-spell": "Heal",
    "no-rest": "without rest",
    "spend": "luck",
    "temp-hp": "temporary HP",
    "tier-hp": "tier HP",
}


def rule_name(rule: str) -> str:
    return RULE_NAMES.get(rule) or rule.replace("-", " ")


RULINGS = {
    "two-floors": (
        "One post puts death at -CON, and another at -(CON bonus + hit die). The `death` option chooses."
    ),
    "drain-depth": (
        "The healing post kills a drained Seer below -(CON bonus + hit die), and the hit points post puts "
        "death at -CON. Drain kills below the campaign's own death floor, and not at it."
    ),
    "falls-at-zero": (
        "Basic hit points drop a creature at 0, and the other posts only below 0. The `falls` option chooses."
    ),
    "on-the-line": (
        "Exactly three quarters, half or a quarter holds the worse card; the post deals it below that "
        "line, but takes it back only above."
    ),
    "exhaustion-ace": (
        "The fourth exhaustion card is -4 in one post and -3 in another. The `exhaustion-ace` option chooses."
    ),
    "exhaustion-touches": (
        "Exhaustion touches every roll and armour class; only one post names initiative, for the Jack alone."
    ),
    "at-half": "Exhaustion lifts at exactly half; the post says both 'above half' and 'reach' half.",
    "ace": "The Ace of a deadly wound is -4; the post gives it no figure.",
    "at-the-floor": "Reaching the death floor exactly kills; the post says both 'reach' and 'below'.",
    "harm": (
        "Poison, disease and hunger bring no location card, exhaustion "
        "card or save; the posts give those to blows."
    ),
    "half": "A save for half, or --half, rounds the damage down.",
    "effect": (
        "The posts have no effects: their ticks are harm or potions, "
        "and their modifiers go on top of the cards'."
    ),
    "temp-hp": "Temporary HP go first, are no part of HP, and end with their condition.",
    "late-luck": "HP spent straight after a failed save or one's own blow count as if spent with it.",
    "regeneration": (
        "One who regenerates never bleeds, and dies of damage only when fire or acid leaves it at its floor."
    ),
    "raise": "The raised keep their lasting conditions, and start the week that follows a fall.",
    "level-drain": (
        "Where the log does not know a level's HP, it takes the class table's, "
        "or else the hit die's average to level 5, and none above."
    ),
    "catching-up": (
        "Those behind rest for the whole days of the gap, unless they travelled, and wait for what is left."
    ),
    "downtime": "Downtime passes over any who are in a fight, owe a save, or have someone who would die.",
    "no-con": "A creature with no CON dies at 0.",
    "up-at-zero": "Under falls=below-zero, a creature gets up at exactly 0.",
    "arrives-fallen": "One put in the falling range without a blow is bound, and below 0 convalesces.",
    "healing-binds": "Any cure, potion or salve stops bleeding.",
    "neck": "A bleeding neck adds to a fallen creature's own bleeding.",
    "disembowelled": "Binding does not save the disembowelled; a Heal spell or a pool does.",
    "injuries": "An injury lasts until all wounds are healed. A severed limb needs a pool.",
    "no-stacking": "A condition suffered twice keeps the later end; disembowelment, the earlier.",
    "only-a-jack": (
        "A spend, or a blow that ends below 0, deals a Jack to one who holds no card, and otherwise nothing."
    ),
    "first-week": "The week runs from when the bleeding stops, and only healing every wound shortens it.",
    "at-least-one": "A day of rest heals at least 1, whatever the CON.",
    "con-bonus": "The CON bonus is taken as (CON - 10) / 2, rounded down, since none was given.",
    "one-course": "A new course of herbs replaces the old one.",
    "cure-dice": "The cures roll first edition's dice: 1d8, 2d8+1 and 3d8+3.",
    "hands": "Justiciars collapse as Seers do.",
    "pool-times": "A pool takes 3 rounds for light wounds, and a day for paralysis that will not wear off.",
    "initiative": (
        "Initiative is a d6 unless given, the lowest goes first, and ties act together. "
        "The `initiative` option turns the order round."
    ),
    "average": "A hit die's average is rounded up.",
    "reroll": "From level 6 all five hit dice are rerolled, and the higher total kept.",
    "attack-damage": "Damage is the damage pool + the margin - armour, and at least 0.",
    "stacking": "A wound card and exhaustion combine as the `stacking` option says: the worse, or their sum.",
}
