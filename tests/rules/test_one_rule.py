"""A new rule needs one place: here, a shield that takes 2 off all damage."""

import pytest

from projections.rules import harm

CAST = """rules advantage
add Kes --hp 20 --attack d8 --damage d8 --defence 4
add Orc --hp 20 --attack d8 --damage d8 --defence 4"""


@pytest.fixture
def shielded(ref, monkeypatch):
    taken = harm.damage_taken
    monkeypatch.setattr(harm, "damage_taken", lambda fold, who, amount: taken(fold, who, max(0, amount - 2)))
    ref.play(CAST)
    return ref


@pytest.mark.parametrize(
    ("lines", "lost"),
    [
        ("hit Kes 5", 3),
        ("hurt Kes 5", 3),
        ("hit Kes 10 --half Kes", 3),
        ("afflict Kes aided --temp 1\nhit Kes 5", 2),
        ("attack Kes --by Orc --attack 6 --damage 3", 3),
        ("afflict Kes poisoned --hurts 5 --for '2 rounds'\nround 3", 6),
    ],
)
def test_it_lessens_every_kind_of_damage(shielded, lines, lost):
    shielded.play(lines)
    assert shielded.sees("Kes", "hp") == 20 - lost


def test_it_lessens_both_blows_of_a_clash(shielded):
    shielded.play("clash Kes Orc --attack 4,4 --damage 5,6")
    assert (shielded.sees("Orc", "hp"), shielded.sees("Kes", "hp")) == (17, 16)


def test_what_is_foreseen_counts_it(shielded):
    shielded.play("afflict Kes poisoned --hurts 4")
    assert shielded.sees("Kes", "dies_in") == 10
    assert "10 rounds" in shielded.says("forecast Kes")
    shielded.play("wait 9 rounds")
    assert shielded.sees("Kes", "hp") == 2
