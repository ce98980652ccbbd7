"""The board calls nobody free or fit who is not, and says where it withholds a day."""

from pathlib import Path

import pytest

from ledger.dates import moment
from tests.random_play import campaign_for
from tests.referee import Referee
from tests.served import fetch

# A day of rest heals Bran 3.
CAST = "add Bran --hp 24 --con 14 --save 14 --bonded\nadd Oda --hp 20 --con 10\n"
DYING = (
    "hurt Bran 26",
    "afflict Bran bleeding-neck",
    "afflict Bran disembowelled",
    "afflict Bran poisoned --hurts 3",
    "afflict Bran wasting --hurts 5 --every '1 day'",
    "afflict Bran stung --hurts d20 --for '4 rounds'",
    "add Pim --npc --hp 8 --con 10 --follows Bran\nhit Pim 9",
)


def notice(ref, options="", name="Bran"):
    return next(each for each in ref.asks(f"board {options}")["creatures"] if each["name"] == name)


def page(ref):
    ref.says("publish site")
    return Path("site/index.html").read_text(encoding="utf-8").partition("<body")[2]


@pytest.mark.parametrize("preset", ["basic", "advanced"])
@pytest.mark.parametrize("lines", DYING)
def test_no_party_is_free_while_one_of_it_is_dying(ref, preset, lines):
    ref.play(f"rules {preset}\n{CAST}{lines}")
    for options in ("", "--player", "--player Oda", "--on 'day 3'", "--on 'day 3' --player"):
        assert notice(ref, options, "Oda")["held_up"]
        for form in ("", "--markdown"):
            assert "main: held at" in ref.says(f"board {form} {options}")
    assert "main: held at" in page(ref)


def test_a_party_is_free_once_the_dying_are_bound_and_a_dying_foe_never_holds_it(ref):
    ref.play(CAST + "hurt Bran 26\nbind Bran\nadd Orc --monster --hp 5 --con 10\nhit Orc 6")
    assert [notice(ref, options)["held_up"] for options in ("", "--player")] == [None, None]


@pytest.mark.parametrize(
    "condition", ["paralysed", "paralyzed", "coma", "comatose", "maimed", "severed-left-hand", "injured-back"]
)
def test_the_disabled_are_not_fit_at_full_hp(ref, condition):
    ref.play(f"rules basic\nadd Bran --hp 24 --con 14\nafflict Bran {condition}")
    assert notice(ref)["fit_on"] is notice(ref, "--on 'day 30'")["fit_on"] is None
    for shown in (ref.says("board"), ref.says("board --markdown --player"), page(ref)):
        assert "will not mend by rest alone" in shown


@pytest.mark.parametrize(
    ("lines", "day", "told"),
    [
        ("afflict Bran paralysed --for '3 days'", 4, "fit on day 4"),
        ("hurt Bran 2\nafflict Bran coma --for '1 week'", 8, "fit on day 8"),
        ("hurt Bran 9\nafflict Bran concussed --for '1 day'", 4, "fit on day 4"),
        ("afflict Bran severed-left-arm\npool Bran", 2, "fit on day 2"),
        ("kill Bran\npool Bran", 8, "fit on day 8"),
        ("afflict Bran knocked-out --for '5 rounds'", 1, "fit at 08:05"),
        ("afflict Bran stung --hurts d3 --for '2 rounds'", 3, "fit on day 3 at worst"),
        ("hit Bran 19 --card 3", 8, "fit on day 8, if the save is passed"),
    ],
)
def test_one_is_fit_when_the_last_thing_ends(ref, lines, day, told):
    ref.play(CAST + lines)
    assert notice(ref)["fit_on"]["day"] == day
    assert f"; {told}\n" in ref.says("board")


def test_resting_until_full_does_not_wait_for_a_limb(ref):
    ref.play(CAST + "hurt Bran 9\nafflict Bran severed-left-arm\nrest until full\ncheck Bran hp=24 day=4")
    assert notice(ref)["fit_on"] is None


def test_the_dead_alone_are_not_free(ref):
    ref.play(CAST + "kill Bran\nleave Bran")
    assert "Bran, alone: at day 1 08:00" in ref.says("board")


def test_hidden_hp_withhold_the_day_until_the_referee_shows_it(ref, serve):
    ref.play(CAST + "hurt Bran 13")
    server = serve(ref)

    def shown():
        served = [fetch(f"{link}board").text for link in (server.table, server.players["Bran"])]
        return [ref.says("board --player"), ref.says("board --markdown --player"), page(ref), *served]

    assert (notice(ref, "--player")["fit_on"], notice(ref, "--player")["fit_withheld"]) == (None, True)
    assert all("fit day withheld" in each and "day 6" not in each for each in shown())
    ref.says("rules fit-day=shown")
    seen = notice(ref, "--player")
    assert (seen["hp"], seen["fit_withheld"]) == (None, False)
    assert (seen["fit_on"]["day"], seen["fit_on"]["time"]) == (6, "23:59")
    assert all("fit on day 6" in each and "withheld" not in each for each in shown())


def test_a_lost_limb_is_no_secret(ref):
    ref.play(CAST + "afflict Bran severed-left-arm")
    assert "(needs a pool); will not mend by rest alone" in ref.says("board --player")


@pytest.mark.parametrize("view", ["board", "board --markdown", "board --json", "board --on 'day 9' --json"])
def test_twins_look_alike_though_the_poison_will_kill_only_one(view):
    twins = {hp: Referee.starting(f"{hp}.db") for hp in (10, 100)}
    for hp, ref in twins.items():
        ref.play(f"""add Bran --hp {hp} --con 10\nadd Oda --hp 20 --con 10 --wounds basic\nhurt Oda 5
            afflict Bran poisoned --hurts 5 --for '4 rounds'""")
    assert [bool(notice(ref)["held_up"]) for ref in twins.values()] == [True, False]
    assert len({ref.says(f"{view} --player") for ref in twins.values()}) == 1


@pytest.mark.parametrize("seed", range(8))
def test_resting_makes_each_fit_on_the_day_given_and_no_dying_party_is_free(seed):
    campaign, _ = campaign_for(seed, "a.db", length=30, corrections=0, parties=False)
    for each in campaign.do("board --player")["creatures"]:
        (who,) = campaign.do(f"status {each['name']}")["creatures"]
        assert each["held_up"] or who["dies_in"] is None
    notices = campaign.do("board")["creatures"]
    assert all(each["held_up"] for each in notices if each["dies_in"] is not None)
    campaign.do("rest 200 days --anyway")
    for each in notices:
        if each["fit_on"] and not each["fit_at_worst"]:
            at = moment(each["fit_on"]["rounds"], None)
            (who,) = campaign.do(f"status {each['name']} --at '{at}'")["creatures"]
            assert (who["hp"], who["state"]) == (who["max_hp"], "up")
            assert not [
                name for name in who["conditions"] if name.startswith(("injured", "severed", "paral"))
            ]
