"""A bot whose tactics are an old robot's."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from msgspec import Meta

from fracas import rtb
from fracas_adapters.rtb.commands import DRAWING_LEVEL
from fracas_adapters.rtb.messages import Narrator
from fracas_adapters.rtb.robot import Robot
from fracas_protocol.messages import End

_PATIENCE_IN_DEADLINES = 3  # A seat's time bank covers a few such waits.
_PATIENCE_WITHOUT_DEADLINE = 2.0


@dataclass
class Memory(rtb.Memory):
    """Its fields are the BOT's options."""

    paced: bool = False
    debug: Annotated[int, Meta(ge=0, le=DRAWING_LEVEL)] = 0


class Adapter:
    """Plays one match at a time, each with a fresh process of the robot."""

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command
        self._robot: Robot | None = Robot(command)  # Before we join, so that its start-up costs no ticks.
        self._narrator: Narrator | None = None
        self._match: Memory | None = None

    def run(self) -> None:
        try:
            rtb.bot(self._tick, Memory, round_end=self._round_end, match_end=self._match_end, seats=1).run()
        finally:
            self._dismiss()

    def _tick(self, view: rtb.View, memory: Memory, order: rtb.Order) -> None:
        if self._match is not None and self._match is not memory:  # The server was lost in mid-match.
            self._dismiss()
        robot = self._robot = self._robot or Robot(self._command)
        listener, lines = robot.listener, []
        if self._narrator is None:
            robot.begin_round()
            self._match, listener.debug_level, order.team = memory, memory.debug, listener.team
            self._narrator = Narrator(memory.rules, memory.player_count, listener.rotations)
            lines += self._narrator.opening(memory.debug)
        if view.time > 0:
            lines += self._narrator.step(view)
        for line in _exchange(robot, lines, memory):
            listener.hear(line, view, memory, order)

    def _round_end(self, view: rtb.View, memory: Memory) -> None:
        robot, narrator, self._narrator = self._robot, self._narrator, None
        if robot and narrator:
            for lines in filter(None, (narrator.step(view), narrator.closing(view))):
                for line in _exchange(robot, lines, memory):
                    robot.listener.hear_aside(line)

    def _match_end(self, end: End, memory: Memory) -> None:
        self._dismiss()

    def _dismiss(self) -> None:
        robot, self._robot, self._narrator, self._match = self._robot, None, None, None
        if robot:
            robot.close()


def _exchange(robot: Robot, lines: list[str], memory: Memory) -> list[str]:
    patience = _PATIENCE_IN_DEADLINES * memory.start.deadline_ms / 1000 or _PATIENCE_WITHOUT_DEADLINE
    return robot.exchange(lines, memory.rules.step_seconds, patience, memory.paced)
