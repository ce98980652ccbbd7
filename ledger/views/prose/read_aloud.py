"""Lines to read aloud in Advanced play, where the players never hear a number."""

from zlib import crc32

from ledger.views.prose.wording import part
from projections.engine.trace import SaveMade, Step, Struck
from projections.rulebook.tables import LIMBS

NEAR_MISSES = (
    "You twist aside, and feel the wind of it on your skin.",
    "It passes so close that it tugs at your clothes.",
    "You stumble at just the right moment, and it finds only air.",
    "You turn it away, and the shock runs up to your shoulder.",
    "It bites the ground where you stood a heartbeat ago.",
    "You throw yourself clear and come up breathing hard.",
    "A buckle takes what was meant for you, and spins away.",
    "You never saw it coming. Luck alone moved you in time.",
)

# By band and then by region. A limb's lines name the side through {part}.
WOUNDS: dict[str, dict[str, tuple[str, ...]]] = {
    "minor wound": {
        "leg": (
            "A sting runs along your {part}, and a thin red line follows.",
            "It clips your {part}; you hop a step and find your footing.",
            "Your {part} takes a knock that will be purple by morning.",
        ),
        "arm": (
            "It skims your {part} and opens the sleeve.",
            "A rap on your {part} sets your fingers tingling.",
            "You feel a scratch on your {part}, warm and shallow.",
        ),
        "chest": (
            "It skids across your chest and leaves a welt.",
            "A jab to the chest makes you grunt and give a step.",
        ),
        "stomach": (
            "You suck in your stomach, and it only grazes you.",
            "A prod in the stomach costs you half a breath.",
        ),
        "back": (
            "Something rakes your back as you turn.",
            "It catches your back, no worse than a whip's tip.",
        ),
        "neck": (
            "It nicks your neck. A finger's width more and it would have mattered.",
            "You jerk away with a raw scrape on your neck.",
        ),
        "head": (
            "It grazes your head and leaves one ear ringing.",
            "A clip on the head sends a trickle into your eyebrow.",
        ),
    },
    "major wound": {
        "leg": (
            "It drives into your {part}, and your boot begins to fill.",
            "Your {part} buckles under the blow, and you wrench it straight.",
            "Pain bursts in your {part}; every step now has a price.",
        ),
        "arm": (
            "It lays your {part} open, and your grip turns slick.",
            "Your {part} goes numb, then burns.",
            "It lands square on your {part}, and you nearly drop what you hold.",
        ),
        "chest": (
            "It slams into your chest, and the air leaves you.",
            "A long gash opens across your chest and soaks your shirt.",
        ),
        "stomach": (
            "It takes you in the stomach and folds you over.",
            "A hot, deep pain in your stomach brings bile to your mouth.",
        ),
        "back": (
            "It crashes across your back and throws you forward.",
            "Your back is torn, and you feel it run down to your belt.",
        ),
        "neck": (
            "It strikes where neck meets shoulder, and your arm goes dead for a moment.",
            "Your neck is gashed, and your collar grows heavy and wet.",
        ),
        "head": (
            "It cracks against your head, and the world tilts.",
            "Your head snaps round, and you blink through blood.",
        ),
    },
    "serious wound": {
        "leg": (
            "It goes through your {part} to the bone.",
            "Your {part} twists under you with a sound that everyone hears.",
        ),
        "arm": (
            "It crushes your {part} against your side.",
            "Your {part} is hacked so deep that you dare not look.",
        ),
        "chest": (
            "Your chest takes the whole weight of it, and something creaks.",
            "It sinks into your chest, and each breath has an edge.",
        ),
        "stomach": (
            "It buries itself in your stomach, and your knees turn to water.",
            "Your stomach takes it full on, and cold spreads from the place.",
        ),
        "back": (
            "It hammers your back, and white fire runs down both legs.",
            "It tears into your back, a hand's breadth from the spine.",
        ),
        "neck": (
            "It opens the side of your neck, and your hand flies to the place.",
            "It bites into your neck, and you hear your own pulse.",
        ),
        "head": (
            "It lands full on your head, and the light breaks into pieces.",
            "Your head rings like a struck pot, and the ground swims up.",
        ),
    },
    "deadly wound": {
        "leg": (
            "It shears into your {part}, and you drop like a cut rope.",
            "Your {part} is swept from under you in a spray of red.",
        ),
        "arm": (
            "Your {part} is ruined at a stroke, and the shock takes you down.",
            "You raise your {part} to ward it off. It is not enough, and you fall.",
        ),
        "chest": (
            "It staves in your chest, and you fall without a sound.",
            "It goes deep into your chest, and the noise of the fight drifts far away.",
        ),
        "stomach": (
            "It rips across your stomach, and you sink with your arms around it.",
            "It runs into your stomach, and your legs forget you.",
        ),
        "back": (
            "It takes you in the back, and you land on your face.",
            "Your back arches under the blow, and everything goes dark.",
        ),
        "neck": (
            "It catches you across the neck, and you go down choking.",
            "Your neck takes the blow, and you are falling before you feel it.",
        ),
        "head": (
            "It comes down on your head, and the world goes out.",
            "There is a flash inside your head, and then nothing at all.",
        ),
    },
}
# For the parts that a house adds.
WOUNDS_ANYWHERE = {
    "minor wound": "It clips your {part}, and leaves a sting.",
    "major wound": "It bites hard into your {part}, and the blood comes freely.",
    "serious wound": "It goes deep into your {part}, and your sight dims at the edges.",
    "deadly wound": "It lays your {part} open, and the ground comes up to meet you.",
}
FAILED_ANYWHERE = ("The wound to your {part} is as bad as it looks.",)
KILLING = (
    "It takes you in the {part}, and you are gone before you reach the ground.",
    "The blow to your {part} is the last thing that you know.",
    "It destroys your {part}. You fall, and do not stir again.",
)
PASSED = {
    "paralysis": (
        "You grit your teeth, and your {part} holds.",
        "For a moment you fear for your {part}, but it answers you still.",
        "The pain in your {part} crests and ebbs. Nothing is broken.",
    ),
    "death": (
        "Your {part} is a dreadful sight, but what matters in it is whole.",
        "By a hair, the wound to your {part} is one that can mend.",
        "You lie still, your {part} torn, but some stubborn part of you holds on.",
    ),
}
FAILED = {
    "paralysis": {
        "leg": (
            "The bone in your {part} gives way. You can only hobble.",
            "Your {part} drags behind you and will bear no weight.",
        ),
        "arm": (
            "Your {part} hangs crooked and will hardly obey.",
            "Something parts in your {part}, and its strength runs out.",
        ),
        "chest": (
            "A rib goes in your chest, and every quick move is agony.",
            "Ribs grate in your chest whenever you turn.",
        ),
        "stomach": (
            "Something tears inside your stomach and takes your strength with it.",
            "Your stomach muscles are cut through; you cannot straighten.",
        ),
        "back": (
            "Your back seizes, and even your own gear is too heavy.",
            "Something cracks in your back, and you can only stoop.",
        ),
        "neck": (
            "Blood pulses from your neck between your fingers. It will not stop by itself.",
            "The wound in your neck keeps running, beat after beat.",
        ),
        "head": (
            "Your head lolls, your eyes roll up, and you crumple.",
            "The din in your head swells until it swallows you.",
        ),
    },
    "death": {
        "leg": ("Your {part} is gone.", "When they reach you, your {part} is lying a pace away."),
        "arm": ("Your {part} is taken clean off.", "Your {part} lies in the dirt, its fingers still curled."),
        "chest": (
            "Deep in your chest, your heart falters and stops.",
            "Your chest rises once more, and then is still.",
        ),
        "stomach": (
            "Your stomach is laid wide open. No bandage will answer this.",
            "What was in your stomach is spilling out. You have minutes.",
        ),
        "back": (
            "Your back is broken, and nothing below it will move.",
            "The spine parts in your back, and your limbs fall slack.",
        ),
        "neck": (
            "Your neck breaks, and it is over at once.",
            "The stroke goes through your neck. There is nothing to be done.",
        ),
        "head": (
            "Your head is cracked, and you sink into a sleep that no shout can reach.",
            "You breathe, but the wound to your head has carried you far away.",
        ),
    },
}


def describe(step: Step) -> str | None:
    """Repeatable, and chosen by nothing that tells of the amount or of anyone else's entries."""
    if not isinstance(step, Struck | SaveMade):
        return None
    lines = _choices(step)
    if not lines:
        return None
    turn = step.nth + 1 if isinstance(step, Struck) else step.clock + 1
    line = lines[(crc32(step.name.encode()) + turn) % len(lines)]
    return line.format(part=part(step.location or ""))


def _choices(step: Struck | SaveMade) -> tuple[str, ...]:
    if isinstance(step, Struck) and step.band == "near miss":
        return NEAR_MISSES
    if not step.location:
        return ()
    region = step.location.split("-")[1] if step.location in LIMBS else step.location
    if isinstance(step, SaveMade):
        # A house may have given the part another consequence than the one that these lines tell.
        return (
            PASSED[step.against]
            if step.passed
            else FAILED_ANYWHERE
            if step.house
            else FAILED[step.against][region]
        )
    if not step.band:
        return ()
    return KILLING if step.fatal else WOUNDS[step.band].get(region, (WOUNDS_ANYWHERE[step.band],))
