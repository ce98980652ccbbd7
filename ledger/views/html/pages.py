"""Self-contained HTML pages. They hold only what they show: there is no data behind the markup."""

from collections import defaultdict
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ledger.dates import date_text
from ledger.queries.recap import Recap
from ledger.queries.replay import Replay
from ledger.views.html import chart
from ledger.views.prose import recap as recap_view
from ledger.views.prose import replay as replay_view
from ledger.views.prose import summary
from ledger.views.prose.narration import narrate
from ledger.views.prose.plain_text import plain
from ledger.views.prose.wording import part
from projections.engine import clock
from projections.engine.calendar import Calendar
from projections.engine.trace import Struck
from projections.rules.cards import band

MOST_TICKS = 8


def _render(template: str, **context: Any) -> str:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent / "templates"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    return environment.get_template(template).render(summary=summary, band=band, part=part, **context)


def replay_page(replay: Replay, calendar: Calendar | None) -> str:
    frames = [replay.opening, *(each.standings for each in replay.rounds)]
    places = [100 * index / len(replay.rounds) for index in range(len(frames))]
    labels = ["start", *(str(each.last) for each in replay.rounds)]
    ticks = list(zip(places, labels, strict=True))[:: len(frames) // MOST_TICKS + 1]

    struck: dict[str, dict[str, list[int]]] = {
        each.id: defaultdict(list) for each in replay.opening if each.wound_system != "basic"
    }
    for number, each in enumerate(replay.rounds, 1):
        for step in each.steps:
            if isinstance(step, Struck) and step.location and step.who in struck:
                struck[step.who][step.location].append(number)

    headers, rows = replay_view.summary_table(replay.tallies)
    return _render(
        "replay.html",
        title=replay.fight.title,
        kicker=f"Fight {replay.fight.number}",
        subtitle=replay_view.subtitle(replay, calendar),
        verdict=replay_view.verdict(replay.tallies),
        chart=chart.chart(list(zip(places, frames, strict=True)), ticks),
        colours=chart.colours(replay.opening),
        opening=replay.opening,
        rounds=[
            (replay_view.round_title(each), narrate(each.steps, calendar), each.standings)
            for each in replay.rounds
        ],
        figures=[(each, dict(struck[each.id])) for each in replay.opening if each.id in struck],
        headers=headers,
        rows=rows,
    )


def recap_page(recap: Recap, calendar: Calendar | None) -> str:
    samples = recap.samples * 2 if len(recap.samples) == 1 else recap.samples
    start, end = samples[0].clock, samples[-1].clock
    # A fight lasts minutes, so each change takes a little width of its own beside the days.
    share = 0.65 if end > start and len(recap.spans()) == 1 else 0.0
    places = [
        100 * (share * (each.clock - start) / max(1, end - start) + (1 - share) * index / (len(samples) - 1))
        for index, each in enumerate(samples)
    ]
    ticks: list[tuple[float, str]] = []
    for place, each in zip(places, samples, strict=True):
        label = date_text(clock.day_of(each.clock), calendar)
        if not ticks or (label != ticks[-1][1] and place - ticks[-1][0] >= 17):
            ticks.append((place, label))
    everyone = list({each.id: each for sample in samples for each in sample.standings}.values())
    return _render(
        "recap.html",
        title=recap.session.title or recap_view.title(recap),
        kicker=f"Session {recap.session.number}" if recap.session.title else "Recap",
        subtitle=recap_view.subtitle(recap, calendar),
        chart=chart.chart(
            [(place, each.standings) for place, each in zip(places, samples, strict=True)], ticks
        ),
        colours=chart.colours(everyone),
        sections=recap_view.sections(recap, calendar),
        standings=samples[-1].standings,
    )
