"""Plays random campaigns in a released commit and in this tree, and shows where their answers differ.

    python tools/compare_with_release.py [COMMIT] [CAMPAIGNS]

Text, pages and exit codes must be the same, but for hashes and seals. JSON may gain fields.
"""

import difflib
import json
import os
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
RELEASED = "423f3e9"
LINES = 70
MOST_SHOWN = 12
PAGE = Path("page.html")


def answer(line: str) -> list[Any]:
    """Runs in whichever tree is first on the path."""
    import shlex

    from tests.referee import shell

    PAGE.unlink(missing_ok=True)
    code, out, err = shell(*shlex.split(line))
    out = re.sub(r"(?<![.\w])(?:[0-9a-f]{16}|[0-9a-f]{64})\b", "HASH", out)
    return [line, code, out + (PAGE.read_text("utf-8") if PAGE.exists() else ""), err]


def invent(seed: int) -> Iterator[list[Any]]:
    """The release's own random play, so that only its language is spoken."""
    from tests import random_play

    dice = random.Random(seed)
    preset = dice.choice(["basic", "expert", "advanced", "advanced", "attrition", "advantage"])
    yield from map(answer, [f"new game.db {preset} --seed {seed}", *random_play.PARTY.splitlines()])
    for _ in range(LINES):
        head = json.loads(answer("status --json")[2])["entry"]
        line = random_play.correction(dice, head) if dice.random() < 0.2 else random_play.story_line(dice)
        # It means the same to both, in a fight or out of one.
        line = re.sub(r"\bround (?=[0-9])", "round +", line)
        yield answer(line + dice.choice(["", "", " --json"]))
        yield answer(dice.choice(["status", "status --json", "status --player", "forecast", "why Bran"]))
    views = ["status", "log", "log Ilse", "recap", "recap --markdown", f"recap --html {PAGE}"]
    views += ["replay", f"replay --html {PAGE}", "log --fight 1", f"status --at {head // 2}"]
    views += [f"{view} --player {who}" for view in views for who in ("", "Bran")]
    views += [f"why {name} --all" for name in random_play.PARTY_NAMES]
    views += [f"why {entry}" for entry in range(1, head + 1, 3)]
    views += ["review", "verify", "rules", "whatif 'rules attrition'", "status --at 'day 2'"]
    views += ["forecast", "odds Bran --by Ilse", "replay --list", "rebuild"]
    for view in views:
        yield from (
            answer(view),
            answer(view.replace(" ", " --json ", 1) if " " in view else f"{view} --json"),
        )


def work(task: Any) -> list[list[Any]]:
    from freezegun import freeze_time

    with TemporaryDirectory() as folder, chdir(folder), freeze_time("2030-01-01"):
        return list(invent(task) if isinstance(task, int) else map(answer, task))


def ask(tree: Path, tasks: list[Any]) -> Any:
    environment = os.environ | {"PYTHONPATH": str(tree), "COLUMNS": "100"}
    command = [sys.executable, __file__, "--worker"]
    return json.loads(subprocess.check_output(command, input=json.dumps(tasks), text=True, env=environment))


def cut_to(old: Any, new: Any) -> Any:
    """`new`, less the fields that `old` does not have."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def difference(old: list[Any], new: list[Any]) -> list[str]:
    line, code, out, err = new
    if "--json" in line:
        (was, _), (now, end) = (json.JSONDecoder().raw_decode(text or "null") for text in (old[2], out))
        out = f"{json.dumps(cut_to(was, now), indent=2)}{out[end:]}" if was else ""
    then, today = f"{old[1]}\n{old[2]}{old[3]}".splitlines(), f"{code}\n{out}{err}".splitlines()
    return list(difflib.unified_diff(then, today, n=0, lineterm=""))[2:]


def main(commit: str = RELEASED, campaigns: str = "20") -> int:
    with TemporaryDirectory() as released:
        archive = subprocess.check_output(["git", "archive", commit], cwd=ROOT)
        subprocess.run(["tar", "-x", "-C", released], input=archive, check=True)
        before = ask(Path(released), list(range(int(campaigns))))
    after = ask(ROOT, [[line for line, *_ in campaign] for campaign in before])
    pairs = [
        (seed, old[0], difference(old, new))
        for seed, both in enumerate(zip(before, after, strict=True))
        for old, new in zip(*both, strict=True)
    ]
    differing = [each for each in pairs if each[2]]
    for seed, line, lines in differing[:MOST_SHOWN]:
        print(f"campaign {seed}: {line}", *lines[:MOST_SHOWN], sep="\n  ")
    print(f"{len(differing):,} of {len(pairs):,} answers differ.")
    return bool(differing)


if __name__ == "__main__":
    if sys.argv[1:] == ["--worker"]:
        json.dump(list(map(work, json.load(sys.stdin))), sys.stdout)
    else:
        sys.exit(main(*sys.argv[1:]))
