"""The manual's transcripts and code are run, so they cannot go stale."""

import re
import shlex
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.commands.core import grammar
from projections.engine.events import EVENT_TYPES
from tests.referee import ROOT, shell


def read(page):
    return (ROOT / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", read(page), re.DOTALL)


@pytest.mark.parametrize("page", ["README.md", "docs/disputes.md", "docs/open-table.md"])
def test_a_transcript_is_what_the_ledger_prints(page):
    if blocks(page, "ledger"):
        assert shell("-c", "game.db", "run", ROOT / page).code == 0
    for notes in blocks(page, "markdown"):
        Path("ford.md").write_text(notes, encoding="utf-8")
    exchanges = [each for block in blocks(page, "console") for each in block.split("$ ledger ")[1:]]
    assert exchanges
    for exchange in exchanges:
        line, _, printed = exchange.partition("\n")
        assert shell(*shlex.split(line)).out == printed


def test_the_python_example_runs(tmp_path):
    (example,) = blocks("docs/python.md", "python")
    exec(example, {})
    assert (tmp_path / "marsh.db").exists()


def test_the_odds_in_the_manual_are_those_printed():
    rows = re.findall(
        r"\| `(--attack .*?)` \| (.*?)% \| (.*?) \| (.*?) \| (.*?) \|", read("docs/advantage.md")
    )
    assert len(rows) == 4
    for options, *figures in rows:
        printed = re.findall(r"[0-9]+\.[0-9]{2}", shell("odds", *options.split()).out)
        assert list(map(float, printed[:4])) == list(map(float, figures))


def test_every_event_is_in_the_format_page():
    assert [kind for kind in EVENT_TYPES if f"`{kind}`" not in read("docs/format.md")] == []


def test_every_command_is_in_the_manual():
    page = read("docs/commands.md")
    spans = [*re.findall(r"`([^`\n]+)`", page), *re.split(r"\n|  +", "".join(blocks("docs/commands.md", "")))]
    named = {word for span in spans for word in span.removeprefix("ledger ").split()[:1]}
    assert grammar.MODULES.keys() - named == set()


def test_table_talk_is_read_as_the_manual_says():
    assert shell("-c", "game.db", "run", ROOT / "docs/table-talk.md").code == 0
    rows = re.findall(r"^\| `(.*)` \| `(.*)` \|$", read("docs/table-talk.md"), re.MULTILINE)
    assert len(rows) > 10
    with Campaign("game.db") as campaign:
        assert [(typed, campaign.do(typed)["read_as"]) for typed, _ in rows] == rows


@pytest.mark.parametrize(
    "page", [*sorted(ROOT.glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))], ids=lambda page: page.name
)
def test_links_lead_to_files(page):
    targets = re.findall(
        r"\]\(([-\w./]+)(?:#[-\w]+)?\)", re.sub("`[^`]*`", "", page.read_text(encoding="utf-8"))
    )
    assert [each for each in targets if not (page.parent / each).exists()] == []
