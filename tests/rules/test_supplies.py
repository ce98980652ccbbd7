from pathlib import Path

import pytest

from ledger.parsing.things import thing
from projections.rulebook.tables import CURES
from tests.served import fetch


@pytest.fixture
def camp(ref):
    """The next entry is 7."""
    ref.play("""
        rules basic
        add Bran --hp 40 --current 10 --con 12
        add Kesh --hp 30 --current 10 --con 12
        add Ilse --hp 30 --con 12 --class Seer
        stock Bran 2 potions
    """)
    return ref


@pytest.mark.parametrize(
    ("one", "several"),
    [
        *[("potion", "Potions"), ("torch", "torches"), ("salve", "salves"), ("herb", "herbs")],
        *[("knife", "knives"), ("berry", "berries"), ("flask of oil", "flasks of oil"), ("lotus", "lotus")],
        *[("ki", "ki"), ("mana", "mana"), ("glass", "glasses"), ("serious", "cure serious wounds")],
        *[("hands", "healing hands"), ("healing salve", "healing salves"), ("meat pie", "meat pies")],
    ],
)
def test_a_thing_is_named_in_the_singular(one, several):
    assert {thing(each, (), CURES) for each in (one, f"a {one}", several)} == {one}


def test_nothing_is_counted_until_it_is_counted(camp):
    camp.play("heal Kesh 1 --with potion\nsalve Kesh 1\nherbs Kesh 3 days\ncure Kesh light 1 --by Ilse")
    assert (camp.sees("Kesh", "stock"), camp.sees("Ilse", "stock")) == ({}, {})


def test_a_count_can_be_set_raised_and_lowered(camp):
    camp.play("stock Bran +3 potion\nstock Bran -1 potions\nstock Bran +20 arrows\nstock Bran 7 arrow")
    assert camp.sees("Bran", "stock") == {"potion": 4, "arrow": 7}
    assert camp.says("stock") == camp.says("stock Bran") == "Bran: 4 potions, 7 arrows.\n"


@pytest.mark.parametrize(
    ("line", "left"),
    [
        ("heal Bran 4", 2),
        ("bran +4", 2),
        ("heal Bran 4 --with 'a ring'", 2),
        ("heal Bran 4 --with 'a Potion'", 1),
        ("bran drinks a potion 6", 1),
        ("heal Kesh 4 --with potion", 2),
        ("heal Kesh 4 --with potion --from Bran", 1),
        ("heal Kesh Bran 4 --with potions --from Bran", 0),
    ],
)
def test_healing_uses_one_of_what_it_names_for_each_target(camp, line, left):
    camp.says(line)
    assert camp.sees("Bran", "stock") == {"potion": left}


def test_the_answer_says_how_many_are_left_or_why_none_went(camp):
    assert "uses 1 potion, and has 1 left" in camp.says("heal Bran 4 --with potion")
    assert "only of potion, so none is used" in camp.says("heal Bran 4 --with 'red potion'")


def test_salves_herbs_and_cures_use_their_own(camp):
    camp.play("""
        stock Ilse 3 salves
        stock Ilse 9 herbs
        stock Kesh 2 herbs
        stock Ilse 2 light
        stock Ilse 1 serious
        salve Bran Kesh 1 --from Ilse
        herbs Bran Kesh 4 days --from Ilse
        herbs Kesh 2 days
        cure Bran light 1 --by Ilse
        check Ilse salves=1 herbs=1 light=1 serious=1
        check Kesh stock=herb:0
    """)


def test_a_daily_supply_renews_at_midnight_and_not_before(camp):
    camp.play("""
        stock Ilse 2 light --daily
        cure Bran light 1 --by Ilse
        wait until 23:59
        check Ilse light=1
        round
        check Ilse light=2
        stock Ilse 0 light
        rest 3 days
        check Ilse light=2
        check Bran potions=2
    """)


@pytest.mark.parametrize(
    ("line", "mend"),
    [
        ("heal Bran Kesh Ilse 1 --with potion --from Bran", "stock Bran +1 potion"),
        ("stock Bran -5 potions", "stock Bran +3 potion"),
        ("herbs Bran 3 days", "stock Bran +2 herb"),
        ("cure Bran light 1 --by Ilse", "stock Ilse +1 light"),
    ],
)
def test_too_few_is_refused_with_the_line_that_mends_it(camp, line, mend):
    camp.play("stock Bran 1 herb\nstock Ilse 0 light")
    assert mend in camp.is_refused(line)
    camp.play(f"{mend}\n{line}")


@pytest.mark.parametrize(
    ("line", "code"),
    [
        *[("stock Bran -1 rope", 1), ("stock Bran +1 light --daily", 1), ("stock Bran 100001 arrows", 1)],
        *[("stock Bran 2 3 arrows", 1), ("heal Kesh 3 --from Bran", 1), ("check Bran potions=3", 1)],
        *[("stock Bran 2", 2), ("stock Bran 1.5 potions", 2), ("stock Bran --daily", 2)],
    ],
)
def test_a_count_that_makes_no_sense_is_refused(camp, line, code):
    assert camp.is_refused(line, code)


def test_a_supply_cannot_come_from_another_party(camp):
    camp.play("leave Bran")
    assert "join Bran" in camp.is_refused("heal Kesh 3 --with potion --from Bran")


def test_after_a_correction_the_potion_stays_drunk_and_is_doubtful(camp):
    camp.play("heal Bran 4 --with potion\nheal Bran 4 --with potion")
    amended = "amend 6 'stock Bran 1 potion' --why w"
    for answer in (camp.asks(f'whatif "{amended}"'), camp.asks(amended)):
        assert [(each["entry"], each["kind"]) for each in answer["findings"]] == [(8, "doubtful")]
    assert camp.sees("Bran", "hp", "stock") == (18, {"potion": 0})
    camp.says("uphold 8")
    assert camp.asks("review")["items"] == []


def test_why_the_board_and_the_recap_show_them(camp):
    camp.play("heal Bran 30 --with potion\nhit Bran 1")
    assert "1 potion left (entry 7)" in camp.says("why Bran")
    assert "1 potion" in camp.says("board")
    assert "Bran used 1 potion" in camp.says("recap")


@pytest.mark.parametrize("view", ["status", "log", "recap", "replay", "board"])
def test_players_see_the_supplies_of_player_characters_alone(camp, view):
    camp.play("""
        fight Ford
        add Hag --monster --hp 9 --current 1
        add Pim --npc --hp 9 --con 9 --follows Bran
        stock Hag 7 elixirs
        stock Pim 7 elixirs
        heal Hag Pim 2 --with elixir
        heal Bran 2 --with potion
    """)
    assert "elixir" in camp.says(view)
    assert "potion" in camp.says(f"{view} --player")
    assert "elixir" not in camp.says(f"{view} --player") + camp.says(f"{view} --player --json")


def test_a_phone_shows_its_own_supplies_alone(camp, serve):
    camp.play("stock Kesh 9 arrows")
    page = fetch(serve(camp).players["Bran"]).text
    assert "2 potions" in page
    assert "arrows" not in page


@pytest.mark.parametrize("line", ["import party.csv", "add Oda --pc --from party.csv"])
def test_a_roster_brings_its_supplies(ref, line):
    Path("party.csv").write_text('name,hp,con,stock\nTam,9,9,\nOda,9,9,"2 Potions, 20 arrows"\n')
    ref.says(line)
    assert ref.sees("Oda", "stock") == {"potion": 2, "arrow": 20}


@pytest.mark.parametrize("cell", ["rope", '"1,200 arrows"', "-1 potion", "2 3"])
def test_a_rosters_supply_needs_a_count_and_a_name(ref, cell):
    Path("party.csv").write_text(f"name,hp,con,stock\nOda,9,9,{cell}\n")
    assert ref.is_refused("import party.csv")


@pytest.mark.parametrize(
    ("one", "several"), [("potato", "potatoes"), ("lens", "lenses"), ("quiche", "quiches")]
)
def test_an_odd_plural_is_still_the_same_thing(camp, one, several):
    camp.play(f"stock Kesh 3 {several}\nstock Kesh -1 {one}\ncheck Kesh {several}=2")


def test_one_entry_that_is_short_for_several_is_doubted_once(camp):
    camp.play('heal Bran Kesh 1 --with potion --from Bran\namend 6 "stock Bran 0 potions" --why none')
    assert camp.says("review").startswith("1 thing to settle")
