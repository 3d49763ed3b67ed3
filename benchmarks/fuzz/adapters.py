"""What other systems' bots say to our adapters. An input has a message on each line."""

import math
import os
from pathlib import Path
from types import SimpleNamespace

import msgspec

import fracas
from fracas import rtb, tanks
from fracas.notes import take_notes
from fracas_adapters.robocup import adapter, coach, commands, footballer, team
from fracas_adapters.rtb.commands import DRAWING_LEVEL, Listener
from fracas_adapters.tank_royale import booting, controls, folders, graphics, mail, sockets
from fracas_adapters.tank_royale.messages import BotIntent
from fracas_games.batch import Batch
from fracas_games.game import find_game
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Draw, Start, Ticks
from fracas_server.connection import MESSAGE_BYTES
from fracas_server.wire import wire_of

from .mutations import words
from .target import Target, saved

_OLD_ROBOT = b"""RobotOption 1 2\nRobotOption 2 10\nRobotOption 3 0\nName Mine Team: us\nColour ff0000 00ff00
Rotate 7 0.5\nRotateTo 6 1 2\nRotateAmount 1 1 -2\nSweep 6 1 -0.5 0.5\nAccelerate 1\nBrake 0.5\nBreak 1
Shoot 2\nPrint hello\nDebug hello\nDebugLine 0 1 2 3\nDebugCircle 0 1 2\n"""
_ROYALE = b"""{"type":"BotHandshake","name":"Mine","secret":"word","isDroid":false}\n{"type":"BotReady"}
{"type":"BotIntent","targetSpeed":8,"turnRate":1,"gunTurnRate":2,"radarTurnRate":3,"firepower":1.5}
{"type":"BotIntent","adjustGunForBodyTurn":true,"adjustRadarForGunTurn":true,"fireAssist":true,"rescan":true}
{"type":"BotIntent","teamMessages":[{"message":"hello","messageType":"Point","receiverId":2}]}"""
_SVG = b"""<?xml version="1.0" encoding="utf-8"?>\n<svg xmlns="http://www.w3.org/2000/svg">
<line x1="1" y1="2" x2="3" y2="4" stroke="#ff0000"/>\n<circle cx="1" cy="2" r="3" fill="#00ff0080"/>
<rect x="1" y="2" width="3" height="4" stroke="#ffffff"/>\n<text x="1" y="2" fill="#ffffff">here</text>
<polygon points="1,2 3,4 5,6" stroke="#ffffff"/>\n</svg>"""
_DETAILS = b"""{"name":"Mine","version":"1.0","authors":["Ada"],"description":"A bot","countryCodes":["dk"],
"gameTypes":["classic"],"initialPosition":"1, 2, 3","base":"Mine"}"""
_FOOTBALLER = b"""(init Mine (version 18) (goalie))\n(reconnect Mine 3)\n(move -10 0)(turn_neck 5)(done)
(dash 100 45)(say "hello")\n(dash (l 50 0) (r 20 10))\n(kick 50 0)(change_view wide high)\n(tackle 0 on)
(catch 10)(change_focus 1 2)(pointto 5 6)\n(turn 30)(attentionto our 2)\n(ear (off our partial))
(clang (ver 7 8))\n(sense_body)\n(score)\n(synch_see)\n(compression 1)\n(bye)"""
_COACH = b"""(init Mine boss (version 18))\n(eye on)\n(change_player_type 2 3)\n(look)\n(check_ball)
(team_names)\n(say (freeform "hello"))\n(say (info (6000 (true))))\n(team_graphic (1 2 "x"))\n(done)"""


def _start(game: str, seat: int = 1, number: int | None = None, **rules: object) -> Start:
    return Start(seat, "fuzz", game, 0, ["a", "b"], 1, 1, 0, rules, number=number, notes=True)


def _check_order(game: str, order: object) -> None:
    """The server must take it as it is."""
    declaration = find_game(game).declaration
    assert msgspec.json.decode(msgspec.json.encode(order), type=declaration.order) == order
    wire_of(declaration).pack_order(1, 0, order)


def _check_notes(memory: fracas.Memory) -> None:
    for note in take_notes(memory, 1):
        encoded = msgspec.msgpack.encode(note)
        assert len(encoded) < MESSAGE_BYTES
        for shape in msgspec.msgpack.decode(encoded, type=Draw).shapes if type(note) is Draw else ():
            assert all(math.isfinite(one) for one in msgspec.structs.astuple(shape) if type(one) is float)


def old_robot(scratch: Path) -> Target:
    me, radar = rtb.Me(1, 2, 3, 0, 0, 100, 30, True), rtb.Radar("wall", 1, 0, 0, False, 0)

    def read(data: bytes) -> None:
        listener, memory, order = Listener(debug_level=DRAWING_LEVEL), rtb.Memory(), rtb.Order()
        memory.begin(_start("rtb"))
        for line in data.decode(errors="replace").split("\n"):
            listener.hear_start_up(line)
            listener.hear_aside(line)
            listener.hear(line, rtb.View(1.0, 2, me, radar, []), memory, order)
        order.team = listener.team
        _check_order("rtb", order)
        _check_notes(memory)
        assert len("".join(listener.take_warnings()).encode()) < 2**16  # They fit in the robot's pipe.

    return Target(read, [_OLD_ROBOT], words, [Listener.__module__])


def royale(scratch: Path) -> Target:
    """From where the WebSocket library hands a message over."""
    view = tanks.View(
        1, 1, tanks.Me(400, 300, 10, 4, 20, 20, 0, 100), [tanks.Scan(1, 30, 200, 0, 0, 9)], [], []
    )

    def refuse(reason: str) -> None:
        raise FracasError(reason)

    def read(data: bytes) -> None:
        steering, mailbox = controls.Controls(is_droid=False), mail.Mailbox()

        def hear(intent: BotIntent) -> None:
            _check_order("tanks", steering.order(intent, view))
            steering.advance()
            for message in mail.within_limits(intent.team_messages or []):
                mailbox.post(message, 1, 1, 1)

        guest = sockets.Guest(lambda guest: None if guest.knows("word") else refuse("The secret is wrong."))
        guest.on_intent, guest.on_loss, guest._timer = hear, refuse, SimpleNamespace(cancel=lambda: None)
        for line in data.split(b"\n"):
            guest._hear(line)
        sockets.encode(mailbox.collect(1, 1))

    return Target(read, [_ROYALE], words, [sockets.__name__, controls.__name__, mail.__name__])


def royale_graphics(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        memory = fracas.Memory()
        memory.begin(_start("tanks"))
        graphics.draw(data.decode(errors="replace"), memory)
        _check_notes(memory)

    return Target(read, [_SVG], words, [graphics.__name__])


def royale_folder(scratch: Path) -> Target:
    (folder := scratch / "Mine").mkdir()

    def read(data: bytes) -> None:
        saved(folder / "Mine.json", data)
        for bot in folders.Folder(folder).members():
            for value in booting.environment_for(bot.details, None, "ws://127.0.0.1:1", "word").values():
                assert b"\0" not in os.fsencode(value)

    return Target(read, [_DETAILS], words, [folders.__name__, booting.__name__])


class _Peer:
    open = True

    def send(self, text: str) -> None:
        text.encode("latin-1")

    def close(self, *_: object) -> None:
        pass

    send_raw = close


def robocup(scratch: Path) -> Target:
    """Each line goes to the door, to a player and to the coach."""
    game, rules = find_game("soccer"), {"team_size": 2, "coaches": True}
    batch = Batch(game, game.make_rules(rules), 2)
    batch.open(1, range(len(batch.seating)))
    views, lists = batch.observe_bytes(batch.advance()[0])
    rows = dict(zip(game.declaration.layout.lists, map(bytes, lists), strict=True))
    ours = [
        one
        for one in adapter.unpack(Ticks("soccer", bytes(views), rows))
        if not batch.seating[one.seat].player
    ]
    starts = [_start("soccer", one.seat, batch.seating[one.seat].number, **rules) for one in ours]

    def read(data: bytes) -> None:
        side = team.Team(starts, real_time=False)
        side.announce(ours[0].view)
        for sensed in ours:
            side.seats[sensed.seat].take(sensed)
            side.seats[sensed.seat].peer = _Peer()
        for text in map(commands.text_of, data.split(b"\n")):
            commands.read_request(text)
            for member in (side.players[1], side.coach):
                member.obey(text)
                _check_order("soccer", member.take_order())
            side.coach.advise()
        side.players[1].tell()

    return Target(read, [_FOOTBALLER, _COACH], words, [one.__name__ for one in (commands, footballer, coach)])
