import json

import msgspec
import pytest

from ledger.store import snapshots
from ledger.store.log import Log
from projections.engine.timeline import Timeline


@pytest.fixture
def forged(ref):
    """A long campaign whose snapshot has a good checksum, but gives Bran 5 HP."""
    ref.play("add Bran --hp 20 --con 12\n" + "note ok\n" * 300)
    log = Log.open(ref.path)
    cache = snapshots.Snapshots(log)
    entry, state = cache.latest(Timeline({}), 300)
    state.creatures["Bran#2"].hp = 5
    with log.transaction():
        cache.save(Timeline({}), entry, state.clock, msgspec.msgpack.encode(state))
    log.connection.close()
    return ref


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
