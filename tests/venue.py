"""A server inside the test's own process, with real sockets, that lets anyone in."""

import asyncio
import contextlib
import itertools
import sys
import textwrap
from pathlib import Path

from fracas_protocol.address import Address
from fracas_server.arena import Admission
from fracas_server.entries import resolve_entries
from fracas_server.host import open_host
from fracas_server.specs import Entry, MatchSpec, Timing, Workload
from support import PATIENCE, RawBot

# With these rules, a tank that answers with `blaze` is spent and dead in about 100 ticks.
BRIEF = {"inactivity_ticks": 0, "gun_cooling": 0.7}
DUCK = "from fracas import tanks\ntanks.bot(lambda view, memory, order: None).run()\n"


def blaze(tick):
    return {"fire": 3, "gun_turn": 7}


class OpenGate:
    def admit(self, hello, peer):
        return Admission(hello.name)


def script(folder, name, *sources):
    """The entry for a Python bot made of those pieces."""
    path = folder / f"{name}.py"
    path.write_text("\n".join(map(textwrap.dedent, sources)))
    return Entry(name, (sys.executable, str(path)), str(folder), start_seconds=PATIENCE)


def builtins(*names):
    return resolve_entries(names, "tanks", Path())


def match_spec(*bots, id="test", game="tanks", rounds=1, seed=1, rules=BRIEF, patience=None, **timing):
    """A bot is an Entry, or a remote bot's name. There is no deadline unless one is given."""
    entries = [Entry(bot) if isinstance(bot, str) else bot for bot in bots]
    return MatchSpec(id, game, entries, rounds, seed, rules, Timing(**{"deadline_ms": 0, **timing}), patience)


def essence(result):
    """What must be the same when a match is played again."""
    return result.ticks, [(one.name, one.score, one.wins, one.stats, one.outcome) for one in result.players]


class Venue:
    def __init__(self, host, address):
        self.host, self.address = host, address
        self.bots, self.tasks = [], []
        self._numbers = itertools.count()

    async def connect(self, encoding="json"):
        self.bots.append(await RawBot.connect(self.address, encoding))
        return self.bots[-1]

    async def join(self, name, encoding="json", **hello):
        self.bots.append(await RawBot.join(self.address, name, encoding, **hello))
        return self.bots[-1]

    def spawn(self, coroutine):
        """A task that is cancelled when the test ends, and fails instead of hanging."""
        self.tasks.append(asyncio.create_task(asyncio.wait_for(coroutine, PATIENCE)))
        return self.tasks[-1]

    def play(self, *bots, **settings):
        """A task for the result. The arguments are those of `match_spec`."""
        return self.spawn(self.host.play(match_spec(*bots, id=str(next(self._numbers)), **settings)))

    async def duel(self, encoding="json", hello=None, rival=lambda tick: {}, **settings):
        """Alice, who has had her `start`, and the task for the result. Bob answers at once, with `rival`."""
        alice, bob = await self.join("alice", encoding, **hello or {}), await self.join("bob")
        result = self.play("alice", "bob", **settings)
        self.spawn(bob.play(rival))
        await alice.expect("start")
        return alice, result

    def matches(self):
        return list(self.host.arena.matches())


@contextlib.asynccontextmanager
async def open_venue(workload=None, host_name="127.0.0.1"):
    """It fails if any callback of the server raises."""
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    async with open_host(workload or Workload(cores=2), lambda subject: None) as host:
        venue = Venue(host, await host.arena.listen(Address(host_name, 0), OpenGate()))
        try:
            yield venue
        finally:
            for task in venue.tasks:
                task.cancel()
            await asyncio.gather(*venue.tasks, return_exceptions=True)
            for bot in venue.bots:
                bot.writer.transport.abort()
    assert not faults
