"""Judges what `kills.py` leaves: its data folder and logs, against its diary and against undisturbed play."""

import asyncio
import contextlib
import csv
import json
import re
import tempfile
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import msgspec
from msgspec import structs

from fracas_cli.api import Api
from fracas_cli.events.desk import all_matches
from fracas_cli.events.remote import RemoteDirector
from fracas_protocol.errors import FracasError
from fracas_server.host import open_host
from fracas_server.news import News
from fracas_server.replays.replay import open_replay
from fracas_server.replays.rerun import verify
from fracas_server.running import run
from fracas_server.specs import Entry, MatchResult, MatchSpec, PlayerReport, Timing, Workload
from fracas_server.store import events as store
from fracas_server.store.database import open_database
from fracas_server.tournaments.books import Books
from fracas_server.tournaments.director import ANNOUNCED_AT_START
from fracas_server.tournaments.event import Event
from fracas_server.tournaments.export import matches_rows
from fracas_server.tournaments.plans import Plan, Progress
from rig import BRIEF, SLEEPY, Checks, Organiser

ORPHAN_SECONDS = 20.0
SLACK_SECONDS = 5.0  # A seat is taken some time before its match starts, while the rival's process does.
Results = dict[str, MatchResult]


class Fault(NamedTuple):
    kind: str
    bot: str
    at: float


@dataclass
class Diary:
    """What was done to the server, and what it let anyone see."""

    folder: Path
    faults: list[Fault] = field(default_factory=list)
    shown: set[tuple[object, ...]] = field(default_factory=set)
    pauses: list[str] = field(default_factory=list)
    server_exits: int = 0
    longest_orphan: float = 0.0
    standings: dict[int, Any] = field(default_factory=dict)
    exported_standings: dict[int, list[dict[str, str]]] = field(default_factory=dict)
    exported_seats: list[list[Any]] = field(default_factory=list)

    def note(self, kind: str, bot: str) -> None:
        self.faults.append(Fault(kind, bot, time.time()))

    def last(self, kind: str) -> float:
        return max((fault.at for fault in self.faults if fault.kind == kind), default=0.0)

    def note_shown(self, matches: list[Any]) -> None:
        self.shown.update(map(_identity, matches))

    def note_what_is_served(self, api: Organiser) -> None:
        desk = RemoteDirector(Api(api.site, None))
        for event in range(1, api.get("events")["total"] + 1):
            self.standings[event] = api.get(f"events/{event}/standings")
            table = api.request("GET", f"/api/events/{event}/standings.csv").content.decode("utf-8-sig")
            self.exported_standings[event] = list(csv.DictReader(table.splitlines()))
            self.exported_seats += matches_rows(asyncio.run(all_matches(desk, event)))[1:]

    def news(self) -> list[Any]:
        lines = (self.folder / "news.log").read_text().split("\n")[:-1]
        return [json.loads(line) for line in lines if line.startswith("{")]


def _identity(match: Any) -> tuple[object, ...]:
    """Two plays of one match differ in when they started."""
    players = tuple((one["name"], one["score"], one["outcome"]) for one in match["players"])
    return match["id"], match["started"], match["ticks"], players


def stale_standings(diary: Diary) -> list[int]:
    latest = {one["topic"]: one["payload"] for one in diary.news()}
    newest = list(diary.standings.items())[-ANNOUNCED_AT_START:]
    return [event for event, final in newest if latest.get(f"fracas/events/{event}/standings") != final]


def audit(diary: Diary, checks: Checks) -> None:
    with open_database(diary.folder / "data") as database:
        soundness = database.connection.execute("PRAGMA integrity_check").fetchone()[0]
        plans = {one: msgspec.json.decode(plan, type=Plan) for one, plan, _ in store.load_events(database)}
        stored = [msgspec.json.decode(one, type=MatchResult) for one in store.load_recent(database, None, -1)]
    results, log = {one.id: one for one in stored}, (diary.folder / "server.log").read_text()
    formats = Counter(plan.settings.format for plan in plans.values())
    print(
        f"{len(results):,} results in {len(plans)} events:", ", ".join(f"{n} {x}" for x, n in formats.items())
    )
    checks.that("The database is sound", soundness == "ok", soundness)
    stops = sum(fault.kind in ("server", "shutdown") for fault in diary.faults)
    checks.that("The server stopped only when made to", diary.server_exits == stops)
    checks.that("Its log has no traceback", "Traceback" not in log, log[log.find("Traceback") :])
    gave_up = log.count("workers in a row died")
    checks.that(
        f"No event paused, but for 3 workers killed in a row ({gave_up})",
        len(diary.pauses) <= gave_up,
        diary.pauses,
    )
    checks.that(
        f"No orphan lived for {ORPHAN_SECONDS:g} s (the longest: {diary.longest_orphan:.1f} s)",
        diary.longest_orphan < ORPHAN_SECONDS,
    )
    _check_sightings(diary, results, checks)
    _check_tables(diary, results, checks)
    _check_replays(diary.folder / "data/replays/ranked", plans, results, checks)
    check_forfeits(diary, results, checks)
    checks.none(
        "Every event has its schedule's results and standings", run(_misplayed(diary, plans, results))
    )
    clean = [one for one in stored if all(p.outcome == "ok" and not p.missed_ticks for p in one.players)]
    claim = f"All {len(clean):,} matches with no forfeit or missed tick end as they do undisturbed"
    checks.none(claim, run(_differing(clean)))


def _check_sightings(diary: Diary, results: Results, checks: Checks) -> None:
    stored = {_identity(msgspec.to_builtins(result)) for result in results.values()}
    heard = {_identity(one["payload"]) for one in diary.news() if one["topic"].startswith("fracas/matches/")}
    checks.none(
        f"All {len(diary.shown):,} results seen by HTTP are stored as seen", list(diary.shown - stored)
    )
    checks.none(f"All {len(heard):,} results heard by MQTT are stored as heard", list(heard - stored))
    # The follower misses what comes while it connects again, but the broker's log has everything.
    received = r"Received PUBLISH .*'fracas/matches/([\d-]+)'"
    published = Counter(re.findall(received, (diary.folder / "broker.log").read_text()))
    twice = sum(count > 1 for count in published.values())
    checks.none(
        f"The broker got every result, {twice} of them again", list(results.keys() ^ published.keys())
    )
    checks.none("The retained standings are the final ones", stale_standings(diary))


def _check_tables(diary: Diary, results: Results, checks: Checks) -> None:
    seats = Counter(
        (result.id, seat, player.name, player.score)
        for result in results.values()
        for seat, player in enumerate(result.players)
    )
    exported = Counter((f"{row[0]}-{row[1]}", row[4], row[5], row[7]) for row in diary.exported_seats)
    checks.none("The export has each seat of each match once", list((seats - exported) + (exported - seats)))
    played = Counter((int(match.split("-")[0]), name) for match, _, name, _ in seats)
    wrong = []
    for event, served in diary.standings.items():
        own = [result.ticks for match, result in results.items() if match.startswith(f"{event}-")]
        rows = [*served["standings"], *diary.exported_standings[event]]
        totals = served["event"]["played"], served["event"]["ticks"]
        if totals != (len(own), sum(own)) or any(int(r["played"]) != played[event, r["name"]] for r in rows):
            wrong.append(event)
    checks.none("Standings count each result once", wrong)


def _check_replays(folder: Path, plans: dict[int, Plan], results: Results, checks: Checks) -> None:
    wrong = []
    for match, result in results.items():
        try:
            replay = open_replay(folder / f"{match}.fracas")
            if (replay.header.started, verify(replay)) != (result.started, result.ticks):
                wrong.append(match)
        except FracasError as error:
            wrong.append(str(error))
    checks.none("Each result has a replay of that very match, which verifies", wrong)

    def is_stray(name: str) -> bool:
        """A ladder never goes back for a match whose result a kill took."""
        is_ladder = plans[int(name.split("-")[0])].settings.format == "ladder"
        return name.endswith(".part") or (name.split(".")[0] not in results and not is_ladder)

    checks.none(
        "No other file is left among them", [one.name for one in folder.iterdir() if is_stray(one.name)]
    )


def check_forfeits(diary: Diary, results: Results, checks: Checks) -> None:
    def is_own_fault(result: MatchResult, player: PlayerReport) -> bool:
        killed = [one.at for one in diary.faults if one.bot == player.name and one.kind.endswith("bot")]
        was_killed = any(-SLACK_SECONDS < at - result.started < result.seconds for at in killed)
        return was_killed and player.outcome == ("disconnected" if player.guest else "crashed")

    forfeits = [(one, player) for one in results.values() for player in one.players if player.outcome != "ok"]
    checks.none(
        f"Each of the {len(forfeits)} forfeits is by a bot that was itself killed in that match",
        [
            (one.id, one.started, p.name, p.outcome, p.reason)
            for one, p in forfeits
            if not is_own_fault(one, p)
        ],
    )


class _Recalled:
    """A runner that gives the stored results, if they are of the matches that it is asked for."""

    def __init__(self, results: Results) -> None:
        self._results = results

    async def play(self, spec: MatchSpec) -> MatchResult:
        result, names = self._results.get(spec.id), [entry.name for entry in spec.entries]
        if not result or (result.seed, [player.name for player in result.players]) != (spec.seed, names):
            raise FracasError(f"{spec.id} is missing, or is not the match that was due.")
        return result


async def _misplayed(diary: Diary, plans: dict[int, Plan], results: Results) -> list[str]:
    """Runs each event again from its plan, in one go."""
    wrong = []
    with contextlib.ExitStack() as stack:
        database = stack.enter_context(
            open_database(Path(stack.enter_context(tempfile.TemporaryDirectory())))
        )
        for number, plan in plans.items():
            progress = Progress("running", None)
            plan = structs.replace(plan, settings=structs.replace(plan.settings, at_once=None))
            event = Event(Books(database, store.add_event(database, plan, progress), plan, progress))
            try:
                if plan.settings.format != "ladder":
                    await event.play(_Recalled(results), lambda game: [], News())
                    standings = msgspec.to_builtins((await event.standings()).standings)
                    if standings != diary.standings[number]["standings"]:
                        wrong.append(f"The standings of event {number} differ.")
            except FracasError as error:
                wrong.append(str(error))
    return wrong


async def _differing(results: list[MatchResult]) -> list[str]:
    def essence(result: MatchResult) -> object:
        return result.ticks, [(one.score, one.wins, one.stats, one.outcome) for one in result.players]

    def spec_of(result: MatchResult) -> MatchSpec:
        entries = [Entry(player.name, SLEEPY, start_seconds=120) for player in result.players]
        return MatchSpec(
            result.id, result.game, entries, 1, result.seed, BRIEF["rules"], Timing(deadline_ms=0)
        )

    async with open_host(Workload(), lambda subject: None) as host:
        again = await asyncio.gather(*(host.play(spec_of(result)) for result in results))
    return [one.id for one, other in zip(results, again, strict=True) if essence(one) != essence(other)]
