"""The campaigns in tests/data/faults, each of which once drew a wrong page."""

from tests.referee import ROOT, Referee


def fault(name):
    ref = Referee(f"{name}.db")
    ref.says(["run", ROOT / "tests" / "data" / "faults" / f"{name}.txt"])
    return ref
