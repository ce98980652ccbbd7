import json

import msgspec
import pytest

from ledger.store import snapshots
from ledger.store.log import Log
from projections.engine.timeline import Timeline


def forge(ref, at=250, hp=5, clock=None):
    log = Log.open(ref.path)
    cache = snapshots.Snapshots(log)
    state = snapshots.decode(ref.sql("SELECT state FROM snapshots")[0][0])
    state.creatures["Bran#2"].hp = hp
    with log.transaction():
        cache.save(Timeline({}), at, state.clock if clock is None else clock, msgspec.msgpack.encode(state))
    log.connection.close()


@pytest.fixture
def long(ref):
    ref.play("add Bran --hp 20 --con 12\n" + "note ok\n" * 300)
    return ref


@pytest.fixture
def forged(long):
    """Its snapshot has a good checksum, but gives Bran 5 HP."""
    forge(long)
    return long


def test_a_snapshot_where_verify_does_not_look_is_not_used(long):
    forge(long, at=260)
    assert (long.sees("Bran", "hp"), long.asks("verify")["snapshots_ignored"]) == (20, 1)


def test_a_snapshot_of_a_timeline_that_verify_does_not_replay_is_not_used(long):
    long.says("void 3 --why x")
    forge(long)
    assert long.asks("status --at 280 --as-recorded")["creatures"][0]["hp"] == 20


def test_a_true_snapshot_under_a_false_time_is_not_used(ref):
    ref.play("add Bran --hp 20 --con 12\nwait 2 days\nhit Bran 3\n" + "note ok\n" * 300)
    forge(ref, hp=17, clock=0)
    assert ref.asks('status --at "day 2"')["creatures"][0]["hp"] == 20


def test_commands_start_from_a_snapshot_unless_told_not_to(forged):
    assert forged.sees("Bran", "hp") == 5
    assert forged.asks("--no-cache status")["creatures"][0]["hp"] == 20


def test_verify_catches_a_wrong_snapshot_and_rebuild_mends_it(forged):
    result = forged.tries("verify --json")
    assert (result.code, json.loads(result.out)["wrong_snapshot"]) == (1, 250)
    forged.says("rebuild")
    assert forged.sees("Bran", "hp") == 20
    assert forged.asks("verify")["snapshots_checked"] == 1


def test_other_code_does_not_trust_it(forged, monkeypatch):
    monkeypatch.setattr(snapshots, "code_version", lambda: "a later release")
    assert forged.sees("Bran", "hp") == 20


def test_a_correction_before_it_does_not_trust_it_even_when_made_without_the_cache(forged):
    forged.says("--no-cache void 3 --why x")
    assert forged.sees("Bran", "hp") == 20


def test_a_change_in_any_folder_of_the_rules_disowns_snapshots(tmp_path, monkeypatch):
    rule = tmp_path / "rules" / "wounds.py"
    rule.parent.mkdir()
    monkeypatch.setattr(snapshots.projections, "__file__", str(tmp_path / "__init__.py"))
    versions = set()
    for source in ("ACE = 4", "ACE = 3"):
        rule.write_text(source)
        versions.add(snapshots.code_version.__wrapped__())
    assert len(versions) == 2
