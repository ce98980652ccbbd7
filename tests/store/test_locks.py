"""Reading other files must neither drop the campaign's lock nor hold it."""

import os
import subprocess
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.parsing import textfile
from tests.referee import PROGRAM, Referee

GNOLL = "name,hp\nGnoll,9\n"


@pytest.fixture
def vault():
    Path("vault").mkdir()
    Path("vault/z.csv").write_text(GNOLL)
    ref = Referee.starting(Path("vault/game.db"))
    ref.says("add Bran --hp 24 --con 12 --wounds basic")
    return ref


def strike_while_reading(monkeypatch, ref, name):
    """Another process tries `hit Bran 5` when that file is read. Gives a list for its exit codes."""
    codes, read = [], textfile.read_bytes

    def slowly(path, *limit):
        if path.name == name:
            line = [*PROGRAM, "-c", ref.path, "hit", "Bran", "5"]
            codes.append(
                subprocess.run(line, capture_output=True, env=os.environ | {"LEDGER_WAIT": "0"}).returncode
            )
        return read(path, *limit)

    monkeypatch.setattr(textfile, "read_bytes", slowly)
    return codes


@pytest.mark.parametrize(
    ("line", "name", "text"),
    [
        ("bestiary vault/", "z.csv", GNOLL),
        ("import vault/z.csv --monster", "z.csv", GNOLL),
        ("insert 2 'add Gnoll --from vault/z.csv' --why forgotten", "z.csv", GNOLL),
        ("rules --file vault/house.toml", "house.toml", "rest = 2"),
    ],
)
def test_a_blow_struck_while_a_file_is_read_is_kept(vault, monkeypatch, line, name, text):
    Path("vault", name).write_text(text)
    codes = strike_while_reading(monkeypatch, vault, name)
    assert vault.asks(line)["entry"] == 4
    assert (codes, vault.sees("Bran", "hp"), vault.asks("verify")["entries"]) == ([0], 19, 4)


def test_notes_keep_their_lock_though_the_campaign_lies_in_a_folder_that_they_read(vault, monkeypatch):
    codes = strike_while_reading(monkeypatch, vault, "z.csv")
    vault.play("bestiary vault/")
    assert (codes, vault.sees("Bran", "hp"), vault.asks("verify")["entries"]) == ([1], 24, 3)


def test_a_campaign_in_a_folder_of_creatures_is_passed_over(vault):
    with Campaign(vault.path) as campaign:
        assert "Left out" not in " ".join(campaign.do("bestiary vault/")["told"])


@pytest.mark.parametrize(
    "line",
    [
        "bestiary",
        "import",
        "add Gnoll --from",
        "rules --file",
        "calendar",
        "run",
        "export --output",
        "rules --export",
    ],
)
def test_a_campaign_is_never_opened_as_another_kind_of_file(vault, line):
    os.link(vault.path, "link.json")
    for name in ("vault/game.db", "link.json"):
        assert "is a campaign" in vault.is_refused(f"{line} {name}")
