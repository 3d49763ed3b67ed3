"""Events whose matches are decided by dice, for trying the tournament engine at size."""

import asyncio
import contextlib
import random

from fracas_server.news import News
from fracas_server.specs import Entry, MatchResult, PlayerReport
from fracas_server.store.database import open_database
from fracas_server.tournaments.director import Director
from fracas_server.tournaments.settings import parse_event


def result_of(spec, scores, outcomes=None):
    """Ranked as a real match is: forfeits last."""
    outcomes = outcomes or ["ok"] * len(scores)
    merits = [
        (outcome == "ok", score * (outcome == "ok")) for score, outcome in zip(scores, outcomes, strict=True)
    ]
    players = [
        PlayerReport(entry.name, score, 0, outcome, 0, {"shots": 1}, 1 + sum(one > merit for one in merits))
        for entry, score, outcome, merit in zip(spec.entries, scores, outcomes, merits, strict=True)
    ]
    for player in players:
        if player.outcome != "ok":
            player.reason, player.log = "It could not run /srv/private/bot.", ["a private line"]
    return MatchResult(spec.id, spec.game, spec.seed, spec.rounds, 100, 0.01, 1000.0, players)


class Dice:
    """A runner whose results follow from the seed, and come back in no particular order.

    A bot's score is up to `luck`, plus its entry in `skill`. `outcomes` names those that forfeit.
    """

    def __init__(self, skill=None, luck=3):
        self.skill, self.luck, self.outcomes = skill or {}, luck, {}
        self.holds = lambda spec: False
        self.begun, self.ended = [], []

    async def play(self, spec):
        self.begun.append(spec)
        for _ in range(random.randrange(4)):
            await asyncio.sleep(0)
        while self.holds(spec):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
        names = [entry.name for entry in spec.entries]
        dice = random.Random(f"{spec.seed} {names}")
        scores = [self.skill.get(name, 0) + dice.randint(0, self.luck) / 10 for name in names]
        self.ended.append(spec)
        return result_of(spec, scores, [self.outcomes.get(name, "ok") for name in names])


def event_of(bots, **settings):
    """The settings and entries for those names, or for that many: b0, b1 and so on."""
    names = [f"b{number}" for number in range(bots)] if isinstance(bots, int) else bots
    values = {"name": "Cup", "game": "tanks", "bots": [f"@{name}" for name in names], **settings}
    return parse_event(values), [Entry(name) for name in names]


@contextlib.asynccontextmanager
async def directing(folder, runner, connected=(), heard=None):
    """A Director at work. `connected` may be changed meanwhile, and `heard` collects its news."""
    news = News()
    if heard is not None:
        news.listeners.append(heard.append)
    with open_database(folder) as database:
        director = Director(database, runner, news, lambda game: list(connected))
        running = asyncio.create_task(director.run())
        await asyncio.sleep(0)
        try:
            yield director
        finally:
            running.cancel()
            with contextlib.suppress(asyncio.CancelledError):
                await running
