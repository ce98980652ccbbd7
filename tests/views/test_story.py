"""replay, recap, forecast and described damage."""

import io

import pytest

from ledger.views.prose import read_aloud
from projections.rulebook.tables import LOCATIONS

FIGHT = """add Bran --hp 24 --con 12 --save 14
add Oda --hp 20 --con 10 --save 14
add Tam --hp 20 --con 10
session "First night"
fight "The ford"
add Troll --monster --hp 20
hit Bran 19 --by Troll --card 3
save Bran fail
spend Oda 2 --on damage
hit Troll 8 --by Oda
round
hit Bran 8 --by Troll --card 4
save Bran pass
round +2
bind Bran
hit Troll 12 --by Oda
fight --end
rest 3 days
"""


def test_a_replay_goes_round_by_round_and_adds_up(ref):
    ref.play(FIGHT)
    replay = ref.asks("replay")
    assert [each["creatures"][0]["hp"] for each in replay["rounds"]] == [5, -4, -5, -5]
    totals = {each["name"]: (each["dealt"], each["taken"], each["spent"]) for each in replay["summary"]}
    assert totals == {"Bran": (0, 27, 0), "Oda": (20, 0, 2), "Troll": (27, 20, 0)}
    assert "Closest to death: Bran, down to -5 HP, 7 above the death floor, in round 3." in ref.says(
        "replay ford"
    )


def test_a_replay_tells_the_corrected_story_and_marks_it(ref):
    ref.play(FIGHT + "amend 11 'hit Troll 9 --by Oda' --why misheard\nvoid 10 --why 'never spent'")
    said = ref.says("replay")
    assert "Entry 11 was amended (misheard). It read: hit Troll 8 --by Oda" in said
    assert "Troll takes 9" in said
    assert "Entry 10 was struck out (never spent)" in said


def test_an_unknown_fight_is_refused_with_the_list(ref):
    assert "no fight has been recorded" in ref.is_refused("replay")
    ref.play(FIGHT + "fight 'The mill'")
    assert "1  The ford\n  2  The mill" in ref.is_refused("replay 3")
    assert "several" in ref.is_refused("replay the")
    assert [each["title"] for each in ref.asks("replay --list")["fights"]] == ["The ford", "The mill"]


def test_a_fight_with_no_blows_and_no_end_replays(ref):
    ref.play("add Bran --hp 9 --con 9\nfight Standoff\nround +4\nrest 2 days")
    said = ref.says("replay --html page.html") + ref.says("replay")
    assert "4 rounds, and never ended" in said
    assert "No blows were struck." in said


@pytest.mark.parametrize(("keys", "pauses"), [("\n\n\n\n", 4), ("\nq\n", 2), ("", 1)])
def test_step_pauses_after_each_round(ref, monkeypatch, keys, pauses):
    ref.play(FIGHT)
    monkeypatch.setattr("sys.stdin", io.StringIO(keys))
    said = ref.says("replay --step")
    assert said.count("Enter for the next round") == pauses
    assert "Closest to death" in said


def test_a_page_never_overwrites_the_campaign(ref):
    ref.play(FIGHT)
    assert "no web page" in ref.is_refused("replay --html game.db")
    assert "cannot be used" in ref.is_refused("recap --html nowhere/page.html")


def test_a_recap_covers_one_evening(ref):
    ref.play(FIGHT + "session Second\nkill Tam")
    recap = ref.asks("recap 1")
    assert recap["fights"] == ["The ford: 4 rounds, 4 blows; slain: Troll."]
    assert (recap["falls"], recap["deaths"], recap["days_passed"]) == (["Bran fell (The ford)."], [], 3)
    assert recap["injuries"] == ['Bran: injured-left-leg (moves 3").']
    assert "## Deaths\n\n- Tam is dead" in ref.says("recap --markdown")


def test_a_recap_counts_the_slain_by_kind_and_a_follower_is_none_of_them(ref):
    ref.play("""add Bran --hp 9 --con 9\nadd Dog --monster --hp 1 --follows Bran\nfight Den
        add Gnoll --monster --hp 1 --count 3\nadd Rat --monster --hp 1 --count 2\nadd Ogre --monster --hp 1
        hit gnoll* Rat-2 Ogre Dog 1\nfight --end""")
    recap = ref.asks("recap")
    assert recap["fights"] == ["Den: 1 round, 6 blows; slain: 3 x Gnoll, Rat and Ogre."]
    assert [each.split()[0] for each in recap["deaths"]] == ["Dog"]


def test_a_recap_tells_the_cures_and_the_luck_and_players_get_no_amounts(ref):
    ref.play("""add Bran --hp 90 --con 9 --save 12\nadd Ilse --hp 30 --con 9 --class Seer\nhit Bran 9
        spend Bran 1 --on hit\nspend Bran 2 --on hit\nsave Bran 10 --vs spells --spend 2
        cure Bran light 5 --by Ilse\ncure Bran light 3 --by Ilse\nheal Bran 20""")
    recap, seen = ref.asks("recap"), ref.asks("recap --player")
    assert recap["cures"] == ["Bran: 8 HP from 2 cures by Ilse; 6 HP from 1 potion."]
    assert recap["luck"] == ["Bran: 3 HP to hit and 2 HP on saves; it bought 1 save."]
    assert seen["cures"] == ["Bran: 2 cures by Ilse; 1 potion."]
    assert seen["luck"] == ["Bran: to hit twice and on saves once."]


def test_the_log_narrows_to_a_fight_a_session_or_its_end(ref):
    ref.play(FIGHT + "session Second\nvoid 10 --why x")

    def entries(line):
        return [each["entry"] for each in ref.asks(line)["entries"]]

    assert entries("log --fight 1") == [*range(6, 19), 21]
    assert entries("log Oda --fight ford") == [10, 11, 17, 21]
    assert entries("log --session 2") == entries("log --last 2") == [20, 21]


def milestones(forecast):
    return {(each["what"], each["which"]): each["rounds"] for each in forecast}


def test_a_forecast_follows_the_rules_and_resting_that_long_gives_exactly_that(ref):
    ref.play(
        "add Bran --hp 24 --con 12\nhit Bran 19 --card 3\nsave Bran fail\n"
        "hit Bran 8 --card 2\nsave Bran pass\nbind Bran"
    )
    (bran,) = ref.asks("forecast")["creatures"]
    # From -3: nothing for six days, then 2 a day resting or 1 a day not.
    days = {
        ("card", "A"): 8,
        ("wakes", None): 8,
        ("card", "K"): 11,
        ("half", None): 14,
        ("card", "Q"): 14,
        ("card", "J"): 17,
        ("full", None): 20,
        ("condition", "injured-left-leg"): 20,
    }
    assert milestones(bran["resting"]) == {key: day * 1440 for key, day in days.items()}
    assert milestones(bran["not_resting"])["full", None] == 33 * 1440
    ref.says("rest 19 days")
    assert ref.sees("Bran", "hp") == 23
    ref.says("rest 1 day")
    assert ref.sees("Bran", "hp", "conditions") == (24, [])


def test_a_forecast_shows_death_drain_and_what_binding_would_change(ref):
    ref.play(
        "rules attrition\nadd Tam --hp 9 --con 12\nadd Ilse --hp 9 --con 9 --class Seer\n"
        "hit Tam 5\ncure Tam serious 3 --by Ilse\nhit Tam 8"
    )
    tam, ilse = ref.asks("forecast")["creatures"]
    assert milestones(tam["resting"]) == {("dies", None): 8}
    assert milestones(tam["if_bound"]["resting"])["wakes", None] == 7 * 1440
    assert milestones(ilse["resting"])["drain", "entry 6"] == 20


@pytest.mark.parametrize("part", [each.part for each in LOCATIONS.values()])
def test_a_description_names_its_part_at_every_band_and_outcome(ref, part):
    ref.play(f"""add Bran --hp 40 --con 12\nhit Bran 10 --card {part}\nhit Bran 10 --card {part}
        hit Bran 10 --card {part}\nsave Bran pass\nhit Bran 1 --card {part}\nsave Bran fail
        hit Bran 10 --card {part}\nsave Bran pass\nhit Bran 1 --card {part}\nsave Bran fail""")
    spoken = [line for entry in ref.asks("log")["entries"] for line in entry["told"] if line.startswith('"')]
    assert len(spoken) == 10
    assert all(part.replace("-", " ") in line and not any(map(str.isdigit, line)) for line in spoken)


def test_descriptions_vary_by_entry_but_not_by_amount(ref):
    ref.play("add Bran --hp 400 --con 12")
    assert len({ref.asks(f"hit Bran {amount} --dry-run")["told"][1] for amount in range(1, 9)}) == 1
    assert len({ref.asks("hit Bran 1")["told"][1] for _ in range(8)}) == len(read_aloud.NEAR_MISSES)


def test_a_search_finds_what_was_typed_told_or_given_as_a_reason(ref):
    ref.play("""add Zoë --hp 24 --con 12\nhit Zoë 9 --card 3\nnote the Ferryman lied\nhit Zoë 1
        void 5 --why "a ferryman's trick\"""")

    def found(search):
        return [each["entry"] for each in ref.asks(f"log --search {search}")["entries"]]

    assert found("FERRYMAN") == [4, 5, 6]
    assert found("'leg zoe'") == [3]
    assert found("ferryman --last 1") == [6]
    assert found("'%'") == []
    assert (found("9"), found("9 --player"), found("ferryman --player")) == ([3], [], [])
