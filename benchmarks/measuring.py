"""Timing whole processes, and lines typed at a real terminal."""

import os
import select
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

LEDGER = str(Path(sys.executable).with_name("ledger"))
PAGE_LINES = 50
WHERE_IS_THE_CURSOR = b"\x1b[6n"


class Sample(NamedTuple):
    seconds: float
    megabytes: float = 0.0
    processor_seconds: float = 0.0


def timed(command: Sequence[str | Path], code: int = 0) -> Sample:
    start = perf_counter()
    process = subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL if code else None
    )
    _, status, usage = os.wait4(process.pid, 0)
    seconds = perf_counter() - start
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode != code:
        raise subprocess.CalledProcessError(process.returncode, command)
    megabytes = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**3)
    return Sample(seconds, megabytes, usage.ru_utime + usage.ru_stime)


def first_page(command: Sequence[str | Path]) -> Sample:
    """Until a pager would have a screenful."""
    start = perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        page = [process.stdout.readline() for _ in range(PAGE_LINES)]
        seconds = perf_counter() - start
        process.kill()
    if not all(page):
        raise RuntimeError(f"{command} printed less than a page")
    return Sample(seconds)


def typed_at_the_prompt(campaign: Path, lines: Sequence[str]) -> list[Sample]:
    """From pressing Enter until the answer and the next prompt are both drawn."""
    ours, theirs = os.openpty()
    environment = {**os.environ, "TERM": "xterm", "XDG_CONFIG_HOME": str(campaign.parent)}
    command = [LEDGER, "-c", str(campaign), "play"]
    process = subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs, env=environment)

    def read_until(*marks: bytes) -> None:
        seen = b""
        for mark in marks:
            while mark not in seen:
                if not select.select([ours], [], [], 30)[0]:
                    raise TimeoutError(f"the prompt never showed {mark!r}")
                seen += os.read(ours, 65536)
            seen = seen.partition(mark)[2]

    def settle() -> None:
        os.write(ours, b"\x1b[5;1R")
        while select.select([ours], [], [], 0.1)[0]:
            os.read(ours, 65536)

    samples = []
    try:
        read_until(WHERE_IS_THE_CURSOR, b"ledger>")
        for line in lines:
            os.write(ours, line.encode())
            settle()
            start = perf_counter()
            os.write(ours, b"\r")
            read_until(WHERE_IS_THE_CURSOR, b"ledger>")
            samples.append(Sample(perf_counter() - start))
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
    return samples
