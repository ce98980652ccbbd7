"""Putting an entry before another, moving one, and amending several as one step."""

import random

import pytest

from ledger import Campaign
from ledger.book.book import Book
from ledger.store import snapshots
from ledger.store.log import Log
from tests.reading import loose_ends, refusal, told

# Entries 4, 5 and 7 are blows, and entry 6 a potion.
FORD = "rules attrition\nadd Yrsa --hp 15 --con 10\nhit Yrsa 10\nhit Yrsa 3\nheal Yrsa 7\nhit Yrsa 1"


def test_an_insertion_before_an_entry_comes_straight_before_it(ref):
    ref.play("add Bran --hp 40 --con 9\nhurt Bran 5\ninsert --before 3 'hurt Bran 1' --why x")
    assert "Inserted before entry 3" in told(ref, "insert 3 'hurt Bran 2' --before --why x")
    ref.play("insert 2 'hurt Bran 10' --why x")
    at = [ref.asks(f"status --at {entry}")["creatures"][0]["hp"] for entry in (6, 4, 5, 3)]
    assert at == [30, 29, 27, 22]


def test_a_moved_entry_keeps_its_number_and_undo_puts_it_back(ref):
    ref.play(FORD)
    assert "Entry 6 now comes before entry 4: heal Yrsa 7" in told(ref, "amend 6 --before 4 --why first")
    assert ref.sees("Yrsa", "hp") == 1
    assert "moved by entry 8 to come before entry 4 (first)" in ref.says("log")
    assert ref.asks("log")["entries"][5]["status"] == "moved"
    ref.says("undo")
    assert ref.sees("Yrsa", "hp") == 8
    ref.says("restore 8")
    assert ref.sees("Yrsa", "hp") == 1


def test_a_moved_blow_keeps_its_card_and_its_save(ref):
    ref.play("add Bran --hp 40 --con 12\nhit Bran 32 --card 2\ndraw Bran 4\nsave Bran fail\nnote x")
    ref.says("insert 2 round --why x")
    ref.says("amend 3 --before 7 --why x")
    assert (ref.sees("Bran", "conditions"), loose_ends(ref)) == (["injured-right-arm"], (0, []))


def test_an_entry_is_moved_and_reworded_in_one_step(ref):
    ref.play(f"{FORD}\namend 6 'heal Yrsa 2' --after 4 --why x")
    assert [ref.asks(f"status --at {entry}")["creatures"][0]["hp"] for entry in (6, 7)] == [7, 3]
    ref.says("undo")
    assert ref.sees("Yrsa", "hp") == 8


def test_several_amendments_are_one_entry_and_each_is_read_after_those_before_it(ref):
    ref.play("rules attrition\nadd Bran --hp 9 --con 12\nadd Pim --hp 9 --con 12\nhit Bran 10\nbind Bran")
    assert "Pim is not bleeding" in refusal(ref, "amend 6 'bind Pim' 5 'hit Pim 1' --why x")
    ref.says("amend 6 'bind Pim' 5 'hit Pim 11' --why x")
    assert (ref.sees("Pim", "hp", "bleeding"), loose_ends(ref)) == ((-2, False), (0, []))
    assert "amended by entry 7 to: bind Pim" in ref.says("log Pim")
    ref.says("undo")
    assert (ref.sees("Pim", "hp"), ref.sees("Bran", "hp", "bleeding")) == (9, (-1, False))


def test_whatif_tries_a_move(ref):
    ref.play(FORD)
    assert ref.asks("whatif 'amend 6 --before 4'")["creatures"][0]["hp"] == 1


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("amend 4 --before 3", "names Yrsa, who is not added until entry 3"),
        ("amend 9 --after 7", "names Ogre, who is not added until entry 8"),
        ("amend 9 --after 10", "names Ogre, who has left the roster"),
        ("amend 4 --before 1", "nothing comes before entry 1"),
        ("insert --before 1 round", "nothing comes before entry 1"),
        ("amend 1 --after 4", "cannot move"),
        ("amend 4 --after 4", "beside itself"),
        ("amend 4 --after 99", "no entry 99"),
        ("amend 4 round 4 round", "two lines"),
    ],
)
def test_a_bad_move_is_refused(ref, line, cause):
    ref.play(f"{FORD}\nadd Ogre --monster --hp 9\nhit Yrsa 1 --by Ogre\nretire Ogre")
    assert cause in refusal(ref, f"{line} --why x")


@pytest.mark.parametrize("seed", range(4))
def test_the_story_is_in_the_order_of_a_list_that_is_moved_about_by_hand(ref, monkeypatch, seed):
    monkeypatch.setattr(snapshots, "EVERY", 4)
    dice, order = random.Random(seed), [1]
    with Campaign(ref.path) as campaign:
        for entry in range(2, 60):
            moved, beside = (dice.choice(order[1:] or [0]) for _ in range(2))
            if moved == beside or dice.random() < 0.4:
                campaign.do("fight F")
                order.append(entry)
            elif dice.random() < 0.3:
                campaign.do(f"insert --before {beside} 'fight F' --why x")
                order.insert(order.index(beside), entry)
            else:
                campaign.do(f"amend {moved} --before {beside} --why x")
                order.remove(moved)
                order.insert(order.index(beside), moved)
    assert [each["entry"] for each in ref.asks("replay --list")["fights"]] == order[1:]
    book = Book(Log.open(ref.path))
    book.sync()
    assert [scene.entry for scene in book.history().scenes(0) if scene.events] == order
    assert book.today().fights == len(order) - 1
    assert ref.asks("verify")["ok"]
