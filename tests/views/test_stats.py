"""`stats`: a season's figures."""

import os
import re
from collections import Counter
from pathlib import Path

import pytest

from tests.faults import fault
from tests.random_play import PARTY_NAMES, campaign_for
from tests.reading import refusal
from tests.referee import Referee

# With a CON of 10, a day of rest heals 1.
SEASON = """rules basic
add Bran --hp 20 --con 10 --save 12
add Ilse --hp 24 --con 10 --save 12 --class Seer
add Pim --npc --hp 5 --con 10 --follows Bran
session "The ford"
fight Gnolls
add Gnoll --monster --hp 9 --count 2
hit Bran 6 --by Gnoll-1
spend Bran 2 --on hit
spend Bran 1 --on damage
hit Gnoll-1 9 --by Bran
hit Pim 15 --by Gnoll-2
hit Gnoll-2 4 --by Ilse
fight --end
heal Bran 4
rest 9 days
session "The mill"
save Bran 10 --vs spells
spend Bran --on save
save Ilse 3 --vs spells
hurt Ilse 4
spend Ilse 1
hit Bran 20
round 2
bind Bran
cure Bran serious 12 --by Ilse
salve Ilse 2
"""


def flat(figures):
    """As luck.hit, saves.passed and so on, without the zeros."""
    found = {}
    for key, value in figures.items():
        found |= (
            {f"{key}.{part}": each for part, each in value.items()} if type(value) is dict else {key: value}
        )
    return {key: value for key, value in found.items() if value != 0 and key not in ("name", "id", "session")}


def rows(ref, line="stats"):
    return {each["name"]: flat(each) for each in ref.asks(line)["rows"]}


def figure(ref, field, line="stats"):
    return {name: each.get(field, 0) for name, each in rows(ref, line).items()}


@pytest.fixture
def season(ref):
    ref.play(SEASON)
    return ref


def test_each_character_and_follower_is_counted_by_the_rules(season):
    assert rows(season) == {
        "Bran": {
            **{"fights": 1, "blows_taken": 2, "damage_taken": 26, "damage_dealt": 9, "falls": 1},
            **{"luck.hit": 2, "luck.damage": 1, "luck.save": 2, "saves.passed": 1, "saves.bought": 1},
            **{"healed.cures": 12, "healed.potions": 4, "healed.natural": 5, "days_hurt": 5},
        },
        "Ilse": {
            **{"fights": 1, "damage_taken": 4, "damage_dealt": 4},
            **{"luck.unsaid": 1, "saves.failed": 1, "healed.other": 2},
        },
        # A killing blow is no fall, and the dead are not hurt.
        "Pim": {"fights": 1, "blows_taken": 1, "damage_taken": 15, "deaths": 1},
    }


@pytest.mark.parametrize("by", ["character", "party", "session"])
def test_the_totals_are_the_same_however_they_are_split_and_count_a_fight_once(season, by):
    totals = flat(season.asks(f"stats --by {by}")["totals"])
    summed = sum(map(Counter, rows(season, f"stats --by {by}").values()), Counter())
    assert totals == dict(summed) | {"fights": 1}
    assert (totals["damage_taken"], totals["damage_dealt"]) == (45, 13)


def test_evenings_are_chosen_by_number_range_or_title(season):
    assert figure(season, "damage_taken", "stats --by session") == {
        "Session 1: The ford": 21,
        "Session 2: The mill": 24,
    }
    assert figure(season, "damage_taken", "stats --session 1") == {"Bran": 6, "Ilse": 0, "Pim": 15}
    assert figure(season, "damage_taken", "stats --session mill") == {"Bran": 20, "Ilse": 4}
    assert rows(season, "stats --session 1-2") == rows(season, "stats --session 1–2") == rows(season)
    assert figure(season, "damage_taken", "stats pim IL --session 2") == {"Pim": 0, "Ilse": 4}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--session 3", "there is no session '3'"),
        ("--session 1-9", "there is no session '9'"),
        ("--session 0-2", "there is no session '0'"),
        ("--session 2-1", "run backwards"),
        ("--session 1-", "there is no session '1-'"),
        ("--session ''", "names no evening"),
        ("--party Friday", "there is no party 'Friday'"),
        ("--party ''", "there is no party ''"),
        ("Nobody", "nobody is named 'Nobody'"),
        ("Gnoll-1", "Gnoll-1 is a monster"),
        ("Gnoll-2", "Gnoll-2 is a monster"),
        ("--by class", "character, party, session"),
        ("Ilse --player Bran", "Bran's view holds nobody else's"),
    ],
)
def test_what_is_not_there_is_refused_with_the_cause(season, options, cause):
    assert cause in refusal(season, f"stats --html page.html {options}")
    assert not Path("page.html").exists()


def test_an_empty_campaign_has_nobody_to_count(ref):
    assert "nobody to count" in ref.says("stats") + ref.says("stats --html page.html")
    assert rows(ref, "stats --by session") == {"The campaign so far": {}}
    assert "no session has been recorded" in refusal(ref, "stats --session 1")


def test_it_counts_the_corrected_story(season):
    season.play("amend 13 'hit Pim 4 --by Gnoll-2' --why misheard\nvoid 10 --why x")
    counted = rows(season)
    assert counted["Pim"] == {
        "fights": 1,
        "blows_taken": 1,
        "damage_taken": 4,
        "healed.natural": 4,
        "days_hurt": 4,
    }
    assert "luck.hit" not in counted["Bran"]


def test_luck_that_a_roll_did_not_need_or_that_fell_short_bought_nothing(ref):
    ref.play("""add Bran --hp 30 --con 10 --save 12
        save Bran 12 --vs spells --spend 1\nsave Bran 11 --vs spells --spend 1
        save Bran 5 --vs spells --spend 2""")
    assert rows(ref)["Bran"] == {"luck.save": 4, "saves.passed": 2, "saves.bought": 1, "saves.failed": 1}


def test_temporary_hp_a_ruling_and_a_level_are_neither_damage_nor_healing(ref):
    ref.play("""rules basic\nadd Bran --hp 20 --con 10\nafflict Bran aided --temp 3 --for 9 rounds\nhit Bran 8
        set Bran hp=17 --why x\nlevel Bran 4\nheal Bran 9""")
    assert rows(ref)["Bran"] == {"blows_taken": 1, "damage_taken": 5, "healed.potions": 3}


def test_a_second_blow_on_the_fallen_is_no_second_fall_and_a_collapse_is_one(ref):
    ref.play("""add Bran --hp 20 --con 14\nadd Ilse --hp 6 --con 12 --class Seer\nhit Bran 16 --card 3
        save Bran fail\nhit Bran 5 --card 3\nsave Bran pass\nbind Bran\nhit Bran 1 --card 3\nsave Bran pass
        cure Bran light 8 --by Ilse --wake 2""")
    assert (figure(ref, "falls"), figure(ref, "injuries")) == ({"Bran": 1, "Ilse": 1}, {"Bran": 1, "Ilse": 0})
    assert len(ref.asks("recap")["falls"]) == 2


def test_time_hurt_is_split_between_evenings_and_ends_with_retiring(ref):
    ref.play("""rules basic\nadd Bran --hp 20 --con 10\nhit Bran 9\nwait 12 hours\nsession\nrest 2 days
        session\nrest 3 days\nretire Bran\nrest 9 days""")
    days = {"Before session 1": 0.5, "Session 1": 2, "Session 2": 3}
    assert figure(ref, "days_hurt", "stats --by session") == days
    assert figure(ref, "days_hurt", "stats Bran --session 2") == {"Bran": 3}
    assert "Bran (retired)" in ref.says("stats")


def test_what_befalls_someone_counts_for_the_party_that_they_were_in(ref):
    ref.play("""rules basic\nadd Bran --hp 20 --con 10\nadd Oda --hp 20 --con 10\nadd Tam --hp 9 --con 10
        party Tuesday Bran Oda\nfight Standoff\nfight Rats\nhit Bran 6\nfight --end\nrest 2 days
        party Saturday Bran Tam --anyway\nhit Bran 1\nrest 1 day\nleave Bran\nrest 3 days\njoin Bran""")
    assert rows(ref, "stats --by party") == {
        "Tuesday": {"fights": 2, "blows_taken": 1, "damage_taken": 6, "healed.natural": 2, "days_hurt": 2},
        "Saturday": {"blows_taken": 1, "damage_taken": 1, "healed.natural": 1, "days_hurt": 1},
        "Waiting alone": {"healed.natural": 3, "days_hurt": 3},
    }
    assert figure(ref, "damage_taken", "stats --party tue") == {"Bran": 6, "Oda": 0}
    assert figure(ref, "fights", "stats --party tue") == {"Bran": 1, "Oda": 0}


def test_a_fight_over_two_evenings_is_in_both_and_once_in_all(ref):
    ref.play("add Bran --hp 90 --con 9\nsession\nfight Dragon\nhit Bran 1\nsession\nhit Bran 1")
    found = ref.asks("stats --by session")
    assert ([each["fights"] for each in found["rows"]], found["totals"]["fights"]) == ([1, 1], 1)


def test_one_whom_a_correction_brings_in_dead_is_a_death_as_in_the_recap(ref):
    ref.play("add Bran --hp 9 --current -3 --con 9\ninsert 1 'rules death=zero' --why x")
    assert (figure(ref, "deaths"), len(ref.asks("recap")["deaths"])) == ({"Bran": 1}, 1)


def test_hidden_hp_are_not_given_away_by_a_spell_under_other_rules(tmp_path):
    def seen(hp):
        ref = Referee.starting(tmp_path / f"{hp}.db", "basic")
        ref.play(f"""add Bran --hp 40 --con 10\nsession\nhit Bran 5\nrules advanced\nset Bran hp={hp} --why x
            rest 9 days\nrules basic\nsession\nhit Bran 2\nrest 3 days""")
        return rows(ref, "stats --by session --player")

    assert seen(33) == seen(38)
    assert [each["days_hurt"] for each in seen(35).values()] == [None, 2]


def test_a_beast_that_follows_is_counted(ref):
    ref.play("add Bran --hp 9 --con 9\nadd Dog --monster --hp 6 --follows Bran\nhit Dog 2")
    assert figure(ref, "damage_taken") == {"Bran": 0, "Dog": 2}


def test_players_get_counts_and_only_the_amounts_that_they_keep(season):
    seen = rows(season, "stats --player")
    assert seen["Bran"] == rows(season)["Bran"] | {"damage_dealt": None}
    assert {key: each for key, each in seen["Pim"].items() if each} == {
        "fights": 1,
        "blows_taken": 1,
        "deaths": 1,
    }
    assert seen["Pim"]["damage_taken"] is season.asks("stats --player")["totals"]["damage_taken"] is None
    # Only player characters spend luck, so a follower hides none.
    assert season.asks("stats --player")["totals"]["luck"] == {"hit": 2, "damage": 1, "save": 2, "unsaid": 1}
    assert list(rows(season, "stats --player Ilse")) == ["Ilse"]


def test_the_terminal_the_chat_and_the_page_show_the_same_measures(season):
    luck = "Luck took 6 HP: 2 to hit (33%), 2 on saves (33%), 1 on damage (17%) and 1 with no purpose"
    drawn, chat = season.says("stats"), season.says("stats --markdown --html page.html --referee")
    page = Path("page.html").read_text(encoding="utf-8")
    assert all(luck in each for each in (drawn, chat, page))
    # Bran's 26 is the longest, so Pim's 15 is 9 of 16 cells, or 57.69%.
    assert re.search(r"Bran +█{16} +26\nIlse +██ +4\nPim +█{9} +15\nIn all +45", drawn)
    assert "width:57.69%" in page
    assert "- **Bran**: 21 HP (cures 12, potions 4, natural 5)" in chat
    assert "|" not in chat


def test_a_replay_and_the_figures_agree_on_a_fight():
    ref = fault("big-fight")
    tallies = {each["name"]: each for each in ref.asks("replay")["summary"]}
    counted = ref.asks("stats")["rows"]
    assert len(counted) == 6
    for row in counted:
        tally = tallies[row["name"]]
        assert (tally["taken"], tally["dealt"], tally["spent"], tally["fell"]) == (
            row["damage_taken"],
            row["damage_dealt"],
            sum(row["luck"].values()),
            row["falls"] > 0,
        )


SEEDS = range(int(os.environ.get("LEDGER_SEEDS", "6")))


def in_the_statement(lines):
    """What the lines of `why` add up to, by the rule that each names."""

    def gained(*rules):
        return sum(max(0, each["change"]) for each in lines if each["rule"] in rules)

    def lost(*rules):
        return -sum(each["change"] for each in lines if each["rule"] in rules)

    # A healer who cures themselves has one line for the cure and its drain.
    own = (re.search("own wounds: ([0-9]+) healed", each["cause"]) for each in lines)
    by_others = (each["change"] for each in lines if re.search("(Ilse|Dorn)'s", each["cause"]))
    return {
        "damage_taken": lost("blow", "band", "harm"),
        "luck": lost("spend"),
        "cures": sum(by_others) + sum(int(each[1]) for each in own if each),
        "potions": gained("potion"),
        "natural": gained("rest", "no-rest", "convalescence", "herbs"),
        "other": gained("salve", "effect", "regeneration", "pool", "raise"),
    }


@pytest.mark.parametrize("seed", SEEDS)
def test_in_any_campaign_the_figures_add_up_to_why(seed):
    campaign_for(seed, "a.db", length=150)[0].close()
    ref = Referee("a.db")
    counted = [each for each in ref.asks("stats")["rows"] if each["name"] in PARTY_NAMES]
    assert counted
    for row in counted:
        figures = {"damage_taken": row["damage_taken"], "luck": sum(row["luck"].values()), **row["healed"]}
        assert figures == in_the_statement(ref.asks(f"why {row['name']} --all")["lines"])


@pytest.mark.parametrize("seed", SEEDS)
def test_in_any_campaign_every_split_has_the_same_totals_and_players_are_told_no_untruth(seed):
    campaign_for(seed, "a.db", length=150)[0].close()
    ref = Referee("a.db")
    true = flat(ref.asks("stats")["totals"])
    for by in ("character", "party", "session"):
        split = rows(ref, f"stats --by {by}")
        summed = dict(sum(map(Counter, split.values()), Counter()))
        for key in (summed.keys() | true.keys()) - {"fights"}:
            rounding = 0.05 * (len(split) + 1) if key == "days_hurt" else 0
            assert summed.get(key, 0) == pytest.approx(true.get(key, 0), abs=rounding), key
        for name, seen in rows(ref, f"stats --by {by} --player").items():
            # Players are told of one fall at most in a stretch of time.
            for key in (seen.keys() | split[name].keys()) - {"falls"}:
                assert seen.get(key, 0) in (None, split[name].get(key, 0)), key
    for row in ref.asks("stats --by session")["rows"]:
        if row["session"]:
            assert flat(ref.asks(f"stats --session {row['session']}")["totals"]) == flat(row)
