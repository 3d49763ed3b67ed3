"""Keepaway, for a policy. It has soccer's observations and actions, on the scale of the square."""

from dataclasses import dataclass, replace

from fracas.soccer import View
from fracas_envs import soccer
from fracas_protocol.messages import Start
from fracas_protocol.pitch import CYCLES_A_SECOND


@dataclass
class Memory(soccer.Memory):
    def begin(self, start: Start) -> None:
        super().begin(start)
        self.half_length = self.half_width = start.rules["size"] / 2
        self.cycles = start.rules["episode_cycles"]


def reward(view: View, memory: Memory) -> float:
    return (1.0 if memory.you == 0 else -1.0) / CYCLES_A_SECOND


def cut_short(view: View, memory: Memory) -> bool:
    return view.time >= memory.cycles


TASK = replace(soccer.TASK, memory=Memory, reward=reward, cut_short=cut_short, rival="hand-coded")
