"""A rulebook of the table's own."""

import tomllib
from pathlib import Path

import pytest

from ledger.parsing.rule_values import KEY_READERS
from projections.rulebook.rulebook import BLANKS, keys_of
from tests.referee import ROOT, Referee

EXAMPLE = ROOT / "campaigns" / "house-rules.toml"


def adopt(ref, toml):
    Path("house.toml").write_text(toml, encoding="utf-8")
    return ref.says("rules --file house.toml")


def test_a_numbered_floor_holds_for_all_who_have_a_con(ref):
    ref.play("""rules basic death=-10\nadd Bran --hp 5 --con 18\nadd Rat --monster --hp 5
        hit Bran 14\ncheck Bran state=unconscious death_floor=-10\nhit Bran 1\nhit Rat 5""")
    assert (ref.sees("Bran", "state"), ref.sees("Rat", "state")) == ("dead", "dead")


@pytest.mark.parametrize(
    ("rest", "con", "healed"), [(2, 14, 4), (0, 14, 2), (0, 10, 1), (3, 6, 1), (4, 6, 2)]
)
def test_a_day_of_rest_is_the_house_figure_and_the_bonus_and_at_least_1(ref, rest, con, healed):
    ref.play(f"rules basic rest={rest}\nadd Bran --hp 20 --con {con}\nhit Bran 10\nrest 1 day")
    assert ref.sees("Bran", "hp") == 10 + healed


@pytest.mark.parametrize(("no_rest", "hp"), [(0, -1), (3, 5)])
def test_no_rest_also_ends_a_convalescence_that_was_not_all_rest(ref, no_rest, hp):
    ref.play(f"""rules basic no-rest={no_rest} convalescence=2\nadd Bran --hp 20 --con 18\nhit Bran 21
        bind Bran
        travel 1 day\ncheck Bran hp=-1\nrest 1 day\ntravel 1 day""")
    assert ref.sees("Bran", "hp") == hp


@pytest.mark.parametrize(("days", "hp"), [(0, 3), (1, 3), (2, 1), (3, -1)])
def test_healing_resumes_on_the_day_that_the_house_names(ref, days, hp):
    ref.play(
        f"rules basic convalescence={days}\nadd Bran --hp 20 --con 12\nhit Bran 21\nbind Bran\nrest 2 days"
    )
    assert ref.sees("Bran", "hp") == hp


def test_under_bleed_0_the_fallen_lie_still_but_a_neck_bleeds(ref):
    ref.play("rules basic\nadd Bran --hp 20 --con 12\nadd Oda --hp 9 --con 12\nhit Bran 21\nrules bleed=0")
    assert "bleeding" not in ref.says("hit Oda 10")
    ref.play(
        "round 5\ncheck Bran hp=-1 state=unconscious bleeding=no dies_in=none\n"
        "afflict Oda bleeding-neck\nround"
    )
    assert ref.sees("Oda", "hp") == -2


def test_the_luck_cap_is_for_one_roll(ref):
    ref.play("rules luck-cap=3\nadd Bran --hp 40 --con 12 --save 14\nspend Bran 3\nspend Bran 3")
    for line in ("spend Bran 4", "save Bran 10 --vs spells --spend 4"):
        assert "luck-cap=3" in ref.is_refused(line)
    ref.play("rules luck-cap=none\nspend Bran 4")
    assert ref.sees("Bran", "hp") == 30


@pytest.mark.parametrize(("con", "bonus"), [(1, -3), (8, -3), (9, 0), (11, 0), (12, 2), (25, 2)])
def test_the_con_table_gives_the_bonus_of_the_last_row_reached(ref, con, bonus):
    adopt(ref, "rest = 5\ndeath = 'hit-die'\n[con-bonus]\n12 = 2\n3 = -3\n9 = 0")
    ref.play(f"add Bran --hp 50 --con {con} --wounds basic\nhit Bran 20\nrest 1 day")
    assert ref.sees("Bran", "hp", "death_floor") == (35 + bonus, -8 - bonus)


def test_a_class_supplies_only_what_is_not_typed(ref):
    adopt(ref, "death = 'hit-die'\n[classes.Mercenary]\nhit-die = 10\nsave = 14")
    ref.play("""add Bran --class mercenary --con 10 --level 2 --average
        add Oda --class Mercenary --con 10 --hd d8 --save 9 --average""")
    assert ref.sees("Bran", "max_hp", "death_floor") == (12, -10)
    assert ref.sees("Oda", "max_hp", "death_floor") == (5, -8)
    assert "needing 14" in ref.says("save Bran 3 --vs spells")
    assert "needing 9" in ref.says("save Oda 3 --vs spells")


def test_a_house_cure_has_its_own_class_dice_and_drain(ref):
    adopt(
        ref,
        (
            "[cures.minor]\nby = 'Beastial'\nheals = 'd1+2'\n"
            "drain = '5 rounds'\n[cures.light]\ndrain = '1 round'"
        ),
    )
    ref.play("""add Bran --hp 40 --con 12\nadd Tam --hp 20 --con 12 --class Beastial/Seer\nhit Bran 9
        cure Bran minor --by Tam\ncure Bran light 2 --by Tam\ncheck Bran hp=36
        round\ncheck Tam drained=3\nround 3\ncheck Tam drained=3\nround\ncheck Tam drained=0""")
    assert "no Beastial" in ref.is_refused("cure Tam minor --by Bran")
    ref.says("void 2 --why x")
    assert ref.sees("Bran", "hp") == 33


def test_a_house_location_has_its_own_part_and_consequences(ref):
    ref.says(f"rules --file '{EXAMPLE}'")
    ref.says("add Bran --hp 20 --con 12 --save 14")
    assert "in the throat" in ref.says("hit Bran 16 --card throat")
    assert "pulses" not in ref.says("save Bran fail")
    assert ref.sees("Bran", "conditions", "bleeding") == (["choking"], False)
    assert "no location card 'neck'" in ref.is_refused("hit Bran 1 --card neck")
    ref.play("round 9\ncheck Bran conditions=choking\nround\ncheck Bran conditions=none")


def test_the_games_own_conditions_can_be_changed_from_here_on(ref):
    ref.play("add Bran --hp 20 --con 12\nafflict Bran paralysed\ncheck Bran state=up")
    ref.says("rules conditions.paralysed.unconscious=yes")
    assert ref.sees("Bran", "state") == "unconscious"
    assert ref.asks("status --at 4")["creatures"][0]["state"] == "up"


def test_rules_shows_the_chosen_preset_and_what_differs(ref):
    ref.play("rules basic rest=2 falls=below-zero exhaustion=cards death=hit-die")
    assert "Rules: basic falls=below-zero death=hit-die exhaustion=cards rest=2\n" in ref.says("rules")
    ref.play("rules expert cures.light.heals=d10")
    shown = ref.asks("rules")
    assert (shown["preset"], shown["rules"]["rest"]) == ("expert", "2")
    assert shown["house"] == {"cures": {"light": {"heals": "d10"}}}


def test_why_marks_the_steps_that_rest_on_a_house_rule(ref):
    ref.play("rules basic rest=2\nadd Bran --hp 20 --con 12\nhit Bran 9\nrest 1 day\ntravel 1 day")
    assert [line["house_rules"] for line in ref.asks("why Bran")["lines"]] == [[], ["rest=2"], []]
    assert "^ House rule: rest=2" in ref.says("why Bran")
    assert ref.asks("why 5")["house_rules"] == ["rest=2"]


def test_whatif_tries_a_file_from_the_start(ref):
    ref.play("rules attrition\nadd Bran --hp 20 --con 12 --class Mercenary\nhit Bran 15\nrest 2 days")
    Path("house.toml").write_text("rest = 3\n[con-bonus]\n12 = 2\n[classes.Mercenary]\nhit-die = 12")
    (bran,) = ref.asks("whatif 'rules --file house.toml'")["creatures"]
    assert (bran["hp"], bran["death_floor"], ref.sees("Bran", "hp")) == (15, -14, 9)


@pytest.mark.parametrize(
    "line", ["rules --file {}", "amend 1 'rules --file {}' --why x", "insert 1 'rules --file {}' --why x"]
)
def test_the_log_keeps_the_contents_and_never_the_path(ref, line):
    Path("secret.toml").write_bytes(EXAMPLE.read_bytes())
    ref.says(line.format("secret.toml"))
    Path("secret.toml").unlink()
    assert b"secret.toml" not in ref.path.read_bytes()
    ref.says("export --output notes.txt")
    Referee("copy.db").says("run notes.txt")
    assert Referee("copy.db").asks("rules") == ref.asks("rules")
    assert ref.asks("rules")["house"]["classes"]["Seer"] == {"hit-die": 6, "save": 12}


@pytest.mark.parametrize(
    "house", ["", "conditions.coma.unconscious=no cures.heal.title=none conditions.odd.effect=none"]
)
def test_an_exported_rulebook_is_taken_back_whole(ref, house):
    if house:
        ref.play(f"rules --file '{EXAMPLE}'\nrules attrition {house} 'classes.St. \"Zoë\".save=3'")
    ref.says("rules --export all.toml")
    other = Referee.starting("other.db", "advantage", "rest=9", "con-bonus=3:1")
    other.says("rules --file all.toml")
    assert other.asks("rules") == ref.asks("rules")
    assert tomllib.loads(ref.says("rules --export"))["locations"]["10"]["death"] == ["coma"]


def test_an_export_does_not_replace_an_edited_file(ref):
    Path("house.toml").write_text("rest = 2")
    assert "already exists" in ref.is_refused("rules --export house.toml")


@pytest.mark.parametrize(
    ("toml", "said"),
    [
        ("bled = 2", ["house.toml, bled", "Did you mean bleed?"]),
        ("rest = 'two'", ["house.toml, rest", "whole number"]),
        ("death = 10", ["house.toml, death", "-100,000 to 0"]),
        ("wounds = 'exprt'", ["house.toml, wounds", "Did you mean expert?"]),
        ("[cure.minor]\nby = 'x'", ["house.toml, cure", "Did you mean cures?"]),
        ("[cures.minor]\nheal = 'd4'", ["cures.minor.heal", "Did you mean heals?"]),
        ("[cures.minor]\nheals = 'd4'", ["house.toml", "needs by and drain"]),
        ("[classes.Seer]\nsave = 12\nrest = 2", ["classes.Seer.rest", "above the first"]),
        ("[classes]\nsave = 12", ["house.toml, classes", "[classes.NAME]"]),
        ("[locations.11]\npart = 'tail'", ["locations.11", "2 to 10"]),
        ("[locations.9]\npart = 'head'", ["locations.9.part", "two cards"]),
        ("[locations.9]\ndeath = ['comma']", ["house.toml", "locations.9.death", "Did you mean coma?"]),
        ("[conditions.burning]\nhurts = 'd6'", ["conditions.burning", "1,000 ticks"]),
        ("[conditions.doomed]\nfatal = true", ["conditions.doomed.fatal", "`for`"]),
        ("[con-bonus]\nhigh = 2", ["house.toml, con-bonus", "CON cannot be"]),
        ("rest = ", ["house.toml cannot be read", "line 1"]),
        ("death = -10\nrest =\u00a02", ["line 2", "no-break space"]),
        ("```toml\nrest = 2\n```", ["line 1", "Markdown"]),
        ("# nothing", ["house.toml changes no rule"]),
    ],
)
def test_a_fault_is_refused_with_the_file_the_key_and_the_nearest(ref, toml, said):
    Path("house.toml").write_text(toml + "\n", encoding="utf-8")
    message = ref.is_refused("rules --file house.toml")
    assert [each for each in said if each not in message] == []


def test_every_key_of_a_record_can_be_read():
    assert {table: set(keys) for table, keys in KEY_READERS.items()} == {
        table: set(keys_of(blank)) for table, blank in BLANKS.items()
    }


@pytest.mark.parametrize(
    ("words", "spelled"),
    [
        ("basic rest=2 bleed=0", "basic rest=2 bleed=0"),
        ("con-bonus=3:1", "advanced, with house CON bonuses"),
        ("rest=2 cures.light.heals=d10 classes.Seer.save=9", "advanced rest=2, with house classes, cures"),
        ("cures.light.heals=d8 locations.9.part=neck", "advanced"),
        ("wounds=basic hp=dice falls=below-zero death=hit-die exhaustion=cards", "attrition"),
        ("wounds=expert hp=class falls=below-zero death=con exhaustion=flat", "expert exhaustion=flat"),
    ],
)
def test_a_change_is_told_as_a_preset_and_what_differs(ref, words, spelled):
    assert ref.asks(f"rules {words}")["told"] == [f"The rules are now: {spelled}."]


def test_a_record_is_changed_key_by_key_whatever_its_case(ref):
    ref.play("rules classes.Seer.save=9\nrules classes.SEER.hit-die=6 classes.Thief.save=8")
    assert ref.asks("rules")["house"] == {
        "classes": {"Seer": {"hit-die": 6, "save": 9}, "Thief": {"save": 8}}
    }


def test_a_house_part_can_be_injured(ref):
    ref.play("""rules locations.9.part=gill locations.9.paralysis=injured-gill\nadd Bran --hp 20 --con 12
        hit Bran 16 --card gill\nsave Bran fail\ncheck Bran conditions=injured-gill\nheal Bran 16""")
    assert ref.sees("Bran", "conditions") == []


@pytest.mark.parametrize(("days", "hp"), [(1, 1), (2, -1)])
def test_giving_up_convalescence_ends_one_that_has_begun(ref, days, hp):
    ref.play(f"add Bran --hp 20 --con 12\nhurt Bran 21\nbind Bran\nrules convalescence={days}")
    assert ("days done" in ref.says("why Bran")) == (days == 2)
    ref.play(f"rest 1 day\ncheck Bran hp={hp}")


def test_a_class_is_known_by_whole_words(ref):
    ref.play("add Bran --hp 20 --con 12 --class Overseer\nadd Oda --hp 9 --con 9 --class thief/seer")
    assert "Bran is no Seer" in ref.is_refused("cure Oda light 1 --by Bran")
    ref.play("hurt Bran 2\ncure Bran light 1 --by Oda\ncheck Bran hp=19")


def test_a_cure_is_stranded_when_its_record_is_struck_out(ref):
    ref.play("""rules cures.minor.by=Seer "cures.minor.drain=1 turn"\nadd Oda --hp 9 --con 9 --class Seer
        cure Oda minor 1 --by Oda\nvoid 2 --why x""")
    assert "the rules have no cure named minor" in ref.tries("review").out.lower()


@pytest.mark.parametrize(("days", "waits", "hp"), [(1, False, -2 + 1 + 1), (2, True, -2)])
def test_a_convalescence_of_one_day_is_none(ref, days, waits, hp):
    ref.play(f"rules basic convalescence={days}\nadd Bran --hp 10 --con 12\nhit Bran 12\nbind Bran")
    assert ("after a fall" in ref.says("status")) == waits
    ref.says("rest 1 day")
    assert ref.sees("Bran", "hp") == hp


def test_another_change_of_rules_leaves_exhaustion_cards_in_hand(ref):
    ref.play("rules basic exhaustion=cards\nadd Bran --hp 10 --con 12\nhit Bran 6\nrules rest=2")
    assert ref.sees("Bran", "exhaustion") == "J"
