"""Hit dice as bestiaries print them, and as release 1.0 read them."""

from pathlib import Path

import pytest

from ledger import Refusal
from ledger.parsing import hit_dice
from tests.referee import Referee

EVENTS = "SELECT entry, type, data FROM events"
PRINTED = [
    ("12 + 1-2 hit points", "12d8+1d2", None),
    ("8+1d4 hp", "8d8+1d4", None),
    ("8+2-7", "8d8+1d6+1", None),
    ("4+1 hp", "4d8+1", None),
    ("1-1", "1d8-1", None),
    ("2-1*", "2d8-1", None),
    ("1 hp", "1", None),
    ("1-4 hp", "1d4", None),
    ("1d4+1 hit points", "1d4+1", None),
    ("18 (80 hp)", "18d8", 80),
    ("11** [hp 50]", "11d8", None),
    ("2 (9hp)", "2d8", None),
    ("3+1 (14hp)", "3d8+1", None),
    ("½ (2hp)", "1d4", None),
    ("5 (8hp per HD)", "5d8", 40),
    ("9 (10-sided dice)", "9d10", None),
    ("9+2 (d12)", "9d12+2", None),
    ("1 (d10)", "1d10", None),
    ("3 (3d6)", "3d6", None),
    ("18 (4d8)", "4d8", 18),
    ("1/2 (1d2 hit points)", "1d2", None),
    ("1 (1-6 hp)", "1d6", None),
    ("9** (+8)", "9d8", None),
    ("1/6", "1", None),
    ("1/3", "1d3", None),
    ("¼", "1d2", None),
    ("0,5", "1d4", None),
    ("½+1", "1d4+1", None),
]


def restored(export):
    copy = Referee("copy.db")
    copy.says(["run", export, "--quiet"])
    return copy


@pytest.mark.parametrize(("printed", "dice", "hp"), PRINTED)
def test_hit_dice_are_read_as_printed(printed, dice, hp):
    found = hit_dice.read(printed)
    assert (str(found.dice), found.hp) == (dice, hp)


@pytest.mark.parametrize("printed", ["1-4", "1*-2*", "3–8", "4* or 5*", "5 to 12 (+10)", "8/12/16*", "9+"])
def test_a_range_asks_which(ref, printed):
    assert "is a range of hit dice" in ref.is_refused(["add", "Ape", "--monster", "--hd", printed])


@pytest.mark.parametrize(
    "printed", ["18 (60)", "4 (2d6)", "3 (9 or 20 hp)", "0", "2 (0 hp)", "1/0", "special"]
)
def test_hit_dice_that_are_unclear_are_refused(printed):
    with pytest.raises(Refusal):
        hit_dice.read(printed)


def test_a_total_that_is_no_average_stands_but_gives_way_to_typed_hp(ref):
    ref.play('add Golem --monster --hd "18 (80 hp)"\nadd Broken --monster --hd "18 (80 hp)" --hp 30')
    assert (ref.sees("Golem", "hp", "hit_dice"), ref.sees("Broken", "hp")) == ((80, "18d8"), 30)


def test_a_new_export_keeps_what_was_meant(ref):
    rows = "".join(f'Listed{number}x,"{printed}"\n' for number, (printed, _, _) in enumerate(PRINTED))
    Path("b.csv").write_text(f"name,hd\n{rows}", encoding="utf-8")
    ref.says("import b.csv --monster")
    for number, (printed, dice, _) in enumerate(PRINTED):
        ref.play(f"""add M{number}x --monster --hd "{printed}"
            insert 1 'add N{number}x --npc --hd "{printed}"' --why forgotten
            set N{number}x "hit_dice={printed}" --why printed""")
        assert {ref.sees(f"{name}{number}x", "hit_dice") for name in ("Listed", "M", "N")} == {dice}
    ref.says("export --output notes.txt")
    assert restored("notes.txt").sql(EVENTS) == ref.sql(EVENTS)
