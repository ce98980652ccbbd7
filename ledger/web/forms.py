"""From a button and its fields to the words of a strict command."""

from collections.abc import Callable
from contextlib import suppress

import msgspec
from starlette.datastructures import QueryParams
from starlette.requests import Request

from ledger.book.previews import Seen
from ledger.errors import Refusal, quoted
from ledger.parsing import values
from ledger.parsing.words import join
from ledger.queries.offers import ROLL, Offer
from projections.engine.state import State
from projections.references import first_name_of


class Form:
    """Creatures come as ids, so that a screen that has fallen behind cannot hit a namesake."""

    def __init__(self, fields: QueryParams, state: State) -> None:
        self.fields, self.state = fields, state

    def text(self, key: str) -> str:
        return self.fields.get(key, "").strip()

    def needed(self, key: str, what: str) -> str:
        if not self.text(key):
            raise Refusal(f"give {what} first")
        return self.text(key)

    def name(self, who: str) -> str:
        if who not in self.state.creatures:
            raise Refusal(f"{first_name_of(who)} is no longer on the roster")
        return self.state.creatures[who].name

    def targets(self) -> list[str]:
        if not (chosen := self.fields.getlist("who")):
            raise Refusal("choose who first", "Tap a name.")
        return list(map(self.name, chosen))

    def optional(self, key: str) -> list[str]:
        return [self.text(key)] if self.text(key) else []

    def options(self, *keys: str) -> list[str]:
        return [word for key in keys if self.text(key) for word in (f"--{key}", self.text(key))]

    def by(self) -> list[str]:
        return ["--by", self.name(self.text("by"))] if self.text("by") else []

    def amount(self) -> str:
        return self.needed("amount", "the number")

    def why(self) -> list[str]:
        return ["--why", self.needed("why", "a reason")]


def _add(form: Form, _: str) -> list[str]:
    kind = [f"--{form.text('kind')}"] if form.text("kind") in ("npc", "monster") else []
    count = form.options("count") if form.text("count") != "1" else []
    return [
        "add",
        form.needed("name", "a name"),
        *kind,
        *form.options("hp", "con", "level", "class", "save"),
        *count,
    ]


def _cure(form: Form, which: str) -> list[str]:
    cure, _, healer = which.partition(" ")
    target, *others = form.targets()
    if others:
        raise Refusal("a cure is for one creature", "Choose only one.")
    return ["cure", target, cure, *form.optional("amount"), "--by", form.name(healer)]


def _save(form: Form, result: str) -> list[str]:
    """It answers its own blow. Once time has passed it goes beside that, where its consequence begins."""
    name, blow = form.name(form.text("who")), values.entry_number(form.text("blow"))
    saver = form.state.creatures[form.text("who")]
    save = ["save", name, *([result] if result else form.optional("roll")), "--blow", str(blow)]
    is_late = any(owed.entry == blow and owed.clock < saver.clock for owed in saver.owed)
    return ["insert", str(blow), join(save), "--why", "a save that was owed"] if is_late else save


def _amend(form: Form, entry: str) -> list[str]:
    return ["amend", entry, form.needed("line", "the line"), *form.why()]


def _insert(form: Form, where: str) -> list[str]:
    side, _, entry = where.partition(" ")
    before = ["--before"] if side == "before" else []
    return ["insert", entry, form.needed("inserted", "the line to insert"), *before, *form.why()]


def _move(form: Form, where: str) -> list[str]:
    side, _, entry = where.partition(" ")
    return ["amend", entry, f"--{side}", form.needed("beside", "the other entry's number"), *form.why()]


# A button's value is its action, and after a space anything that the action needs.
ACTIONS: dict[str, Callable[[Form, str], list[str]]] = {
    "hit": lambda form, _: ["hit", *form.targets(), form.amount(), *form.by(), *form.options("card", "with")],
    "hurt": lambda form, _: ["hurt", *form.targets(), form.amount(), *form.by(), *form.options("with")],
    "heal": lambda form, _: ["heal", *form.targets(), form.amount()],
    "bind": lambda form, _: ["bind", *form.targets()],
    "luck": lambda form, _: ["spend", *form.targets(), form.amount()],
    "join": lambda form, who: ["join", form.name(who)],
    "leave": lambda form, _: ["leave", *form.targets()],
    "cure": _cure,
    "save": _save,
    "buy": lambda form, who: ["spend", form.name(who), "--on", "save"],
    "round": lambda form, _: ["round"],
    "undo": lambda form, _: ["undo"],
    "add": _add,
    "party": lambda form, name: ["party", name],
    "new-party": lambda form, _: ["party", form.needed("party", "the party's name"), *form.targets()],
    "rest": lambda form, _: ["rest", form.needed("length", "how many"), form.text("unit")],
    "travel": lambda form, _: ["travel", form.needed("length", "how many"), form.text("unit")],
    "wait": lambda form, _: ["wait", form.needed("length", "how many"), form.text("unit")],
    "until-full": lambda form, _: ["rest", "until", "full"],
    "downtime": lambda form, _: ["downtime"],
    "fight": lambda form, _: ["fight", form.needed("title", "a title")],
    "end-fight": lambda form, _: ["fight", "--end"],
    "session": lambda form, _: ["session", *form.optional("title")],
    "amend": _amend,
    "insert": _insert,
    "move": _move,
    "void": lambda form, entry: ["void", entry, *form.why()],
    "restore": lambda form, entry: ["restore", entry, *form.options("why")],
}


def words_of(fields: QueryParams, state: State) -> list[str]:
    """A button names an action, or else holds the words of a command that the ledger offered."""
    if "words" in fields:
        with suppress(msgspec.DecodeError):
            return _offered(msgspec.json.decode(fields["words"], type=list[str]), fields.get("die"))
    action, _, detail = fields.get("action", "").partition(" ")
    if action not in ACTIONS:
        raise Refusal(f"there is no button {quoted(action)}", "Load the page again.")
    return ACTIONS[action](Form(fields, state), detail)


def _offered(words: list[str], die: str | None) -> list[str]:
    if die is None or not any(ROLL in word for word in words):
        return words
    return Offer.of("", *words).with_roll(values.number(die.strip(), "a d20", 1, 20))


async def sent_with(request: Request) -> QueryParams:
    return QueryParams((await request.body()).decode(errors="replace"))


def seen_by(fields: QueryParams) -> Seen:
    entry, _, its_hash = fields.get("seen", "").partition(":")
    return Seen(values.entry_number(entry), its_hash)


def is_a_button(fields: QueryParams) -> bool:
    return "action" in fields or "words" in fields
