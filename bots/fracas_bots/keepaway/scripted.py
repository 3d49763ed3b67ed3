"""The benchmark's fixed policies. They share their code, so that it is compiled once."""

from dataclasses import dataclass
from typing import Literal

from fracas import Bot, random, soccer
from fracas_bots.keepaway.keeping import carry_out, must_choose
from fracas_bots.keepaway.player import Player, team_bot
from fracas_bots.keepaway.situation import HOLD, MATE_ANGLE, MATE_TO_TAKER, TAKER_DISTANCE, Situation
from fracas_bots.keepaway.taking import take

Policy = Literal["hold", "random", "hand-coded"]


@dataclass
class Memory(Player):
    policy: Policy = "hand-coded"
    # The published settings of the hand-coded policy.
    hold_distance: float = 5.0
    room_weight: float = 4.0
    pass_score: float = 90.0


def tick(view: soccer.View, memory: Memory, order: soccer.Order) -> None:
    mind = memory.mind
    if not mind.keeping:
        take(view, mind, order)
    elif must_choose(view, mind, order):
        choice = HOLD
        if memory.policy == "random":
            choice = int(random(memory) * (1 + mind.situation.mate_count))
        elif memory.policy == "hand-coded":
            choice = hand_coded(memory, mind.situation)
        carry_out(view.me, mind, order, choice)


def hand_coded(memory: Memory, situation: Situation) -> int:
    """Hold until a taker is near. Then pass to the most open teammate, if any is open enough."""
    variables, choice, best = situation.variables, HOLD, memory.pass_score
    if variables[TAKER_DISTANCE] <= memory.hold_distance:
        for rank in range(situation.mate_count):
            score = memory.room_weight * variables[MATE_TO_TAKER + rank] + variables[MATE_ANGLE + rank]
            if score > best:
                choice, best = 1 + rank, score
    return choice


def team(policy: Policy) -> Bot:
    return team_bot(tick, Memory, options={"policy": policy})
