"""Helpers for tests that use the real command, real sockets and real processes."""

import asyncio
import contextlib
import json
import os
import socket
import subprocess
import sys
import time
from collections import deque
from pathlib import Path

import msgpack

FRACAS = str(Path(sys.executable).with_name("fracas"))
PATIENCE = 90.0  # Only a failing test waits this long, so it can allow for a very busy machine.
ENCODINGS = ("json", "msgpack")


def environment(extra=None):
    """Ours, without any FRACAS_ setting that would change what is tested."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("FRACAS_") or name == "FRACAS_CACHE"
    }
    return kept | {name: str(value) for name, value in (extra or {}).items()}


def fracas(*arguments, code=0, cwd=None, env=None, timeout=PATIENCE):
    """Run the command to its end. It must exit with `code` (None allows any), and show no traceback."""
    done = subprocess.run(
        [FRACAS, *map(str, arguments)],
        cwd=cwd,
        env=environment(env),
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=timeout,
    )
    assert "Traceback" not in done.stderr, done.stderr
    assert code is None or done.returncode == code, done.stdout + done.stderr
    return done


def fracas_json(*arguments, **settings):
    """The one document that the command prints with `--json`."""
    return json.loads(fracas(*arguments, "--json", **settings).stdout)


@contextlib.contextmanager
def started(*command, cwd=None, env=None, **settings):
    """A process in the background, such as `started(FRACAS, "serve")`, which is ended on leaving.

    `settings` are those of Popen. Output that is not redirected is shown when a test fails.
    """
    settings = {"stdin": subprocess.DEVNULL, "text": True, **settings}
    with subprocess.Popen(list(map(str, command)), cwd=cwd, env=environment(env), **settings) as process:
        try:
            yield process
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def wait_for(condition, timeout=PATIENCE):
    """The first true value of `condition()`."""
    limit = time.monotonic() + timeout
    while not (value := condition()):
        assert time.monotonic() < limit, "The condition never came true."
        time.sleep(0.02)
    return value


async def until(condition, seconds=PATIENCE):
    """`wait_for`, leaving the event loop free meanwhile."""
    async with asyncio.timeout(seconds):
        while not (value := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.005)
    return value


class RawBot:
    """A client that shares no code with the SDK. Messages are dictionaries; `received` keeps them all."""

    def __init__(self, reader, writer, encoding):
        self.reader, self.writer, self.encoding = reader, writer, encoding
        self.received = []
        self.welcome = None
        self._unread = deque()
        self._partial = b""
        self._unpacker = msgpack.Unpacker()

    @classmethod
    async def connect(cls, address, encoding="json"):
        """`address` is (host, port)."""
        return cls(*await asyncio.open_connection(*address), encoding)

    @classmethod
    async def join(cls, address, name, encoding="json", games=("tanks",), **hello):
        """Connect, say hello, and be welcomed."""
        bot = await cls.connect(address, encoding)
        bot.hello(name, games, **hello)
        bot.welcome = await bot.expect("welcome")
        return bot

    def encode(self, message):
        return json.dumps(message).encode() + b"\n" if self.encoding == "json" else msgpack.packb(message)

    def send(self, *messages):
        """In one write. Bytes go as they are."""
        self.writer.write(b"".join(one if isinstance(one, bytes) else self.encode(one) for one in messages))

    def hello(self, name, games=("tanks",), **fields):
        self.send({"type": "hello", "protocol": 1, "name": name, "games": list(games), **fields})

    def act(self, tick, **order):
        """Answer a `tick` message."""
        self.send({"type": "act", "seat": tick["seat"], "tick": tick["tick"], "order": order})

    async def receive(self):
        """The next message, or None once the server has hung up."""
        while not self._unread:
            try:
                async with asyncio.timeout(PATIENCE):
                    data = await self.reader.read(2**16)
            except ConnectionError:
                return None
            if not data:
                return None
            if self.encoding == "json":
                *lines, self._partial = (self._partial + data).split(b"\n")
                self._unread.extend(map(json.loads, lines))
            else:
                self._unpacker.feed(data)
                self._unread.extend(self._unpacker)
        self.received.append(self._unread.popleft())
        return self.received[-1]

    async def expect(self, kind, **fields):
        """The very next message, which must be of that type and have those fields."""
        message = await self.receive()
        assert _matches(message, kind, fields), f"Expected {kind} {fields}, but got {message}"
        return message

    async def skip_to(self, kind, **fields):
        """The next such message, leaving others unanswered."""
        while not _matches(message := await self.receive(), kind, fields):
            assert message, f"Hung up before {kind} {fields}; the last were {self.received[-3:]}"
        return message

    async def play(self, tactics=lambda tick: {}, matches=1):
        """Answer each tick with the order `tactics(tick)` until that many seats end. Gives the last `end`."""
        while True:
            message = await self.receive()
            assert message, f"Hung up in a match; the last messages were {self.received[-3:]}"
            if message["type"] == "tick":
                self.act(message, **tactics(message))
            matches -= message["type"] == "end"
            if not matches:
                return message

    def seen(self, kind, **fields):
        """All such messages so far."""
        return [message for message in self.received if _matches(message, kind, fields)]

    def close(self):
        self.writer.close()


def _matches(message, kind, fields):
    return bool(message) and message["type"] == kind and all(message.get(k) == v for k, v in fields.items())
