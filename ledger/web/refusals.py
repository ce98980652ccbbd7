"""A button's refusal names the screen's fields and buttons, where a line's names flags and commands."""

import re

FIELDS = {
    "by": "By",
    "card": "Card",
    "con": "CON",
    "count": "How many",
    "every": "Every",
    "for": "Lasts",
    "heals": "Heals",
    "hp": "HP",
    "hurts": "Hurts",
    "known-as": "Known as",
    "level": "Level",
    "party": "Party",
    "penalty": "Penalty",
    "bonus": "Bonus",
    "spend": "Striker's luck",
    "target": "Target",
    "temp": "Temporary HP",
    "vs": "Against",
    "with": "With",
    "daily": "Renews daily",
}
BUTTONS = {
    "save": "Save",
    "bind": "Bind",
    "cure": "a cure",
    "heal": "Heal",
    "hit": "Hit",
    "hurt": "No card",
    "kill": "Kill",
    "lift": "Lift",
    "undo": "Undo",
    "retire": "Retire",
    "join": "Joins",
    "party": "Switch to",
    "downtime": "Downtime",
    "fight TITLE": "Begin a fight",
    "add NAME": "Add a creature",
}
# Hints that must be said another way, and not word by word.
PHRASES = {
    r"or add --anyway": "or tap “Go on anyway”",
    r"add --anyway": "tap “Go on anyway”",
    r"Say `pass` or `fail`, or give --target N": "Tap “Passes” or “Fails”, or fill in “Target”",
    r"Give the CON \(--con N\)": "Fill in “CON”",
    r"say --npc or --monster|say --monster": "change “Kind”",
    r"; `status` shows who is": "",
    r"`lift` it first": "Lift it first",
    r"Give them as options: .*": "Put them in “Hurts”, “Every” and “Lasts”.",
    r"If there are more: stock .*": "If there are more, add them under “Supplies”.",
    r"Say how many are left: stock .*": "Say how many are left, with “Has”.",
    r"For example: (?:spend|stock|downtime) .*": "",
    r", or leave them out with --except": ", or have them leave the party",
    r" \(`forecast` shows why\)": "",
    r"Add the next of them with `add .*`": "Put 2 or more in “How many” to number them",
    r"`join NAME` brings": "“Joins”, under “Parties”, brings",
    r"`party NAME` brings": "“Switch to” brings",
    r"see `why`": "tap their HP to see why",
    r"`set NAME hp=N(?: --why TEXT)?`": "“Set HP”",
    r"`raise`": "“Raise”",
    r"Give the HP \(--hp .*": "Fill in “HP”, with a number or dice.",
    r"Record it first: save .*": "Make it first, under “Saves”.",
}
_COMMAND_OR_FLAG = re.compile(r"`([^`]+)`|(?<![\w'-])--([a-z][a-z-]*)(?: [A-Z]+\b)?")


def in_screen_words(text: str) -> str:
    """What has no field or button is left as it is, since it can still be typed."""
    for phrase, plain in PHRASES.items():
        text = re.sub(phrase, plain, text)
    return _COMMAND_OR_FLAG.sub(_label, text)


def _label(found: re.Match[str]) -> str:
    label = BUTTONS.get(found[1]) if found[1] else FIELDS.get(found[2])
    if not label:
        return found[0]
    return f"“{label}”" if label[0].isupper() else label
