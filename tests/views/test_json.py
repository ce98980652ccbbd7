"""The JSON contract: what is printed fits the schema, and nothing internal is printed."""

import json

import jsonschema
import pytest
from msgspec import Struct

from ledger.commands.core import grammar
from ledger.views.answer import Answer
from projections.engine.state import State
from projections.engine.trace import Note
from projections.rulebook.rulebook import Rulebook
from tests.referee import ROOT, Referee, shell
from tools.write_schema import schema

SCHEMA = json.loads((ROOT / "docs" / "schema.json").read_text(encoding="utf-8"))


def promised(node, path=""):
    """The path of each field that the schema allows."""
    if "$ref" in node:
        yield from promised(SCHEMA["$defs"][node["$ref"].rpartition("/")[2]], path)
    for inner in (*node.get("anyOf", ()), *filter(None, [node.get("items")])):
        yield from promised(inner, path)
    for name, inner in node.get("properties", {}).items():
        yield from (f"{path}{name}", *promised(inner, f"{path}{name}."))


def fits(name, printed):
    jsonschema.validate(json.loads(printed), SCHEMA["commands"][name] | {"$defs": SCHEMA["$defs"]})


def test_the_schema_is_that_of_the_code():
    assert schema() == SCHEMA, "run python tools/write_schema.py"
    assert SCHEMA["commands"].keys() == grammar.MODULES.keys()


def test_what_each_command_prints_fits_its_schema(tmp_path):
    fits("demo", shell("demo", "--json").out)
    fits("new", shell("new", "other.db", "--json").out)
    (tmp_path / "notes.txt").write_text("note one")
    for line in (
        *(
            "hit Bran 3",
            "undo",
            "rules",
            "rules stacking=sum",
            "status",
            "status --player",
            "log",
            "log --player",
        ),
        *(
            "why Bran",
            "board --markdown",
            "why 9",
            "forecast",
            "replay",
            "replay --player",
            "replay --list",
            "recap --markdown",
            "stats",
            "stats --by session --player --markdown",
        ),
        *("recap --list", "whatif 'void 3'", "void 3 --why x", "review", "verify", "run notes.txt", "export"),
        *(
            "export --format csv",
            "backup copy.db",
            "backup --salvage saved.db",
            "backup --restore copy.db",
            "calendar",
            "bestiary",
            "rules --export",
            "rebuild",
            "publish site",
            "odds --attack d6 --defence 4 --damage d6 --hp 9",
        ),
    ):
        result = Referee("demo.db").tries(f"{line} --json")
        assert result.err == ""
        fits(line.split()[0], result.out)


def test_status_gives_ids_countdowns_and_the_death_floor(ref):
    ref.play("""add Ilse --hp 14 --con 11 --class Seer\nadd Bran --hp 30 --con 12\nhit Bran 5
        cure Bran light 4 --by Ilse\nafflict Ilse dazed --for 6 rounds\nround 2""")
    assert ref.sees("Ilse", "id", "death_floor") == ("Ilse#2", -11)
    assert ref.sees("Ilse", "countdowns") == [
        {"what": "drain", "rounds": 8, "amount": 4, "condition": None},
        {"what": "condition", "rounds": 4, "amount": None, "condition": "dazed"},
    ]
    hidden = ref.asks("status Ilse --player")["creatures"][0]
    assert (hidden["death_floor"], hidden["countdowns"]) == (None, [])


def test_log_and_replay_give_events_beside_the_prose(ref):
    ref.play("add Bran --hp 24 --con 12\nadd Rat --monster --hp 4\nfight Rats\nhit Bran 19 --by Rat --card 3")
    blow, owed = ref.asks("log")["entries"][-1]["events"]
    facts = ("kind", "id", "by", "change", "hp", "location", "card")
    assert [blow[fact] for fact in facts] == ["blow", "Bran#2", "Rat", -19, 5, "left-leg", "K"]
    assert (owed["kind"], owed["against"]) == ("owed", "paralysis")
    assert ref.asks("replay")["rounds"][0]["events"] == [blow, owed]


@pytest.mark.parametrize(
    ("line", "code", "reason"), [("hit Nobody 3", 1, "nobody is named"), ("hit", 2, "Missing")]
)
def test_a_refusal_is_json_too_and_its_message_stays_as_it_is(ref, line, code, reason):
    result = ref.tries(f"{line} --json")
    assert (result.code, result.err) == (code, ref.is_refused(line, code))
    assert reason in json.loads(result.out)["reason"]
    jsonschema.validate(json.loads(result.out), SCHEMA["$defs"]["Refused"])


@pytest.mark.parametrize(
    "engines", [State(), Rulebook(), Note("the ferryman lies")], ids=lambda each: type(each).__name__
)
def test_nothing_of_the_engines_reaches_json_but_by_its_face(engines):
    class Careless(Struct):
        kept: object

    Careless.__module__ = "ledger.queries"
    assert Answer(Careless([1]), print).data() == {"kept": [1]}
    with pytest.raises(TypeError, match="no face"):
        Answer(Careless([engines]), print).data()


def keys_in(value, path=""):
    for each in value if isinstance(value, list) else ():
        yield from keys_in(each, path)
    for key, each in value.items() if isinstance(value, dict) else ():
        yield from (f"{path}{key}", *keys_in(each, f"{path}{key}."))


def test_players_get_no_field_that_the_schema_does_not_promise():
    shell("demo", "--example", "open-table")
    for name in ("status", "board", "log", "replay", "recap", "stats"):
        listed = set(promised(SCHEMA["commands"][name]))
        assert set(keys_in(Referee("demo.db").asks(f"{name} --player"))) - listed == set()
    entries = Referee("demo.db").asks("log --player")["entries"]
    assert {key for each in entries for key in each} == {"entry", "clock", "status", "told", "events"}
