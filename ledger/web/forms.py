"""From a button and its fields to the words of a strict command."""

from collections.abc import Callable
from contextlib import suppress
from urllib.parse import unquote

import msgspec
from starlette.datastructures import QueryParams
from starlette.requests import Request

from ledger import limits
from ledger.book.previews import Seen
from ledger.errors import Refusal, quoted
from ledger.parsing import values
from ledger.parsing.words import join
from ledger.queries.offers import ROLL, Offer
from projections.engine.clock import day_of
from projections.engine.state import State
from projections.references import first_name_of
from projections.rules.supplies import HERB, SALVE


class Form:
    """Creatures come as ids, so that a screen that has fallen behind cannot hit a namesake."""

    def __init__(self, fields: QueryParams, state: State) -> None:
        self.fields, self.state = fields, state

    def text(self, key: str) -> str:
        return self.fields.get(key, "").strip()

    def needed(self, key: str, what: str, hint: str = "") -> str:
        if not self.text(key):
            raise Refusal(f"give {what} first", hint)
        return self.text(key)

    def name(self, who: str) -> str:
        if who not in self.state.creatures:
            raise Refusal(f"{first_name_of(who)} is no longer on the roster")
        return self.state.creatures[who].name

    def targets(self) -> list[str]:
        if not (chosen := self.fields.getlist("who")):
            raise Refusal("choose who first", "Tap a name.")
        return list(map(self.name, chosen))

    def target(self) -> str:
        target, *others = self.targets()
        if others:
            raise Refusal("that is for one creature at a time", "Choose only one.")
        return target

    def one_side(self) -> list[str]:
        """`afflict` would take a name from the other side for part of the condition's."""
        targets = self.targets()
        if len({self.state.creatures[who].sheet.kind == "monster" for who in self.fields.getlist("who")}) > 1:
            raise Refusal("both friends and foes are chosen", "Do one side, and then the other.")
        return targets

    def living(self, party: str | None, only_foes: bool) -> list[str]:
        found = [
            each.name
            for each in self.state.creatures.values()
            if each.party == party and not each.death and (each.sheet.kind == "monster" or not only_foes)
        ]
        if not found:
            raise Refusal("there are no foes" if only_foes else "nobody is here")
        return found

    def optional(self, key: str) -> list[str]:
        return [self.text(key)] if self.text(key) else []

    def option(self, flag: str, key: str) -> list[str]:
        return [f"--{flag}", self.text(key)] if self.text(key) else []

    def options(self, *keys: str) -> list[str]:
        return [word for key in keys for word in self.option(key, key)]

    def flags(self, *keys: str) -> list[str]:
        return [f"--{key}" for key in keys if self.text(key)]

    def secret(self, key: str) -> list[str]:
        return ["--secret"] if self.text(key) else []

    def span(self, key: str) -> list[str]:
        """A bare number is of rounds."""
        text = self.text(key)
        return [f"--{key}", f"{text} rounds" if text[-1].isdigit() else text] if text else []

    def blow(self) -> list[str]:
        how = [*self.by(), *self.options("with"), *self.option("save", "saved")]
        return [*self.targets(), self.amount(), *how]

    def by(self) -> list[str]:
        return ["--by", self.name(self.text("by"))] if self.text("by") else []

    def helper(self) -> list[str]:
        """No rule asks who bound a wound or held the flask, so it is kept as a remark."""
        return ["--note", f"by {self.name(self.text('by'))}"] if self.text("by") else []

    def amount(self, what: str = "the number") -> str:
        return self.needed("amount", what, "It goes in the box beside “Hit”.")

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
        *form.options("known-as", "party"),
        *form.flags("hidden"),
    ]


def _cure(form: Form, which: str) -> list[str]:
    cure, _, healer = which.partition(" ")
    return ["cure", form.target(), cure, *form.optional("amount"), "--by", form.name(healer)]


def _save(form: Form, result: str) -> list[str]:
    """It answers its own blow. Once time has passed it goes beside that, where its consequence begins."""
    name, blow = form.name(form.text("who")), values.entry_number(form.text("blow"))
    saver = form.state.creatures[form.text("who")]
    save = ["save", name, *([result] if result else form.optional("roll")), "--blow", str(blow)]
    is_late = any(owed.entry == blow and owed.clock < saver.clock for owed in saver.owed)
    return ["insert", str(blow), join(save), "--why", "a save that was owed"] if is_late else save


def _target(form: Form, _: str) -> list[str]:
    """A save that is owed from earlier goes beside its blow, so the target must be there before that."""
    why = ["--why", "it was missing from the sheet"]
    line = ["set", form.target(), f"save={form.needed('target', 'the target')}", *why]
    saver = form.state.creatures[form.text("who")]
    late = [owed.entry for owed in saver.owed if owed.clock < saver.clock]
    return ["insert", str(late[0]), join(line), "--before", *why] if late else line


def _throw(form: Form, result: str) -> list[str]:
    targets, against = form.targets(), form.needed("vs", "what the save is against")
    if form.text("d20") and not result:
        result = str(values.number(form.text("d20"), "a d20", 1, 20))
        if targets[1:]:
            raise Refusal("one d20 cannot serve several", "Choose only one, or leave the d20 to the ledger.")
    how = [*form.options("target"), *form.secret("secret-save")]
    return ["save", *targets, *filter(None, [result]), "--vs", against, *how]


def _afflict(form: Form, _: str) -> list[str]:
    targets = form.one_side()
    is_a_shield = form.text("temp") and not form.text("condition")
    condition = "shielded" if is_a_shield else form.needed("condition", "the condition's name")
    effect = [*form.options("hurts", "heals", "temp", "penalty", "bonus"), *form.secret("secret")]
    return ["afflict", *targets, condition, *effect, *form.span("every"), *form.span("for")]


def _lift(form: Form, which: str) -> list[str]:
    condition, _, who = which.partition(" ")
    if who:
        return ["lift", form.name(who), condition]
    return ["lift", *form.one_side(), form.needed("condition", "the condition's name")]


def _reveal(form: Form, which: str) -> list[str]:
    condition, _, who = which.partition(" ")
    return ["reveal", form.name(who), condition] if who else ["reveal", *form.targets()]


def _initiative(form: Form, whose: str) -> list[str]:
    if whose:
        return ["initiative", *form.living(form.state.at_table, only_foes=whose == "foes")]
    return ["initiative", *form.targets(), *form.optional("score")]


def _stock(form: Form, sign: str) -> list[str]:
    holder, count = form.target(), values.number(form.needed("many", "how many"), "a count", 0, limits.AMOUNT)
    return ["stock", holder, f"{sign}{count}", form.needed("thing", "what they are"), *form.flags("daily")]


def _supply(form: Form, which: str) -> tuple[str, str]:
    thing, _, holder = which.partition(" ")
    return form.name(holder), unquote(thing)


def _use(form: Form, which: str) -> list[str]:
    holder, thing = _supply(form, which)
    return ["stock", holder, "-1", thing]


def _dose(form: Form, which: str) -> list[str]:
    """It heals those chosen, from its holder's supply. Salves and herbs have rules of their own."""
    (holder, thing), targets = _supply(form, which), form.targets()
    if thing == SALVE:
        return ["salve", *targets, *form.optional("amount"), "--from", holder]
    if thing == HERB:
        return ["herbs", *targets, form.amount("the number of days"), "days", "--from", holder]
    return ["heal", *targets, form.amount(), "--with", thing, "--from", holder]


def _downtime(form: Form, _: str) -> list[str]:
    days = values.number(form.needed("days", "the number of days"), "the number of days", 1, limits.AMOUNT)
    return ["downtime", "until", "day", str(day_of(form.state.party.clock) + days)]


def _set(form: Form, change: str) -> list[str]:
    return ["set", form.target(), change, "--why", "the referee's ruling"]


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
    "hit": lambda form, _: ["hit", *form.blow(), *form.options("card", "spend")],
    "hurt": lambda form, _: ["hurt", *form.blow()],
    "heal": lambda form, _: ["heal", *form.targets(), form.amount(), *form.helper()],
    "bind": lambda form, _: ["bind", *form.targets(), *form.helper()],
    "luck": lambda form, on: ["spend", form.target(), form.amount(), *(["--on", on] if on else [])],
    "kill": lambda form, _: ["kill", *form.targets(), *form.by()],
    "retire": lambda form, _: ["retire", *form.targets()],
    "raise": lambda form, _: [
        "raise",
        form.target(),
        *(["--hp", form.amount()] if form.text("amount") else []),
    ],
    "set-hp": lambda form, _: _set(form, f"hp={form.amount()}"),
    "afflict": _afflict,
    "lift": _lift,
    "reveal": _reveal,
    "hide": lambda form, _: _set(form, "hidden=yes"),
    "disguise": lambda form, _: _set(form, f"known-as={form.needed('alias', 'the name that they go by')}"),
    "unmask": lambda form, who: ["set", form.name(who), "known-as=none", "--why", "unmasked"],
    "throw": _throw,
    "target": _target,
    "initiative": _initiative,
    "stock": _stock,
    "use": _use,
    "dose": _dose,
    "ambush": lambda form, party: ["join", *form.living(party, only_foes=True)],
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
    "downtime": _downtime,
    "catch-up": lambda form, _: ["downtime"],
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
