"""The seats that a policy plays, as one side of the compiled loop. A row is one agent in one environment."""

import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

import numpy as np

from fracas import Bot, clamp
from fracas.memory_record import MemoryRecord
from fracas.packed import Side, blank_order, explaining_failure, thinker
from fracas_envs.task import Task
from fracas_jit import UNBOUND, Record, Records, compile_function
from fracas_protocol.declaration import Declaration
from fracas_protocol.layout import dtype

# `held` counts the ticks that the action has left. A row is `fresh` until its first observation is out.
PROGRESS = np.dtype(
    [("reward", "f8")]
    + [(name, "i8") for name in ("tick", "held", "steps")]
    + [(name, "?") for name in ("fresh", "waiting", "over", "cut_short")],
    align=True,
)

# Bound when compiled for a task.
task_track = task_reward = task_observe = task_cut_short = task_act = think = UNBOUND


def perceive(view: Any, agent: Record, progress: Record) -> None:
    task_track(view, agent.memory)
    progress.reward += task_reward(view, agent.memory)
    if progress.over:
        progress.cut_short = task_cut_short(view, agent.memory)
    if progress.over or progress.held == 0:
        for index in range(len(agent.observation)):
            agent.observation[index] = 0.0
        task_observe(view, agent.memory, agent.observation)


def sense_all(
    views: Records, lists: Any, agents: Records, progresses: Records, blank: Records, orders: Records
) -> int:
    """Answers the views of agents whose action still holds, and counts them. The rest wait for the policy."""
    count = 0
    for index in range(len(views)):
        sensed = views[index]
        agent, progress = agents[sensed.seat - 1], progresses[sensed.seat - 1]
        if progress.over:
            continue
        progress.over, progress.tick = sensed.final, sensed.tick
        think(sensed["view"], lists, agent, progress, False)
        progress.waiting = progress.held == 0 and not sensed.final
        if progress.held > 0 and not sensed.final:
            progress.held -= 1
            orders[count] = blank[0]
            orders[count].seat, orders[count].tick = sensed.seat, sensed.tick
            task_act(agent.action, agent.memory, orders[count].order)
            count += 1
    return count


def act_all(
    actions: Records, ticks: int, agents: Records, progresses: Records, blank: Records, orders: Records
) -> int:
    """Begins a step of `ticks`. Fills an order for each agent that waits, and counts them."""
    count = 0
    for row in range(len(agents)):
        agent, progress = agents[row], progresses[row]
        progress.reward = 0.0
        progress.steps += not progress.fresh
        if progress.waiting:
            progress.waiting, progress.held = False, ticks - 1
            for index in range(len(agent.action)):
                agent.action[index] = clamp(actions[row, index], -1.0, 1.0)
            orders[count] = blank[0]
            orders[count].seat, orders[count].tick = row + 1, progress.tick
            task_act(agent.action, agent.memory, orders[count].order)
            count += 1
    return count


class AgentCode:
    """A task, compiled."""

    def __init__(self, declaration: Declaration, task: Task) -> None:
        layout, codes = declaration.layout, dict(declaration.codes)
        self.memory = MemoryRecord(task.memory(), codes)
        # The observation comes first, where code that knows nothing of the task finds it.
        arrays = [("observation", "f8", (task.size,)), ("action", "f8", (len(task.levels),))]
        self._dtype = np.dtype([*arrays, ("memory", self.memory.dtype)], align=True)
        self._blank = blank_order(declaration)

        names = {f"task_{name}": getattr(task, name) for name in ("track", "reward", "observe", "cut_short")}
        think = thinker(Bot(declaration, FunctionType(perceive.__code__, globals() | names)), declaration)
        lists = tuple(np.zeros(0, dtype(row)) for row in layout.lists.values())

        def compiled(function: Callable[..., int], *example: object) -> Callable[..., int]:
            bindings = {"think": think, "task_act": task.act}
            example += self._arrays(1)
            return compile_function(
                function, example, subject="this task", codes=codes, bindings=bindings, checked=True
            )

        with explaining_failure("This task does not compile."):
            self.sense = compiled(sense_all, np.zeros(0, dtype(layout.view)), lists)
            self.act = compiled(act_all, np.zeros((1, 1)), 1)

    def side(self, rows: int) -> Side:
        """Its memories are agents' records, and its bookkeeping their progress."""
        return Side(self.sense, *self._arrays(rows))

    def _arrays(self, rows: int) -> tuple[Records, Records, Records, Records]:
        """The last four arguments of `sense` and of `act`."""
        agents, progresses = np.zeros(rows, self._dtype), np.zeros(rows, PROGRESS)
        return agents, progresses, self._blank, np.zeros(rows, self._blank.dtype)


agent_code = functools.cache(AgentCode)
