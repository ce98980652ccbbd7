"""Reads what the ledger tells a referee, free of its line breaks."""

import json


def told(ref, line):
    """What recording that line says."""
    return " ".join(ref.asks(line)["told"])


def refusal(ref, line, code=1):
    return " ".join(ref.is_refused(line, code).split())


def last_entry(ref):
    return ref.asks("status")["entry"]


def changes(ref, name):
    """Each change of HP since the creature was added, with its rule."""
    lines = ref.asks(f"why {name} --all")["lines"][1:]
    return [(line["rule"], line["change"]) for line in lines if line["change"]]


def loose_ends(ref):
    """The exit code of `review`, and what it lists."""
    result = ref.tries("review --json")
    return result.code, [(item["kind"], item["entry"]) for item in json.loads(result.out)["items"]]
