"""undo, void, restore, amend, insert, review and whatif."""

import json

import pytest

BRAN = "add Bran --hp 40 --con 12 --save 14\n"


def review(ref):
    result = ref.tries("review --json")
    items = json.loads(result.out)["items"]
    assert result.code == (1 if items else 0)
    return items


def test_undo_after_a_killing_blow_refunds_exactly_the_blow(ref):
    ref.play("add Ogre --monster --hp 80 --current 30\nhit Ogre 50")
    assert "Took back entry 3: hit Ogre 50" in ref.says("undo")
    assert ref.sees("Ogre", "hp", "state") == (30, "up")


def test_undo_erases_nothing(ref):
    ref.play(f"{BRAN}hit Bran 5\nundo")
    entries = ref.asks("log")["entries"]
    assert [(each["line"], each["status"]) for each in entries[2:]] == [
        ("hit Bran 5", "undone"),
        ("undo", "in force"),
    ]


def test_undo_walks_back_through_corrections_and_stops_at_entry_1(ref):
    ref.play(
        f"{BRAN}hit Bran 5\namend 3 'hit Bran 7' --why a\nvoid 3 --why b\n"
        "restore 3\ninsert 2 'hit Bran 1' --why c"
    )
    seen = []
    for _ in range(5):
        ref.says("undo")
        seen.append(ref.sees("Bran", "hp"))
    assert seen == [33, 40, 33, 35, 40]
    ref.says("undo")
    assert "nothing to undo" in ref.is_refused("undo")


def test_a_correction_says_what_changed_and_what_is_stranded(dispute):
    said = dispute.says("amend 6 'hit Bran 7' --why 'the die showed 3'")
    assert "Bran: HP 4 -> 22" in said
    assert "Entry 8 is stranded: Bran is not bleeding." in said
    assert "Ilse" not in said
    log = dispute.says("log Bran")
    assert "hit Bran 11  [amended]" in log
    assert "amended by entry 12 to: hit Bran 7 (the die showed 3)" in log


def test_a_stranded_entry_comes_back_with_its_cause(dispute):
    dispute.says("insert 8 'kill Ilse' --why x")
    assert [(each["kind"], each["entry"]) for each in review(dispute)] == [("stranded", 9)]
    assert dispute.sees("Bran", "hp") == -3
    assert "Entry 9 is no longer stranded" in dispute.says("undo")
    assert (review(dispute), dispute.sees("Bran", "hp")) == ([], 4)


def test_an_amended_blow_keeps_its_card_and_its_save(ref):
    ref.play(f"{BRAN}hit Bran 32 --card 4\nsave Bran fail\namend 3 'hit Bran 33' --why x")
    assert ref.sees("Bran", "conditions", "owes") == (["injured-right-arm"], [])
    ref.play("amend 3 'hit Bran 33 --card 5' --why x\namend 3 'hit Bran 34' --why x")
    assert ref.sees("Bran", "conditions") == ["injured-left-arm"]


def test_a_card_typed_for_a_near_miss_is_kept_for_when_it_is_needed(ref):
    ref.play(f"{BRAN}hit Bran 1 --card 8\ninsert 2 'spend Bran 30' --why x\nsave Bran fail")
    assert ref.sees("Bran", "conditions") == ["injured-back"]


def test_a_save_against_paralysis_never_serves_against_death_and_its_spend_is_returned(ref):
    ref.play(f"{BRAN}hit Bran 32 --card 4\nsave Bran 20 --spend 3\namend 3 'hit Bran 41' --why x")
    assert ref.sees("Bran", "hp", "owes") == (-1, ["save-death"])
    assert [(each["kind"], each["entry"]) for each in review(ref)] == [("owed", 3), ("stranded", 4)]


def test_a_save_answers_its_own_blow_and_not_the_first_in_line(ref):
    ref.play(
        f"{BRAN}hit Bran 32 --card 4\nsave Bran fail\n"
        "insert 2 'hit Bran 31 --card 2' --why x\namend 3 'hit Bran 1' --why x"
    )
    assert ref.sees("Bran", "conditions", "owes") == (["injured-right-arm"], ["save-paralysis"])


def test_a_card_newly_needed_is_drawn_once_and_undoing_wins_no_other(ref):
    ref.play(f"{BRAN}hit Bran 1\n" + "insert 2 'spend Bran 15' --why x\nundo\n" * 3)
    assert ref.sql("SELECT entry, data ->> 'entry' FROM events WHERE type = 'card-drawn'") == [(4, 3)]


def test_an_amendment_keeps_the_ledgers_roll_of_the_same_dice(ref):
    ref.play("add Ogre --monster --hp 9000\nadd Troll --monster --hp 9000\nhit Ogre 5d1000")
    left = ref.sees("Ogre", "hp")
    ref.says("amend 4 'hit Troll 5d1000' --why 'wrong target'")
    assert (ref.sees("Ogre", "hp"), ref.sees("Troll", "hp")) == (9000, left)


def test_a_blow_on_several_is_stranded_target_by_target_and_settled_without_sparing_the_rest(ref):
    ref.play("add Rat --monster --hp 9 --count 2\nhit rat* 2\ninsert 2 'kill Rat-1' --why x")
    assert (ref.sees("Rat-1", "hp"), ref.sees("Rat-2", "hp")) == (9, 7)
    ref.says(review(ref)[0]["command"])
    assert (review(ref), ref.sees("Rat-2", "hp")) == ([], 7)


def test_each_command_that_review_gives_settles_its_item(dispute):
    dispute.play("""check Bran hp=4
        add Oda --hp 20 --con 9 --save 2 --wounds advanced\nhit Oda 16 --card 2\nround
        amend 6 "hit Bran 7" --why x""")
    items = review(dispute)
    assert [each["kind"] for each in items] == ["stranded", "untrue", "owed"]
    for item in items:
        dispute.says(item["command"])
    assert review(dispute) == []


def test_insertions_stand_in_the_order_recorded_and_at_stops_before_them(ref):
    ref.play(
        f"rules basic\n{BRAN}hit Bran 5\nhit Bran 1\ninsert 4 'heal Bran 9' --why x\n"
        "insert 4 'hit Bran 2' --why x\ninsert 6 'hit Bran 10' --why x"
    )
    at = [ref.asks(f"status --at {entry}")["creatures"][0]["hp"] for entry in (4, 6, 8, 7, 5)]
    assert at == [35, 40, 30, 28, 27]


def test_names_in_a_line_are_matched_where_it_stands(ref):
    ref.play(
        "fight A\nadd Gnoll --monster --hp 5 --count 1\nkill Gnoll-1\n"
        "fight --end\nadd Gnoll --monster --hp 9 --count 1"
    )
    ref.says("amend 4 'hit gnoll 2' --why 'it ran'")
    assert [(each["name"], each["hp"]) for each in ref.asks("status")["creatures"]] == [
        ("Gnoll-1", 3),
        ("Gnoll-2", 9),
    ]


def test_recorded_time_is_never_stranded(dispute):
    dispute.says("void 8 --why x")
    dispute.says("void 9 --why x")
    assert dispute.asks("status")["clock"]["day"] == 8
    assert ([each["kind"] for each in review(dispute)], dispute.sees("Bran", "state")) == (
        ["unattended"],
        "dead",
    )


def test_a_draw_is_stranded_with_its_blow(ref):
    ref.play(f"{BRAN}hit Bran 15\ndraw Bran 4\nvoid 3 --why x")
    assert [(each["kind"], each["entry"]) for each in review(ref)] == [("stranded", 4)]


def test_entry_1_can_be_given_other_rules(ref):
    ref.play("add Tam --hp 10 --con 12\nhit Tam 20\namend 1 'rules attrition' --why agreed")
    assert ref.sees("Tam", "state") == "dead"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("void 99 --why x", "no entry 99"),
        ("void 0 --why x", "no entry 0"),
        ("void 1 --why x", "begins the campaign"),
        ("restore 6", "in force already"),
        ("amend 6 'hit Bran' --why x", "damage"),
        ("amend 6 'hit \"Bran 3' --why x", "never closed"),
        ("amend 6 'status' --why x", "nothing that happens"),
        ("amend 6 'undo' --why x", "nothing that happens"),
        ("amend 1 'hit Bran 3' --why x", "only name its rules"),
        ("insert 3 'hit Ilse 3' --why x", "nobody is named"),
        ("insert 5 'bind Bran' --why x", "not bleeding"),
        ("insert 6 'rest 1 day' --why x", "would die"),
        ("whatif 'insert 5 \"bind Bran\"'", "not bleeding"),
        ("whatif 'amend 6 \"hit Bran 2d6\"'", "rolls no dice"),
        ("whatif 'hit Bran 3'", "--dry-run"),
    ],
)
def test_a_bad_correction_is_refused(dispute, line, cause):
    assert cause in dispute.is_refused(line)


def test_whatif_shows_the_differences_that_the_correction_then_makes(dispute):
    tried = dispute.asks("whatif 'amend 6 \"hit Bran 15\"'")
    made = dispute.asks("amend 6 'hit Bran 15' --why x")
    assert (tried["changes"], tried["findings"]) == (made["changes"], made["findings"])
    assert tried["changes"][0]["after"]["state"] == "dead"


def test_would_she_have_lived_under_the_other_floor(ref):
    ref.play("rules attrition\nadd Oda --hp 10 --con 12\nhit Oda 20")
    assert "state dead -> unconscious" in ref.says("whatif 'rules death=con'")


def test_whatif_holds_back_what_it_may_not_draw(ref):
    ref.play(f"{BRAN}hit Bran 1")
    assert "is held back: the blow on Bran needs a location card" in ref.says(
        "whatif 'amend 3 \"hit Bran 15\"'"
    )


def test_at_is_the_corrected_story_and_as_recorded_what_the_table_believed(dispute):
    dispute.says("amend 6 'hit Bran 7' --why x")
    assert dispute.asks("status --at 7")["creatures"][0]["hp"] == 1
    assert dispute.asks("status --at 7 --as-recorded")["creatures"][0]["hp"] == -5


@pytest.mark.parametrize(
    ("time", "bran", "ilse"),
    [
        ("day 1 08:00", -3, 14),
        ("day 1 08:01", -4, 14),
        ("day 1 08:11", 2, 7),
        ("day 1 08:12", 2, 14),
        ("day 8 08:11", 2, 14),
        ("day 8 08:12", 4, 14),
    ],
)
def test_at_a_game_time_stops_inside_an_entry(dispute, time, bran, ilse):
    status = dispute.asks(f"status --at '{time}'")
    assert [each["hp"] for each in status["creatures"]] == [bran, ilse]
    assert f"day {status['clock']['day']} {status['clock']['time']}" == time


def test_a_save_owed_under_an_old_name_is_settled_by_the_command_offered(ref):
    ref.play("add Bran --hp 24 --con 12\nhit Bran 19 --card 7\nround\nset Bran name=Wolf save=12 --why x")
    (item,) = json.loads(ref.tries("review --json").out)["items"]
    ref.says(item["command"])
    assert ref.asks("review")["items"] == []
