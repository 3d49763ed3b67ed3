"""A server that follows a script, for testing a client in any language from the outside."""

import contextlib
import json
import socket
import subprocess
from pathlib import Path

import msgpack
import msgspec

from fracas_protocol import messages
from support import PATIENCE, started

VECTORS = json.loads((Path(__file__).parents[1] / "protocol/vectors.json").read_text(encoding="utf-8"))
MESSAGE_BYTES = 64 * 1024
_ORDER = VECTORS["sampler"]["$defs"]["sampler.Order"]["properties"]
_BLANK_ORDER = {name: field["default"] for name, field in _ORDER.items()}


def without_nulls(value):
    if isinstance(value, dict):
        return {key: without_nulls(inner) for key, inner in value.items() if inner is not None}
    return [without_nulls(inner) for inner in value] if isinstance(value, list) else value


def comparable(message):
    """A client's message in the form that the vectors give it."""
    if message["type"] == "act":
        message = message | {"order": _BLANK_ORDER | message["order"]}
    if message["type"] == "log":
        first, *lines, rest = message["text"].split("\n")
        assert rest == ""
        view = json.loads(first)
        message = message | {"text": {"view": view | {"wish": _BLANK_ORDER | view["wish"]}, "lines": lines}}
    return without_nulls(message)


def _by_seat(sent):
    return sorted(sent, key=lambda message: message.get("seat", 0))


class MockArena:
    def __init__(self, host="127.0.0.1"):
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self._listener = socket.create_server((host, 0), family=family)
        self._listener.settimeout(PATIENCE)
        self.port = self._listener.getsockname()[1]
        self.address = f"[{host}]:{self.port}" if ":" in host else f"{host}:{self.port}"
        self.connection = None

    def _accept(self):
        self.connection, _ = self._listener.accept()
        self.connection.settimeout(PATIENCE)
        self.connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self._json = self.connection.recv(1, socket.MSG_PEEK) == b"{"
        self._file = self.connection.makefile("rb", buffering=-1 if self._json else 0)
        self._unpacker = msgpack.Unpacker(self._file)

    def receive(self):
        """The next message, which the real server must be able to take."""
        if not self.connection:
            self._accept()
        before = self._unpacker.tell()
        line = self._file.readline() if self._json else b""
        message = json.loads(line) if self._json else self._unpacker.unpack()
        assert len(line) + self._unpacker.tell() - before <= MESSAGE_BYTES
        msgspec.convert(message, messages.Hello | messages.Act | messages.Log | messages.Draw)
        return message

    def encode(self, *sent):
        if self._json:
            return "".join(json.dumps(one, ensure_ascii=False) + "\n" for one in sent).encode()
        return b"".join(map(msgpack.packb, sent))

    def send(self, *sent):
        self.connection.sendall(self.encode(*sent))

    def hang_up(self):
        if self.connection:
            self._file.close()
            self.connection.close()
        self.connection = None

    def follow(self, steps):
        for step in steps:
            if "server" in step:
                self.send(*step["server"])
            expected = step.get("client", ())
            assert _by_seat(comparable(self.receive()) for _ in expected) == _by_seat(expected)
            if "hang_up" in step:
                self.hang_up()

    def close(self):
        self.hang_up()
        self._listener.close()


@contextlib.contextmanager
def running(bot, home, server, *arguments, **variables):
    """`bot` is a folder and a command. The process gains `ended()`, which gives its code and its output."""
    folder, command = bot
    variables = {"FRACAS_SERVER": server, "FRACAS_NAME": "echo", "FRACAS_HOME": home, **variables}
    variables |= {"PYTHONPATH": Path(__file__).parents[1], "LC_ALL": "C.UTF-8"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
    with started(*command, *arguments, cwd=folder, env=variables, **pipes) as process:

        def ended():
            out, err = process.communicate(timeout=PATIENCE)
            return subprocess.CompletedProcess(command, process.returncode, out, err)

        process.ended = ended
        yield process
