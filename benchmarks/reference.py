"""The `eventsourcing` library on SQLite: reference.py append|replay FILE EVENTS."""

import sys
from typing import Any
from uuid import UUID

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


class Counter(Aggregate):
    def __init__(self) -> None:
        self.total = 0

    @staticmethod
    def create_id() -> UUID:
        return UUID(int=1)

    @event("Added")
    def add(self, amount: int) -> None:
        self.total += amount


def main(action: str, file: str, events: int) -> None:
    application: Any = Application(env={"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": file})
    if action == "append":
        counter = Counter()
        for _ in range(events):
            counter.add(1)
        application.save(counter)
    elif application.repository.get(UUID(int=1)).total != events:
        sys.exit("the replay lost events")


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
