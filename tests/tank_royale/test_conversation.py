"""The adapter between a scripted server and a scripted bot, which connects as one in an IDE would."""

import contextlib
import json
import queue
import sys
import threading

import msgspec
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from fracas_adapters.tank_royale import mail
from fracas_adapters.tank_royale.messages import TeamMessage
from fracas_protocol.tanks import Rules
from mock_arena import MockArena, running
from support import PATIENCE

ADAPTER = (".", [sys.executable, "-m", "fracas_adapters.tank_royale", "--listen", "127.0.0.1:0"])
ME = {"x": 100, "y": 200, "heading": 0, "speed": 0, "gun_heading": 90, "radar_heading": 180}
BULLET = {"id": 0, "owner": 0, "power": 2, "heading": 270, "x": 1, "y": 2}


class Bot:
    def __init__(self, socket, secret):
        self.socket = socket
        assert self.receive()["variant"] == "Tank Royale"
        self.send("BotHandshake", name="Mine", secret=secret, isDroid=False)

    def send(self, kind="BotIntent", **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        return json.loads(self.socket.recv(PATIENCE))

    def expect(self, kind):
        message = self.receive()
        assert message["type"] == kind, message
        return message

    def flush(self):
        """The adapter has then heard all that was sent."""
        assert self.socket.ping().wait(PATIENCE)


class Match:
    def __init__(self, arena, adapter, bot):
        self.arena, self.adapter, self.bot, self.turn = arena, adapter, bot, -1
        assert arena.receive()["games"] == ["tanks"]
        seat = {"seat": 7, "match": "m", "game": "tanks", "you": 0, "players": ["a", "b", "c"], "rounds": 2}
        settings = {"seed": 1, "deadline_ms": 100, "rules": msgspec.to_builtins(Rules()), "notes": True}
        welcome = {"type": "welcome", "protocol": 1, "name": "a", "resume": "", "grace_ms": 0}
        self.start = {"type": "start", **seat, **settings}
        arena.send(welcome, self.start, self.next_tick())
        self.started = bot.expect("GameStartedEventForBot")
        bot.send("BotReady")
        bot.expect("RoundStartedEvent")
        self.first = bot.expect("TickEventForBot")

    def view(self, me=(), **fields):
        self.turn += 1
        me = ME | {"gun_heat": 0, "energy": 50} | dict(me)
        return {"turn": self.turn, "others": 2, "me": me, "scans": [], "bullets": [], "events": []} | fields

    def next_tick(self, round=0, **fields):
        view = self.view(**fields)
        return {"type": "tick", "seat": 7, "tick": 1000 * round + self.turn, "round": round, "view": view}

    def order(self, **intent):
        self.bot.send(**intent)
        act = self.arena.receive()
        assert act["tick"] % 1000 == self.turn
        return {name: value for name, value in act["order"].items() if value}

    def tick(self, **fields):
        self.arena.send(self.next_tick(**fields))
        return self.bot.expect("TickEventForBot")

    def miss(self, **fields):
        late = {"type": "error", "code": "late", "message": f"Late {self.turn}.", "seat": 7}
        self.arena.send(late, self.next_tick(**fields))
        assert self.adapter.said.get(timeout=PATIENCE) == f"fracas: {late['message']}\n"


@contextlib.contextmanager
def listening(home):
    arena = MockArena()
    with contextlib.closing(arena), running(ADAPTER, home, arena.address, SERVER_SECRET="word") as adapter:
        adapter.said = queue.Queue()
        reader = threading.Thread(target=lambda: list(map(adapter.said.put, adapter.stderr)))
        reader.start()
        try:
            yield arena, adapter, adapter.said.get(timeout=PATIENCE).split()[3]
        finally:
            adapter.kill()
            reader.join()


@pytest.fixture
def match(tmp_path):
    with listening(tmp_path) as (arena, adapter, url), connect(url, proxy=None) as socket:
        yield Match(arena, adapter, Bot(socket, "word"))


def test_only_a_bot_with_the_secret_gets_in(tmp_path):
    with running(ADAPTER, tmp_path, "127.0.0.1:1", SERVER_SECRET="") as adapter:
        assert "Set SERVER_SECRET" in adapter.ended().stderr
    with listening(tmp_path) as (arena, adapter, url):
        for secret in (None, "wörd"):
            with connect(url, proxy=None) as socket, pytest.raises(ConnectionClosed, match="secret is wrong"):
                Bot(socket, secret).receive()
        with connect(url, proxy=None) as socket:
            match = Match(arena, adapter, Bot(socket, "word"))
    assert [match.started[name] for name in ("myId", "startX", "startDirection")] == [1, 100, 90]
    state = match.first["botState"]
    assert [state[name] for name in ("direction", "gunDirection", "radarDirection")] == [90, 0, 270]
    assert (match.first["turnNumber"], state["enemyCount"]) == (1, 2)


def test_intents_become_orders_by_the_rules_of_home(match):
    rates = {"turnRate": 30, "gunTurnRate": -5, "radarTurnRate": 10}
    assert match.order(targetSpeed=-3, rescan=True, firepower=0.05, **rates) == {
        "speed": -3,
        "turn": -10,
        "gun_turn": 5,
        "radar_turn": -10,
        "rescan": True,
    }
    state = match.tick(me={"speed": 8})["botState"]
    assert [state[name] for name in (*rates, "radarSweep")] == [10, -5, 10, 15]
    free = {"adjustGunForBodyTurn": True, "adjustRadarForBodyTurn": True, "adjustRadarForGunTurn": True}
    assert match.order(firepower=50, **rates, **free) == {"turn": -4, "gun_turn": 9, "radar_turn": -15}
    match.tick(events=[{"kind": "hit_robot", "player": 1, "bearing": 0, "energy": 9, "at_fault": True}])
    assert match.order(firepower=4, **rates, **free) == {"gun_turn": 5, "radar_turn": -15, "fire": 3}
    match.tick(me={"energy": 0})
    assert match.order(targetSpeed=8, **rates) == {}


def test_every_event_is_told(match):
    match.order(firepower=2)
    theirs = BULLET | {"owner": 2}
    collision = {"kind": "hit_robot", "player": 1, "bearing": 90, "energy": 9}
    events = [
        {"kind": "robot_death", "player": 2},
        {"kind": "bullet_missed", "bullet": BULLET},
        {"kind": "bullet_hit_bullet", "bullet": BULLET, "other": theirs},
        {"kind": "bullet_hit", "player": 1, "energy": 7, "bullet": BULLET},
        collision | {"at_fault": True},
        collision | {"at_fault": False},
        {"kind": "hit_wall", "bearing": 0},
        {"kind": "hit_by_bullet", "bearing": 0, "bullet": theirs},
        {"kind": "from_the_future"},
    ]
    scan = {"player": 2, "bearing": 0, "distance": 50, "heading": 45, "speed": 3, "energy": 8}
    tick = match.tick(me={"gun_heat": 1.3}, events=events, scans=[scan], bullets=[BULLET])
    mine = {"bulletId": 1, "ownerId": 1, "power": 2, "x": 1, "y": 2, "direction": 180}
    other = mine | {"bulletId": 3, "ownerId": 3}
    assert tick["bulletStates"] == [mine]
    assert {event.pop("turnNumber") for event in tick["events"]} == {2}
    assert [tuple(event.values()) for event in tick["events"]] == [
        ("BulletFiredEvent", mine | {"x": 100, "y": 200, "direction": 0}),
        ("BotDeathEvent", 3),
        ("BulletHitWallEvent", mine),
        ("BulletHitBulletEvent", mine, other),
        ("BulletHitBotEvent", 2, mine, 10, 7),
        ("BotHitBotEvent", 1, 2, 9, 136, 200, True),
        ("BotHitWallEvent", 1),
        ("BulletHitBotEvent", 1, other, 10, 50),
        ("ScannedBotEvent", 1, 3, 8, 100, 250, 45, 3),
    ]


def test_a_late_intent_serves_for_the_newest_turn_and_no_event_is_lost(match):
    match.miss(events=[{"kind": "hit_wall", "bearing": 0}])
    match.miss()
    match.bot.flush()
    assert match.order(targetSpeed=1) == {"speed": 1}
    match.bot.send(targetSpeed=2)  # One too many, which must not answer the next tick.
    match.bot.flush()
    match.arena.send(match.next_tick())
    assert [match.bot.expect("SkippedTurnEvent")["turnNumber"] for _ in range(2)] == [1, 2]
    tick = match.bot.expect("TickEventForBot")
    assert (tick["turnNumber"], [event["turnNumber"] for event in tick["events"]]) == (4, [2])
    assert match.order(targetSpeed=3) == {"speed": 3}


def test_a_dead_bot_hears_of_it_and_its_last_words_do_not_answer_the_next_round(match):
    match.order()
    last = match.view(turn=90, others=1, events=[{"kind": "death"}])
    match.turn = -1
    match.arena.send({"type": "round_end", "seat": 7, "round": 0, "view": last})
    tick = match.bot.expect("TickEventForBot")
    match.bot.send(targetSpeed=5)
    assert tick["events"] == [{"type": "BotDeathEvent", "turnNumber": 2, "victimId": 1}]
    assert tick["botState"]["enemyCount"] == 2
    ended = match.bot.expect("RoundEndedEventForBot")
    assert (ended["turnNumber"], ended["results"]["rank"], ended["results"]["thirdPlaces"]) == (91, 3, 1)
    match.bot.flush()
    match.arena.send(match.next_tick(round=1))
    assert match.bot.expect("RoundStartedEvent")["roundNumber"] == 2
    assert match.bot.expect("TickEventForBot")["turnNumber"] == 1
    assert match.order(targetSpeed=1) == {"speed": 1}


def test_output_and_graphics_reach_their_owner(match):
    assert match.first["botState"]["isDebuggingEnabled"]
    svg = """<svg xmlns="http://www.w3.org/2000/svg">
        <circle cx="1" cy="2" r="3" fill="#FF000080" stroke="none"/><circle r="1" fill="#FF000000"/>
        <line x1="nan" stroke="#000000"/><text x="4" y="5" fill="#0000FF">a &lt; b</text>
        <rect x="1" y="1" width="2" height="3" stroke="#00FF00"/></svg>"""
    intent = json.dumps({"type": "BotIntent", "stdOut": "Hello\n", "debugGraphics": svg})
    match.bot.socket.send([intent[:50], intent[50:]])  # Java sends long messages in pieces.
    circle, text, *sides = match.arena.receive()["shapes"]
    assert circle == {"kind": "circle", "x": 1, "y": 2, "radius": 3, "color": "#FF0000"}
    assert text == {"kind": "label", "x": 4, "y": 5, "text": "a < b", "color": "#0000FF"}
    assert [(side["x2"], side["y2"]) for side in sides] == [(3, 1), (3, 4), (1, 4), (1, 1)]
    assert match.adapter.stdout.readline() == "Hello\n"


def test_nonsense_ends_the_adapter_with_its_cause(match):
    match.bot.send(turnRate="left")
    assert match.adapter.wait(PATIENCE) == 2
    assert "got `str` for `turnRate`" in match.adapter.said.get(timeout=PATIENCE)


def test_a_seat_too_many_ends_the_adapter_with_its_cause(match):
    match.arena.send(match.start | {"seat": 8, "match": "n"})
    assert match.adapter.wait(PATIENCE) == 2
    assert "Leave out --seats" in match.adapter.said.get(timeout=PATIENCE)


def test_team_messages_keep_to_their_limits_and_their_turn():
    small, large = TeamMessage("1", "int"), TeamMessage("é" * 24 * 1024, "str")
    assert mail.within_limits([small] * 70) == [small] * 64
    assert mail.within_limits([TeamMessage(large.message + "x", "str"), *[large] * 6, small]) == [
        large
    ] * 5 + [small]
    box = mail.Mailbox()
    assert [box.post(large, 1, 1, 5) for _ in range(20)] == [True] * 18 + [False] * 2
    assert box.post(small, 1, 2, 2)  # The last round's make room.
    assert box.collect(2, 1) == []
    assert [json.loads(bytes(event))["message"] for event in box.collect(2, 2)] == ["1"]
