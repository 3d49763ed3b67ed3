"""One match on the soccer kernels, which a test may rearrange as rcssserver's trainer can."""

import dataclasses

import numpy as np
from msgspec import structs

from fracas_games.batch import Batch
from fracas_games.game import Seat
from fracas_games.soccer import builds, calls, placing, referee
from fracas_games.soccer.game import SOCCER
from fracas_games.soccer.state import Setup
from fracas_jit.translation import Translation
from fracas_protocol.layout import dtype
from fracas_protocol.soccer import DECLARATION, Order
from fracas_server.wire import wire_of

CODES = DECLARATION.codes
WORDS = {code: word for word, code in CODES.items()}
QUIET = Setup(3, 3, "cone", 0.0, half_cycles=3000, kick_off_wait=10**9, offside=True, foul_chance=0.5)
GAME = dataclasses.replace(
    SOCCER,
    constants=Setup.records,
    seating=lambda setup, players: [Seat(0)] * (setup.left + setup.right + 2 * setup.coaches),
)
kick_off, set_mode, make_way, rest = map(
    Translation(CODES, {}).function, (referee.kick_off, calls.set_mode, placing.make_way, builds.rest)
)


class Trained:
    """Players are named l1 to r11, and coaches l0 and r0. Without noise, unless `settings` add it."""

    def __init__(self, seed=1, **settings):
        setup = structs.replace(QUIET, **settings)
        self.batch, self.wire = Batch(GAME, setup, 2), wire_of(DECLARATION)
        self.names = [
            f"{side}{n + 1}" for side, size in (("l", setup.left), ("r", setup.right)) for n in range(size)
        ]
        self.names += ["l0", "r0"] * setup.coaches
        self.batch.open(seed, range(len(self.names)))
        self.batch.advance()
        self.match = self.batch.state.match.view(np.recarray)[0]
        self.over, self.calls = False, []

    def __getitem__(self, name):
        return self.match.ball if name == "ball" else self.match.members[self.names.index(name)]

    def place(self, name, x, y, **more):
        for field, value in {"x": x, "y": y, **more}.items():
            self[name][field] = value
        self[name].next_body = self[name].body
        if name == "ball":
            self.match.holder = -1

    def train(self, command):
        """`start`, `recover` or a play mode. Gives the calls that this causes."""
        match, mode, side = (
            self.match,
            command.removesuffix("_l").removesuffix("_r"),
            int(command.endswith("_r")),
        )
        match.notice_count = 0
        if command == "recover":
            for player in match.members:
                rest(player)
        elif command == "start":
            kick_off(match)
        else:
            restart = (
                -1 if mode in ("play_on", "drop_ball") else 1 - side if mode in calls.STOPPAGES else side
            )
            set_mode(match, CODES[mode], restart)
        if match.unrefereed:
            match.referee.to_clear = 0
        make_way(match)
        return self._calls()

    def step(self, **orders):
        """Each order is a dictionary of its fields."""
        packed = (
            self.wire.pack_order(seat, self.batch.matches["tick"][0], Order(**orders.get(name, {})))
            for seat, name in enumerate(self.names)
        )
        records = np.frombuffer(bytearray().join(packed), dtype(DECLARATION.layout.order))
        self.batch.submit(np.arange(len(self.names)), records)
        self.over = len(self.batch.advance()[1]) > 0
        self.calls = self._calls()

    def next_round(self):
        self.batch.next_round(0)
        self.batch.advance()

    def view(self, name):
        [message] = self.wire.messages(*self.batch.observe_bytes(np.array([self.names.index(name)])))
        return message.view

    @property
    def mode(self):
        """As rcssserver names it."""
        mode, restart = WORDS[self.match.mode], self.match.restart
        if self.match.holder >= 0 and mode == "free_kick":
            return f"goalie_catch_ball_{'lr'[restart]}"
        side = (
            "lr"[1 - restart] if mode in calls.STOPPAGES else "lr"[restart] if mode in calls.RESTARTS else ""
        )
        return f"{mode}_{side}" if side else mode

    def _calls(self):
        said = []
        for notice in self.match.notices[: self.match.notice_count]:
            if WORDS[notice.kind] == "call":
                call, team = WORDS[notice.call], notice.team
                number = self.match.teams[team].goals if call == "goal" else notice.number
                said.append(call + (f"_{'lr'[team]}" if team >= 0 else "") + (f"_{number}" if number else ""))
        return said
