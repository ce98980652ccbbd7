"""The odds of a fight, with the chances drawn."""

from collections.abc import Sequence

from ledger.queries.odds import Odds
from ledger.views.medium import Medium

MOST_ROWS = 16
BAR = 40


def draw(out: Medium, odds: Odds, heading: str) -> None:
    out.say(heading, "bold")
    out.say(f"{odds.hit_chance:.2%}", lead="Chance to hit    ")
    if odds.mean_hits is None:
        cause = "No hit can pierce that armour" if odds.hit_chance else "No attack can reach that defence"
        out.say(f"{cause}, so it can never kill.", "yellow")
        return
    out.say(f"{odds.mean_damage:.2f} a hit", lead="Mean damage      ")
    out.say(f"{odds.mean_hits:,.2f} on average", lead="Hits to kill     ")
    out.say(f"{odds.mean_attacks:,.2f} on average", lead="Attacks to kill  ")
    _draw(out, "Hits", odds.hits_to_kill)
    _draw(out, "Attacks", odds.attacks_to_kill)


def _draw(out: Medium, title: str, chances: Sequence[float]) -> None:
    if sum(chances) < 0.5:
        out.say(f"{title}: most likely more than {len(chances):,}, which is too many to draw.")
        return
    first = next((index for index, chance in enumerate(chances) if chance >= 0.0005), 0)
    width = -(-(len(chances) - first) // MOST_ROWS)
    starts = range(first, len(chances), width)
    tallest = max(sum(chances[start : start + width]) for start in starts) or 1
    out.section(f"{title:>9}  chance  by then")
    for start in starts:
        end = min(start + width, len(chances))
        share = sum(chances[start:end])
        label = f"{start + 1}" if end == start + 1 else f"{start + 1}-{end}"
        bar = ("█" if out.unicode else "#") * round(BAR * share / tallest)
        out.say(f"{label:>9}  {share:6.1%}  {sum(chances[:end]):7.1%}  {bar}".rstrip(), wrap=False)
    if sum(chances) < 0.999:
        out.say(f"{'more':>9}  {1 - sum(chances):6.1%}", wrap=False)
