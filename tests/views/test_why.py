from typing import get_args

from ledger.views.prose.rule_texts import RULES
from projections.engine import trace
from tests.referee import ROOT


def test_a_statement_has_each_change_with_its_entry_rule_and_balance(dispute):
    statement = dispute.asks("why Bran")
    moves = [
        (each["entry"], each["rule"], each["change"], each["balance"])
        for each in statement["lines"]
        if each["change"]
    ]
    assert statement["opening"] == 24
    assert moves == [
        (5, "blow", -16, 8),
        (6, "blow", -11, -3),
        (7, "bleed", -1, -4),
        (7, "bleed", -1, -5),
        (9, "drain", 7, 2),
        (11, "convalescence", 2, 4),
    ]


def test_it_says_why_nothing_healed_and_that_this_is_a_ruling(dispute):
    (line,) = [
        each for each in dispute.asks("why Bran")["lines"] if "day 4 of the first week" in each["cause"]
    ]
    assert line["clock"]["day"] == 5
    assert "from when the bleeding stops" in line["ruling"]


def test_it_starts_when_last_whole_unless_asked_for_all(dispute):
    dispute.play("heal Bran 20\nhit Bran 3")
    assert [each["entry"] for each in dispute.asks("why Bran")["lines"]] == [13]
    assert dispute.asks("why Bran --all")["lines"][0]["entry"] == 3
    assert dispute.asks("why Bran --at 6")["hp"] == -3


def test_a_very_long_statement_loses_no_line(ref):
    ref.play("rules basic\nadd Bran --hp 400 --con 10\nhit Bran 300\nrest 300 days")
    rows = [line.split() for line in ref.says("why Bran").splitlines() if "resting" in line]
    assert [int(row[-1]) for row in rows] == list(range(101, 401))


def test_an_amended_entry_is_marked_in_the_statement(dispute):
    dispute.says("amend 6 'hit Bran 7' --why x")
    assert "takes 7 [amended]" in dispute.says("why Bran")


def test_cards_conditions_and_timers_are_traced_to_their_entries(ref):
    ref.play("""rules exhaustion=cards
        add Ilse --hp 40 --con 12 --class Seer\nhit Ilse 31 --card 3\nsave Ilse fail
        herbs Ilse 2 days\ncure Ilse light 2 --by Ilse\nset Ilse hp=8 --why "a curse\"""")
    origins = {
        each["text"].split(":")[0].split(" (")[0].split(",")[0]: each["entry"]
        for each in ref.asks("why Ilse")["origins"]
    }
    assert (
        origins.items()
        >= {
            "Wound card King": 4,
            "Exhaustion card Jack": 4,
            "injured-left-leg": 5,
            "Herbs": 6,
            "2 HP drained": 7,
        }.items()
    )
    assert "referee!" in ref.says("why Ilse")


def test_an_entry_shows_whose_dice_they_were_and_the_arithmetic_of_a_save(ref):
    ref.play("add Bran --hp 24 --con 12 --save 14\nhit Bran 19\nsave Bran 15 --spend 2")
    assert [(each["for"], each["by"]) for each in ref.asks("why 3")["dice"]] == [
        ("damage for Bran", "table"),
        ("card for Bran", "ledger"),
    ]
    said = ref.says("why 4")
    assert "15 + 2 spent - 3 = 14, needing 14" in said
    assert RULES["save"] in said


def test_an_entry_shows_what_the_table_was_told_before_a_correction(dispute):
    assert dispute.asks("why 7")["told_then"] is None
    dispute.says("amend 6 'hit Bran 7' --why x")
    assert "Bran bleeds 2. [-5/24 HP]" in dispute.asks("why 7")["told_then"]
    assert dispute.asks("why 8")["status"] == "stranded"
    assert any("HP 4 -> 22" in line for line in dispute.asks("why 12")["changed"])


def test_every_rule_that_explanations_name_is_in_the_manual():
    manual = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")
    assert [rule for rule in RULES if f"`{rule}`" not in manual] == []


def test_every_kind_of_step_is_among_those_that_mypy_holds_the_views_to():
    assert set(get_args(trace.Step)) == set(trace.Note.__base__.__subclasses__())
