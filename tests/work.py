"""Counting the work that a command does, which unlike its time is the same on every machine."""

from collections import Counter
from contextlib import contextmanager

import pytest

from ledger.queries import roll_call
from ledger.store import log
from projections.engine.settlement import Settlement
from projections.engine.timeline import Timeline
from projections.rules import time


@contextmanager
def counted():
    """`rows` of events decoded, `scenes` told, `corrections` settled, `spans` of time lived through, and
    `standings` taken for a recap."""
    work = Counter()
    decoded, scenes, settle, live = log.decoded, Timeline.scenes, Settlement.__init__, time.live_through
    standing = roll_call.standing

    def count_standings(*given):
        work["standings"] += 1
        return standing(*given)

    def count_rows(rows, source):
        work["rows"] += len(rows)
        return decoded(rows, source)

    def count_scenes(timeline, *given):
        for scene in scenes(timeline, *given):
            work["scenes"] += 1
            yield scene

    def count_corrections(settlement, corrections):
        work["corrections"] += len(corrections)
        settle(settlement, corrections)

    def count_spans(*given, **named):
        work["spans"] += 1
        live(*given, **named)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(log, "decoded", count_rows)
        patch.setattr(Timeline, "scenes", count_scenes)
        patch.setattr(Settlement, "__init__", count_corrections)
        patch.setattr(time, "live_through", count_spans)
        patch.setattr(roll_call, "standing", count_standings)
        yield work


def work_of(ref, line):
    with counted() as work:
        ref.says(line)
    return work
