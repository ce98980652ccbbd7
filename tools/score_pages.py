"""How well pages of notes are read: python tools/score_pages.py FOLDER

FOLDER holds setup.txt, and pages as .tsv files with each line beside the strict lines that it means. NOTE
changes nothing, and ASK cannot be told from the page. Each line is given by itself, and judged by its effect.
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from ledger.book.draft import Draft
from ledger.campaign import Campaign
from ledger.commands.core.workspace import Workspace
from ledger.commands.talk.listener import Listener
from ledger.commands.talk.stage import Stage
from ledger.parsing import words
from projections.engine.state import Creature


def _standing(creature: Creature) -> str:
    """A monster may go by any name."""
    conditions = sorted(
        (name, held.record.hurts, held.temp_hp, getattr(creature.expiry(name), "due_at", None))
        for name, held in creature.conditions.items()
    )
    name = "" if creature.sheet.kind == "monster" else creature.name
    hp = None if creature.death else (creature.hp, creature.drained, creature.bleeding_out)
    return repr(
        (name, creature.max_hp, hp, conditions, {key: each.left for key, each in creature.stock.items()})
    )


def _effect(draft: Draft, lines: Sequence[str]) -> object:
    stage = Stage(draft, is_page=True)
    for line in lines:
        stage.do(*words.split(line))
    party = stage.state.party
    return sorted(map(_standing, stage.state.members())), party.clock, bool(party.fight)


def verdicts(page: Path) -> Iterator[tuple[str, str]]:
    """For each line: `read`, `asked`, `idle`, `idle, asked` or `misread`."""
    with TemporaryDirectory() as folder, Campaign.create(Path(folder, "page.db"), seed=1) as campaign:
        campaign.run(page.with_name("setup.txt").read_text(encoding="utf-8"))
        workspace = Workspace(Path(folder, "page.db"))
        for row in page.read_text(encoding="utf-8").splitlines()[1:]:
            line, means = row.split("\t")
            meant = [] if means == "NOTE" else means.removeprefix("ASK ").split(" ; ")
            reading = Listener().read(line, draft := workspace.draft())
            if reading.kind == "unclear":
                yield "asked" if meant else "idle, asked", line
            elif _effect(draft, reading.commands) != _effect(draft, meant):
                yield "misread", line
            else:
                yield "read" if meant else "idle", line
            for each in meant:
                campaign.do(each)
        workspace.close()


if __name__ == "__main__":
    found = [each for page in sorted(Path(sys.argv[1]).glob("*.tsv")) for each in verdicts(page)]
    print(*(f"misread: {line}" for verdict, line in found if verdict == "misread"), sep="\n")
    print(dict(Counter(verdict for verdict, _ in found)))
