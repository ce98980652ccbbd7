"""A typed line of several actions, wherever a line is taken."""

from pathlib import Path

import pytest

from ledger import Campaign


@pytest.fixture
def pair(ref):
    """The next entry is 5."""
    ref.play("rules attrition\nadd Bran --hp 30 --con 12\nadd Kesh --hp 30 --con 12")
    return ref


def hp(ref):
    return ref.sees("Bran", "hp"), ref.sees("Kesh", "hp")


@pytest.mark.parametrize("quiet", ["", "--quiet"])
def test_notes_and_python_take_it(pair, quiet):
    Path("notes.txt").write_text("bran -1 kesh -2\nbran -9 kesh -9 --dry-run\nbran -3 kesh -5\nundo\n")
    pair.says(f"run notes.txt {quiet}")
    assert hp(pair) == (29, 28)
    with Campaign(pair.path) as campaign:
        assert campaign.do("bran -1 kesh -1")["entries"] == [10, 11]


@pytest.mark.parametrize("where", ["5", "--before 6"])
def test_they_are_inserted_in_order_and_undone_as_one(pair, where):
    pair.play("hit Bran 1\nhit Bran 2")
    line = f'insert {where} "bran -3 bran -4"'
    assert "HP 27 -> 20" in pair.says(["whatif", line])
    assert pair.says(f"{line} --why x --dry-run").count("HP 27 -> 20") == 1
    assert pair.says(f"{line} --why x").count("HP 27 -> 20") == 1
    assert [each["entry"] for each in pair.asks("why Bran")["lines"]] == [5, 7, 8, 6]
    pair.says("undo")
    assert hp(pair) == (27, 30)


def test_an_entry_takes_the_first_action_and_the_rest_come_straight_after(pair):
    pair.play("hit Bran 1\ninsert 5 'hit Bran 2' --why x\namend 5 'bran -3 bran -4' --why x")
    assert [(each["entry"], each["change"]) for each in pair.asks("why Bran")["lines"]] == [
        (5, -3),
        (8, -4),
        (6, -2),
    ]
    pair.says("amend 5 'bran -3 bran -5' --why again")
    assert hp(pair) == (20, 30)
    pair.play("undo\nundo")
    assert hp(pair) == (27, 30)


def test_it_may_be_moved_meanwhile(pair):
    pair.play("hit Bran 1\nhit Bran 2\namend 5 'bran -3 bran -4' --after 6 --why x --note 'see the sheet'")
    assert [each["change"] for each in pair.asks("why Bran")["lines"]] == [-2, -3, -4]
    assert "see the sheet" in pair.says("log")


@pytest.mark.parametrize(
    ("entry", "line", "left"),
    [
        (5, "bran -4", (26, 25)),
        (6, "kesh -6", (27, 24)),
        (5, "bran -3 kesh -5", (27, 25)),
        (5, "bran -3 kesh -6", (27, 24)),
        (5, "bran -4 kesh -6 bran -1", (25, 24)),
    ],
)
def test_a_line_that_is_typed_again_counts_nothing_twice(pair, entry, line, left):
    pair.play(f"bran -3 kesh -5\namend {entry} '{line}' --why x")
    assert hp(pair) == left
    pair.says("undo")
    assert hp(pair) == (27, 25)


@pytest.mark.parametrize(("entry", "line"), [(6, "bran -3 kesh -6"), (5, "bran -1 bran -2")])
def test_it_is_refused_where_the_actions_do_not_match_the_entries(pair, entry, line):
    pair.play("bran -3 kesh -5")
    assert "6  hit Kesh 5" in pair.is_refused(f"amend {entry} '{line}' --why x")


def test_the_screen_records_previews_and_undoes_them_as_one(pair, serve):
    server = serve(pair)
    seen = server.last_entry()
    for _ in range(2):
        server.do(seen, line="bran -3 kesh -5")
    assert hp(pair) == (27, 25)
    assert server.open("entry?n=6").value("#amend [name=line]") == "hit Kesh 5"
    tab = server.open("entry?n=6").press("Insert after", inserted="bran -1 kesh -1")
    assert tab.press("Record them").texts("#recorded")[0].startswith("Recorded as entries 7 and 8")
    server.open().press("Undo 7-8").press("Undo 5-6")
    assert hp(pair) == (30, 30)
