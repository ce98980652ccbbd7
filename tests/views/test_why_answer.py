"""The answer with which `why NAME` opens. Dates are worked out by hand, from docs/rules.md."""

import pytest

from ledger.views.prose.rule_texts import RULINGS

# A day of rest heals Bran 3, and a day without heals 1. His floor is -14, or -10 by the healing post.
CAST = """add Bran --hp 24 --con 14 --save 14 --bonded
add Ilse --hp 8 --con 16 --class Seer
"""


@pytest.fixture
def asked(ref):
    def ask(lines, who="Bran"):
        ref.play(CAST + lines.replace("; ", "\n"))
        return ref.asks(f"why {who}")["answer"]

    return ask


def part(answer, what):
    return next(each for each in answer["parts"] if what in (each["what"], each["which"]))


def days(ending):
    return ending["rounds"] / (24 * 60)


def test_it_opens_with_the_penalty_its_source_and_its_end_and_the_statement_follows(ref):
    ref.play(CAST + "hit Bran 13 --card 3 --by Ilse")
    answer, statement = ref.says("why Bran").split("\n\n")[:2]
    assert answer.splitlines()[:4] == [
        "Bran is at -2 on every roll, for the Queen.",
        "- The Queen, a wound card: -2 on every roll (to hit, damage, saves), since 11 of 24 HP is half "
        "or less. HP lost: 13 to Ilse's blow to the left leg in entry 4. "
        "It takes 19 HP to be rid of wound cards.",
        "    With rest: the Jack (-1) in 1 day (day 2 08:00); gone in 3 days (day 4 08:00).",
        "    Without rest: the Jack (-1) in 2 days (day 3 08:00); gone in 8 days (day 9 08:00).",
    ]
    assert statement.startswith("Bran: 11 of 24 HP, up.")
    assert "wound card" in statement


@pytest.mark.parametrize(
    ("lines", "penalty", "text"),
    [
        ("round", 0, "Bran has no penalty, at 24 of 24 HP."),
        ("hit Bran 5", 0, "Bran has no penalty: 19 of 24 HP is above three quarters."),
        ("rules basic; hit Bran 20", 0, "Bran has no penalty: under these rules, lost HP bring none."),
        ("rules attrition; hit Bran 12", 0, "Bran has no penalty: 12 of 24 HP is not below half."),
        ("rules attrition; hurt Bran 20", 0, "Bran has no penalty: no blow has dealt an exhaustion card."),
        ("afflict Bran injured-left-arm", 0, "apart from this: injured left arm (-5 to hit with it)."),
        ("hurt Bran 7; afflict Bran blessed --bonus 1", 0, "the Jack and +1 for being blessed cancel out."),
        ("rules exhaustion=cards; hit Bran 13", 2, "for the Queen. Exhaustion adds nothing to rolls"),
        ("rules exhaustion=flat stacking=sum; hit Bran 13", 3, "-2 for the Queen and -1 for exhaustion."),
        ("hurt Bran 25", 4, "Bran is unconscious, and is at -4 on every roll, for the Ace."),
        ("hurt Bran 13; kill Bran", 0, "Bran is dead, so no penalty applies."),
        ("hurt Bran 13; retire Bran", 2, "On retiring, Bran was at -2 on every roll, for the Queen."),
    ],
)
def test_the_first_sentence(asked, lines, penalty, text):
    answer = asked(lines)
    assert answer["penalty"] == penalty
    assert text in answer["text"]


def test_an_injury_ends_with_the_last_wound_and_a_lost_limb_never_by_itself(asked):
    answer = asked("hit Bran 19 --card 3; save Bran fail; afflict Bran severed-left-arm")
    leg, arm = part(answer, "injured-left-leg"), part(answer, "severed-left-arm")
    assert (days(leg["resting"]), days(leg["not_resting"]), leg["entries"]) == (7, 19, [5])
    assert arm["told"] == ["Rest or not: never ends by itself."]
    assert "ends with a pool" in arm["text"]


def test_the_bleeding_die_first_unless_bound(asked):
    answer = asked("hurt Bran 27")
    card = part(answer, "card")
    assert answer["parts"][0]["told"][0] == "Unbound, rest or not: dies in 11 rounds (day 1 08:11)."
    assert (card["resting"]["outcome"], card["resting"]["rounds"]) == ("dies-first", 11)
    # From -3 to 19 takes eight days' healing, of which the first comes on the seventh.
    assert days(card["if_bound"]["resting"]) == 14


def test_rest_may_be_all_that_keeps_one_alive(asked):
    dying = part(asked("afflict Bran fever --hurts 2 --every '1 day'"), "dying")
    assert (dying["resting"]["outcome"], dying["not_resting"]["outcome"]) == ("never", "ends")


def test_herbs_that_hold_a_fever_at_bay_run_out(ref, asked):
    dying = part(
        asked("hurt Bran 4; herbs Bran 4 days; afflict Bran fever --hurts 2 --every '1 day'"), "dying"
    )
    # He has 20 HP for four days, and 1 after 19 more. The next bout leaves him to bleed from -1 to -14.
    assert dying["not_resting"]["rounds"] == ref.sees("Bran", "dies_in") == 24 * 24 * 60 + 13


def test_a_date_that_hangs_on_dice_says_so_and_is_the_worst(asked):
    answer = asked("hurt Bran 7; afflict Bran venom --hurts d4 --for '2 rounds'")
    card = part(answer, "card")
    assert (card["resting"]["on_dice"], days(card["resting"])) == (True, 4)
    assert "waits on the dice" in card["told"][0]
    assert part(answer, "venom")["told"] == ["Rest or not: gone in 2 rounds (day 1 08:02)."]


def test_an_owed_save_waits_on_its_die(asked):
    answer = asked("hit Bran 19 --card 3")
    save = answer["parts"][0]
    assert "needs 17 or more" in save["text"]
    assert "If it fails: injured left leg" in save["told"][0]
    assert "the save is passed" in answer["counted_from"]


def test_what_an_effect_brings_back_is_not_gone_for_good(asked):
    card = part(asked("hurt Bran 6; afflict Bran ague --hurts 20 --every '5 days' --for '5 days'"), "card")
    assert card["told"][0] == "Rest or not: gone in 1 day (day 2 08:00), but not for good."


def test_what_lies_past_the_horizon_is_not_called_never(asked):
    wounds = part(asked("add Whale --monster --hp 90000; hit Whale 80000", "Whale"), "wounds")
    assert wounds["told"] == ["Rest or not: too far off to tell."]


def test_with_no_healing_but_by_rest_the_card_never_goes_without(asked):
    answer = asked("rules no-rest=0; hurt Bran 7")
    assert part(answer, "card")["not_resting"]["outcome"] == "never"
    assert "no-rest=0" in part(answer, "wounds")["house_rules"]


def test_the_dead_in_a_pool_have_a_date(asked):
    assert part(asked("kill Bran; pool Bran"), "death")["told"] == [
        "Rest or not: lives again in 7 days (day 8 08:00)."
    ]


def test_at_counts_from_that_moment(ref):
    ref.play(CAST + "hurt Bran 13\nrest 9 days")
    for at, left in (("4", 3), ("'day 2 08:00'", 2)):
        ending = part(ref.asks(f"why Bran --at {at}")["answer"], "card")["resting"]
        assert (days(ending), ending["clock"]["day"]) == (left, 4)


def test_the_greatest_losses_since_last_whole_are_named_whether_or_not_all_is_asked_for(ref):
    ref.play(CAST + "hurt Bran 9\nheal Bran 9\nhurt Bran 5 --with fire\nspend Bran 1\nlevel Bran 4")
    ref.play("hit Bran 4 --card 6\nafflict Bran poisoned --hurts 1 --for '3 rounds'\nround 3\nheal Bran 2")
    for flag in ("", "--all"):
        card = part(ref.asks(f"why Bran {flag}")["answer"], "card")
        assert card["entries"] == [6, 9]
        assert (
            "5 to fire in entry 6, 4 to a blow to the chest in entry 9, 3 to poison and 1 more besides; "
            "2 regained since"
        ) in card["text"]


@pytest.mark.parametrize(
    ("lines", "who", "ruling"),
    [
        ("hurt Bran 23; hurt Ilse 7; cure Bran critical 20 --by Ilse", "Ilse", "drain-depth"),
        ("hurt Bran 23; cure Bran critical 23 --by Ilse", "Ilse", "drain-depth"),
        ("hurt Bran 25", "Bran", "two-floors"),
        ("hurt Bran 50", "Bran", "two-floors"),
        ("rules basic; hurt Bran 24", "Bran", "falls-at-zero"),
        ("hurt Bran 6", "Bran", "on-the-line"),
        ("rules attrition; hit Bran 13", "Bran", "exhaustion-touches"),
        ("rules attrition; hit Bran 13; hit Bran 1; hit Bran 1; hit Bran 1", "Bran", "exhaustion-ace"),
        ("rules exhaustion=flat; hurt Bran 13", "Bran", "at-half"),
    ],
)
def test_where_the_posts_differ_it_marks_the_ruling(ref, asked, lines, who, ruling):
    assert any(RULINGS[ruling] in each["rulings"] for each in asked(lines, who)["parts"])
    assert f"* Ruling: {RULINGS[ruling]}" in ref.says(f"why {who}")


def test_people_get_the_tables_words_and_programs_the_ids(ref):
    ref.play(CAST + "hit Bran 19 --card 3\nsave Bran fail\ncheck Bran conditions=injured-left-leg\nround 9")
    printed = "".join(ref.says(f"why {each}") for each in ("Bran", 4, 5, 7))
    assert [word for word in ("band", "injured-", "1,440") if word in printed] == []
    lines = ref.asks("why Bran")["lines"]
    assert (lines[0]["rule"], lines[3]["cause"]) == ("band", 'suffers injured-left-leg (moves 3")')
