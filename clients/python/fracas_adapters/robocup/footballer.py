"""A player: its commands become an order, and its view becomes `sense_body`, `hear` and `see`."""

import math
from typing import Any

from fracas_adapters.robocup.commands import read_commands
from fracas_adapters.robocup.gate import Peer
from fracas_adapters.robocup.scenery import player_name
from fracas_adapters.robocup.side import COACH, Member, Sensed, Side
from fracas_protocol.pitch import angle_of, project, relative
from fracas_protocol.soccer import Heard, Order

LONGEST_SPEECH = 10
ARM_BAN, ARM_CYCLES = 5, 20
_JUST_OVER_ONE = 1 + 1e-12  # Angles are cut off, and a sum of turns may fall just short of a whole degree.
_COUNTED = ("kick", "dash", "turn", "say", "turn_neck", "catch", "move", "change_view", "change_focus")
_COLLISIONS = [
    "".join(f" ({name})" for bit, name in enumerate(("ball", "player", "post")) if hits >> bit & 1) or " none"
    for hits in range(8)
]
_BODY = (
    "(sense_body %d (view_mode high %s) (stamina %g %g %g) (speed %g %d) (head_angle %d) (kick %d) (dash %d) "
    "(turn %d) (say %d) (turn_neck %d) (catch %d) (move %d) (change_view %d) (change_focus %d) "
    "(arm (movable %d) (expires %d) (target %g %d) (count %d)) (focus (target %s) (count %d)) "
    "(tackle (expires %d) (count %d)) (collision%s) (foul (charged %d) (card %s)) (focus_point %g %g))"
)
# Before protocol 18 there was no focus point. `%.0s` swallows a value.
_OLD_BODY = _BODY.replace(" (change_focus %d)", "%.0s").replace(" (focus_point %g %g)", "%.0s%.0s")


class Footballer(Member):
    def __init__(self, side: Side, number: int) -> None:
        super().__init__(side, number)
        self.clang = ""  # What its coach is told of it.
        self._order: dict[str, Any] = {}
        self._acts = False
        self._counts = dict.fromkeys(_COUNTED, 0)
        self._tackles = self._attentions = self._pointings = 0
        self._extras: list[str] = []  # The commands beside the action, in the order being made.
        self._sent_extras: list[str] = []
        self._tackling = 0
        self._listen_to, self._attention = 0, "none"
        self._ears = {"ours": True, "theirs": True}
        self._arm_age = ARM_CYCLES

    @property
    def keeps_step(self) -> bool:
        """It is taken to, unless it acts without ever saying so."""
        return (self.says_done or not self._acts) and self.present

    def greet(self, peer: Peer, version: float, welcome: str) -> None:
        super().greet(peer, version, welcome)
        if version >= 18:
            self.send("(ok synch_see)")

    def take(self, sensed: Sensed) -> None:
        """A command is counted once it has been carried out, which is how a player learns that it was."""
        super().take(sensed)
        me, counts = sensed.view.me, self._counts
        for name in self._sent_extras:
            counts[name] += 1
        if me.did in counts:
            counts[me.did] += 1
        self._tackles += me.did == "tackle" or me.tackling > self._tackling
        self._sent_extras, self._tackling = [], me.tackling
        self._arm_age += 1
        if self._arm_age == ARM_CYCLES:
            self.side.arms[self.number] = math.nan

    def tell(self) -> None:
        view, peer = self.sensed.view, self.peer
        assert peer
        peer.send(self._body())
        for event in view.events:
            if type(event) is Heard and event.text:
                if event.team == "ours" and event.number == self.number:
                    peer.send(f'(hear {view.time} self "{event.text}")')
                elif self._ears[event.team]:
                    who = f"our {event.number}" if event.team == "ours" else "opp"
                    peer.send(f'(hear {view.time} {int(event.direction)} {who} "{event.text}")')
        if view.looked:
            peer.send_raw(self.side.sight(self.sensed, False))

    def _body(self) -> str:
        view, age = self.sensed.view, self._arm_age
        me = view.me
        face, speed = me.body + me.neck, math.hypot(me.vx, me.vy)
        # With no speed, rcssserver takes the way to be the left team's +x.
        way = angle_of(me.vx, me.vy) if speed else 180 * (self.side.letters["ours"] == "r")
        arm = (0, 0, 0.0, 0.0)
        if age < ARM_CYCLES:
            x, y = self.side.arms[self.number] - (me.x, me.y)
            target = round(math.hypot(x, y), 1), round(relative(angle_of(x, y) - face), 1)
            arm = (max(ARM_BAN - age, 0), ARM_CYCLES - age, *target)
        senses = (view.time, me.width, me.stamina, me.effort, me.capacity, round(speed * 100) / 100)
        angles = (relative(way - face), me.neck * _JUST_OVER_ONE)
        state = (self._pointings, self._attention, self._attentions, me.tackling, self._tackles)
        fouls = (_COLLISIONS[me.collided], me.fouled, "yellow" if self.side.cards[self.number] else "none")
        values = (*senses, *angles, *self._counts.values(), *arm, *state, *fouls)
        return (_BODY if self.version >= 18 else _OLD_BODY) % (*values, me.focus_distance, me.focus_direction)

    def obey(self, text: str) -> None:
        order = self._order
        for name, value in read_commands(text):
            if name == "act":
                self._acts = True
                if "action" not in order and (value["action"] != "move" or self._may_move()):
                    order |= value
            elif name == "done":
                self.says_it_is_done()
            elif name == "turn_neck":
                if name not in order:
                    order[name] = value
                    self._extras.append(name)
            elif name == "attentionto":
                self._attend(*value or ("", 0))
            elif name == "change_view":
                if value:
                    order["width"] = value
                    self._extras.append(name)
            elif name == "say":
                if len(value) <= LONGEST_SPEECH:
                    order.setdefault(name, value)
                    self._extras.append(name)
            elif name == "change_focus":
                for field, change in zip(("move_focus", "turn_focus"), value, strict=True):
                    order[field] = order.get(field, 0.0) + change
                self._extras.append(name)
            else:
                self._obey_other(name, value)

    def _obey_other(self, name: str, value: Any) -> None:
        match name, value:
            case "pointto", _:
                self._point(value)
            case "ear", (on, words):
                self._listen(on, words)
            case "clang", (least, most):
                who = player_name(self.side.names["ours"], self.number)
                self.clang = f"(clang (ver {who} {least} {most}))"
                self.send(f"(ok clang (ver {least} {most}))")
                if coach := self.side.members.get(COACH):
                    coach.send(self.clang)
            case "sense_body", _:
                self.send(self._body())
            case "score", _:
                self.send(self.side.score())
            case "synch_see", _:
                self.send("(ok synch_see)")
            case (("compression" | "gaussian_see"), _):
                self.send(f"(warning {name}_unsupported)")
            case "bye", _ if self.peer:
                self.peer.close()
            case _:
                self.send("(error illegal_command_form)")

    def _may_move(self) -> bool:
        """If not, a `move` leaves the cycle free for another action."""
        view = self.sensed.view
        holding = view.mode == "goalie_catch_ball" and view.restart == "ours" and self.number == 1
        return holding or view.mode in ("before_kick_off", "goal")

    def _attend(self, word: str, number: int) -> None:
        if not word:
            self._listen_to, self._attention = 0, "none"
        else:
            team = self.side.team_called.get(word)
            if (
                not team
                or not 1 <= number <= self.side.rules.team_size
                or (team, number) == ("ours", self.number)
            ):
                return
            self._listen_to = number if team == "ours" else -number
            self._attention = f"{self.side.letters[team]} {number}"
        self._attentions += 1

    def _listen(self, on: bool, words: tuple[str, ...]) -> None:
        named = [word for word in words if word not in ("partial", "p", "complete", "c")]
        team = self.side.team_called.get(named[0]) if named else None
        if named and not team:
            self.send(f"(error no team with name {named[0]})")
        elif not {"partial", "p"} & set(words):
            self._ears |= dict.fromkeys([team] if team else self._ears, on)

    def _point(self, target: tuple[float, ...] | None) -> None:
        if self._arm_age >= ARM_BAN:
            me = self.sensed.view.me
            place = target and project(me.x, me.y, me.body + me.neck + target[1], target[0])
            self.side.arms[self.number], self._arm_age = (place, 0) if place else (math.nan, ARM_CYCLES)
            self._pointings += 1

    def take_order(self) -> Order:
        order, self._order = Order(listen_to=self._listen_to, **self._order), {}
        self._sent_extras, self._extras = self._extras, []
        return order

    def forget_order(self) -> None:
        self._sent_extras = []
