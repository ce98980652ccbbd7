import pytest

from ledger.commands.starting.demo import EXAMPLES
from tests.referee import ROOT, Referee, shell

SCENARIOS = sorted((ROOT / "tests" / "scenarios").glob("*.txt"))


@pytest.mark.parametrize("notes", SCENARIOS, ids=lambda path: path.stem)
def test_every_check_of_a_scenario_holds(ref, notes):
    commands = [line for line in notes.read_text().splitlines() if line and not line.startswith("#")]
    assert ref.asks(f"run '{notes}'")["entries"] == len(commands)


def test_a_check_that_does_not_hold_fails_its_scenario(ref, tmp_path):
    (tmp_path / "wrong.txt").write_text(SCENARIOS[0].read_text().replace("hp=5", "hp=6"))
    assert "Bran has hp=5, not 6" in ref.is_refused("run wrong.txt")


@pytest.mark.parametrize("example", EXAMPLES)
def test_the_demo_builds_an_example_and_all_that_it_suggests_works(example):
    result = shell("demo", "--example", example)
    assert result.code == 0
    assert ("free from" if example == "open-table" else "Closest to death") in result.out
    suggested = [line.split("demo.db ")[1] for line in result.out.split("Try next:")[1].strip().splitlines()]
    assert suggested.pop() == "play"
    for line in (*suggested, "review", "verify"):
        assert Referee("demo.db").says(line)


def test_a_second_demo_takes_a_new_name_and_a_named_one_never_overwrites(tmp_path):
    shell("demo")
    first = (tmp_path / "demo.db").read_bytes()
    assert "demo-2.db" in shell("demo").out
    assert "already exists" in shell("demo", "demo.db").err
    assert (tmp_path / "demo.db").read_bytes() == first
