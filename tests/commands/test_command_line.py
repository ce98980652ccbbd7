"""The conventions that every command keeps."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from freezegun import freeze_time

from ledger import Campaign, Refusal
from ledger.commands.core import grammar
from tests.referee import PROGRAM, Referee, shell


@pytest.mark.parametrize(
    ("line", "cause", "way_out"),
    [
        ("hit Brna 3", "nobody is named 'Brna'", "Did you mean Bran?"),
        ("hit Br 3", "could be Bran, Brock", "Type more"),
        ("hit Bran -3", "negative", "`heal`"),
        ("hit Bran three", "not a whole number or dice", "2d6+1"),
        ("hit Bran 3 --card 11", "no location card '11'", "2 to 10"),
        ("hit Bran Brock 3 --card 2", "single target", "draw"),
        ("hit Bran 100001", "100,000", "smaller"),
        ("hit Bran 1001d6", "1,000 dice", "fewer"),
        ("hit Bran d0", "cannot be rolled", "sides"),
        (f"hit Bran {'9' * 5000}", "too long", "7, d8"),
        ("add Rat --monster --hp 1 --count 1001", "--count cannot be 1001", "1,000"),
        ("add Rat --monster", "no hit points", "--hd"),
        ("add Oda --hp 9", "needs a CON", "--con"),
        ("add Oda --hp 0 --con 9", "cannot be '0'", "at least 1"),
        ("add Oda --hp 9 --con 9 --current 10", "maximum of 9", "Raise"),
        ("add bran --hp 9 --con 9", "already on the roster", "--count"),
        ("add 12 --hp 9 --con 9", "taken for a number", "letter"),
        ("wait 36501 days", "100 years", "smaller"),
        ("rest 3 hours", "whole number of days", "`wait`"),
        ("round 0", "cannot be 0", "from 1"),
        ("rules death=never", "unknown value for death", "hit-die"),
        ("set Bran luck=3 --why x", "unknown thing to set", "max_hp"),
        ("save Bran 12", "owes no save", "--vs"),
        ("lift Bran disease", "does not have disease", "Conditions held"),
        ("fight --end", "no fight", "fight TITLE"),
        ("status --at 99", "no entry 99", "1 to 3"),
        ("status --at 'day 9 10:00'", "runs from", "forecast"),
    ],
)
def test_bad_input_gets_its_cause_and_the_way_out(ref, line, cause, way_out):
    ref.play("add Bran --hp 20 --con 12\nadd Brock --hp 20 --con 12")
    message = ref.is_refused(line)
    assert cause in message
    assert way_out in message


@pytest.mark.parametrize(
    "line", ["hitt Bran 3", "hit", "hit Bran", "hit Bran 3 --cadr 4", "void 2", "fight", "status -c x.db"]
)
def test_a_wrong_call_exits_2(ref, line):
    assert ref.is_refused(line, code=2)


@pytest.mark.parametrize(("command", "option"), [("status", "--at"), ("verify", "--seal")])
def test_an_option_with_no_value_is_shown_in_an_example(ref, command, option):
    example = ref.is_refused(f"{command} {option}", code=2).splitlines()[-1]
    assert example.startswith(f"For example: ledger {command} ")
    assert f" {option} " in example


@pytest.mark.parametrize("name", grammar.MODULES)
def test_every_command_shows_examples_that_parse(name):
    assert name in shell("--help").out
    examples = shell(name, "--help").out.split("Examples:\n")[1].splitlines()
    assert examples
    for example in examples:
        assert grammar.parse(example.split(" > ")[0].replace("-c copy.db", "")).command.name == name


def test_the_campaign_is_the_option_then_the_variable_then_the_only_one_here(tmp_path, monkeypatch):
    assert "no campaign here" in shell("status").err
    (tmp_path / "campaigns").mkdir()
    (tmp_path / "notes.db").write_text("no database")
    shell("new", "campaigns/marsh.ledger", "basic")
    assert "Rules: basic" in shell("rules").out
    shell("new", "other.db", "expert")
    assert "several campaigns" in shell("rules").err
    monkeypatch.setenv("LEDGER_CAMPAIGN", "other.db")
    assert "Rules: expert" in shell("rules").out
    assert "Rules: basic" in shell("-c", "campaigns/marsh.ledger", "rules").out


def test_only_new_creates_a_file_and_it_never_overwrites(ref, tmp_path):
    assert "no campaign at" in shell("-c", "missing.db", "round").err
    assert shell("new", "dry.db", "--dry-run").code == 0
    assert "already exists" in ref.is_refused(["new", ref.path])
    assert [path.name for path in tmp_path.iterdir()] == ["game.db"]


def test_status_json_is_as_the_contract_shows(ref):
    ref.play("""add Bran --hp 24 --con 12 --level 3\nwait 1447 rounds
        hit Bran 19 --card 3\nsave Bran fail\nhit Bran 7""")
    clock = {"rounds": 1447, "day": 2, "time": "08:07", "date": None}
    assert ref.asks("status") == {
        "entry": 6,
        "party": "main",
        "elsewhere": [],
        "clock": clock,
        "creatures": [
            {
                "name": "Bran",
                "kind": "pc",
                "level": 3,
                "hit_dice": None,
                "hp": -2,
                "max_hp": 24,
                "drained": 0,
                "state": "unconscious",
                "bleeding": True,
                "dies_in": 10,
                "card": "A",
                "exhaustion": None,
                "penalty": 4,
                "conditions": ["injured-left-leg"],
                "owes": ["save-death"],
                "id": "Bran#2",
                "death_floor": -12,
                "countdowns": [],
                "temp_hp": 0,
                "party": "main",
                "clock": clock,
                "day": 2,
                "played_by": None,
                "follows": None,
                "stock": {},
                "initiative": None,
                "regenerates": None,
                "burns": None,
                "worst_case": False,
                "hidden": False,
                "known_as": None,
                "secret_conditions": [],
            }
        ],
    }


def test_status_shows_everything_in_80_columns(ref):
    ref.play("""rules exhaustion=cards
        add "Brannoch of the Nine Long Marshes, the Younger" --hp 240 --con 12 --save 14
        hit Bran 190 --card 3\nsave Bran fail\nhit Bran 52""")
    lines = ref.says("status").splitlines()
    assert max(map(len, lines)) <= 80
    shown = " ".join(" ".join(lines).split())
    for expected in ("-2/240", "Ace", "Jack", "-4", "unconscious", "dies in 10", 'moves 3"', "(18+)"):
        assert expected in shown


def test_an_entry_says_what_happened_and_what_to_do(ref):
    ref.says("add Bran --hp 12 --con 12 --save 14")
    assert ref.says("hit Bran 9 --card 'left leg'").startswith(
        "3  Bran takes 9 in the left leg: serious wound, King (-3); must save against paralysis: 17 or more."
    )


def test_a_dry_run_and_reading_leave_the_bytes_alone(dispute):
    before = dispute.path.read_bytes()
    assert dispute.asks("hit Bran 2 --dry-run")["creatures"][0]["hp"] == 2
    for line in (
        "undo --dry-run",
        "status",
        "log",
        "why Bran",
        "why 6",
        "forecast",
        "recap",
        "verify",
        "export",
        "review",
        "whatif 'void 6'",
    ):
        assert dispute.asks(line)
    assert dispute.path.read_bytes() == before


@freeze_time("2031-03-04 05:06:07")
def test_every_blow_card_save_spend_and_day_of_rest_is_a_row(ref):
    ref.play("add Bran --hp 12 --con 12 --save 14\nhit Bran 9\nsave Bran 19 --spend 1\nrest 2 days")
    assert ref.sql("SELECT entry, type FROM events WHERE entry > 2") == [
        (3, "blow-struck"),
        (3, "card-drawn"),
        (4, "save-made"),
        (4, "hp-spent"),
        (5, "day-rested"),
        (5, "day-rested"),
    ]
    assert ref.sql("SELECT recorded_at FROM entries WHERE id = 5") == [("2031-03-04T05:06:07.000000+00:00",)]


def test_output_survives_a_terminal_that_has_only_ascii(ref):
    ref.says("add Zoë --hp 9 --con 9")
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    shown = subprocess.run([*PROGRAM, "status"], env=environment, capture_output=True, check=True).stdout
    assert b"##########" in shown
    exported = subprocess.run([*PROGRAM, "export"], env=environment, capture_output=True, check=True).stdout
    assert "Zoë".encode() in exported


def test_the_shell_completes_names(ref):
    ref.play("add Bran --hp 9 --con 9\nadd Oda --hp 9 --con 9")
    Referee.starting("other.db")
    asking = {
        "_LEDGER_COMPLETE": "bash_complete",
        "COMP_WORDS": "ledger -c game.db hit br",
        "COMP_CWORD": "4",
    }
    assert (
        subprocess.run(PROGRAM, env=os.environ | asking, capture_output=True, text=True).stdout
        == "plain,Bran\n"
    )


def test_the_python_api_answers_as_json_does_and_carries_on_after_a_refusal():
    with Campaign.create("api.db", "attrition exhaustion=flat", seed=1) as campaign:
        assert campaign.run("add Bran --hp 24 --con 12\nadd Rat --monster --hp 1\nkill Rat")["entry"] == 4
        with pytest.raises(Refusal, match="Rat is dead"):
            campaign.do("hit Bran Rat 5")
        with pytest.raises(Refusal, match="nobody is named"):
            campaign.run("hit Bran 5\nhit Nobody 1")
        assert campaign.do("hit Bran 13")["entry"] == 5
        Referee("api.db").says("heal Bran 2")
        assert campaign.status("bran")["creatures"][0]["hp"] == 13
        assert campaign.status() == json.loads(Referee("api.db").says("status --json"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("kill Wren", "Wren left the roster in entry 6"),
        ("hit Bogling-1 2", "Bogling-1 left the roster in entry 6"),
        ("hit Robin 2", "Robin became Red in entry 7"),
        ("hit Imp-1 2", "nobody is named 'Imp-1'"),
        ("rest a14 days", "'a14'"),
        ("wait an2 hours", "'an2'"),
    ],
)
def test_a_slip_never_lands_on_someone_or_something_else(ref, line, cause):
    Path("all.csv").write_text("name,hp\nWrenna,9\nImp-12,9\nRobinet,9\nRobin,9\n")
    ref.play("""add Wren --hp 9 --con 9\nimport all.csv --npc\nadd Bogling --monster --hp 5 --count 10
        retire Bogling-2\nretire Wren Bogling-1\nset Robin name=Red --why x""")
    assert cause in ref.is_refused(line)
    assert ref.asks("why Wren")["name"] == "Wren"
