"""Publishes a server's news to an MQTT broker, which may be slow, absent or restarted."""

import asyncio
import contextlib
import itertools
import socket
import ssl
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from urllib.parse import unquote, urlsplit

import aiomqtt
import msgspec
import structlog

from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError
from fracas_server.news import Item

ROOT = "fracas"
MOST_QUEUED = 10_000
MOST_RETAINED = 1000
_PORTS = {"mqtt": 1883, "mqtts": 8883}
_AT_ONCE = 10  # Of each kind. Brokers take 20 unacknowledged messages by default.
_FIRST_RETRY_SECONDS, _LONGEST_RETRY_SECONDS = 0.25, 5.0


@dataclass(frozen=True)
class Broker:
    address: Address
    tls: bool
    user: str | None
    password: str | None = field(repr=False)

    def client(self) -> aiomqtt.Client:
        client = aiomqtt.Client(
            *self.address,
            username=self.user,
            password=self.password,
            keepalive=15,
            tls_context=ssl.create_default_context() if self.tls else None,
            socket_options=[(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)],
            max_queued_incoming_messages=MOST_QUEUED,
        )
        client.pending_calls_threshold = 2 * _AT_ONCE
        return client


def parse_broker(url: str) -> Broker:
    """The error does not repeat the URL, which may hold a password."""
    with contextlib.suppress(ValueError):
        parts = urlsplit(url.strip() if "://" in url else f"mqtt://{url.strip()}")
        more = parts.path.strip("/") or parts.query or parts.fragment
        if parts.scheme in _PORTS and parts.hostname and parts.hostname.encode("idna") and not more:
            return Broker(
                Address(parts.hostname, parts.port or _PORTS[parts.scheme]),
                parts.scheme == "mqtts",
                parts.username and unquote(parts.username),
                parts.password and unquote(parts.password),
            )
    raise FracasError(
        "Write the broker as mqtt://HOST:PORT or mqtt://USER:PASSWORD@HOST:PORT, with mqtts:// for TLS. "
        "In a password, write / ? # as %2F %3F %23."
    )


async def stay_connected(
    broker: Broker, use: Callable[[aiomqtt.Client], Awaitable[None]], on_lost: Callable[[str], None]
) -> None:
    """Calls `use` on each new connection, until it returns. `on_lost` is told once of each outage."""
    task, delay = asyncio.current_task(), _FIRST_RETRY_SECONDS
    assert task
    # While it connects and disconnects, aiomqtt can swallow a cancellation.
    while not task.cancelling():
        try:
            async with broker.client() as client:
                delay = _FIRST_RETRY_SECONDS
                if not task.cancelling():
                    return await use(client)
        except aiomqtt.MqttError as error:
            if delay == _FIRST_RETRY_SECONDS:
                on_lost(str(error))
            await asyncio.sleep(delay)
            delay = min(2 * delay, _LONGEST_RETRY_SECONDS)
    raise asyncio.CancelledError


class Publisher:
    """Of a retained topic only the latest item counts. Others queue, and the oldest make way."""

    def __init__(self, broker: Broker) -> None:
        self._broker = broker
        self._queue: deque[Item] = deque(maxlen=MOST_QUEUED)
        self._retained: dict[tuple[str, ...], Item] = {}
        self._changed: dict[tuple[str, ...], Item] = {}
        self._dropped = 0
        self._stirred = asyncio.Event()
        self.caught_up = asyncio.Event()  # The broker has all that was offered.
        self._log = structlog.get_logger().bind(broker=str(broker.address))

    def offer(self, item: Item) -> None:
        if item.retain:
            self._retained.pop(item.topic, None)
            self._retained[item.topic] = self._changed[item.topic] = item
            if len(self._retained) > MOST_RETAINED:
                self._changed.pop(self._retained.pop(next(iter(self._retained))).topic, None)
        else:
            self._dropped += len(self._queue) == MOST_QUEUED
            self._queue.append(item)
        self._stirred.set()
        self.caught_up.clear()

    async def run(self) -> None:
        await stay_connected(
            self._broker, self._publish, lambda cause: self._log.warning("broker unreachable", cause=cause)
        )

    async def _publish(self, client: aiomqtt.Client) -> None:
        self._log.info("broker connected")
        self._changed = dict(self._retained)  # A broker that was restarted may have forgotten them.
        # We subscribe to nothing, but waiting for a message is how a lost connection shows.
        both = [asyncio.ensure_future(one) for one in (self._send_for_ever(client), anext(client.messages))]
        try:
            await asyncio.gather(*both)
        finally:
            for task in both:
                task.cancel()
            await asyncio.wait(both)

    async def _send_for_ever(self, client: aiomqtt.Client) -> None:
        while True:
            self._stirred.clear()
            passing = [self._queue.popleft() for _ in range(min(len(self._queue), _AT_ONCE))]
            state = [self._changed.pop(topic) for topic in list(itertools.islice(self._changed, _AT_ONCE))]
            try:
                await asyncio.gather(*(_send(client, item) for item in passing + state))
            except BaseException:
                self._queue = deque([*passing, *self._queue], MOST_QUEUED)
                raise
            if not self._queue and not self._changed:
                if self._dropped:
                    self._log.warning("news dropped", items=self._dropped)
                    self._dropped = 0
                self.caught_up.set()
                await self._stirred.wait()


async def _send(client: aiomqtt.Client, item: Item) -> None:
    topic = "/".join((ROOT, *item.topic))
    await client.publish(topic, msgspec.json.encode(item.payload), qos=1, retain=item.retain)
