"""Lines as people type them. Both samples are model-written."""

import csv
import io
import json
import random
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from ledger import Campaign, Refusal
from ledger.commands.talk import table_talk
from ledger.commands.talk.listener import Listener
from ledger.parsing import words
from tests.random_play import PARTY, correction, party_line, story_line
from tests.referee import ROOT, Referee

DATA = ROOT / "tests" / "data"
SAMPLES = [
    tuple(row)
    for name in ("table-talk.tsv", "more-table-talk.tsv")
    for row in list(
        csv.reader(
            (DATA / name).read_text(encoding="utf-8").splitlines(), delimiter="\t", quoting=csv.QUOTE_NONE
        )
    )[1:]
]
EVENTS = "SELECT entry, type, data FROM events"


@pytest.fixture(scope="module")
def set_up(tmp_path_factory):
    ref = Referee.starting(tmp_path_factory.mktemp("talk") / "set-up.db", "--seed", "1")
    ref.says(["run", DATA / "table-talk-setup.txt"])
    return ref.path


@pytest.fixture
def table(set_up):
    return Referee(shutil.copyfile(set_up, "table.db"))


def stories(ref):
    """Less the wording of an amendment's line, whose letter case is the referee's."""
    return [(entry, kind, json.loads(data) | {"line": None}) for entry, kind, data in ref.sql(EVENTS)]


@pytest.mark.parametrize(("typed", "means"), SAMPLES)
def test_a_line_gives_what_it_means_and_its_export_is_strict(table, set_up, typed, means):
    strict = Referee(shutil.copyfile(set_up, "strict.db"))
    strict.says(words.split(means))
    with Campaign(table.path) as campaign:
        campaign.do(typed)
    assert stories(table) == stories(strict)
    table.says("export --output notes.txt")
    Referee("copy.db").says("run notes.txt --quiet")
    assert Referee("copy.db").sql(EVENTS) == table.sql(EVENTS)


def test_no_word_is_ever_passed_over(set_up):
    """`not` goes in at every place of every sample. If the line is still read, the word is in the reading."""
    with Campaign(set_up) as campaign:
        dropped = []
        for typed, _ in SAMPLES:
            said = typed.split()
            for at in range(len(said) + 1):
                line = " ".join([*said[:at], "not", *said[at:], "--dry-run"])
                with suppress(Refusal):
                    if "not" not in (campaign.do(line).get("read_as") or line).lower():
                        dropped.append(line)
    assert dropped == []


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("kesh drinks a 5 hp potion", "heal Kesh 5 --with potion"),
        ("troll does 5 bite damage to kesh", "hit Kesh 5 --by Troll --with bite"),
        ("aoe 12 ghouls", "hit Ghoul-1 Ghoul-2 Ghoul-3 12"),
        ("troll hits, kesh takes 5", "hit Kesh 5 --by Troll"),
    ],
)
def test_a_figure_that_counts_nothing_is_an_amount(table, typed, means):
    assert table.says(typed).startswith(f"Read as: {means}\n")


@pytest.mark.parametrize("line", ["save kesh vs 15", "hit kesh 5 with 19"])
def test_a_figure_is_no_kind_of_save_or_weapon(table, line):
    table.is_refused(line)


def test_the_shell_notes_and_the_prompt_show_the_strict_line_and_the_log_keeps_both(table, monkeypatch):
    assert table.says("kesh -5").startswith("Read as: hit Kesh 5\n")
    assert table.asks("kesh +1")["read_as"] == "heal Kesh 1"
    Path("notes.txt").write_text("bran hits liz2 for 7\nnext")
    assert "Read as: hit Lizardman-2 7 --by Brannoc" in table.says("run notes.txt")
    lines = iter(["kill g2", "quit"])
    monkeypatch.setattr("builtins.input", lambda: next(lines))
    assert "Read as: kill Ghoul-2" in table.says("play")
    assert table.sql("SELECT line, spelled FROM entries WHERE id = 14") == [("kesh +1", "heal Kesh 1")]
    assert table.sql("SELECT line, spelled FROM entries WHERE id = 17") == [("kill g2", "kill Ghoul-2")]


def test_reading_commands_take_short_names_and_bare_options(table):
    assert table.asks("why g2")["name"] == "Ghoul-2"
    assert len(table.asks("status ghouls")["creatures"]) == 3
    assert table.asks("status pim at 11")["creatures"][0]["hp"] == 6
    assert table.asks("whatif amend 12 pim -1")["changes"][0]["after"]["hp"] == 5


@pytest.mark.parametrize(
    ("line", "offered"),
    [
        ("kesh 5", ["hit Kesh 5", "heal Kesh 5"]),
        ("ghoul -5", ["hit Ghoul-1 5", "hit Ghoul-2 5"]),
        ("oda -3 arm", ["--card right-arm", "--card left-arm"]),
        ("kesh -5 probably", ["'probably'"]),
        ("oda heals bran 5", ["heal Brannoc 5"]),
        ("ilse heals bran 12", ["heal Brannoc 12", "cure Brannoc serious 12 --by Ilse"]),
        ("oda 22 > 26", ["heal Oda 4", "cure Oda light 4 --by Ilse"]),
        ("troll attacks oda 15", ["hit Oda 15 --by Troll"]),
        ("kesh saves vs poison", ["save Kesh pass --vs poison"]),
        ("kesh is burned for 6", ["spend Kesh 6", "hit Kesh 6 --with fire"]),
        ("kesh is hit by a 19", []),
        ("kesh pays 5", ["spend Kesh 5"]),
        ("3 days", ["wait 3 days", "rest 3 days", "travel 3 days"]),
        ("poison", ["hurt or afflict or save"]),
        ("nextt", ["round"]),
        *(
            (line, [])
            for line in (
                *(
                    "troll hits for 8",
                    "troll misses kesh 5",
                    "kesh is not dead",
                    "kesh is not poisoned",
                    "kesh is not afflicted",
                    "kesh dies to the troll",
                    "kesh kills with troll",
                    "kesh bitten troll 5",
                    "kesh is now -3",
                    "kesh is healed from 5",
                    "kesh is paralysed in 3 rounds",
                    "kesh drinks 2 potions",
                    "kesh takes 2 hits",
                    "ilse casts 2 clw on kesh",
                    "bran hits 2 ghouls",
                    "bran hits 2 of the ghouls",
                    "kesh takes 5 and hits troll",
                    "troll hits bran, kesh takes 5",
                    "kesh saves 12 vs charm poison",
                    "heal kesh to 10",
                ),
                *(
                    "kesh -5 troll",
                    "kesh -5 -3",
                    "bran kills",
                    "ilse casts clw 5",
                ),
                *(
                    "g9 -3",
                    "hit ghoul 2",
                    "next turn",
                    "troll hits kesh on 15",
                    "add 3 wolves 9",
                ),
                *(
                    "bran rolls 15 to hit g3",
                    "dmg kesh -5",
                    "kesh save vs 15",
                    "rest kesh",
                    "troll kesh -5",
                    "kesh",
                ),
            )
        ),
    ],
)
def test_a_line_with_two_readings_or_a_word_left_over_is_refused(table, line, offered):
    before = table.path.read_bytes()
    with Campaign(table.path) as campaign, pytest.raises(Refusal) as refusal:
        campaign.do(line)
    assert [each for each in offered if each not in str(refusal.value)] == []
    assert table.path.read_bytes() == before


@pytest.mark.parametrize(
    "line",
    [
        "rest 2 days --except",
        "travel 2 days except",
        "rest except 2 days",
        "hit Kesh 3 --by",
        "hit Kesh 3 --by --card head",
        "hit Kesh 3 --card",
        "afflict Kesh poisoned --for",
        "spend Kesh 2 --on",
        "clw kesh 3 by",
        "kill Kesh and",
        "afflict g2 webbed from",
        "afflict g2 but webbed",
        "hit l2 7 with --dry-run",
        "hit l2 7 card 3 with --dry-run",
        "save bran 12 vs --dry-run",
        "void 12 why --dry-run",
        "add 3 wolves 9hp with",
        "kesh is poisoned for a",
        "kesh takes 3 in the",
        "kesh takes 3 from her",
        "kesh takes 3 but",
        "hit kesh 5 card a",
        "kesh -5 card a",
        "card a kesh -5",
    ],
)
def test_a_line_that_is_cut_short_is_refused(table, line):
    with Campaign(table.path) as campaign, pytest.raises(Refusal):
        campaign.do(line)


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("kesh takes 3,", "hit Kesh 3"),
        ("kesh takes 3 now", "hit Kesh 3"),
        ("kesh takes 3 to his hp", "hit Kesh 3"),
        ("we march on for 2 days", "travel 2 days"),
        ("rest 2 days except for kesh", "rest 2 days --except Kesh"),
    ],
)
def test_little_words_that_leave_nothing_unsaid_are_read(table, typed, means):
    assert table.says(typed).startswith(f"Read as: {means}\n")


def test_with_two_seers_the_healer_must_be_named(table):
    table.says("add Tam --hp 9 --con 9 --class Seer")
    message = table.is_refused("clw bran 5", code=2)
    assert "--by Ilse" in message
    assert "--by Tam" in message


def test_a_short_name_never_passes_to_another_when_its_owner_has_gone(table):
    table.play("add Keshena --hp 9 --con 9\nretire Kesh")
    assert table.is_refused("kesh -5", code=2)


def test_a_little_word_is_not_the_beginning_of_a_name(table):
    table.play("add Forthwind --hp 9 --con 9 --current 1\nheal kesh for 5")
    assert (table.sees("Kesh", "hp"), table.sees("Forthwind", "hp")) == (27, 1)


@pytest.mark.parametrize("seed", range(6))
def test_table_talk_never_changes_a_strict_lines_meaning(seed, monkeypatch):
    """With the second reader and without it, the same lines are taken, and give the same events."""

    def deaf(typed, fault, place):
        raise fault

    dice = random.Random(seed)
    campaigns = [Campaign.create(name, seed=seed) for name in ("talk.db", "strict.db")]
    for campaign in campaigns:
        # Names that are also words of the vocabulary.
        campaign.run(PARTY + "\nadd Next --hp 9 --con 9\nadd Fire --npc --hp 9\nadd G2 --npc --hp 9")
    taken = 0
    for number in range(150):
        line = dice.choice(
            [story_line(dice), story_line(dice), party_line(dice), correction(dice, 7 + taken)]
        )
        line = line.replace("Dorn", dice.choice(["Dorn", "do", "next", "fire", "g2"])) if number % 2 else line
        with monkeypatch.context() as patch:
            patch.setattr(table_talk, "strict_call", deaf)
            try:
                campaigns[1].do(line)
            except Refusal:
                continue
        assert "read_as" not in campaigns[0].do(line)
        taken += 1
    assert taken > 30
    assert Referee("talk.db").sql(EVENTS) == Referee("strict.db").sql(EVENTS)


GNOLLS = "add 4 gnolls: AC 5; HD 2; hp 11, 9, 7, 6"
STRICT_GNOLLS = "add Gnoll --monster --hd 2 --count 4 --hp-each 11,9,7,6"


def gnolls(ref):
    return [ref.sees(f"Gnoll-{number}", "max_hp") for number in range(1, 5)]


@pytest.mark.parametrize("way", ["shell", "notes", "prompt"])
def test_a_modules_line_needs_no_quotes(ref, way, monkeypatch):
    Path("notes.txt").write_text(GNOLLS)
    monkeypatch.setattr("sys.stdin", io.StringIO(GNOLLS + "\n"))
    answer = ref.says({"shell": GNOLLS, "notes": "run notes.txt", "prompt": "play"}[way])
    assert f"Read as: {STRICT_GNOLLS}" in answer
    assert gnolls(ref) == [11, 9, 7, 6]
    assert STRICT_GNOLLS in ref.says("export")


@pytest.mark.parametrize(
    "line",
    [
        "add 4 gnolls: AC 5; HD 2; #AT 1; hp 11, 9, 7, 6  # at the ford",
        """Add four gnolls (AC -1, MV 9", HD 2, # Att: 1, hp 11, 9, 7, 6)""",
        f'{GNOLLS} --played-by "Jo March"',
    ],
)
def test_no_stat_of_a_modules_line_hides_the_hp(ref, line):
    ref.play(line)
    assert gnolls(ref) == [11, 9, 7, 6]


def test_an_unsound_modules_line_is_refused_for_its_own_fault(ref):
    assert "HP for 3" in ref.is_refused("add 4 gnolls: AC 5; HD 2; hp 11, 9, 7")


def test_a_count_and_a_plural_are_enough_once_a_bestiary_is_kept(ref):
    Path("beasts.csv").write_text("name,hp\nGnoll,13\n")
    assert "has no hit points" in ref.is_refused("add 4 gnolls")
    ref.says("bestiary beasts.csv")
    assert "Read as: add Gnoll --monster" in ref.says("add 4 gnolls")
    assert gnolls(ref) == [13] * 4


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [
        ("zoe -7", "zoe", "hit Zoë 7"),
        ("ghol 2 takes 3", "ghol", "hit Ghoul-2 3"),
        ("Brann takes 7", "brann", "hit Bran 7"),
        ("brn is poisoned", "brn", "afflict Bran poisoned"),
        ("bran hits zoe for 3", "zoe", "hit Zoë 3 --by Bran"),
    ],
)
def test_a_misspelt_name_is_refused_as_a_name(ref, line, typed, meant):
    ref.play("add Zoë --hp 9 --con 9\nadd Bran --hp 9 --con 9\nadd Ghoul --monster --hp 5 --count 2")
    assert f"nobody is named '{typed}'.\nDid you mean:\n  {meant}\n" in ref.is_refused(line, code=2)


def test_a_strange_word_is_taken_for_whatever_it_is_most_like(ref):
    ref.play("add Bran --hp 9 --con 9\nadd Heath --hp 9 --con 9")
    assert "Did you mean Bran?" in ref.is_refused("brann", code=2)
    assert "Did you mean heal?" in ref.is_refused("heall bran", code=2)


@pytest.mark.parametrize(
    ("line", "typed", "meant"),
    [
        ("hit Brannok for 5", "brannok", "hit Brannoc 5"),
        ("hit Kesh 5 by Trool", "trool", "hit Kesh 5 --by Troll"),
        ("heal kesh and brannok 3", "brannok", "heal Kesh Brannoc 3"),
        ("rest 2 days except Brannok", "brannok", "rest 2 days --except Brannoc"),
    ],
)
def test_a_misspelt_name_after_a_command_is_blamed_and_no_little_word_is(table, line, typed, meant):
    message = table.is_refused(line)
    assert message.startswith(f"Refused: nobody is named '{typed}'.")
    assert f"Did you mean:\n  {meant}\n" in message


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("hit Kesh 5 by Zork", "what to make of 'zork'"),
        ("rest 2 days except Zork", "what to make of 'zork'"),
        ("rest 2 days except", "what to make of 'rest 2 days except'"),
        ("hit Zork for 5", "what to make of 'zork'"),
        ("heal kesh to 10", "how much was healed"),
    ],
)
def test_talk_that_begins_with_a_command_is_refused_for_its_own_cause(table, line, cause):
    assert cause in table.is_refused(line)


@pytest.mark.parametrize("line", ["hit Kesh 1 --by Brannok", "hit Kesh Brannok 5"])
def test_a_strict_line_with_a_misspelt_name_is_not_offered_again_without_it(table, line):
    message = table.is_refused(line)
    assert "Did you mean Brannoc?" in message
    assert "hit Kesh" not in message


@pytest.mark.parametrize(
    ("typed", "means"),
    [
        ("g2 gets oda for 3 and bran for 2", "hit Oda 3 --by Ghoul-2 ; hit Brannoc 2 --by Ghoul-2"),
        ("troll on oda 2, 3, 4", "hit Oda 2 --by Troll ; hit Oda 3 --by Troll ; hit Oda 4 --by Troll"),
        ("oda hits l1 4, it hits back 2", "hit Lizardman-1 4 --by Oda ; hit Oda 2 --by Lizardman-1"),
        ("oda hits troll 6, spends 2 on damage", "hit Troll 6 --by Oda --spend 2"),
        ("bran down to 21", "hit Brannoc 9"),
        ("bran (26/40)", "hit Brannoc 4"),
        ("troll 36 > 30 > 29", "hit Troll 6 ; hit Troll 1"),
        ("[PC:Oda|HP 12/30]", "hit Oda 10"),
        ("[PC:Oda|HP-3]", "hit Oda 3"),
        ("oda 22 > 27 potion", "heal Oda 5 --with potion"),
        ("bran hits g1 5 (7 left)", "hit Ghoul-1 5 --by Brannoc"),
        ("oda takes half of 9", "hit Oda 9 --half Oda"),
        ("fireball 8 on ghouls 1 and 2, g2 saves", "hit Ghoul-1 Ghoul-2 8 --with fireball --half Ghoul-2"),
        ("oda poisoned 2/rd for 3 rds", 'afflict Oda poisoned --hurts 2 --every "1 round" --for "3 rounds"'),
        ("oda gains 5 temp hp", "afflict Oda aided --temp 5"),
        ("oda has 2 healing potions", 'stock Oda 2 "healing potion"'),
        ("add Nob henchman hp 7 con 11", "add Nob --npc --hp 7 --con 11"),
        ("Tam, spartan 2, 16 hp, con 9", "add Tam --hp 16 --con 9 --class Spartan --level 2"),
        ("add 3 boars hp 9, 11, 8", "add Boar --monster --hp-each 9,11,8 --count 3"),
        ("top of round 3", "round 3"),
        ("r2", "round 2"),
        ("+3 rds", "round +3"),
        ("downtime 1 week --anyway", "rest 1 week --anyway"),
        ("oda misses", 'note "oda misses"'),
    ],
)
def test_totals_rates_rosters_and_several_actions_are_read(table, typed, means):
    with Campaign(table.path) as campaign:
        assert campaign.do(typed)["read_as"] == means


@pytest.mark.parametrize(
    ("line", "figures"),
    [
        ("troll hits oda 5 (18 left)", ("18", "17")),
        ("oda 24 > 19", ("24", "22")),
        ("oda -5 (17/31)", ("31", "30")),
        ("bran -1, oda hits g1 5, dead", ("dead", "7")),
    ],
)
def test_a_total_that_the_ledger_does_not_have_is_refused_with_both_figures(table, line, figures):
    before, message = table.path.read_bytes(), table.is_refused([line])
    assert [each for each in figures if each not in message] == []
    assert table.path.read_bytes() == before


@pytest.mark.parametrize("line", ["pim is down", "rd 1", "oda on 22", "[PC:Oda|HP 22/30]"])
def test_what_the_ledger_knows_already_is_no_error_and_no_entry(table, line):
    table.says([line])
    assert table.asks("status")["entry"] == 12


@pytest.mark.parametrize(
    ("line", "about"),
    [
        ("is pim dead", ["Pim"]),
        ("did kesh take 5", ["Kesh"]),
        ("troll hp?", ["Troll"]),
        ("how's g2", ["Ghoul-2"]),
        ("afflict kesh poisoned?", ["Kesh"]),
    ],
)
def test_a_question_is_answered(table, line, about):
    with Campaign(table.path) as campaign:
        answer = campaign.do(line)
    assert ([each["name"] for each in answer["creatures"]], answer["entry"]) == (about, 12)


def test_why_explains_one_creature_or_is_refused(table):
    assert table.says("why is pim dead").startswith("Read as: why Pim\n")
    assert "Wyvern" in table.is_refused("why Wyvern")


HEDGINGS = (
    *("{}?", "did {}", "is it true that {}", "not {}", "no, {}", "{}, not really", "if {}", "maybe {}"),
    *("almost {}", "next time {}", "last week {}", "{}, I think", "it is not true that {}", "what if {}"),
)


@pytest.mark.parametrize("seed", range(4))
def test_a_question_or_a_denial_made_from_any_readable_line_records_and_offers_nothing(table, seed):
    dice = random.Random(seed)
    with Campaign(table.path) as campaign:
        draft = campaign._workspace.draft()
        for typed, _ in dice.sample([each for each in SAMPLES if "why" not in each[1]], 60):
            said = typed.replace('"', "").split()
            at = dice.randrange(len(said))
            within = " ".join(
                [*said[:at], dice.choice(["not", "never", "doesn't", "nearly", "will"]), *said[at:]]
            )
            for line in (within, dice.choice(HEDGINGS).format(" ".join(said))):
                heard = Listener().read(line, draft)
                assert (line, heard.commands, heard.choices) == (line, [], [])
                try:
                    # A fight may have any title.
                    if not line.startswith("fight"):
                        campaign.do(line)
                except Refusal as refusal:
                    assert "Did you mean:" not in str(refusal), line
                assert campaign.do("status")["entry"] == 12, line


def test_headings_number_the_rounds_of_a_fight(ref):
    ref.play("add Oda --hp 20 --con 12\nfight Reeds\nrd 1\noda -22\nrd 2\nround 3\nr4\ncheck Oda hp=-5")
    assert "round 2 is over" in ref.is_refused("rd 2")
    ref.says("fight --end")
    assert "no fight" in ref.is_refused("rd 3", code=2)


def test_a_short_name_reaches_only_those_at_the_table(ref):
    ref.play("fight One\nadd 2 gnolls hp 7\ng1 flees\ng2 dies\nfight over\nfight Two\nadd 2 gnolls hp 7")
    assert ref.is_refused("g1 -3", code=2)
    ref.play("gnolls -1\ncheck Gnoll-1 hp=7\ncheck Gnoll-3 hp=6")


def test_downtime_with_a_length_is_for_every_party(ref):
    ref.play("add Oda --hp 20 --con 12\nadd Tam --hp 9 --con 9 --party North\ndowntime 1 week")
    assert (ref.sees("Oda", "day"), ref.sees("Tam", "day")) == (8, 8)
