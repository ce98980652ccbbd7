"""Newcomers as people announce them: 3 wolves 9hp, add Pim henchman hp 7."""

from ledger.book.bestiary import kept_name
from ledger.commands.talk.spelled import names_like
from ledger.commands.talk.stage import Stage, Unclear, option
from ledger.errors import quoted
from ledger.parsing.names import singulars
from ledger.parsing.talk import vocabulary
from ledger.parsing.talk.deeds import Deed, Nonsense
from ledger.parsing.talk.table import Cast, common_name
from ledger.parsing.talk.words import of_name, split

OF_A_SHEET = ("con", "con-bonus", "class", "level", "current", "regenerates", "played-by", "as")
# Up to this, the figure in `goblin (4)` may be how many there are.
MOST_IN_A_BAND = 12


def add(stage: Stage, deed: Deed) -> None:
    typed, hps = deed["monster"] or deed["name"], deed.every("hps")
    if deed["count"] == "2" and "/" in deed["hps"]:
        hps = deed.slots["hps"] = deed["hps"].split("/")
    count = int(deed["count"] or len(hps) or 1)
    is_a_character = deed.told & {"con", "class", "npc", "pc", "played-by", "follows"} and not deed["foe"]
    if is_a_character and len(hps) > 1 and not deed["count"]:
        raise Nonsense
    has_stats = hps or deed["hd"] or is_a_character
    kept = kept_name(stage.draft.history(), typed) if deed["as"] or not has_stats else None
    if not (has_stats or kept or deed["announced"]):
        raise Unclear(f"the line does not give the HP of {quoted(typed)}")
    cast = Cast(stage.state)
    kinds = vocabulary.phrases_of("creature")[""]
    is_plural = count > 1 or (deed["monster"] and of_name(typed)[-1] not in kinds)
    forms = [typed, *singulars(typed)]
    known = next((batch for form in forms if (batch := cast.batches.get(of_name(form)))), None)
    _weigh(stage, cast, deed, count, bool(known), bool(is_a_character))
    if known:
        name = common_name(next(iter(known.values())).name)
    else:
        singular = forms[1] if len(forms) > 1 and is_plural else typed
        name = kept or singular[0].upper() + singular[1:]
        if singular != typed and count == 1:
            stage.doubt("the line does not say how many there are")
    kind = (
        "npc"
        if deed["npc"]
        else "monster"
        if not is_a_character
        and (count > 1 or kept or known or deed["foe"] or deed["monster"] or deed["stats"] or stage.is_page)
        else ""
    )
    leader = stage.one(deed, "follows").name if "follows" in deed.names else None
    options = (
        *(word for key in OF_A_SHEET for word in option(key, deed[key])),
        *option("save", deed["saves_on"]),
        *option("hd", deed["hd"]),
        *option("follows", leader),
        *(f"--{flag}" for flag in ("average", "bonded") if deed[flag]),
    )
    start = (name, *[f"--{kind}"] * bool(kind))
    if deed["tag"]:
        for tag, hp in zip(deed.every("tag"), hps, strict=False):
            stage.do("add", f"{name}-{tag}", *start[1:], "--hp", hp, *options)
        return
    current, _, most = "".join(hps[:1]).rpartition("/")
    hit_points = (
        option("hp-each", ",".join(hps))
        if len(hps) > 1
        else (*option("hp", most), *option("current", current))
    )
    stage.figure(deed, "hps")
    stage.do("add", *start, *hit_points, *options, *option("count", count if count > 1 or known else None))


def _weigh(stage: Stage, cast: Cast, deed: Deed, count: int, is_known: bool, is_a_character: bool) -> None:
    typed, hps = deed["monster"] or deed["name"], deed.every("hps")
    is_said = (
        deed["announced"] or deed["count"] not in ("", "1") or deed["stats"] or deed["hd"] or is_a_character
    )
    said = split(typed)
    names_someone = any(length == len(said) for length, _ in cast.names_at(said))
    is_the_next = deed["tag"] and not any(cast.is_whole_name(f"{typed}-{tag}") for tag in deed.every("tag"))
    if (is_known or names_someone) and not (deed["announced"] or is_the_next):
        if not deed["count"]:
            raise Nonsense
        stage.doubt("those may be the ones that are there already")
    if (len(hps) > 1 and len(hps) != count) or (deed["tag"] and len(deed.every("tag")) != len(hps)):
        raise Unclear(f"the line has {count} of them, and HP for {len(hps)}")
    follows_suit = any(line[0] == "add" for line in stage.lines)
    # A fight opens with its foes.
    is_expected = stage.is_page and stage.state.party.round == 1
    is_a_list = len(hps) > 1 and (stage.state.party.round or not stage.is_page or "(" in deed.said)
    is_plainly_hp = (deed["count"] or deed["single"]) and (is_a_list or is_expected)
    if deed["single"] and (singulars(typed) or int(deed["hps"]) <= MOST_IN_A_BAND):
        raise Unclear("the line does not say whether that is their number or their HP")
    if deed["unmarked"] and not (follows_suit or (deed["monster"] and is_plainly_hp)):
        stage.doubt("the line does not say that those figures are HP")
    if not (is_said or deed["tag"] or len(hps) > 1 or (follows_suit and deed["count"])):
        is_a_foe = deed["monster"] and (stage.is_page or deed["count"])
        is_in_turn = stage.is_page and (follows_suit or (is_expected and not cast.side(foes=True)))
        # Without a capital it may be a thing: `the barricade, 20 hp`.
        is_titled = typed[0].isupper() and deed.said & {"a", "an", "the", "one"}
        is_introduced = stage.is_page and stage.state.party.round and is_titled
        # An imp is no slip for Pim.
        is_a_slip = not (deed["monster"] and follows_suit) and any(names_like(typed, cast))
        if not (is_a_foe or is_in_turn or is_introduced) or is_a_slip:
            stage.doubt(f"the line does not say that {quoted(typed)} is a newcomer")
