"""However narrow the terminal, no number is cropped and no name is dropped."""

import re
from collections import Counter

import pytest


@pytest.mark.parametrize(
    "view",
    ["status", "why Bran", "replay", "board", "forecast", "log", "review", "rules", "replay --list", "recap"],
)
def test_every_number_and_name_is_there_at_any_width(ref, monkeypatch, view):
    ref.play("""
        add Bran --hp 24 --con 12 --save 13
        add Ilsabeth --hp 140 --con 12 --class Seer
        fight Ford
        add Troll --monster --hp 1000
        hit Bran 9 --by Troll --card 4
        hit Ilsabeth 111 --by Troll --card 6
        hit Troll 105 --by Bran
        round
    """)

    def facts(columns):
        monkeypatch.setenv("COLUMNS", str(columns))
        return Counter(re.findall(r"-?\d[\d/:]*|Bran|Ilsabeth|Troll", ref.tries(view).out))

    wide = facts(200)
    assert wide
    for columns in (10, 20, 25, 30, 35, 40, 50, 60):
        assert not wide - facts(columns), columns
