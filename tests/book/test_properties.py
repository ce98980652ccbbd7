"""What must hold of any campaign. LEDGER_SEEDS=500 tries more of them."""

import os
import random
import shutil
from pathlib import Path

import pytest

from ledger import Campaign
from ledger.book.book import Book
from ledger.queries.chronicle import chronicle
from ledger.store import snapshots
from ledger.store.log import Log
from projections.engine.context import Fold
from projections.engine.state import State
from tests.random_play import PARTY, any_correction, attempt, campaign_for, story_line
from tests.referee import Referee

pytestmark = pytest.mark.parametrize("seed", range(int(os.environ.get("LEDGER_SEEDS", "12"))))


@pytest.fixture(autouse=True)
def frequent_snapshots(monkeypatch):
    monkeypatch.setattr(snapshots, "EVERY", 7)


def whole_state(path, use_cache=True) -> State:
    """Everything that the fold knows, and not only what `status` shows."""
    book = Book(Log.open(Path(path)), use_cache)
    book.sync()
    state = book.today()
    book.log.connection.close()
    return state


def test_a_voided_entry_leaves_the_state_of_a_campaign_without_it(seed):
    campaign, dice = campaign_for(seed, "a.db", corrections=0, exact=True)
    lines = [line for (line,) in Referee("a.db").sql("SELECT line FROM entries")]
    for gone in dice.sample(range(5, len(lines) + 1), 3):
        campaign.do(f"void {gone} --why w")
        Referee(f"{gone}.db").says(["run", write(lines[0])])
        with Campaign(f"{gone}.db") as without:
            for line in lines[1 : gone - 1] + lines[gone:]:
                attempt(without, line)
            assert without.status() | {"entry": 0} == campaign.status() | {"entry": 0}
        campaign.do("undo")


def write(text):
    Path("notes.txt").write_text(text, encoding="utf-8")
    return "notes.txt"


def test_undo_restores_the_state_exactly(seed):
    campaign, dice = campaign_for(seed, "a.db", correct=any_correction)
    before = whole_state("a.db")
    for _ in range(20):
        line = dice.choice([story_line(dice), any_correction(dice, campaign.status()["entry"])])
        if line != "undo" and attempt(campaign, line):
            campaign.do("undo")
        assert whole_state("a.db") == before


def test_the_lines_of_why_add_up_to_current_hp(seed):
    campaign, _ = campaign_for(seed, "a.db", correct=any_correction)
    for creature in campaign.do("status --all")["creatures"]:
        for flag in ("", "--all"):
            statement = campaign.do(f"why {creature['name']} {flag}")
            balance = statement["opening"]
            assert balance == 0 or not flag
            for line in statement["lines"]:
                balance += line["change"]
                assert line["balance"] == balance or not line["change"]
            assert balance == creature["hp"]


@pytest.mark.parametrize(
    ("verb", "unit", "sizes"), [("wait", "rounds", (1, 2, 9, 700, 1440, 4000)), ("rest", "days", (1, 2, 5))]
)
def test_time_passed_in_one_step_or_in_many_gives_the_same_state(seed, verb, unit, sizes):
    campaign, dice = campaign_for(seed, "a.db", length=25)
    shutil.copy("a.db", "b.db")
    steps = dice.choices(sizes, k=8)
    campaign.do(f"{verb} {sum(steps)} {unit} --anyway")
    Referee("b.db").play("\n".join(f"{verb} {step} {unit} --anyway" for step in steps))
    one, many = whole_state("a.db"), whole_state("b.db")
    for creature in (*one.creatures.values(), *many.creatures.values()):
        # These name the entry that a thing happened in, which is bound to differ.
        creature.hurt_in, creature.fell_in = 0, bool(creature.fell_in)
        for traced in filter(None, (creature.death, creature.convalescence)):
            traced.entry = 0
    assert one == many


def test_an_export_runs_into_the_same_entries_and_state(seed):
    campaign, _ = campaign_for(seed, "a.db", correct=any_correction)
    Referee("b.db").says(["run", write("\n".join(campaign.do("export")["lines"]))])
    for table in ("entries", "events"):
        assert Referee("b.db").sql(f"SELECT * FROM {table}") == Referee("a.db").sql(f"SELECT * FROM {table}")
    assert Referee("b.db").asks("status --all") == campaign.do("status --all")


def test_snapshots_change_nothing_whether_sound_damaged_stale_or_gone(seed, monkeypatch):
    campaign, dice = campaign_for(seed, "a.db", correct=any_correction)
    ref = Referee("a.db")
    assert ref.asks("verify")["snapshots_checked"] == campaign.status()["entry"] // 7
    for harm in (
        lambda: None,
        lambda: ref.sql("UPDATE snapshots SET state = substr(state, 1, 40) || x'07' || substr(state, 42)"),
        lambda: ref.sql("UPDATE snapshots SET clock = 0, state = (SELECT state FROM snapshots LIMIT 1)"),
        lambda: monkeypatch.setattr(snapshots, "code_version", lambda: "a later release"),
        lambda: ref.sql("DROP TABLE snapshots"),
    ):
        harm()
        for _ in range(2):
            status = ref.asks("status")
            assert whole_state("a.db") == whole_state("a.db", use_cache=False)
            at = dice.randint(1, status["entry"])
            for line in (
                f"status --at {at}",
                f"status --at {at} --as-recorded",
                f"status --at 'day {dice.randint(1, status['clock']['day'])}'",
            ):
                assert ref.tries(line) == ref.tries(f"--no-cache {line}")
            attempt(campaign, any_correction(dice, status["entry"]))
    assert ref.asks("verify")["ok"]


def test_no_history_makes_a_reading_command_fail(seed):
    campaign, dice = campaign_for(seed, "a.db", length=90, corrections=0.3, correct=any_correction)
    ref, status = Referee("a.db"), campaign.status()
    lines = [
        "forecast",
        "verify",
        "log --last 9",
        f"whatif 'rules {dice.choice(['advantage', 'advanced', 'attrition'])}'",
    ]
    lines += [f"why {entry}" for entry in range(1, status["entry"] + 1)]
    lines += [f"{verb} {each['name']}" for each in status["creatures"] for verb in ("why", "log")]
    views = [
        "status --all",
        "board",
        "board --on 'day 9000'",
        "log",
        "recap",
        "recap --markdown",
        "recap --html p.html",
    ]
    for fight in campaign.do("replay --list")["fights"]:
        views += [
            f"replay {fight['number']}",
            f"replay {fight['number']} --html p.html",
            f"log --fight {fight['number']}",
        ]
    for line in lines + views + [f"{view} --player" for view in views]:
        assert ref.says(line)
    assert ref.tries("review").err == ""


def test_a_replay_ends_the_same_whether_or_not_it_is_told(seed):
    campaign_for(seed, "a.db", length=90)
    book = Book(Log.open(Path("a.db")), use_cache=False)
    book.sync()
    told = book.history().finish(Fold(State(), trace=[]), 0)
    assert told.trace
    assert told.state == book.today()


def test_nobody_who_is_up_counts_as_out_all_round(seed):
    campaign, _ = campaign_for(seed, "a.db", length=90)
    for line in ("kill Bran", "pool Bran --leave", "pool Bran", "wait 7 days"):
        attempt(campaign, line)
    book = Book(Log.open(Path("a.db")))
    book.sync()
    for passage in chronicle(book.history()):
        assert "up" not in [each.state for each in passage.state.creatures.values() if each.out_all_round]


def test_no_clock_runs_backward_and_a_party_shares_one(seed):
    campaign, _ = campaign_for(seed, "a.db", length=90, corrections=0.25, parties=True)
    campaign.run("add Wick --hp 9 --con 12 --party Sunday")
    book = Book(Log.open(Path("a.db")))
    book.sync()
    reached = {}
    for passage in chronicle(book.history()):
        state = passage.state
        for key, each in (*state.creatures.items(), *state.parties.items()):
            assert each.clock >= reached.get(key, 0)
            reached[key] = each.clock
        assert all(
            each.clock == state.parties[each.party].clock for each in state.creatures.values() if each.party
        )
    assert len(state.parties) > 1


def test_parties_that_never_meet_end_the_same_however_their_evenings_interleave(seed):
    dice = random.Random(seed)

    def of_saturday(line):
        return line.replace("Bran", "Tam").replace("Ilse", "Oda").replace("Dorn", "Wick")

    def evening():
        """The rules hold for the whole world, so they are no one party's to change."""
        lines = [story_line(dice, exact=True) for _ in range(12)]
        return [line for line in lines if not line.startswith("rules")]

    evenings = {
        "main": [evening() for _ in range(4)],
        "Saturday": [map(of_saturday, evening()) for _ in range(4)],
    }
    evenings = {party: list(map(list, some)) for party, some in evenings.items()}
    slips = {party: dice.choice(some[1]) for party, some in evenings.items()}
    ends = []
    for name in ("a.db", "b.db"):
        campaign = Campaign.create(name, "attrition")
        campaign.run(f"{PARTY}\nparty Saturday --on day 3\n{of_saturday(PARTY)}")
        order, waiting, recorded = (
            dice.sample([*evenings] * 4, 8),
            {key: iter(each) for key, each in evenings.items()},
            {},
        )
        for party in order:
            campaign.do(f"party {party}")
            for line in next(waiting[party]):
                if (answer := attempt(campaign, line)) and line == slips[party]:
                    recorded.setdefault(party, answer["entry"])
        for entry in recorded.values():
            campaign.do(f"void {entry} --why w")
        ends.append(campaign.do("status --all")["creatures"])
    assert ends[0] == ends[1]


def test_every_command_that_review_offers_works(seed):
    campaign, dice = campaign_for(seed, "a.db")
    for line in (
        "void 3 --why w",
        "hit Bran 12 --card 7",
        "hit Dorn 12",
        "wait 1 round --anyway",
        "amend 1 'rules advanced' --why w",
    )[seed % 2 :]:
        attempt(campaign, line)
    for name in ("Bran", "Dorn"):
        attempt(campaign, f"insert {dice.randint(4, 30)} 'set {name} name=Old-{name} --why w' --why w")
        attempt(campaign, f"set {name} name=New-{name} --why w")
    campaign.run("add Wren --hp 8 --con 9 --wounds advanced\nhit Wren 7")
    items = campaign.do("review")["items"]
    assert items
    for item in items:
        for offer in item["offers"]:
            campaign.do(f"{offer['command'].replace('ROLL', '11')} --dry-run")
