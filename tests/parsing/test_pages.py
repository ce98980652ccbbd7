"""Lines of a page. The pages in tests/data are model-written and model-labelled."""

from collections import Counter

import pytest

from ledger import Campaign
from ledger.commands.talk.listener import Listener
from tests.referee import ROOT
from tools.score_pages import verdicts

TABLE = """add Bran --hp 30 --con 12 --save 14 --played-by Sam
add Oda --hp 24 --current 20 --con 12 --save 14
add Ilse --hp 20 --con 12 --save 12 --class Seer
fight Ford
add Gnoll --monster --hp 9 --count 2
add Leader --monster --hp 16"""


@pytest.fixture
def read(tmp_path):
    """Gives the reading of the last line, having recorded those before it."""
    with Campaign.create(tmp_path / "page.db", "attrition") as campaign:
        campaign.run(TABLE)

        def read(*lines, names=None):
            listener = Listener(names or {})
            for line in lines:
                reading = listener.read(line, campaign._workspace.draft())
                for command in reading.commands:
                    campaign.do(command)
            return reading

        yield read


def test_no_line_is_misread_and_seven_in_ten_go_in_unasked():
    found = [each for page in (ROOT / "tests" / "data" / "pages").glob("*.tsv") for each in verdicts(page)]
    counts = Counter(verdict for verdict, _ in found)
    assert [line for verdict, line in found if verdict == "misread"] == []
    assert counts["read"] >= 0.7 * (counts["read"] + counts["asked"]) > 0


def test_no_line_of_the_pages_that_were_written_blind_is_misread():
    found = [each for page in (ROOT / "tests/data/blind-pages").glob("*.tsv") for each in verdicts(page)]
    assert len(found) > 400
    assert [line for verdict, line in found if verdict == "misread"] == []


@pytest.mark.parametrize(
    ("lines", "commands"),
    [
        (["[20:01] Sam: I hit g1 for 4"], ["hit Gnoll-1 4 --by Bran"]),
        (["20:01 <Oda> 18 to hit the leader, 3 dmg"], ["hit Leader 3 --by Oda"]),
        (["- [[Oda]] takes **4** from the leader #ouch"], ["hit Oda 4 --by Leader"]),
        (["### Round 2"], ["round 2"]),
        (["g1 bites Oda for 2", "  - poisoned for 2 rounds"], ['afflict Oda poisoned --for "2 rounds"']),
        (["g1 bites Oda for 2", "She hits back for 5."], ["hit Gnoll-1 5 --by Oda"]),
        (["Bran hits g1 for 9", "g1 dead"], []),
        (["~~g2~~ flees into the reeds"], ["retire Gnoll-2"]),
        (["hit Oda 2 --by Leader ; round +2"], ["hit Oda 2 --by Leader", "round +2"]),
    ],
)
def test_a_line_is_read_through_its_dressing_and_by_the_line_before(read, lines, commands):
    reading = read(*lines)
    assert (reading.kind, reading.commands) == ("read", commands)


@pytest.mark.parametrize(
    "lines",
    [
        ["~~Oda takes 5~~"],
        ["Oda takes 5, but the ward stops it"],
        ["Oda takes 2d6"],
        ["Oda 6 dmg"],
        ["Oda 20 > 24"],
        ["Bran sling, gnoll 2"],
        ["the leader crushes Oda"],
        ["[20:01] Sam: kill the leader!"],
        ["[20:01] Sam: I hit the leader for 7", "[20:01] GM: leader takes 7"],
        ["fight over", "Round 3"],
    ],
)
def test_in_doubt_a_line_is_neither_read_nor_a_note(read, lines):
    assert read(*lines).kind == "unclear"


@pytest.mark.parametrize(
    "line",
    [
        "Session 4: the mill",
        "found 40 gp and 3 torches",
        "Oda lights the lantern and swears.",
        "if they pull the lever, 3d6 fire",
        "is Oda poisoned?",
        "Bran misses",
    ],
)
def test_an_idle_line_is_a_note(read, line):
    assert read(line).kind == "note"


def test_only_the_gap_is_asked(read):
    reading = read("g1 hits Oda 3, ldr does something for 4, Bran hits g2 2")
    assert (reading.before, reading.after) == (["hit Oda 3 --by Gnoll-1"], ["hit Gnoll-2 2 --by Bran"])
    assert (reading.gap, "ldr" in reading.strangers, reading.choices) == (
        "ldr does something for 4",
        True,
        [],
    )


def test_a_word_like_a_name_is_offered_as_it_and_holds_once_explained(read):
    assert read("ldr hits Oda 4").choices[0] == ["hit Oda 4 --by Leader"]
    assert read("Bran hits ldr 4", names={"ldr": "Leader"}).commands == ["hit Leader 4 --by Bran"]


@pytest.mark.parametrize(
    "lines",
    [
        ["Bran hits leader 17, 5 dmg"],
        ["Bran vs leader 8, miss"],
        ["Bran hits leader on 15"],
        ["Bran gets 4 hp"],
        ["Bran gets 4 from the leader"],
        ["Ilse casts haste (3 rounds)"],
        ["g1 and g2 hit Bran for 3 each"],
        ["Bran and Oda take 4 and 6"],
        ["Next, Bran hits the leader for 5"],
        ["Bran hits leader 5 and is paralysed"],
        ["Bran takes 5 and so does Oda"],
        ["g1 flees, g2 follows"],
        ["leader hits Bran for 5, then Oda"],
        ["Bran hits the leader for 8, no effect"],
        ["leader hits Bran for 5, Bran parries"],
        ["Bran takes 5", "scratch that"],
        ["Before he could react Oda took 6"],
        ["Without hesitation Bran kills g1"],
        ["Oda didn't make it"],
        ["Bran -2 to attacks"],
        ["Loot split: Bran +5, Oda +4"],
        ["Bran throws a dagger at the leader, 2 left"],
        ["g1 flees to the back of the room"],
        ["leader hits Bran's horse for 8"],
        ["## Recap", "- Bran took 6"],
        ["Gold", "Bran -3"],
        ["end of round", "next round"],
        ["Bran wastes the leader"],
        ["Oda -poisoned"],
        ["gnolls fail morale and run screaming"],
        ["It repaid him with a backhand worth 11."],
        ["leader hits Bran for 5 and knocks him out"],
        ["Bran stunned, recovers"],
    ],
)
def test_what_only_looks_like_a_deed_or_like_none_is_asked_about(read, lines):
    assert read(*lines).kind == "unclear"


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("everyone but Oda takes 3", "hit Bran Ilse 3"),
        ("all but g1 die", "kill Gnoll-2"),
        ("Bran gets 4 damage", "hit Bran 4"),
        ('fight --end ; fight "mill yard"', 'fight "mill yard"'),
    ],
)
def test_a_line_is_of_those_that_it_means(read, line, command):
    assert read(line).commands[-1] == command


def test_every_strict_line_that_is_offered_reads_back_as_itself(read):
    for line in ("fight --end", "rest 2 days", 'fight "mill yard"', "round +2", "kill Oda", "spend Bran 2"):
        assert read(line).commands == [line]


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("leader hits Oda for 22 (Oda -2, dying)", ["hit Oda 22 --by Leader"]),
        ("Bran 30 > 26, 4 luck to hit", ["spend Bran 4 --on hit"]),
        ("Bran 30 > 29 (1 luck for the hit roll)", ["spend Bran 1 --on hit"]),
        ("Bran 30 > 25, leader hits him for 5", ["hit Bran 5 --by Leader"]),
        ("Oda potion 3 > 23", ["heal Oda 3 --with potion"]),
        ("Oda potion 20 > 23", ["heal Oda 3 --with potion"]),
        ("g1 swims for it and that ends the fight", ["retire Gnoll-1", "fight --end"]),
        ("g1 ran for the stairs and got away, ending the fight", ["retire Gnoll-1", "fight --end"]),
        ("leader hits Oda for 22, she is bleeding out", ["hit Oda 22 --by Leader"]),
    ],
)
def test_one_thing_told_in_two_ways_happens_once(read, line, commands):
    assert read(line).commands == commands


@pytest.mark.parametrize(
    "lines",
    [
        ["leader hits Oda for 22", "Oda -2"],
        ["leader hits Oda for 23 (Oda -2)"],
        ["Bran down to 25, leader hits him for 5"],
        ["g1 howls and lumbers away"],
        ["g1 runs for the gate"],
        ["== over =="],
        ["fight over", "Home is a day away by river."],
        ["fight over", "What came out gave them a hard fight."],
    ],
)
def test_what_may_be_told_twice_or_may_be_an_ending_is_asked_about(read, lines):
    assert read(*lines).kind == "unclear"


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("orcs (3) hp 7/6/8", ["add Orc --monster --hp-each 7,6,8 --count 3"]),
        ("Harpies: two of them, 13 hp and 11 hp", ["add Harpy --monster --hp-each 13,11 --count 2"]),
        ("imps 2x 5hp", ["add Imp --monster --hp 5 --count 2"]),
        ("minotaur (29)", ["add Minotaur --monster --hp 29"]),
        ("Oda: 20, 17, 15", ["hit Oda 3", "hit Oda 2"]),
        ("Oda 20 > 11 leader's axe", ["hit Oda 9 --by Leader --with axe"]),
        ("leader on Bran 2/3/4", [f"hit Bran {each} --by Leader" for each in (2, 3, 4)]),
        ("leader claws Oda 6, bite misses", ["hit Oda 6 --by Leader", 'note "bite misses"']),
        (
            "g1 hits Bran 2, Bran returns the favour for 3",
            ["hit Bran 2 --by Gnoll-1", "hit Gnoll-1 3 --by Bran"],
        ),
        ("Bran 1 luck to hit, leader 6", ["spend Bran 1 --on hit", "hit Leader 6 --by Bran"]),
        ("rockfall: Bran 6, Oda 4", ["hit Bran 6 --with rockfall", "hit Oda 4 --with rockfall"]),
        ("Saves vs fear: Bran 15, Oda 18", ["save Bran 15 --vs fear", "save Oda 18 --vs fear"]),
        ("Initiative: Bran 5, Oda 3", ["initiative Bran 5", "initiative Oda 3"]),
        ("Cure Light Wounds from Ilse gives Oda 3", ["cure Oda light 3 --by Ilse"]),
        ("Ilse clw Oda 3 > 23", ["cure Oda light 3 --by Ilse"]),
        ("Oda tried the door and took 3 damage", ["hit Oda 3"]),
        ("leader zaps Oda, 10 lightning, no save", ["hit Oda 10 --by Leader --with lightning"]),
        ("In the second round Oda hides", ["round 2"]),
        ("/fight", ["fight --end"]),
    ],
)
def test_a_fight_is_read_in_many_hands(read, line, commands):
    assert read(line).commands == commands


@pytest.mark.parametrize(
    ("line", "command"),
    [
        ("It was a two-day ride to Marl.", "travel 2 days"),
        ("The barge downriver takes 3 days", "travel 3 days"),
        ("Emptying the hive took two hours.", "wait 2 hours"),
        ("Nobody felt like riding, so they spent three days resting.", "rest 3 days"),
        ("Initiative, please.", "fight Fight"),
        ("pizza took 40 minutes", None),
        ("we played for 3 hours", None),
        ("they have food for 3 days on the road", None),
        ("the town is 2 days by road", None),
    ],
)
def test_time_passes_only_where_it_was_spent_in_the_game(read, line, command):
    reading = read("fight over", line)
    assert (reading.kind, reading.commands) == (("read", [command]) if command else ("unclear", []))


@pytest.mark.parametrize(
    "lines",
    [
        ["leader bites Bran"],
        ["Bran puts an arrow in the leader"],
        ["leader dazzles Bran for 2"],
        ["the spell takes 2 rounds"],
        ["g1 jumps ship"],
        ["In the fifth, Bran hits g1 for 2"],
        ["Oda is 15"],
        ["Oda: 18, 5"],
        ["GM: roll it", "Oda: 20, 5"],
    ],
)
def test_a_deed_without_its_figure_or_a_figure_without_its_deed_is_asked_about(read, lines):
    assert read(*lines).kind == "unclear"


def test_a_list_of_saves_need_not_name_the_danger(read):
    assert read("Saves: Bran 14, Oda 14").kind == "note"


@pytest.mark.parametrize(
    "lines",
    [
        ["g1 hits Bran with a total of 17"],
        ["Bran swings at g1, that's 17"],
        ["g1 claws at Bran 14"],
        ["Trap: Bran 15, Oda 12"],
        ["g1 hits Bran for 4, that's 26"],
        ["g1 hits Bran 4/26/30"],
        ["gnoll 2: 4 hp"],
        ["Bran kicks g1 back 10"],
        ["Bran falls back for 2"],
        ["Bran kills g1, worth 25"],
        ["Oda repays Bran 10"],
        ["leader hits Oda for 22", "Oda -3"],
        ["Bran hits g1 for 4, slips for 2"],
        ["Bran 30 > 26, takes another 4"],
        ["Bran 30 > 26", "g1 hits Bran for 4"],
        ["Ilse clw Oda 3", "Oda gets 3 hp back"],
        ["Bran hits g1 for 9", "that gnoll is dead"],
        ["Bran hits g1 for 9", "Bran hits g2 for 9", "the beast is dead"],
        ["leader hits Oda for 22", "Bran binds his wounds"],
        ["Oda gets a potion worth 4"],
        ["potion for Oda 50"],
        ["Oda hits g1 for 4, Oda gets 2 back"],
        ["Bran +2 luck"],
        ["Bran adds 2 damage"],
        ["Bran rolls 12 vs poison, adds 2"],
        ["Bran spends 5 to pass"],
        ["Bran 15 vs lock"],
        ["goblin (4)"],
        ["Wolves (30)"],
        ["The barricade, 20 hp"],
        ["fight over", "3 sailors of 20, 30 and 40"],
    ],
)
def test_a_figure_or_a_name_that_may_be_of_something_else_is_asked_about(read, lines):
    assert read(*lines).kind == "unclear"


@pytest.mark.parametrize(
    "line",
    [
        "they wait 3 days for the ferry",
        "2 days mending the cart",
        "The map shows a ruin 2 days march from here",
        "they pack for 3 days travel",
        "Harn (2 days by road)",
        "They hear of a tower. 2 days by road.",
        "3 days travel: 1 day by boat, 2 days on foot",
        "They find a scroll, 2 hours to read",
        "a ritual (takes 2 hours)",
        "3 turns remaining",
        "it was 3 hours old",
        "It was two hours before midnight",
        "they set the fuse for 10 minutes",
        "2 hours in the candle",
        "an hour at best",
        "There was a battle at the ford",
        "On a failed check, Bran takes 5",
        "Assuming the worst, Oda takes 3",
        "In the ballad Bran kills the leader",
        "the trap gets Oda",
    ],
)
def test_between_fights_what_may_be_only_spoken_of_is_asked_about(read, line):
    assert read("fight over", line).kind == "unclear"


@pytest.mark.parametrize(
    "lines",
    [
        ["Bran takes 3, leader's gone"],
        ["Oda hits the ground"],
        ["Bran hits g1 for 3 and it hits the floor"],
        ["g1 screams and lies still"],
        ["leader scrambles off the table"],
        ["Bran blessed until the end of the fight"],
        ["on round 5 the bomb explodes"],
        ["fight over", "2 hours searching", "the search took 2 hours"],
    ],
)
def test_a_fall_a_flight_or_a_time_is_neither_dropped_nor_made_up(read, lines):
    assert read(*lines).kind == "unclear"


def test_a_fall_is_never_given_to_whoever_was_last_struck(read):
    reading = read("Bran hits g1 for 4 and falls for 2")
    assert reading.commands in ([], ["hit Gnoll-1 4 --by Bran", "hit Bran 2 --with fall"])


@pytest.mark.parametrize(
    "lines",
    [
        ["Bran hits g1 for 9", "Bran kills the gnoll"],
        ["Oda walks into the blade"],
        ["Oda turns blue"],
        ["Oda has a potion"],
    ],
)
def test_a_line_that_may_tell_of_something_else_is_asked_about(read, lines):
    assert read(*lines).kind == "unclear"


@pytest.mark.parametrize(
    ("line", "commands"),
    [
        ("Bran killed the leader with 16 points of damage.", ["hit Leader 16 --by Bran"]),
        *((f"hit Oda 5 with {each}", [f"hit Oda 5 --with {each}"]) for each in ("axe", "fire", "torch")),
        ("leader 16 > 11 (fire)", ["hit Leader 5 --with fire"]),
        ("Oda sv disease 18", ["save Oda 18 --vs disease"]),
        ("leader stabs Oda 20, 0hp", ["hit Oda 20 --by Leader"]),
        ("Oda falls, 6 damage", ["hit Oda 6 --with fall"]),
        ("Oda 5 to g2, which flies off", ["hit Gnoll-2 5 --by Oda", "retire Gnoll-2"]),
        ("Ilse clw Oda 4 (ilse 16)", ["cure Oda light 4 --by Ilse"]),
        ("Oda gets 3 from Ilse's cure light wounds", ["cure Oda light 3 --by Ilse"]),
        ("Bran 30>28 luck on his hit roll", ["spend Bran 2 --on hit"]),
        ("A potion restored 3 to Oda", ["heal Oda 3 --with potion"]),
        ("Bran -1 torch", []),
    ],
)
def test_a_deed_is_read_whichever_way_round_it_is_put(read, line, commands):
    assert read(line).commands == commands
