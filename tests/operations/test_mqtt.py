"""News over MQTT, against real Mosquitto with the settings that compose gives it."""

import asyncio
import contextlib
import getpass
import json
import os
import shutil
import signal
import socket
import subprocess
from pathlib import Path

import pytest

from fracas_cli.follow import describe
from fracas_protocol.errors import FracasError
from fracas_server import mqtt
from fracas_server.news import Item
from serving import serving
from support import FRACAS, PATIENCE, fracas, free_port, started, until, wait_for

DOCKER = Path(__file__).parents[2] / "docker"
MOSQUITTO = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin:/usr/local/sbin")
PASSWORD = "hush/hush"
needs_mosquitto = pytest.mark.skipif(not MOSQUITTO, reason="Needs Mosquitto.")


class Mosquitto:
    def __init__(self, folder):
        self.port, self._config = free_port(), folder / "mosquitto.conf"
        self.url = f"mqtt://127.0.0.1:{self.port}"
        self.server_url = f"mqtt://server:hush%2Fhush@127.0.0.1:{self.port}"
        subprocess.run(["mosquitto_passwd", "-c", "-b", folder / "passwords", "server", PASSWORD], check=True)
        config = (DOCKER / "mosquitto.conf").read_text()
        config = config.replace("/tmp/", f"{folder}/").replace("/broker/", f"{DOCKER}/")
        config = config.replace("listener 1883", f"listener {self.port} 127.0.0.1")
        self._config.write_text(f"{config}user {getpass.getuser()}\n")

    def _answers(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    @contextlib.contextmanager
    def running(self):
        with started(MOSQUITTO, "-c", self._config) as process:
            wait_for(self._answers)
            yield process


@pytest.fixture
def broker(tmp_path):
    return Mosquitto(tmp_path)


@contextlib.asynccontextmanager
async def running(publisher):
    task = asyncio.create_task(publisher.run())
    try:
        yield publisher
    finally:
        task.cancel()
        await asyncio.wait([task])
        assert task.cancelled()


def publisher_for(broker):
    return mqtt.Publisher(mqtt.parse_broker(broker.server_url))


@contextlib.asynccontextmanager
async def listening(broker):
    """Gives an anonymous client, and a call for its next topic and payload."""

    async def receive():
        async with asyncio.timeout(PATIENCE):
            message = await anext(client.messages)
        return str(message.topic), json.loads(message.payload)

    async with mqtt.parse_broker(broker.url).client() as client:
        await client.subscribe("#")
        yield client, receive


@needs_mosquitto
async def test_only_the_server_may_publish(broker):
    with broker.running():
        async with listening(broker) as (stranger, receive):
            await stranger.publish("fracas/lobby", "1", qos=1, retain=True)
            await stranger.publish("other", "1", qos=1)
            async with running(publisher_for(broker)) as publisher:
                publisher.offer(Item(("matches", "a"), 2))
                assert await receive() == ("fracas/matches/a", 2)


@needs_mosquitto
async def test_a_restarted_broker_gets_the_latest_state_unprompted(broker):
    async with running(publisher_for(broker)) as publisher:
        for number in range(3):
            publisher.offer(Item(("lobby",), number, retain=True))
        for _ in range(2):
            with broker.running():
                async with listening(broker) as (_, receive):
                    assert await receive() == ("fracas/lobby", 2)
                async with listening(broker) as (_, receive):  # Too late for anything not retained.
                    assert await receive() == ("fracas/lobby", 2)


@needs_mosquitto
async def test_past_its_limit_the_queue_keeps_the_newest_in_order(broker, monkeypatch):
    monkeypatch.setattr(mqtt, "MOST_QUEUED", 50)
    publisher = publisher_for(broker)
    for number in range(500):
        publisher.offer(Item(("matches", str(number)), number))
    with broker.running():
        async with listening(broker) as (_, receive), running(publisher):
            assert [(await receive())[1] for _ in range(50)] == list(range(450, 500))


@needs_mosquitto
async def test_a_frozen_broker_does_not_hold_up_stopping(broker):
    with broker.running() as process:
        try:
            async with asyncio.timeout(PATIENCE), running(publisher_for(broker)) as publisher:
                async with listening(broker) as (_, receive):
                    publisher.offer(Item(("lobby",), 0, retain=True))
                    await receive()
                process.send_signal(signal.SIGSTOP)
                publisher.offer(Item(("matches", "a"), 1))
                await until(lambda: not publisher._queue)
        finally:
            process.send_signal(signal.SIGCONT)


@needs_mosquitto
def test_a_server_plays_without_its_broker_and_is_followed_once_it_is_back(broker, tmp_path):
    event = tmp_path / "cup.toml"
    event.write_text('name = "Cup"\ngame = "tanks"\nbots = ["walls", "crazy"]\nrounds = 1\nrepeats = 1\n')
    with serving(tmp_path / "data", env={"FRACAS_MQTT": broker.server_url}) as served:
        fracas("tournament", "run", event, *served.admin)
        with (
            broker.running(),
            started(FRACAS, "follow", "--mqtt", broker.url, stdout=subprocess.PIPE) as follower,
        ):
            assert any("Cup (finished, " in line and "1. " in line for line in follower.stdout)
            fracas("match", "tanks", "walls", "fire", "--rounds", 1, *served.admin)
            assert any("Match match-" in line and "fire " in line for line in follower.stdout)
            late = fracas("follow", "--mqtt", broker.url, "--json-lines", "--count", 2).stdout
    news = {one["topic"]: one for one in map(json.loads, late.splitlines())}
    assert news["fracas/lobby"] == {"topic": "fracas/lobby", "retained": True, "payload": {"bots": []}}
    assert len(news["fracas/events/1/standings"]["payload"]["standings"]) == 2
    log = (tmp_path / "data.log").read_text()
    assert log.count("broker unreachable") in (1, 2)  # Once for each outage.
    assert "hush" not in log + served.banner


@needs_mosquitto
async def test_no_name_steers_the_terminal(broker):
    name = "\x1b[2J\x9b2J\n[red]\u202e"
    with broker.running():
        async with running(publisher_for(broker)) as publisher:
            publisher.offer(Item(("lobby",), {"bots": [{"name": name, "house": False}]}, retain=True))
            follow = ("follow", "--mqtt", broker.url, "--count", 1)
            readable = (await asyncio.to_thread(fracas, *follow)).stdout
            lines = (await asyncio.to_thread(fracas, *follow, "--json-lines")).stdout
    assert readable[:-1].isprintable()
    assert lines[:-1].isprintable()
    assert "[red]" in readable
    assert json.loads(lines)["payload"]["bots"][0]["name"] == name


@needs_mosquitto
def test_follow_says_why_it_cannot(broker):
    assert "refused" in fracas("follow", "--mqtt", broker.url, code=2).stderr
    with broker.running():
        said = fracas("follow", "--mqtt", broker.server_url.replace("%2F", ""), code=2).stderr
    assert "authorized" in said
    assert "hush" not in said


@pytest.mark.parametrize("payload", [None, [], {"bots": 3}, {"bots": [{"name": 1, "house": False}]}])
def test_news_of_another_shape_is_shown_as_it_came(payload):
    assert describe("fracas/lobby", payload) == f"fracas/lobby: {json.dumps(payload)}"


@pytest.mark.parametrize(
    "url", ["http://a:hush@b", "mqtt://a:hush/hush@b", "mqtt://a:hush@b:x", "a:hush@b..c"]
)
def test_a_bad_url_is_not_repeated(url):
    with pytest.raises(FracasError, match="Write the broker as") as caught:
        mqtt.parse_broker(url)
    assert "hush" not in str(caught.value)
    assert caught.value.__context__ is None
