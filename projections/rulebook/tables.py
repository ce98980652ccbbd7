"""The games' own tables."""

from msgspec.structs import replace

from projections.rulebook.records import DEAD, ClassRecord, ConditionRecord, CureRecord, LocationRecord

# A band is an index into these three.
NEAR_MISS, MINOR, MAJOR, SERIOUS, DEADLY = range(5)
BAND_NAMES = ("near miss", "minor wound", "major wound", "serious wound", "deadly wound")
FACES = (None, "J", "Q", "K", "A")
FACE_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}


LIMBS = ("right-leg", "left-leg", "right-arm", "left-arm")
LOCATIONS = {
    **{
        card: LocationRecord(limb, (f"injured-{limb}",), (f"severed-{limb}",))
        for card, limb in enumerate(LIMBS, 2)
    },
    6: LocationRecord("chest", ("injured-chest",), (DEAD,)),
    7: LocationRecord("stomach", ("injured-stomach",), ("disembowelled",)),
    8: LocationRecord("back", ("injured-back",), ("paralysed",)),
    9: LocationRecord("neck", ("bleeding-neck",), (DEAD,)),
    10: LocationRecord("head", ("knocked-out", "concussed"), ("coma",)),
}

INJURED = ConditionRecord(injury=True, ended_by=("healing", "pool"))
WEAK = replace(INJURED, effect="-4 with it")
SEVERED = ConditionRecord(injury=True, maims=True, ended_by=("pool",))
AILMENT = ConditionRecord(passes_to_healer=True, ended_by=("heal-spell",))
CONDITIONS = {
    **{
        f"injured-{limb}": replace(INJURED, effect='moves 3"' if "leg" in limb else "-5 to hit with it")
        for limb in LIMBS
    },
    "injured-chest": replace(INJURED, effect="-5 DEX"),
    "injured-stomach": replace(INJURED, effect="-5 STR"),
    "injured-back": replace(INJURED, effect="-5 STR"),
    **{f"severed-{limb}": SEVERED for limb in LIMBS},
    **{f"weak-{location.part}": WEAK for location in LOCATIONS.values()},
    "bleeding-neck": ConditionRecord(bleeds=1, ended_by=("pool",)),
    "knocked-out": ConditionRecord(unconscious=True, lasts="d8 rounds", ended_by=("pool",)),
    "concussed": ConditionRecord("-3 to hit", injury=True, lasts="1 day", ended_by=("pool",)),
    "coma": ConditionRecord(unconscious=True, injury=True, lasts="d2 weeks", ended_by=("pool",)),
    "paralysed": ConditionRecord(injury=True, maims=True, ended_by=("pool",)),
    **dict.fromkeys(("disease", "blindness", "deafness"), AILMENT),
    "disembowelled": ConditionRecord(
        fatal=True, duration="d4 rounds", ended_by=("heal-spell", "entering-pool", "pool")
    ),
}
# The rules give these no effect, but nobody who is given one is fit.
DISABLING_WORDS = frozenset(
    ("comatose", "crippled", "dying", "maimed", "paralysis", "petrified", "unconscious")
)
# Any part of the body may follow one of these, as in severed-left-hand.
PART_CONDITIONS = {"injured": INJURED, "weak": WEAK, "severed": SEVERED}
BODY_PARTS = frozenset(
    """abdomen ankle antenna arm back beak belly body brow calf calves cheek chest chin claw collarbone ear
    elbow eye face feet fin finger foot forearm forehead foreleg groin gut hamstring hand head heart heel hip
    hoof hooves horn jaw kidney knee leg limb lip liver lung mouth muscle neck nose palm paw pelvis rib
    scalp shin shoulder side skull spine stomach tail teeth tendon tentacle thigh throat thumb toe tongue
    tooth torso trunk tusk waist wing wrist""".split()  # noqa: SIM905 - eighty words read better so
)

CURES = {
    "light": CureRecord("Seer", "1 turn", "d8", "Cure Light Wounds"),
    "serious": CureRecord("Seer", "2 turns", "2d8+1", "Cure Serious Wounds"),
    "critical": CureRecord("Seer", "3 turns", "3d8+3", "Cure Critical Wounds"),
    "hands": CureRecord("Justiciar", "1 turn", title="healing hands", daily_per_level=2),
    "heal": CureRecord("Seer", "3 turns", "d4", "Heal", all_but=True),
}
# Damage dealt with any of these does not regenerate.
BURNS = "fire,fiery,fireball,flame,flaming,burning,torch,lava,acid,acidic"
WAKING_DICE = "d3+1"
SALVE_DICE = "d3"

POOL_STAYS = {"dead": "1 week", "maimed": "1 day", "below half": "1 hour", "lightly hurt": "3 rounds"}

CLASSES = {
    name: ClassRecord(hp=hp, hp_per_level=4)
    for hp, names in {
        4: "Chimerist Conjuror Gyre Necromancer Phantasmist Seer Spellbinder Vox Warlock",
        8: "Beastial Cavaral Jinx Myrmidon Spider Thaumaturge Theurgist",
        12: "Justiciar Spartan Slayer",
        16: "Mercenary Monster",
    }.items()
    for name in names.split()
}
LAST_LEVEL_WITH_HP = 10
LEVEL_0_HP = 4
NPC_CON = 10

MOST_HIT_DICE = 5
BEST_SAVE = 2

TOP_TIER_LEVEL = 28
TALENT_TYPES = ("cornerstone", "common", "capstone")
TIER_NAMES = {"expert": 3, "heroic": 4, "master": 5, "legendary": 7}
