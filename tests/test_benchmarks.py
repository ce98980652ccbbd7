"""The benchmark's workloads and its phones still work. Nothing here is held to a time."""

import json
import re
import subprocess
import sys
from collections import Counter, defaultdict
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the benchmark needs Linux or macOS")


@pytest.fixture
def run(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[1] / "benchmarks")
    import run

    monkeypatch.setattr(run, "QUICK_REPEATS", 2)
    return run


def recorded(run, workload, entries, folder):
    campaign, notes = folder / "campaign.db", folder / "notes.txt"
    run.write_notes(workload, entries, notes)
    subprocess.run([run.LEDGER, "new", campaign], check=True, capture_output=True)
    run.ask(campaign, "run", str(notes))
    return campaign


def test_the_open_table_has_eight_parties_and_sixty_characters(run, tmp_path):
    campaign = recorded(run, "open_table.py", 2000, tmp_path)
    creatures = json.loads(run.ask(campaign, "status", "--all", "--json"))["creatures"]
    sizes = Counter(each["party"] for each in creatures)
    assert (len(sizes), sizes.total()) == (8, 60)


def test_each_entry_reaches_the_phones_from_the_screen_and_from_a_shell(run, tmp_path):
    campaign, results = recorded(run, "long_campaign.py", 100, tmp_path), defaultdict(list)
    run.measure_phones(campaign, 100, results)
    entries = json.loads(run.ask(campaign, "log", "--last", "4", "--json"))["entries"]
    assert [each["line"] for each in entries] == ["round"] * 4
    assert [len(results[name, 100]) for name in (run.POSTED, run.COMMITTED)] == [2, 2]


def test_the_written_page_has_200_lines_and_most_of_them_change_something(run, tmp_path):
    work, *_ = run.written_page.row(tmp_path, run.IMPORTS, 1)
    lines, read, _ = map(int, re.findall("[0-9]+", work))
    assert (lines, read > 100) == (200, True)


def test_a_campaign_is_published_again_and_a_characters_page_is_served(run, tmp_path):
    notes = [run.publishing.RULES, f"add Ilse {run.publishing.SEER}"]
    notes += [f"add {name} {run.FIGHTER}" for name in run.PARTY]
    assert len(list(run.publishing.of_a_long_campaign(tmp_path, notes, run.IMPORTS, 1))) == 5
    assert (tmp_path / "long" / "site" / "fight-2.html").exists()
