"""Each step that `why` tells rests on the right rule, ruling and house rule.

A case is some lines, and then what the last of them did to one creature, a step to a line:
NAME WORDS [RULE] *RULING ^HOUSE-RULE
"""

import pytest

from ledger.views.prose.rule_texts import RULINGS

RULING_IDS = {text: key for key, text in RULINGS.items()}
PARTY = """add Bran --hp 20 --con 12 --save 14 --wounds basic
add Kesh --hp 20 --con 12 --save 14
add Ilse --hp 10 --con 12 --class Seer/Justiciar --level 9 --wounds basic --bonded
"""
CASES = """
add Tam --hp 2d1 --con 14
> Tam joins the party (rolled 2d1), CON bonus +2 assumed [sheet]

add Tam --hp 9 --con 14 --con-bonus 1 --current -1 --wounds basic
> Tam joins the party [sheet]
> Tam lies unconscious, but bound [fall] *arrives-fallen
> Tam faces a week before natural healing [convalescence] *first-week

rules con-bonus=3:1 classes.Thief.hit-die=6 classes.Thief.save=13; add Tam --hp 9 --con 14 --class thief
> Tam joins the party, hit die d6, saves on 13, CON bonus +1 [sheet] ^con-bonus=3:1 ^classes.Thief

rules con-bonus=3:1 classes.Thief.save=13; add Tam --npc --hp 9 --class thief --save 9
> Tam joins as an NPC, CON bonus +1 [sheet] ^con-bonus=3:1

rules advantage; add Tam --monster --level 3
> Tam appears [tier-hp]

rules advantage; add Tam --level 4; level Tam
> Tam reaches level 5: +4 HP [tier-hp]

level Bran average
> Bran reaches level 2: +5 HP, saves on 13 [level] *average

level Bran 8
> Bran reaches level 2: +8 HP, saves on 13 [level]

set Bran level=5 --why x; level Bran 20
> Bran reaches level 6: the reroll of 20 is no better, saves on 13 [level] *reroll

set Bran level=2 --why x; level Bran --lose 2
> Bran is drained to level 1: -5 HP, saves on 15 [level-drain] *level-drain
> Bran is drained of life [level-drain] *level-drain

set Bran hp=-12 --why fate
> Bran is set by the referee to hp=-12 (fate) [referee]
> Bran is dead, on the referee's word (death floor -12) [death]

kill Bran; set Bran hp=4 --why wish
> Bran is set by the referee to hp=4 (wish) [referee]
> Bran lives again [referee]

kill Bran
> Bran is dead, on the referee's word [referee]

kill Bran --disintegrated
> Bran is disintegrated [referee]

rules exhaustion=cards; kill Bran; raise Bran
> Bran is raised from the dead [raise] *raise
> Bran faces a week before natural healing [convalescence] *first-week
> Bran is exhausted: Jack (-1) [exhaustion] *only-a-jack

hit Bran 2d1 --by Kesh --with axe
> Bran takes 2 (rolled 2d1) from Kesh with axe [blow]

hit Kesh 4 --card 3
> Kesh takes 4: near miss [band]

rules locations.3.part=shin; hit Kesh 5 --card 3
> Kesh takes 5 in the shin: minor wound, Jack (-1) [band] ^locations.3

hit Kesh 15 --card 6
> Kesh takes 15 in the chest: serious wound, King (-3) [band]
> Kesh must save against paralysis: 17 or more [save]

hit Kesh 21 --card 6
> Kesh takes 21 in the chest: deadly wound, Ace (-4) [band] *ace
> Kesh falls, unconscious and bleeding [fall]
> Kesh faces a week before natural healing [convalescence] *first-week
> Kesh must save against death: 18 or more [save]

rules expert; hit Kesh 21 --card 6
> Kesh takes 21 in the chest: King (-3) [band]
> Kesh falls, unconscious and bleeding [fall]
> Kesh faces a week before natural healing [convalescence] *first-week
> Kesh suffers weak-chest (-4 with it) [weak-part]

hit Kesh 9 --card 6; draw Kesh 7
> Kesh was struck in the stomach in entry 5, by the table's card [location]

hit Kesh 15 --card 6; save Kesh 14 --spend 2
> Kesh spends 2 HP on a save roll [spend]
> Kesh fails to save against paralysis: 14 + 2 spent - 3 = 13, needing 14 [save]
> Kesh suffers injured-chest (-5 DEX) [consequence] *injuries

rules locations.6.paralysis=paralysed; hit Kesh 15 --card 6; save Kesh fail
> Kesh fails to save against paralysis [save] ^locations.6
> Kesh suffers paralysed (needs a pool) [consequence]

hit Kesh 15 --card 10; save Kesh fail --lasts 8
> Kesh fails to save against paralysis [save]
> Kesh suffers knocked-out (unconscious) for 8 rounds [consequence]
> Kesh suffers concussed (-3 to hit) for 1 day [consequence]

hit Kesh 21 --card 2; save Kesh fail
> Kesh fails to save against death [save]
> Kesh suffers severed-right-leg (needs a pool) [consequence] *injuries

hit Kesh 21 --card 9; save Kesh fail
> Kesh fails to save against death [save]
> Kesh dies of the neck wound [consequence]

hit Kesh 15 --card 6; heal Kesh 15; save Kesh fail
> Kesh fails to save against paralysis [save]
> Kesh is spared injured-chest, the wounds having healed [consequence] *injuries

save Bran 12 --vs fear; spend Bran --on save
> Bran adds 2 HP to the save of entry 5, which now passes [spend] *late-luck

save Bran pass --vs fire; afflict Bran aided --temp 1; hurt Bran 9 --half Bran --save half
> Bran faces 4 of 9, halved [half] *half
> Bran faces 2 of 4 for the save in entry 5 [half] *half
> Bran is spared 1 by being aided, which has 0 left [temp-hp] *temp-hp
> Bran loses 1 [harm] *harm

rules exhaustion=cards; hit Bran 11
> Bran takes 11 [blow]
> Bran is exhausted: Jack (-1) [exhaustion]

rules exhaustion=cards; hit Bran 11; hit Bran 1; hit Bran 1; hit Bran 1
> Bran takes 1 [blow]
> Bran is exhausted: Ace (-4) [exhaustion] *exhaustion-ace

rules exhaustion=cards; hit Bran 11; spend Bran 1 --on hit
> Bran spends 1 HP on a hit roll [spend]
> Bran gets no further exhaustion card [exhaustion] *only-a-jack

rules exhaustion=cards; hit Bran 11; heal Bran 2d1 --with mead
> Bran regains 2 from mead (rolled 2d1) [potion]
> Bran is no longer exhausted [exhaustion]

rules exhaustion=cards; hit Bran 11; rules exhaustion=flat
> Bran is no longer exhausted [exhaustion]

hit Bran 32
> Bran takes 32 [blow]
> Bran is killed (death floor -12) [death] *at-the-floor

rules death=-3; hit Bran 24
> Bran takes 24 [blow]
> Bran is killed (death floor -3) [death] ^death=-3

rules death=hit-die con-bonus=3:1; hurt Bran 40
> Bran loses 40 [harm] *harm
> Bran dies (death floor -9) [death] ^con-bonus=3:1

rules death=-3; add Rat --monster --hp 2; hit Rat 3
> Rat takes 3 [blow]
> Rat is killed [death] *no-con

rules death=zero; add Rat --monster --hp 2; hit Rat 2
> Rat takes 2 [blow]
> Rat is killed [death] *at-the-floor

rules bleed=0 convalescence=2; hit Bran 21
> Bran takes 21 [blow]
> Bran falls, unconscious [fall] ^bleed=0
> Bran faces 2 days before natural healing [convalescence] *first-week ^convalescence=2

rules bleed=0 convalescence=1; hit Bran 21; hit Bran 1
> Bran takes 1 [blow]

hit Bran 21; rules bleed=0
> Bran stops bleeding [bleed] ^bleed=0

hit Bran 21; bind Bran; rest 1 day; hit Bran 1
> Bran takes 1 [blow]
> Bran bleeds again [fall]
> Bran starts over on a week before natural healing [convalescence] *first-week

hit Bran 31; round
> Bran bleeds 1 [bleed]
> Bran bleeds to death (death floor -12) [death] *at-the-floor

rules bleed=2 conditions.bleeding-neck.bleeds=3; hit Bran 21; afflict Bran bleeding-neck; round
> Bran bleeds 5, with an open neck wound [bleed] *neck ^bleed=2 ^conditions.bleeding-neck

rules bleed=2; afflict Bran bleeding-neck; round
> Bran bleeds 1, with an open neck wound [bleed]

hit Bran 21; afflict Bran disembowelled; bind Bran
> Bran is bound and stops bleeding [bind]
> Bran is still dying: binding does not save the disembowelled [consequence] *disembowelled

rules conditions.doom.fatal=yes "conditions.doom.for=1 round"; afflict Bran doom; round
> Bran dies of doom [consequence] ^conditions.doom

hit Bran 21; salve Bran d1
> Bran regains 1 from a salve (rolled 1d1) [salve]
> Bran gets up [fall] *up-at-zero

hit Bran 21; afflict Bran coma; heal Bran 30
> Bran regains 21 from a potion (30 offered, but no more to heal) [potion]
> Bran has the HP to stand, but is still unconscious [fall]

afflict Bran bleeding-neck; salve Bran 2
> Bran regains 0 from a salve (2 offered, but no more to heal) [salve]
> Bran stops bleeding [bind] *healing-binds

hit Bran 1; afflict Bran injured-back; heal Bran 1
> Bran regains 1 from a potion [potion]
> Bran is rid of injured-back [consequence]

afflict Bran weak-willed --for "2 rounds"
> Bran suffers weak-willed for 2 rounds [referee]

afflict Bran injured-pride
> Bran suffers injured-pride [referee]

afflict Bran dazed --for "2 rounds"; afflict Bran dazed --for "2 rounds"
> Bran has dazed already, which does not stack [referee] *no-stacking

afflict Bran doom --for "2 rounds"; round 2
> Bran is rid of doom [time]

rules conditions.aided.temp=4; afflict Bran aided
> Bran gains aided, with 4 temporary HP [effect] *effect ^conditions.aided

afflict Bran aided --temp 2d1 --for "3d1 rounds"
> Bran gets 3 for aided (rolled 3d1)
> Bran gets 2 for aided HP (rolled 2d1)
> Bran gains aided for 3 rounds, with 2 temporary HP [effect] *effect

rules conditions.odd.hurts=3 conditions.odd.heals=1; afflict Bran odd; round
> Bran loses 3 to odd [harm] *harm ^conditions.odd
> Bran regains 1 from odd [effect] *effect ^conditions.odd

rules conditions.odd.penalty=1; afflict Bran odd; lift Bran odd
> Bran is rid of odd [referee] ^conditions.odd

add Troll --monster --hp 9 --regenerates 2; hit Troll 9
> Troll takes 9 [blow]
> Troll falls, unconscious [fall] *regeneration

add Troll --monster --hp 9 --regenerates 2; hit Troll 9; hurt Troll 1 --with acid
> Troll loses 1 to acid [harm] *harm
> Troll dies of acid [death] *regeneration

rules burns=salt; add Troll --monster --hp 9 --regenerates 2; hit Troll 5; round
> Troll regenerates 2 [regeneration] *regeneration ^burns=salt

hit Bran 9; rest 1 day
> Bran heals 2 resting [rest] *con-bonus

set Bran con=10 --why x; hit Bran 9; rest 1 day
> Bran heals 1 resting [rest]

set Bran con=8 --why x; hit Bran 9; rest 1 day
> Bran heals 1 resting [rest] *at-least-one

rules con-bonus=3:3 rest=2; hit Bran 9; rest 1 day
> Bran heals 5 resting [rest] ^rest=2 ^con-bonus=3:3

rules con-bonus=3:3; set Bran con_bonus=2 --why x; hit Bran 9; rest 1 day
> Bran heals 3 resting [rest]

rules no-rest=2; hit Bran 9; herbs Bran 1 day; travel 1 day
> Bran heals 2 without rest [no-rest] ^no-rest=2
> Bran heals 1 from herbs [herbs]

rules no-rest=0; hit Bran 9; travel 1 day
> Bran heals nothing without rest [no-rest] ^no-rest=0

rules convalescence=2 rest=3; hit Bran 29; bind Bran; rest 2 days
> Bran heals nothing: day 1 of the first 2 days after a fall [convalescence] *first-week ^convalescence=2
> Bran heals 4 as the first 2 days end [convalescence] *con-bonus ^convalescence=2 ^rest=3

herbs Bran 2 days
> Bran begins 2 days of herbs [herbs]

herbs Bran 2 days; herbs Bran 3 days
> Bran begins 3 days of herbs, in place of the last course [herbs] *one-course

hit Bran 9; cure Bran light 2d1 --by Ilse
> Bran regains 2 from Ilse's Cure Light Wounds (rolled 2d1) [drain] *cure-dice

hit Bran 2; cure Bran light 5 --by Ilse
> Bran regains 2 from Ilse's Cure Light Wounds (5 offered, but no more to heal) [drain]

rules cures.light.heals=2d1 cures.light.title=none; hit Bran 9; cure Bran light --by Ilse
> Bran regains 2 from Ilse's light cure (rolled 2d1) [drain] ^cures.light

rules cures.light.heals=2d1; hit Bran 9; cure Bran light --by Ilse
> Ilse is drained of 2, for 10 rounds [drain] ^cures.light

hit Bran 9; afflict Bran deafness; afflict Bran disease; cure Bran heal 2d1 --by Ilse
> Bran regains 7 from Ilse's Heal (rolled 2d1, all but 2) [heal-spell]
> Bran is rid of disease [heal-spell]
> Bran is rid of deafness [heal-spell]

afflict Bran disease; cure Bran heal 2 --by Ilse
> Ilse is drained of 8, for 30 rounds [heal-spell]
> Ilse suffers disease for 30 rounds [heal-spell]

hit Ilse 5; cure Ilse heal 2 --by Ilse
> Ilse uses Heal on their own wounds: 3 healed, 6 drained for 30 rounds [heal-spell]

hit Bran 15; cure Bran hands 12 --by Ilse --wake 3
> Ilse is drained of 12, for 10 rounds [drain]
> Ilse collapses for 3 rounds, and the drain will then return at 1 a round [collapse] *hands

hit Bran 15; cure Bran light 12 --by Ilse --wake 2
> Ilse is drained of 12, for 10 rounds [drain]
> Ilse collapses for 2 rounds, and the drain will then return at 1 a round [collapse] *drain-depth

hit Bran 15; hit Ilse 9; cure Bran critical 14 --by Ilse
> Ilse is drained of 14, for 30 rounds [drain]
> Ilse dies of the drain (death floor -12) [collapse] *drain-depth

hit Bran 15; cure Bran light 12 --by Ilse --wake 2; round 3
> Ilse wakes [collapse]
> Ilse gets back 1 drained HP [collapse]

hit Bran 15; hit Ilse 9; cure Bran hands 14 --by Ilse
> Ilse is drained of 14, for 10 rounds [drain]
> Ilse dies of the drain (death floor -12) [collapse] *hands

hit Bran 5; cure Bran light 4 --by Ilse; wait 1 turn
> Ilse gets back 4 drained HP [drain]

bond Bran
> Bran is bonded to the Blossom [pool]

pool Ilse
> Ilse enters a healing pool for 3 rounds [pool] *pool-times

afflict Ilse paralysed; pool Ilse
> Ilse enters a healing pool for 1 day [pool] *pool-times

hit Ilse 11; afflict Ilse disembowelled; pool Ilse
> Ilse enters a healing pool for 1 hour [pool]
> Ilse stops bleeding [pool]
> Ilse is no longer disembowelled [pool]

pool Ilse; pool Ilse --leave
> Ilse is out of the pool too soon, and gains nothing from it [pool]

hit Ilse 1; afflict Ilse injured-back; pool Ilse; rest 1 day
> Ilse gains nothing from rest in a pool [rest]
> Ilse rises from the pool whole [pool]
> Ilse is rid of injured-back [consequence]

afflict Ilse cursed; kill Ilse; pool Ilse; rest 1 week
> Ilse rises from the pool alive and whole [pool]
> Ilse is no longer cursed [pool]

hit Bran 31; rest 1 day --anyway
> Bran gains nothing from rest while bleeding [rest]
> Bran bleeds 1 [bleed]
> Bran bleeds to death (death floor -12) [death] *at-the-floor

attack Bran --by Kesh --attack 5 --defence 3 --damage 4 --armour 1
> Bran is hit by Kesh, 5 against 3 [attack]
> Bran faces 4 damage + 2 margin - 1 armour [attack] *attack-damage
> Bran takes 5 from Kesh [blow]

attack Bran --by Kesh --attack 3 --defence 3 --damage 4
> Bran is hit by Kesh, 3 against 3 [attack]
> Bran faces 4 damage + 0 margin - 0 armour [attack] *attack-damage
> Bran takes 4 from Kesh [blow]

set Kesh attack=d1,d1 damage=d1 --why x; attack Bran --by Kesh --defence 2
> Bran is missed by Kesh, 1 against 2 [attack]

set Kesh attack=d1,d1 damage=d1 --why x; attack Bran --by Kesh --defence 2
> Kesh gets 1 for attack (rolled d1,d1)

clash Bran Kesh --attack 5,3 --damage 1
> Bran clashes with Kesh, 5 against 3 [clash]

retire Bran
> Bran leaves the roster
"""


def spelled(name, line):
    marks = [f"*{RULING_IDS[line['ruling']]}"] if line["ruling"] else []
    marks += [f"^{each}" for each in line["house_rules"]]
    return " ".join([name, line["cause"], *([f"[{line['rule']}]"] if line["rule"] else []), *marks])


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.partition("\n")[0])
def test_a_step_is_told_with_what_it_rests_on(ref, case):
    lines, *steps = case.split("\n> ")
    ref.play(PARTY + lines.replace("; ", "\n"))
    name, entry = steps[0].split()[0], 4 + len(lines.split("; "))
    told = ref.asks(f"why {name} --all")["lines"]
    assert [spelled(name, line) for line in told if line["entry"] == entry] == steps


def test_the_marks_of_the_story_are_numbered_and_titled(ref):
    ref.play("""add Bran --hp 9 --con 9\nadd Oda --hp 9 --con 9\nsession One\nsession Two\nfight Ford
        round +2\nfight Gate\nfight --end\nnote rain\nrest 1 day Bran\nrest 1 day --except Oda
        travel 1 day\nrules basic""")
    entries = ref.asks("log")["entries"]
    assert [line for entry in (entries[0], *entries[3:]) for line in entry["told"]] == [
        "The campaign begins. Rules: advanced.",
        "Session 1 begins: One.",
        "Session 2 begins: Two.",
        "Fight 1 begins: Ford.",
        "2 rounds: it is now day 1 08:02.",
        "Fight 1 is over: Ford.",
        "Fight 2 begins: Gate.",
        "Fight 2 is over: Gate.",
        "Note: rain",
        "1 day of rest for Bran: it is now day 2 08:02.",
        "1 day of rest, except for Oda: it is now day 3 08:02.",
        "1 day of travel: it is now day 4 08:02.",
        "The rules are now: basic.",
    ]


@pytest.mark.parametrize(
    ("lines", "origins"),
    [
        ("hit Bran 21\nbind Bran\nhit Bran 1", {"Fallen": 5, "First week": 7}),
        ("set Bran hp=-1 --why x", {"Fallen": 5}),
        ("rules exhaustion=cards\nhit Bran 11\nhit Bran 1", {"Exhaustion card": 7}),
        ("rules exhaustion=cards\nset Bran exhaustion=Q --why x", {"Exhaustion card Queen": 6}),
        ("afflict Bran ill --hurts 1\nherbs Bran 2 days", {"ill": 5, "The next tick": 5, "Herbs": 6}),
        ("hit Kesh 9\nset Bran class=Seer --why x\ncure Kesh light 2 --by Bran", {"2 HP drained": 7}),
        ("hit Kesh 9\nset Bran class=Seer hp=1 --why x\ncure Kesh light 2 --by Bran", {"Collapsed": 7}),
        ("bond Bran\npool Bran", {"In a pool": 6}),
        ("round\nkill Bran", {"Dead since day 1 08:01: referee": 6}),
    ],
)
def test_whatever_a_creature_holds_is_traced_to_its_entry(ref, lines, origins):
    ref.play(PARTY + lines)
    found = ref.asks("why Bran")["origins"]
    assert {
        key: each["entry"] for each in found for key in origins if each["text"].startswith(key)
    } == origins
