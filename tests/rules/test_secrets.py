"""Keeping a secret, giving it away, and correcting either."""

import pytest


@pytest.fixture
def ref(ref):
    ref.play("rules basic\nadd Bran --hp 24 --con 12 --save 14")
    return ref


def seen(ref, *fields):
    creatures = ref.asks("status --all --player")["creatures"]
    return [each[fields[0]] if len(fields) == 1 else tuple(map(each.get, fields)) for each in creatures]


def log(ref):
    return ref.says("log --player")


@pytest.mark.parametrize("line", ["reveal lurk", "set Lurker hidden=no --why seen"])
def test_a_hidden_creature_appears_from_when_it_is_revealed(ref, line):
    ref.play("add Lurker --monster --hp 9 --hidden\nhit Bran 3 --by Lurker\nhit Lurker 1 --by Bran")
    assert "hidden" in ref.says("status")
    assert "Lurker" not in log(ref)
    ref.play(f"{line}\nhit Bran 2 --by Lurker")
    assert seen(ref, "name") == ["Bran", "Lurker"]
    for told in ("takes 3 from an unseen foe", "Lurker appears.", "takes 2 from Lurker"):
        assert told in log(ref)
    assert "Lurker is struck" not in log(ref)
    ref.says("void 7 --why early")
    assert "Lurker" not in log(ref)


def test_hiding_one_who_was_seen_keeps_the_past_unless_the_arrival_is_amended(ref):
    ref.play("add Imp --monster --hp 9")
    assert "amend 4" in ref.says("set Imp hidden=yes --why invisible")
    assert (seen(ref, "name"), "Imp appears" in log(ref)) == (["Bran"], True)
    ref.says('amend 4 "add Imp --monster --hp 9 --hidden" --why forgot')
    assert "Imp" not in log(ref)


@pytest.mark.parametrize("meeting", ["join Orc", "party Ambush Bran"])
def test_a_monster_is_hidden_until_it_has_shared_a_party_with_a_player_character(ref, meeting):
    ref.play("add Orc --monster --hp 5 --party Ambush")
    assert (seen(ref, "name"), ref.sees("Orc", "hidden")) == (["Bran"], True)
    assert "Ambush" not in ref.says("status --player") + log(ref)
    ref.play(f"{meeting}\nleave Orc")
    assert seen(ref, "name") == ["Bran", "Orc"]


def test_a_false_name_covers_the_past_until_it_is_taken_off(ref):
    ref.play("add Doppel --monster --hp 9\nhit Bran 3 --by Doppel\nset Doppel known-as=Tam --why shifted")
    assert "Doppel" not in ref.says("log --json --player")
    assert "known as Tam" in ref.says("status")
    ref.says("set Doppel known-as=none --why unmasked")
    assert "takes 3 from Doppel" in log(ref)


def test_a_batch_that_shares_a_false_name_keeps_its_ids_apart(ref):
    ref.play("add Rat --monster --hp 2 --count 2")
    ref.play("set Rat-1 known-as=Shape --why x\nset Rat-2 known-as=Shape --why x")
    assert len(set(seen(ref, "id"))) == 3


def test_a_secret_condition_costs_hp_with_no_cause_until_it_is_revealed(ref):
    ref.play(
        "afflict Bran cursed --penalty 2 --hurts 1 --secret\nround\nafflict Bran cursed --penalty 2 --hurts 1"
    )
    assert seen(ref, "hp", "penalty", "conditions", "dies_in") == [(23, 0, [], None)]
    assert ref.sees("Bran", "penalty", "secret_conditions") == (2, ["cursed"])
    assert "and secret." in " ".join(ref.says("why Bran").split())
    assert "Bran loses 1. [23/24 HP]" in log(ref)
    ref.says("reveal Bran cursed")
    assert seen(ref, "penalty", "conditions") == [(2, ["cursed"])]
    assert "Bran suffers cursed" in log(ref)
    ref.says("undo")
    assert "cursed" not in log(ref)


def test_a_death_by_one_has_no_cause(ref):
    ref.play("afflict Bran venom --hurts 50 --with acid --secret\nround")
    assert "Bran loses 50; dies." in log(ref)


def test_secret_temporary_hp_and_healing_have_no_cause(ref):
    ref.play("afflict Bran warded --temp 4 --heals 1 --secret")
    assert seen(ref, "temp_hp") == [0]
    ref.play("hit Bran 6\nround")
    assert all(told in log(ref) for told in ("Bran takes 2. [22/24 HP]", "Bran regains 1. [23/24 HP]"))


def test_a_save_that_a_secret_turned_shows_no_sum(ref):
    ref.play("afflict Bran cursed --penalty 2 --secret\nsave Bran 15 --vs fear\nsave Bran 16 --vs gas")
    assert "fails to save against fear.\n" in log(ref)
    assert "saves against gas: 16, needing 14." in log(ref)


def test_a_secret_save_shows_only_the_hp_that_it_cost(ref):
    ref.play("save Bran 13 --vs poison --secret\nspend Bran --on save\nhurt Bran 8 --save half")
    assert "save" not in log(ref)
    assert "Bran spends 1 HP. [23/24 HP]" in log(ref)
    assert "(secret)" in ref.says("log")
    ref.says('amend 4 "save Bran 13 --vs poison" --why told')
    assert "saves against poison" in log(ref)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("add Kesh --hp 9 --con 9 --hidden", "cannot be hidden"),
        ("set Bran hidden=yes --why x", "cannot be hidden"),
        ("reveal Bran", "can see Bran already"),
        ("reveal Bran dazed", "is no secret"),
        ("reveal Bran cursed", "does not have cursed"),
        ("afflict Bran dazed --secret", "know of Bran's dazed already"),
    ],
)
def test_what_cannot_be_kept_or_given_away_is_refused(ref, line, cause):
    ref.play("afflict Bran dazed")
    assert cause in ref.is_refused(line)
