"""What the rules forbid is refused with its cause and the way out, and nothing is written.

A case is some lines, of which the last is refused, and then the cause and the way out.
"""

import pytest

from tests.reading import refusal

PARTY = """add Bran --hp 20 --con 12 --save 14
add Ilse --hp 10 --con 12 --class Seer/Justiciar --bonded --wounds basic
add Orc --monster --hp 9
"""
CASES = """
add bran --hp 9 --con 9
bran is already on the roster. Choose another name, number them with --count, or `retire` one.

set Orc name=Bran --why x
Bran is already on the roster. Choose another name, number them with --count, or `retire` one.

add Tam --hp 9
Tam needs a CON score: a player character's death floor depends on it.
Give the CON (--con N), or say --npc or --monster.

set Orc kind=pc --why x
Orc needs a CON score: a player character's death floor depends on it.
Give the CON (--con N), or say --npc or --monster.

set Bran con=none --why x
Bran needs a CON score: a player character's death floor depends on it.
Give the CON (--con N), or say --npc or --monster.

add Tam --hp 9 --con 9 --current 10
Tam cannot have 10 HP with a maximum of 9. Raise the maximum as well.

set Bran hp=21 --why x
Bran cannot have 21 HP with a maximum of 20. Raise the maximum as well.

add Tam --hp 9 --con 9 --current -9
Tam would be dead at -9 HP: the death floor is -9.
Give a higher current HP, and then `kill` them if they are dead.

set Bran exhaustion=J --why x
this campaign deals no exhaustion cards. Use `rules exhaustion=cards` first.

rules advantage; set Bran level=29 --why x
Bran cannot be level 29. Advantage Dice levels run from 1 to 28.

level Bran 9
Bran rolls d8 for this level, which cannot show 9. Give 1 to 8, or use `set NAME max_hp=N --why TEXT`.

set Bran level=5 --why x; level Bran 41
Bran rolls 5d8 for this level, which cannot show 41. Give 5 to 40, or use `set NAME max_hp=N --why TEXT`.

set Bran level=5 --why x; level Bran average
from level 6 Bran rerolls all five hit dice, with no average.
Give the total of 5d8, or leave it out and the ledger rolls.

level Orc --lose
Orc was given no level, and so has none to lose.
Give one with `set NAME level=N --why TEXT`, or use `hurt` or `kill`.

raise Bran
Bran is not dead. Use `heal`, `cure` or `bind` for the living.

kill Bran --disintegrated; raise Bran
Bran was disintegrated, and there is nothing to raise. Only `set NAME hp=N --why TEXT` can.

kill Bran; raise Bran --hp 21
Bran cannot have 21 HP with a maximum of 20. Give a lower --hp.

kill Bran; raise Bran --con-loss 12
Bran has 12 CON, and cannot lose 12. Give a smaller --con-loss, or none.

kill Orc; raise Orc --con-loss 1
Orc has no CON, and cannot lose 1. Give a smaller --con-loss, or none.

bind Bran
Bran is not bleeding. There is nothing to bind; `status` shows who is.

save Orc 12 --vs fear
Orc has no save target. Say `pass` or `fail`, or give --target N.

spend Orc 1
Orc is no player character, and only they spend HP. Use `hurt` for other losses.

afflict Bran coma; spend Bran 1
Bran is unconscious and cannot spend HP. Record the roll without a spend.

pool Ilse; spend Ilse 1
Ilse cannot spend HP from inside a pool. Use `pool NAME --leave` first.

rules luck-cap=2; spend Bran 3
one roll may take at most 2 HP, under luck-cap=2. Spend less, or nothing.

hurt Bran 18; spend Bran 2
Bran has 2 HP and must keep at least 1. Spend 1 at most.

hurt Bran 19; save Bran 9 --vs fear --spend 1
Bran has 1 HP and must keep at least 1. There is nothing left to spend.

hit Bran 21; save Bran 9 --spend 1
a deadly wound's save cannot be bought. Record it without --spend.

hurt Bran 18; save Bran 9 --vs fear; spend Bran --on save
Bran has 2 HP and must keep at least 1. The save stands as it was.

lift Bran cursed
Bran does not have cursed. Conditions held: none.

afflict Bran dazed; afflict Bran bald; lift Bran cursed
Bran does not have cursed. Conditions held: bald, dazed.

afflict Bran ill --every "1 day"
ill: it would tick every so often and do nothing. Give --hurts or --heals with --every.

afflict Bran ill --hurts 1; afflict Bran ill --every "1 day"
ill: it would tick every so often and do nothing. Give --hurts or --heals with --every.

afflict Bran ill --heals 1 --every "3 rounds" --for "2 rounds"
ill: it would end before its first tick. Give a longer --for, or a shorter --every.

afflict Bran ill --with fire
ill would do no harm with fire. Give --hurts with --with.

afflict Bran ill --heals d4
ill: dice are rolled afresh for each tick, so they need an end within 1,000 ticks.
Give a --for as short as that, or a plain number in place of the dice.

afflict Bran ill --hurts d4 --for "1 turn"; afflict Bran ill
ill: dice are rolled afresh for each tick, so they need an end within 1,000 ticks.
Give a --for as short as that, or a plain number in place of the dice.

cure Ilse light 1 --by Bran
Bran is no Seer, and only a Seer can cure with `light`.
Name another healer, use `heal` for a potion, or `set NAME class=Seer --why TEXT`.

afflict Ilse coma; cure Bran light 1 --by Ilse
Ilse is unconscious and cannot cure. Name another healer, or wait.

hurt Bran 15; cure Bran light 13 --by Ilse --wake 2; round 4; cure Bran light 1 --by Ilse
Ilse is below 0 HP and cannot cure. Wait until the drained HP are back.

pool Ilse; cure Bran light 1 --by Ilse
Ilse cannot cure from inside a pool. Use `pool NAME --leave` first.

hurt Bran 9; cure Bran hands 3 --by Ilse
Ilse has 2 HP of healing hands left today, of 2. They renew at midnight.

bond Ilse
Ilse is already bonded to the Blossom. `pool NAME` enters a pool.

pool Bran
Bran is not bonded to the Blossom. Record the ceremony with `bond NAME`.

kill Bran; pool Bran
Bran is not bonded to the Blossom. Record the ceremony with `set NAME bonded=yes --why TEXT`.

kill Ilse --disintegrated; pool Ilse
Ilse was disintegrated, which no pool can mend. Only `set NAME hp=N` can.

pool Ilse; pool Ilse
Ilse is already in a pool. Let time pass, or use `pool NAME --leave`.

pool Ilse --leave
Ilse is not in a pool. `pool NAME` enters one.

attack Bran --by Bran --attack 1 --defence 1 --damage 1
Bran cannot be on both sides. Name two creatures.

clash Bran Bran --attack 1,1 --damage 1
Bran cannot be on both sides. Name two creatures.

afflict Orc coma; attack Bran --by Orc --attack 1 --defence 1 --damage 1
Orc is unconscious and cannot attack. Name another attacker.

attack Bran --by Orc --attack 1 --damage 1
Bran has no defence pool.
Give one with `set NAME defence=POOL --why TEXT`, or type the result with --defence N.

attack Bran --by Orc --attack 1 --defence 1
Orc has no damage pool.
Give one with `set NAME damage=POOL --why TEXT`, or type the result with --damage N.

fight --end
no fight is going on. Start one with `fight TITLE`.
"""


@pytest.mark.parametrize("case", CASES.strip().split("\n\n"), ids=lambda case: case.partition("\n")[0])
def test_a_refusal_names_the_cause_and_the_way_out(ref, case):
    lines, *said = case.split("\n")
    *before, attempt = lines.split("; ")
    ref.play(PARTY + "\n".join(before))
    assert refusal(ref, attempt) == " ".join(["Refused:", *said])
