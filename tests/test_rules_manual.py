"""Each section of the rules manual has an example that holds, and names the file that keeps its rule."""

import re
from pathlib import Path

import pytest

from ledger.parsing.rule_values import KEY_READERS, OPTION_READERS
from tests.referee import ROOT

PAGES = {name: (ROOT / "docs" / name).read_text(encoding="utf-8") for name in ("rules.md", "house-rules.md")}
SECTIONS = {
    f"{name}: {section.splitlines()[0]}": section
    for name, text in PAGES.items()
    for section in text.split("\n## ")[1:]
}
each_section = pytest.mark.parametrize("section", SECTIONS.values(), ids=SECTIONS)


def blocks(section, language):
    return re.findall(rf"```{language}\n(.*?)```", section, re.DOTALL)


@each_section
def test_its_example_holds_in_a_new_campaign(ref, section):
    (example,) = blocks(section, "ledger")
    assert "\ncheck " in example
    Path("house.toml").write_text("".join(blocks(section, "toml")), encoding="utf-8")
    ref.play(example)
    for transcript in blocks(section, "console"):
        line, _, printed = transcript.removeprefix("$ ledger ").partition("\n")
        assert ref.says(line) == printed


@each_section
def test_it_names_the_file_of_its_rule_and_no_file_that_is_not_there(section):
    named = re.findall(r"`(\w+/[\w/-]+\.\w+)`", section)
    assert any(path.startswith("projections/") for path in named)
    assert [path for path in named if not (ROOT / path).is_file()] == []


@pytest.mark.parametrize("page", PAGES)
def test_every_link_leads_to_a_page_and_a_heading(page):
    for target, anchor in re.findall(r"\]\(([\w.-]*)(?:#([\w-]+))?\)", PAGES[page]):
        text = (ROOT / "docs" / (target or page)).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.*)", text.lower().replace("'", ""), re.MULTILINE)
        assert anchor in ["", *(heading.replace(" ", "-") for heading in headings)]


def test_every_option_and_key_is_in_the_manual():
    keys = [*OPTION_READERS, *(key for table in KEY_READERS.values() for key in table)]
    manual = "".join(PAGES.values())
    assert [key for key in keys if not re.search(rf"`\[?{key}\]?`", manual)] == []
