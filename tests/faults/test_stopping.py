"""What a server's end, or its return, must not do to bots and results."""

import asyncio
import sys

import psutil
import pytest

from fracas_server import processes, readiness
from fracas_server.lobby import Lobby
from fracas_server.mqtt import Publisher, parse_broker
from fracas_server.outbox import Outbox
from fracas_server.specs import Entry, Timing
from fracas_server.store.events import load_unannounced
from fracas_server.tournaments import event as events
from fracas_server.tournaments.ledger import Fixture
from fracas_server.tournaments.sitting import Sitting
from made_up import Dice, directing, event_of, result_of
from support import until
from venue import match_spec


class Punctual(Dice):
    """Whoever is not connected when a match is handed out is a no-show."""

    def __init__(self, connected):
        super().__init__()
        self.connected = connected

    async def play(self, spec):
        outcomes = ["ok" if one.name in self.connected else "no_show" for one in spec.entries]
        result = await super().play(spec)
        return result_of(spec, [player.score for player in result.players], outcomes)


async def interrupted(folder):
    dice = Dice()
    dice.holds = lambda spec: True
    async with directing(folder, dice) as director:
        await director.submit(*event_of(4, format="single-elimination", patience_seconds=0))
        await until(lambda: dice.begun)


async def no_shows(director):
    await until(lambda: director.event(1).summary().state == "finished")
    return {row.name for row in (await director.standings(1)).standings if row.no_shows}


async def test_a_restart_makes_no_bot_a_no_show_however_little_patience_the_event_has(tmp_path):
    await interrupted(tmp_path)
    connected, asked = ["b0"], []

    class Returning(list):
        def __iter__(self):
            asked.append(1)
            connected.extend(["b1", "b2", "b3"] * (len(asked) == 3))
            return iter(connected)

    async with directing(tmp_path, Punctual(connected), Returning()) as director:
        assert await no_shows(director) == set()


async def test_a_bot_that_does_not_come_back_is_not_waited_for_for_ever(tmp_path, monkeypatch):
    monkeypatch.setattr(events, "RETURN_SECONDS", 0.2)
    await interrupted(tmp_path)
    async with directing(tmp_path, Punctual(connected := ["b0", "b1", "b2"]), connected) as director:
        assert await no_shows(director) == {"b3"}


async def test_a_forfeit_that_comes_with_a_stop_is_not_saved():
    saved, ended = [], []

    async def play(fixture):
        if fixture.number == 2:
            await asyncio.Future()
        ended.append(fixture)
        if len(ended) == 2:
            working.cancel()
        return result_of(match_spec("a", "b"), [1, 2], ["ok", "crashed" if fixture.number else "ok"])

    async def save(batch):
        saved.extend(fixture.number for fixture, _ in batch)

    sitting = Sitting(play, lambda number: True, save, at_once=3)
    sitting.add(Fixture(number, (0, 1), 0, 1) for number in range(3))
    working = asyncio.create_task(sitting.work())
    await asyncio.wait([working])
    await sitting.close()
    assert saved == [0]


async def test_the_next_server_tells_how_an_event_ended(tmp_path):
    async with directing(tmp_path, Dice()) as director:
        await director.submit(*event_of(3))
        await no_shows(director)
    async with directing(tmp_path, Dice(), heard=(heard := [])):
        await until(lambda: heard)
    assert (heard[0].topic, heard[0].payload.event.state) == (("events", "1", "standings"), "finished")


def outbox_of(director):
    publisher = Publisher(parse_broker("127.0.0.1"))  # It is never run, and so sends nothing.
    director._news.listeners.append(publisher.offer)
    return publisher, Outbox(director, publisher, director._news)


async def test_a_first_broker_gets_no_result_from_before_its_time(tmp_path):
    async with directing(tmp_path, Dice()) as director:
        await director.submit(*event_of(3))
        await no_shows(director)
    async with directing(tmp_path, Dice()) as director:
        assert not outbox_of(director)[0]._queue


async def test_the_next_server_publishes_the_results_that_the_broker_never_got(tmp_path):
    async with directing(tmp_path, Dice()) as director:
        publisher, outbox = outbox_of(director)
        marking = asyncio.create_task(outbox.run())
        await director.submit(*event_of(2))
        await until(lambda: len(publisher._queue) == 2)
        await until(lambda: publisher.caught_up.set() or not load_unannounced(director.database, 9))
        publisher.caught_up = asyncio.Event()
        await director.submit(*event_of(3, name="Unsent"))
        await until(lambda: len(publisher._queue) == 8)
        marking.cancel()
    async with directing(tmp_path, Dice()) as director:
        again = outbox_of(director)[0]._queue
    assert sorted(again) == sorted(list(publisher._queue)[2:])


async def test_a_lobby_match_that_fails_leaves_the_lobby_running(venue):
    class Broken:
        tried = 0

        async def play(self, spec):
            self.tried += 1
            raise OSError(28, "No space left on device")

    lobby = venue.spawn(Lobby(venue.host, runner := Broken(), {}, 1, Timing()).run(pairing=True))
    for name in ("ann", "bob"):
        await venue.join(name)
    tried = await until(lambda: runner.tried)
    await venue.join("cy")
    await until(lambda: runner.tried > tried or lobby.done())
    assert not lobby.done()


async def test_a_game_that_could_not_be_got_ready_is_tried_again(monkeypatch):
    failures = [OSError(28, "No space left on device")]

    async def prepare(self, game):
        if failures:
            raise failures.pop()

    monkeypatch.setattr(readiness.Readiness, "_prepare", prepare)
    ready = readiness.Readiness(print)
    with pytest.raises(OSError, match="No space"):
        await ready.wait("a game")
    await ready.wait("a game")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


async def test_a_dead_bot_s_child_goes_at_once_even_after_the_reaper_was_killed():
    source = (
        "import subprocess, time\n"
        "print(subprocess.Popen(['sleep', '999'], start_new_session=True).pid)\ntime.sleep(999)"
    )
    started = processes.Processes()

    async def start():
        await started.start(bot := processes.Process(Entry("bot", (sys.executable, "-c", source))), {})
        await until(lambda: bot.tail.endswith(b"\n"))
        return bot, psutil.Process(int(bot.tail))

    try:
        first, child = await start()
        started._reaper.kill()
        started._reaper.wait()
        _, other_child = await start()
        first.transport.kill()
        await until(lambda: is_gone(child))
        assert not is_gone(other_child)
    finally:
        await started.close(0)
    await until(lambda: is_gone(other_child))
