"""Several parties in one world."""

from pathlib import Path

import pytest
from freezegun import freeze_time

from tests.referee import Referee


@pytest.fixture
def world(ref):
    """Entry 10 is Tuesday's journey to day 11. Bran, hurt, is at home on day 1, and Saturday on day 3."""
    ref.play("""rules attrition
        add Bran --hp 22 --con 14
        add Kesh --hp 18 --con 12 --class Seer --played-by Jo
        add Pim --npc --hp 8 --con 10 --follows Kesh
        add Oda --hp 20 --con 12
        hit Bran 16
        session One
        party Tuesday Kesh
        travel 10 days
        session Two
        party Saturday Oda --on day 3""")
    return ref


def days(ref):
    return {each["name"]: each["day"] for each in ref.asks("status --all")["creatures"]}


def test_time_wildcards_and_status_concern_the_party_at_the_table(world):
    world.play("add Rat --monster --hp 9\nhurt * 1\nrest 1 day")
    assert days(world) == {"Bran": 1, "Kesh": 11, "Pim": 11, "Oda": 4, "Rat": 4}
    assert (world.names(), world.sees("Bran", "hp"), world.sees("Kesh", "hp")) == (["Oda", "Rat"], 6, 18)
    assert "Elsewhere: main (day 1), Tuesday (day 11)." in world.says("status")


def test_a_save_owed_elsewhere_blocks_nothing_and_can_be_made_from_afar(world):
    world.play("rules advanced\nhit Kesh 15 --card 10\nrest 2 days\nsave Kesh fail --lasts 3")
    assert world.sees("Kesh", "state", "day") == ("unconscious", 11)
    assert world.asks("log --last 1")["entries"][0]["clock"]["day"] == 11


@pytest.mark.parametrize(("line", "hp"), [("join Bran", 6 + 2 * 3), ("join Bran --travel", 6 + 2)])
def test_one_behind_rests_whole_days_and_waits_the_rest(world, line, hp):
    world.says("wait 23 hours")
    assert "23 hours" in world.says(line)
    assert world.sees("Bran", "hp", "clock") == (hp, world.asks("status")["clock"])


def test_a_party_skips_a_day_for_a_newcomer_only_when_told_to(world):
    world.says("rest 7 days")
    assert "Kesh is away until day 11" in world.is_refused("join Kesh")
    world.play("round\njoin Kesh")
    assert world.names() == ["Kesh", "Pim", "Oda"]


def test_after_a_correction_the_catching_up_simply_happens_and_says_who_waited(world):
    world.play("rest 8 days\njoin Kesh")
    said = world.says("amend 10 'travel 14 days' --why x")
    assert "The clock of Kesh, Pim, Oda: day 11 08:00 -> day 15 08:00." in said
    assert "Waiting for others, 4 days more: Oda." in said


def test_an_inserted_party_line_mends_a_forgotten_switch(world):
    world.play("travel 2 days")
    world.says("insert 12 'party Tuesday' --why forgotten")
    assert days(world) == {"Bran": 1, "Kesh": 13, "Pim": 13, "Oda": 3}


def test_a_follower_comes_along_only_from_the_same_place(world):
    world.play("leave Kesh\ncheck Pim party=none\njoin Kesh --anyway\ncheck Pim party=Saturday")
    world.play("leave Pim\nparty Sunday Kesh")
    assert world.sees("Pim", "party") is None


def test_the_guards_cover_a_follower_and_warn_of_any_other_npc(world):
    world.play("add Guide --npc --hp 4 --con 10\nhit Guide 5")
    assert "Warning: Guide" in world.says("travel 1 day")
    world.play("hit Pim 9\nparty Tuesday")
    assert "Pim would die in 7 rounds" in world.is_refused("travel 1 day")
    world.play("party Saturday\ntravel 9 days")
    assert "Pim would die" in world.is_refused("join Kesh")


@pytest.mark.parametrize(
    ("cliffhanger", "because"),
    [
        ("party Tuesday\nfight Crypt", "in a fight"),
        ("hit Pim 9", "Pim would die"),
        ("rules advanced\nhit Kesh 15", "owes a save"),
    ],
)
def test_downtime_passes_over_a_cliffhanger_and_names_it(world, cliffhanger, because):
    world.play(cliffhanger)
    said = world.says("downtime until day 20")
    assert "Tuesday is passed over" in said
    assert because in said
    assert days(world) == {"Bran": 20, "Kesh": 11, "Pim": 11, "Oda": 20}


def test_downtime_keeps_each_ones_time_of_day(world):
    world.play("wait until 20:00\ndowntime")
    assert [world.sees(name, "clock")["time"] for name in ("Oda", "Bran")] == ["20:00", "08:00"]
    assert set(days(world).values()) == {11}


def test_real_time_downtime_is_stored_as_the_games_day(world):
    assert "real-time" in world.is_refused("downtime until today")
    world.says("rules real-time=2026-03-04")
    with freeze_time("2026-03-03"):
        assert "before" in world.is_refused("downtime until today")
    with freeze_time("2026-04-02 23:59"):
        world.says("downtime until today")
    with freeze_time("2027-01-01"):
        assert set(days(world).values()) == {30}
        assert world.asks("export --format jsonl")["events"][-1]["data"] == {"until_day": 30}


def test_those_left_out_of_a_journey_rest(ref):
    ref.play(
        "rules basic\nadd Bran --hp 30 --con 16\nadd Oda --hp 30 --con 16\n"
        "hit * 20\ntravel 3 days --except Oda"
    )
    assert (ref.sees("Bran", "hp"), ref.sees("Oda", "hp")) == (13, 22)
    assert ref.asks("recap")["time_spent"] == ["Bran: 3 days on the road.", "Oda: 3 days of rest."]


@pytest.mark.parametrize(
    ("line", "stored"),
    [
        ("rest until full", "rest 6 days"),
        ("rest until 4 February Bran", "rest 4 days Bran"),
        ("rest 1 month", "rest 29 days"),
        ("travel until 1 March --except Bran", "travel 30 days --except Bran"),
        ("wait until 1 Feb 09:30", "wait 1530 rounds"),
        ("herbs Bran 1 month", "herbs Bran 29 days"),
    ],
)
def test_dates_months_and_until_full_are_stored_as_days(ref, line, stored):
    ref.play("rules basic\ncalendar gregorian --start 2024-01-31\nadd Bran --hp 22 --con 14\nhit Bran 16")
    for each in (line, "undo", stored):
        ref.says(each)
    events = "SELECT type, data FROM events WHERE entry = ?"
    assert ref.sql(events, 6) == ref.sql(events, 8)


def test_with_no_calendar_a_month_is_30_days(ref):
    assert ref.asks("travel 2 months")["clock"]["day"] == 61


def test_a_calendar_names_the_past_in_every_view(world):
    world.says("calendar gregorian --start 2024-02-25")
    assert world.sees("Kesh", "clock")["date"] == {
        "year": 2024,
        "month": "March",
        "day": 6,
        "weekday": "Wednesday",
    }
    for view in (
        "status",
        "status --player",
        "log",
        "why Bran",
        "why 3",
        "forecast Bran",
        "recap",
        "board",
        "round",
    ):
        assert "February 2024" in world.says(view)
    assert world.asks("status --at '26 February 10:00' Kesh")["creatures"][0]["day"] == 2


def test_at_goes_by_the_clock_of_the_table_or_of_the_first_named(world):
    world.play("travel 2 days\nhit Oda 5\ntravel 2 days\njoin Bran")
    assert [each["hp"] for each in world.asks("status --at 'day 5 09:00'")["creatures"]] == [15]
    assert [each["hp"] for each in world.asks("status Bran --at 'day 3 09:00'")["creatures"]] == [12]
    assert world.asks("why Bran --at 'day 3 09:00'")["hp"] == 12
    assert "runs from" in world.is_refused("status --at 'day 9'")
    assert "not in the campaign then" in world.is_refused("status --at 'day 2'")


def test_a_fight_keeps_its_own_rounds_across_another_partys_evening(world):
    world.play("""party Tuesday\nfight Crypt\nhit Kesh 3\nround\nsession Three\nparty Saturday
        fight Mill\nhit Oda 4\nfight --end\ntravel 2 days\nsession Four\nparty Tuesday\nhit Kesh 2
        fight --end""")
    crypt = world.asks("replay Crypt")
    assert [(each["name"], each["taken"]) for each in crypt["summary"]] == [("Kesh", 5)]
    assert (crypt["ended"], crypt["rounds"][-1]["last"]) == (True, 2)
    assert not any("Oda" in each["line"] for each in world.asks("log --fight Crypt")["entries"])
    three, four = world.asks("recap Three"), world.asks("recap Four")
    assert ([each["name"] for each in three["creatures"]], three["days_passed"]) == (["Oda"], 2)
    assert four["fights"] == ["Crypt, from an earlier evening: 2 rounds, 1 blow this evening."]


def test_the_board_says_who_is_free_away_and_fit(world):
    def board(options=""):
        return {each["name"]: each for each in world.asks(f"board {options}")["creatures"]}

    assert (board()["Bran"]["fit_on"]["day"], board()["Kesh"]["free_from"]["day"]) == (7, 11)
    assert (board()["Kesh"]["played_by"], board()["Pim"]["follows"]) == ("Jo", "Kesh")
    on = board("--on day 5")
    assert (on["Bran"]["hp"], on["Bran"]["away"], on["Kesh"]["away"]) == (18, False, True)
    assert "- **Bran**: 6/22 HP" in world.says("board --markdown --referee")
    assert world.sees("Bran", "hp") == 6


@pytest.mark.parametrize("view", ["board", "board --on 'day 40' --markdown", "status --all", "log", "recap"])
def test_twins_in_several_parties_look_alike_to_players(view):
    twins = [Referee.starting(f"{hp}.db") for hp in (40, 44)]
    for ref, (hp, con, blow) in zip(twins, ((40, 12, 22), (44, 16, 25)), strict=True):
        ref.play(f"""add Bran --hp {hp} --con {con}\nadd Oda --hp {hp} --con {con}\nhit Bran {blow} --card 2
            party Saturday Oda\ntravel 30 days\nhit Oda {blow} --card 3\njoin Bran\nleave Oda""")
    for form in ("", "--json"):
        one, other = (ref.says(f"{view} {form} --player") for ref in twins)
        assert one == other


def test_a_roster_gives_players_parties_and_masters(ref):
    Path("table.csv").write_text(
        "name,kind,hp,con,player,party,master\nPim,henchman,8,10,,,Kesh\nKesh,pc,18,12,Jo,Tuesday,\nOda,pc,9,9,Al,,\n"
    )
    ref.says("import table.csv")
    assert ref.sees("Pim", "kind", "party", "follows") == ("npc", "Tuesday", "Kesh")
    assert (ref.sees("Kesh", "played_by"), ref.sees("Oda", "party")) == ("Jo", "main")
    ref.says("export --output notes.txt")
    Referee("copy.db").says("run notes.txt")
    assert Referee("copy.db").asks("status --all") == ref.asks("status --all")
    Path("ring.csv").write_text("name,hp,con,master\nAsh,8,10,Elm\nElm,8,10,Ash\n")
    assert "circle" in ref.is_refused("import ring.csv")


@pytest.mark.parametrize(
    ("line", "cause", "way_out"),
    [
        ("party Tuesdy", "no party 'Tuesdy'", "Did you mean Tuesday?"),
        ("party Bran Oda", "is a creature", "party first"),
        ("party Sunday Kesh --on day 5", "Kesh has reached day 11", "later date"),
        ("rest until day 2", "already passed", "later date"),
        ("travel until day 3", "is today", "later date"),
        ("wait until day 3 07:00", "already passed", "later time"),
        ("rest until 4 Mirtul", "calendar", "day"),
        ("rest until full", "full HP already", "rest 1 day"),
        ("rest 2 days Bran", "Bran is with main", "join"),
        ("cure Bran light 3 --by Kesh", "Kesh is with Tuesday", "one party"),
        ("join Oda", "with Saturday already", "party NAME"),
        ("set Kesh follows=Pim --why x", "Kesh follows Pim follows Kesh", "follows=none"),
        ("set Kesh follows=Kesh --why x", "circle", "follows=none"),
    ],
)
def test_bad_input_gets_its_cause_and_the_way_out(world, line, cause, way_out):
    message = world.is_refused(line)
    assert cause in message
    assert way_out in message


def test_long_spans_read_as_people_say_them(ref):
    ref.play("add Bran --hp 9 --con 9\nafflict Bran dazed --for 1 day\nround 3")
    assert "23 hours 57 minutes left" in " ".join(ref.says("status").split())


@pytest.mark.parametrize(("option", "passes"), [("", "waits"), ("--travel", "travels")])
def test_even_one_round_of_catching_up_is_lived_and_told(ref, option, passes):
    ref.play("add Bran --hp 22 --con 14\nleave Bran\nround")
    assert f"Bran {passes} 1 round, to day 1 08:01" in ref.says(f"join Bran {option}")
    assert ref.sees("Bran", "clock") == ref.asks("status")["clock"]


def test_a_look_into_the_midst_of_a_journey_finds_no_rest_taken(world):
    world.says("join Bran --travel")
    (bran,) = world.asks("status Bran --at 'day 2 09:00'")["creatures"]
    assert bran["hp"] == 6 + 1


def test_one_who_is_alone_cannot_leave(world):
    world.says("leave Bran")
    assert "Bran is alone already" in world.is_refused("leave Bran")


def test_a_new_leader_is_told_by_name(world):
    said = world.says("set Pim follows=Oda --why hired")
    assert "Oda" in said
    assert "Oda#" not in said


def test_downtime_takes_a_date_though_nobody_lives(ref):
    ref.play("add Bran --hp 22 --con 14\nkill Bran\ndowntime until day 3")
    assert ref.sees("Bran", "day") == 3
