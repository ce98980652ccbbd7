"""What replays, recaps and characters' pages say and draw."""

import os
import re
from contextlib import contextmanager
from functools import partial
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from ledger.book.book import Book
from ledger.errors import Refusal
from ledger.queries.chapters import find
from ledger.queries.evening import evening
from ledger.queries.life import life
from ledger.queries.player_view import PlayerView
from ledger.queries.replay import replay as replay_of
from ledger.store.log import Log
from ledger.views.html import chart
from ledger.views.html.colours import LOOKALIKES, colour_of
from ledger.views.html.environment import environment
from ledger.views.html.pages import character_page, recap_page, replay_page
from tests.faults import fault
from tests.random_play import attempt, campaign_for, party_line, story_line
from tests.referee import Referee, shell

PAIR = "add Bran --hp 24 --con 12 --save 13\nadd Oda --hp 24 --con 12 --save 13\nsession One\nfight Rats\n"


def page(ref, view):
    ref.says(f"{view} --html page.html {'' if '--player' in view else '--referee'}")
    return Path("page.html").read_text(encoding="utf-8")


def lines(markup):
    """Each line of the chart by name, as (across, down)."""
    return {
        name: [tuple(map(float, point.split(","))) for point in points.split()]
        for points, name in re.findall(r'<polyline [^>]*points="(.*?)"><title>(.*?)<', markup)
    }


def lowest(markup):
    drawn = lines(markup)
    return max(drawn, key=lambda name: max(down for _, down in drawn[name]))


def said(ref, line):
    return " ".join(ref.says(line).split())


@contextmanager
def opened(ref):
    book = Book(Log.open(ref.path))
    book.sync()
    try:
        yield book
    finally:
        book.log.connection.close()


def life_of(ref, who, for_players=False):
    with opened(ref) as book:
        return life(book.history(), who, PlayerView.over(book.today(), None) if for_players else None)


@pytest.mark.parametrize("flag", ["", "--player"])
def test_one_who_falls_and_is_cured_within_a_round_dips(flag):
    quillon = lines(page(fault("big-fight"), f"replay {flag}"))["Quillon Vashti Ravensworth the Younger"]
    (across,) = [across for across, down in quillon if down > chart.ZERO]
    assert 100 * 7 / 15 < across < 100 * 8 / 15


def test_a_crowd_of_foes_is_one_line_and_is_counted_in_the_standings():
    markup = page(fault("big-fight"), "replay")
    assert len(lines(markup)) == 7
    assert "all 25 foes together" in lines(markup)
    assert "Foes: 25 up." in markup
    assert "12 foes appear" in markup


def test_lines_with_the_same_card_run_side_by_side_within_its_band():
    drawn = lines(page(fault("big-fight"), "replay --player"))
    starts = [points[0][1] for points in drawn.values()]
    assert all(abs(one - other) >= 1 for one, other in combinations(starts, 2))
    assert all(0 < down < chart.height(0.75) for down in starts)


def test_the_closest_to_death_is_the_lowest_on_the_chart():
    # Pip is fewer HP from his floor, but has 4 of his 5. Bran is a third of the way down to his.
    ref = fault("closest-by-share")
    assert "Closest to death: Bran, down to -6 HP, 12 above the death floor, in round 1." in said(
        ref, "replay"
    )
    assert ref.asks("replay")["closest_in_round"] == 1
    assert lowest(page(ref, "replay").replace("<title>Rat", "<i>")) == "Bran"
    assert "Closest to death: Bran, who held the Ace in round 1." in said(ref, "replay --player")


def test_players_are_not_told_which_of_two_aces_came_closer():
    ref = fault("closest-hidden")
    assert ref.asks("replay")["closest_to_death"] == "Bran"
    seen = ref.asks("replay --player")
    assert (seen["closest_to_death"], seen["closest_among"]) == (None, ["Bran", "Oda"])
    assert "Bran, who held the Ace in round 1; or Oda, who held the Ace" in said(ref, "replay --player")


@pytest.mark.parametrize(
    ("more", "among"),
    [
        ("add Tam --hp 20 --con 9 --wounds basic\nhit Tam 15", ["Tam"]),
        ("add Tam --hp 20 --con 9 --wounds basic\nhit Tam 12", ["Bran", "Tam"]),
        ("add Tam --hp 20 --con 9 --wounds basic\nhit Tam 9", ["Bran"]),
        ("add Pim --npc --hp 20 --con 9\nhit Pim 1", ["Bran", "Pim"]),
        ("add Pim --npc --hp 20 --con 9\nhit Pim 21", ["Pim"]),
    ],
)
def test_a_card_is_weighed_against_known_hp_and_against_none(ref, more, among):
    # Bran's Queen puts him above a quarter, and at no more than half.
    ref.play(f"{PAIR}hit Bran 13 --card 3\n{more}")
    assert ref.asks("replay --player")["closest_among"] == among


def test_a_death_within_a_long_wait_is_dated_for_the_referee_alone(ref):
    ref.play(f"{PAIR}hit Bran 30 --card 3\nsave Bran pass\nwait 2 hours --anyway")
    assert "Bran, who died in round 6." in said(ref, "replay")
    assert "Bran, who died by round 120." in said(ref, "replay --player")


def test_one_characters_view_does_not_speak_for_the_whole_fight(ref):
    ref.play(f"{PAIR}add Rat --monster --hp 4\nround\nhit Bran 13 --by Rat\nhit Rat 4 --by Bran\nfight --end")
    told = said(ref, "replay --player Oda")
    assert "2 rounds; Oda's part alone" in told
    assert "Nothing happens to Oda." in told
    assert told.endswith("Oda came through unhurt.")
    assert "At the worst: Bran, who held the Queen in round 2." in said(ref, "replay --player Bran")
    assert ref.asks("replay --player Bran")["closest_to_death"] is None
    assert ref.asks("recap --player Oda")["fights"] == ["Rats: 2 rounds, 2 blows; slain: Rat."]


@pytest.mark.parametrize("flag", ["", "--player"])
def test_a_fight_carried_into_the_next_evening_is_in_both_recaps(flag):
    ref = fault("fight-over-two-evenings")
    assert ref.asks(f"recap 1 {flag}")["fights"] == ["The dragon: not yet ended, 1 blow."]
    assert ref.asks(f"recap 2 {flag}")["fights"] == [
        "The dragon, from an earlier evening: 3 rounds, 2 blows this evening; slain: Dragon."
    ]


def lengths(ref, fight=1, session=""):
    """As the recap, the replay, its JSON and its page give it, to the referee and to the players."""
    found = set()
    for flag in ("", "--player"):
        replay = ref.asks(f"replay {fight} {flag}")
        found |= {replay["length"], replay["rounds"][-1]["last"]}
        for told in (ref.asks(f"recap {session} {flag}")["fights"][0], ref.says(f"replay {fight} {flag}")):
            found.add(int(re.search("([0-9]+) round", told)[1]))
        found.add(int(re.findall('data-round="([0-9]+)"', page(ref, f"replay {fight} {flag}"))[-1]))
    return found


def test_the_round_in_which_a_foe_flees_is_part_of_the_fight():
    ref = fault("fight-length")
    assert lengths(ref) == {2}
    assert re.findall("[0-9]+ (?:round|minute)", ref.says("recap")) == ["1 minute", "2 round"]


@pytest.mark.parametrize(
    ("ending", "rounds"),
    [
        ("", 1),
        ("note they surrender", 1),
        ("hit Oda 1\nundo", 1),
        ("check Bran hp=23", 1),
        ("set Bran hp=22 --why x", 2),
        ("round +40", 41),
        ("session Two", 1),
        ("hit Oda 1\nsession Two", 2),
        ("party Other --on day 1\nhit Oda 1\nparty main", 2),
        ("leave Oda\nparty Other Oda\nrest 3 days\nparty main\njoin Oda --anyway", 2),
    ],
)
def test_a_fight_has_one_length_however_it_ends(ref, ending, rounds):
    ref.play(f"{PAIR}hit Bran 1\nround\n{ending}\nfight --end")
    assert lengths(ref) == {rounds}


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "6"))))
def test_in_any_campaign_a_recap_gives_each_fight_its_replays_length(seed):
    campaign, dice = campaign_for(seed, "a.db", length=10)
    for number in range(8):
        campaign.do(f"fight N{number}N")
        for _ in range(dice.randint(0, 6)):
            attempt(campaign, dice.choice([story_line(dice), party_line(dice), "round", "session", "note x"]))
        attempt(campaign, "fight --end")
    recaps = [f"recap {each['number']}" for each in campaign.do("recap --list")["sessions"]] or ["recap"]
    told = [line for each in recaps for line in campaign.do(each)["fights"]]
    ended = re.findall("(N[0-9]N)[^:]*: ([0-9,]+) round", " ".join(told))
    assert ended
    assert ended == [(title, f"{campaign.do(f'replay {title}')['length']:,}") for title, _ in ended]


@pytest.mark.parametrize("flag", ["", "--player"])
def test_retiring_mends_nothing(flag):
    assert fault("retired-not-mended").asks(f"recap 1 {flag}")["injuries"] == [
        'Oda: injured-right-leg (moves 3").'
    ]


@pytest.mark.parametrize("flag", ["", "--player"])
def test_paralysis_that_wears_off_is_no_lasting_injury(ref, flag):
    ref.play(f"{PAIR}afflict Bran paralysed --for '6 rounds'\nafflict Oda paralysed")
    assert ref.asks(f"recap {flag}")["injuries"] == ["Oda: paralysed (needs a pool)."]


def test_rest_mends_an_injury_and_death_does_not(ref):
    ref.play(f"""{PAIR}hit Bran 19 --card 3\nsave Bran fail\nhit Oda 19 --card 10\nsave Oda fail\nkill Oda
        fight --end\nrest 30 days""")
    assert ref.asks("recap")["injuries"] == [
        'Bran: injured-left-leg (moves 3"), since mended.',
        "Oda: concussed (-3 to hit).",
    ]


def test_a_fight_never_ended_stops_short_of_the_days_after_it(ref):
    ref.play(f"{PAIR}hit Bran 9 --card 3\nround\nhit Bran 1 --card 3\nrest 9 days\nhit Oda 30 --card 3")
    replay, recap = ref.asks("replay"), ref.asks("recap")
    assert [each["creatures"][0]["hp"] for each in replay["rounds"]] == [15, 14]
    assert (replay["ended"], replay["lapsed"], replay["closest_to_death"]) == (False, True, "Bran")
    assert (recap["fights"], recap["falls"]) == (["Rats: never ended, 2 blows."], ["Oda fell."])


def test_a_correction_heads_the_referees_replay_and_a_void_entry_is_not_in_the_players(ref):
    ref.play(f"{PAIR}hit Bran 3\nhit Oda 3\nnote a plot\nvoid 6 --why x\namend 8 'note another' --why x")
    flag = "Corrected: entry 6 was struck out and entry 8 was amended."
    assert ref.says("replay").splitlines()[2] == flag
    assert flag in page(ref, "replay")
    assert ref.asks("replay")["corrected"] == [6, 8]
    for seen in (
        ref.says("replay --player"),
        ref.says("replay --player --json"),
        page(ref, "replay --player"),
    ):
        assert not re.search("struck out|amended|Corrected", seen)


def test_entries_are_links_only_where_the_caller_has_an_address_for_them(ref):
    ref.play(f"""{PAIR}hit Bran 25 --card 3\nsave Bran pass\nsave Oda 19 --vs spells\nhurt Oda 4 --save half
        note <b>a plot\nhit Oda 1\nvoid 11 --why x""")
    with opened(ref) as book:
        history = book.history()
        pages = [
            partial(replay_page, replay_of(history, find(history, "fight", "1"), None)),
            partial(recap_page, evening(history, find(history, "session", "1"), None)),
            partial(character_page, life(history, "Bran#2", None)),
        ]
    fight, recap, bran = (each(None, entry_base="e?a&n=") for each in pages)

    def entries(markup):
        return {int(each) for each in re.findall(r'href="e\?a&amp;n=([0-9]+)"', markup)}

    told = re.findall("<li.*", "".join(re.findall('<ul class="story">.*?</ul>', fight, re.DOTALL)))
    assert all(map(entries, told))
    assert (entries("".join(told)), entries(recap), entries(bran)) == ({6, 7, 8, 9, 10, 11}, {6, 10}, {2, 6})
    assert [entries(each) for each in told if "for the save in" in each] == [{8, 9}]
    assert entries(re.search('<p class="corrected">.*', fight)[0]) == {11}
    assert "<b>a plot" not in fight + recap
    for plain in (*(each(None) for each in pages), page(ref, "replay"), page(ref, "recap --player")):
        assert "<a " not in plain


def test_standings_give_the_penalty_the_drain_and_temporary_hp(ref):
    ref.play(f"""{PAIR}add Ilse --hp 20 --con 12 --class Seer\nhit Bran 17 --card 3
        cure Bran light 4 --by Ilse\nafflict Oda warded --temp 6 --for 9 rounds""")
    for view in ("replay", "recap"):
        markup = page(ref, view)
        assert "<small>-2 on rolls" in markup
        assert "4 drained, back in 10 rounds" in markup
        assert '<i class="drained" style="width:20.0%">' in markup
        assert "6 temporary HP" in markup


def test_conditions_are_words_to_read_and_names_to_type(ref):
    ref.play(
        f"{PAIR}hit Bran 19 --card 3\nsave Bran fail\nafflict Oda marsh-fever --hurts 1 --for 9 rounds\nround"
    )
    read = [
        page(ref, "replay"),
        page(ref, "recap"),
        ref.says("recap --markdown"),
        ref.says("board --markdown"),
    ]
    for text in read:
        assert set(re.findall("injured.left.leg|marsh.fever", text)) == {"injured left leg", "marsh fever"}
    assert "injured-left-leg" in ref.says("recap")
    assert ref.asks("recap --markdown")["creatures"][0]["conditions"] == ["injured-left-leg"]


def test_a_character_has_one_colour_whoever_else_is_on_the_page(ref):
    ref.play(f"{PAIR}hit Oda 3\nfight Two\nhit Bran 3\nhit Oda 3")
    for view in ("replay 1", "replay 2", "recap", "replay 2 --player Oda"):
        assert re.findall(r'<polyline class="(\w+)[^>]*><title>Oda', page(ref, view)) == [colour_of("Oda#3")]


def colours(markup):
    """Each name with every colour that it has, on the chart and in the standings."""
    found = re.findall(r'<polyline class="(c\d+)[^>]*><title>(.*?)<', markup)
    found += re.findall(r'<b class="key (c\d+)">(?:<a [^>]*>)?(.*?)<', markup)
    return {name: {colour for colour, each in found if each == name} for _, name in found}


def test_no_two_of_a_party_share_a_colour_and_each_keeps_theirs_on_every_page():
    ref = fault("big-fight")
    own = colours(page(ref, "replay"))
    assert len(own) == len(set().union(*own.values())) == 6
    assert all(len({f"c{each}" for each in pair} & set().union(*own.values())) == 1 for pair in LOOKALIKES)
    ref.says("publish site")
    others = [each.read_text(encoding="utf-8") for each in Path("site").glob("*.html")]
    others += [
        page(ref, f"{view} --player {name.split()[0]}") for view in ("replay", "recap") for name in own
    ]
    for markup in others:
        assert colours(markup)
        assert all(own[name] == each for name, each in colours(markup).items())


def test_a_party_of_twenty_four_has_as_many_colours(ref):
    ref.play("add Guard --npc --hp 9 --con 9 --count 24\nfight Gate\nhit guard* 1")
    markup = page(ref, "replay")
    used = set().union(*colours(markup).values())
    assert len(used) == 24
    assert all(f".{each} {{" in markup for each in used)


def lows(markup):
    return re.findall('<span class="low .*?<b>(.*?)</b> <span>(.*?)<', markup)


def test_the_lowest_point_bears_its_name_and_round_under_the_verdict(ref):
    ref.play(
        f"{PAIR}hit Oda 9 --card 3\nround\nhit Bran 15 --card 3\nheal Bran 15\nround\nhit Oda 1 --card 3"
    )
    markup = page(ref, "replay")
    figure = re.search("<figure.*?</figure>", markup, re.DOTALL)[0]
    assert lows(figure) == [("Bran", "in round 2")]
    assert "Closest to death: Bran" in figure
    point = re.search('class="lead .*?left:(.*?)%;--top:(.*?)%', figure).groups()
    assert tuple(map(float, point)) == max(lines(markup)["Bran"], key=lambda each: each[1])
    assert lows(page(ref, "replay --player Oda")) == [("Oda", "in round 1")]


def test_players_get_a_label_for_each_who_may_have_been_lowest_and_none_if_nobody_was_in_danger(ref):
    assert sorted(lows(page(fault("closest-hidden"), "replay --player"))) == [
        ("Bran", "in round 1"),
        ("Oda", "in round 1"),
    ]
    ref.play(f"{PAIR}hit Bran Oda 1")
    assert lows(page(ref, "replay --player")) == []


def test_right_to_left_names_are_isolated_one_by_one(ref):
    ref.play("fight Rats\nadd אבי --hp 9 --con 9\nadd 'דוד בן' --monster --hp 2\nhit דוד 2 --by אבי")
    assert "<bdi>דוד בן</bdi> takes 2 from <bdi>אבי</bdi>" in page(ref, "replay")
    assert "**\u2068אבי\u2069**: 9/9" in ref.says("recap --markdown --referee")


def test_a_part_that_the_house_adds_is_named_under_the_figure(ref):
    Path("house.toml").write_text(
        '[locations.3]\npart = "left-wing"\nparalysis = ["concussed"]\ndeath = ["dead"]\n'
    )
    ref.says("rules --file house.toml")
    ref.play(f"{PAIR}hit Bran 9 --card 3")
    assert 'data-part="left-wing" data-rounds="1">left wing' in page(ref, "replay")


def test_a_life_tells_of_a_death_a_raising_and_a_lost_level():
    shell("demo", "--example", "troll-bridge")
    pim, maren = (life_of(Referee("demo.db"), who) for who in ("Pim#5", "Maren#2"))
    assert [each.step.kind for each in pim.story] == ["added", "died", "raised-from-death"]
    assert [each.level.dead for each in pim.points[:3]] == [False, True, False]
    assert [each.level.hp for each in maren.points[:3]] == [27, 23, 17]
    assert "2 fights, 5 blows dealt, 2 taken" in character_page(maren, None)
    assert list(maren.fights) == [1, 2]
    assert "Is drained to level 3" in character_page(maren, None)


def test_a_retired_life_ends_as_they_left_and_an_unknown_one_is_refused():
    ref = fault("retired-not-mended")
    oda = life_of(ref, "Oda#3")
    assert (oda.retired, oda.who.hp, oda.who.conditions, oda.wounds) == (
        True,
        4,
        ["injured-right-leg"],
        {"right-leg": 1},
    )
    with pytest.raises(Refusal, match="Nobody is not in the story"):
        life_of(ref, "Nobody#9")


def test_a_hidden_life_changes_card_only_as_a_rest_ends(ref):
    ref.play("add Bran --hp 24 --con 12\nhit Bran 17 --card 3\nrest 30 days")
    points = life_of(ref, "Bran#2", for_players=True).points
    assert [(each.clock // 1440, each.level.card, each.level.hp) for each in points] == [
        (0, None, None),
        (0, "Q", None),
        (30, None, None),
        (30, None, None),
    ]


def test_a_long_life_has_a_bounded_chart_that_keeps_its_one_fall(ref):
    scratches = "hit Bran 1\nheal Bran 1\n" * 300
    ref.play(f"rules basic\nadd Bran --hp 24 --con 12\n{scratches}hit Bran 25\nheal Bran 25\n{scratches}")
    points = lines(character_page(life_of(ref, "Bran#3"), None))["Bran"]
    assert len(points) <= chart.MOST_POINTS
    assert max(down for _, down in points) > chart.ZERO
    assert all(left <= right for (left, _), (right, _) in pairwise(points))


def test_another_folder_of_templates_can_use_the_theme_and_the_parts(tmp_path):
    (tmp_path / "own.html").write_text(
        '{% include "theme.css" %}{% import "parts.html" as p %}{{ p.link(name, "x") }}'
    )
    drawn = environment(tmp_path).get_template("own.html").render(name="<b>")
    assert "--paper" in drawn
    assert drawn.endswith('<a href="x">&lt;b&gt;</a>')


def test_one_who_bleeds_through_a_fight_is_in_it_for_players_too(ref):
    ref.play(f"{PAIR}hit Bran 26 --card 3\nsave Bran pass\nfight Bats\nhit Oda 9 --card 3\nround +2")
    assert ref.asks("replay")["closest_to_death"] == ref.asks("replay --player")["closest_to_death"] == "Bran"


@pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "6"))))
def test_in_any_campaign_the_players_verdict_allows_the_true_one_and_lines_stay_on_the_chart(seed):
    campaign_for(seed, "a.db", length=90)
    ref = Referee("a.db")
    ref.says("publish site")
    pages = [each.read_text(encoding="utf-8") for each in Path("site").glob("*.html")]
    for fight in ref.asks("replay --list")["fights"]:
        view = f"replay {fight['number']}"
        true, seen = ref.asks(view), ref.asks(f"{view} --player")
        if seen["closest_among"] and true["closest_to_death"] in [each["name"] for each in seen["summary"]]:
            assert true["closest_to_death"] in seen["closest_among"]
        pages.append(page(ref, view))
    pages.append(page(ref, "recap"))
    points = [point for markup in pages for line in lines(markup).values() for point in line]
    assert points
    assert all(0 <= across <= 100 and 0 <= down <= chart.FLOOR for across, down in points)
