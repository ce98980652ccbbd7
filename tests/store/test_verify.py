import json
import sqlite3

import pytest

from tests.referee import Referee


@pytest.mark.parametrize(
    ("queries", "entry", "fault"),
    [
        (["UPDATE events SET data = replace(data, '11', '7') WHERE entry = 6"], 6, "changed"),
        (["UPDATE events SET data = 'junk' WHERE entry IN (6, 9)"], 6, "changed"),
        (["UPDATE events SET data = x'ff00' WHERE entry = 6"], 6, "changed"),
        (["UPDATE events SET data = CAST(x'ff' AS TEXT) WHERE entry = 6"], 6, "changed"),
        (["UPDATE events SET type = 'potion-taken' WHERE entry = 5"], 5, "changed"),
        (["INSERT INTO events SELECT 99, 5.5, type, data FROM events WHERE entry = 5"], 5, "slipped in"),
        (["UPDATE entries SET line = 'hit Bran 7' WHERE id = 6"], 6, "changed"),
        (["UPDATE entries SET recorded_at = 'never' WHERE id = 3"], 3, "changed"),
        (["UPDATE events SET entry = 11 - entry WHERE entry IN (5, 6)"], 5, "reordered"),
        (["DELETE FROM events WHERE seq = (SELECT max(seq) FROM events)"], 11, "changed"),
        (["DELETE FROM events WHERE entry = 8", "DELETE FROM entries WHERE id = 8"], 8, "removed"),
        (["DELETE FROM events WHERE entry > 9", "DELETE FROM entries WHERE id > 9"], 10, "removed"),
        (["INSERT INTO entries VALUES (0, 'then', 'hit Bran 1', NULL, '')"], 0, "added"),
        (["INSERT INTO entries VALUES (-4, 'then', 'hit Bran 1', NULL, '')"], -4, "added"),
        (["INSERT INTO head VALUES (3, '')"], 11, "end was changed"),
        (["INSERT INTO head SELECT * FROM head"], 11, "end was changed"),
        (["UPDATE head SET entry = 'x'"], 11, "end was changed"),
        (["UPDATE head SET entry = 11.5"], 11, "end was changed"),
        (["DELETE FROM head"], 11, "end was changed"),
    ],
)
def test_verify_names_the_first_entry_that_was_touched(dispute, queries, entry, fault):
    dispute.tamper(*queries)
    result = dispute.tries("verify --json")
    verdict = json.loads(result.out)
    assert (result.code, verdict["broken_at"], verdict["seal"]) == (1, entry, None)
    assert fault in verdict["fault"]
    assert dispute.tries("status").code in (0, 1)


def test_a_new_entry_cannot_cover_a_missing_end(dispute):
    dispute.tamper("DELETE FROM events WHERE entry = 11", "DELETE FROM entries WHERE id = 11")
    assert "removed from the end" in dispute.is_refused("round")


def test_an_old_seal_outlives_corrections_but_not_a_rewritten_chain(dispute):
    seal = dispute.asks("verify")["seal"]
    dispute.says("backup forged.db")
    dispute.says("void 6 --why x")
    assert dispute.asks(f"verify --seal {seal.upper()}")["sealed_entry"] == 11

    forger = Referee("forged.db")
    forger.forge("UPDATE events SET data = replace(data, '11', '10') WHERE entry = 6")
    assert forger.asks("verify")["ok"]
    caught = forger.tries(f"verify --seal {seal}")
    assert caught.code == 1
    assert "not part of this history" in caught.out


def test_a_seal_too_short_to_prove_anything_is_refused(dispute):
    assert "is not a seal" in dispute.is_refused("verify --seal a")


@pytest.mark.parametrize(
    "query",
    [
        "UPDATE events SET data = '{}'",
        "DELETE FROM entries",
        "INSERT OR REPLACE INTO events VALUES (1, 1, 'note-taken', '{}')",
    ],
)
def test_the_tables_themselves_refuse_to_be_rewritten(dispute, query):
    with pytest.raises(sqlite3.IntegrityError, match="append-only"):
        dispute.sql(query)
