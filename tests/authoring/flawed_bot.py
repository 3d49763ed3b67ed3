"""A bot on raw sockets, with the flaw that its option `flaw` names, or none."""

import json
import os
import socket
import sys
import time

OPTIONS = json.loads(os.environ.get("FRACAS_OPTIONS", "{}"))
FLAW, GAME = OPTIONS.get("flaw"), OPTIONS.get("game", "tanks")
TICK_FIELDS = {"type", "seat", "tick", "round", "view"}


def send(message):
    link.sendall(json.dumps(message).encode() + (b"" if FLAW == "no-newline" else b"\n"))


def messages():
    rest = b""
    while data := link.recv(2**16):
        *lines, rest = (data if FLAW == "drops-pieces" else rest + data).split(b"\n")
        yield from map(json.loads, lines[:1] if FLAW == "first-only" else lines)


if FLAW == "never-connects" or (FLAW == "cannot-pack" and os.environ["FRACAS_PACKED"] == "1"):
    sys.exit("No idea where to go.")
host, port = os.environ["FRACAS_SERVER"].split(":")
link = socket.create_connection((host, int(port)))
send(
    {
        "type": "hello",
        "protocol": 2 if FLAW == "protocol" else 1,
        "name": "flawed",
        "games": {"games-as-text": "tanks", "wrong-game": ["thanks"]}.get(FLAW, [GAME]),
        "seats": 2 if FLAW in ("one-memory", "no-seat") else 1,
        "token": None if FLAW == "no-token" else os.environ["FRACAS_TOKEN"],
    }
)
count = 0
for message in messages():
    kind = message["type"]
    if kind == "start":
        seat, count = message["seat"], 0
    if kind == "tick":
        assert FLAW != "strict" or set(message) == TICK_FIELDS
        if FLAW == "slow":
            time.sleep(0.11)
        if FLAW == "counts":
            message["tick"], count = count, count + 1
        order = {"typo": {"sped": 8}, "nan": {"speed": float("nan")}}.get(FLAW, {})
        act = {"type": "act", "tick": message["tick"] + (FLAW == "ahead"), "order": order}
        send(act if FLAW == "no-seat" else act | {"seat": seat if FLAW == "one-memory" else message["seat"]})
    if kind == "round_end" and FLAW == "fears-death":
        assert all(event["kind"] != "death" for event in message["view"]["events"])
    if (FLAW, kind) in [("one-round", "round_end"), ("one-match", "end"), ("fears-errors", "error")]:
        sys.exit()
if FLAW == "lingers":
    time.sleep(600)
