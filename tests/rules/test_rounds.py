"""`round N` names a round in a fight, and counts rounds outside one."""

import pytest

from tests.referee import Referee, shell


@pytest.fixture
def fight(ref):
    """Oda falls to -2 in entry 5, in round 1, and loses 1 HP a round."""
    ref.play("rules attrition\nadd Oda --hp 20 --con 18\nfight Reeds\nhit Oda 22")
    return ref


def passed(ref):
    return ref.asks("status")["clock"]["rounds"]


@pytest.mark.parametrize(
    ("lines", "rounds"),
    [
        ("round 1\nround 2\nround 3\nround 4", 3),
        ("round 4", 3),
        ("round\nround 2\nround", 2),
        ("round +3\nround +1", 4),
        ("round 3\nfight Again\nround 2", 3),
        ("fight --end\nround 3\nround 1\nround +2", 6),
    ],
)
def test_time_passes_by_the_heading_or_the_count(fight, lines, rounds):
    fight.play(lines)
    assert (passed(fight), fight.sees("Oda", "hp")) == (rounds, -2 - rounds)


def test_a_fight_that_has_lapsed_has_no_rounds_to_name(fight):
    fight.play("bind Oda\nwait 1 day\nround 3")
    assert passed(fight) == 1443


def test_the_present_round_records_nothing_and_says_so(fight):
    stored = fight.path.read_bytes()
    assert fight.says("round 1") == "It is round 1 already. Nothing was recorded.\n"
    found = fight.asks("round 1")
    assert (found["entry"], found["recorded"], found["entries"]) == (5, False, [])
    assert fight.path.read_bytes() == stored


def test_going_backward_is_refused_with_the_way_out(fight):
    fight.says("round 4")
    said = fight.is_refused("round 2")
    assert "it is round 4" in said
    assert "round +2" in said


@pytest.mark.parametrize(
    ("correction", "rounds"),
    [
        ("insert 5 'round 2'", 3),
        ("insert 5 round", 3),
        ("void 6", 3),
        ("amend 6 'round 2'", 3),
        ("amend 6 'round 4'", 3),
        ("amend 7 'round 6'", 5),
        ("amend 7 'round +6'", 8),
    ],
)
def test_a_heading_leads_to_its_round_whatever_is_corrected_before_it(fight, correction, rounds):
    fight.play(f"round 3\nround 4\n{correction} --why slip")
    assert (passed(fight), fight.sees("Oda", "hp")) == (rounds, -2 - rounds)
    assert fight.asks("review")["items"] == []
    assert fight.asks("replay")["length"] == rounds


def test_with_its_fight_struck_out_a_heading_passes_what_it_first_passed(fight):
    fight.play("round 3\nround 4\nvoid 4 --why slip")
    assert passed(fight) == 3


def test_a_heading_that_a_correction_overtakes_passes_no_time_and_is_doubted(fight):
    fight.play("round 2\ninsert 5 'round +3' --why slip")
    assert passed(fight) == 3
    assert [(each["kind"], each["entry"]) for each in fight.asks("review")["items"]] == [("doubtful", 6)]
    assert "round 4 has begun" in fight.says("why 6")
    fight.says("uphold 6")
    assert fight.asks("review")["items"] == []


def test_a_correction_reads_the_round_where_it_will_stand(fight):
    fight.play("round 3\nbind Oda")
    assert "Nothing was recorded" in fight.says("insert 6 'round 3' --why slip")
    assert "void 6" in fight.is_refused("amend 6 'round 1' --why slip")
    assert "it is round 3" in fight.is_refused("insert 6 'round 2' --why slip")
    assert "HP -4 -> -6" in fight.says("""whatif 'amend 6 "round 5"'""")


def test_an_export_keeps_the_round_that_was_named(fight):
    fight.play("round 3\ninsert 5 round --why slip")
    fight.says("export --output log.txt")
    assert shell("-c", "copy.db", "run", "log.txt").code == 0
    assert passed(Referee("copy.db")) == 2
