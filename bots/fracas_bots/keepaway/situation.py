"""The state variables of the keeper that has the ball: 13 in three against two.

That keeper is K1. Its teammates K2, K3... and the takers T1, T2... are ranked by their distance from it.
C is the centre. Only the nearest four of each side are ranked, so that one layout serves every size of team.
"""

from dataclasses import dataclass

from fracas import Floats, Ints, floats, hypot, ints, soccer
from fracas_bots.soccer.world import Track, World

RANKS = 4
HOLD = 0  # Any other choice is a pass: 1 to K2, 2 to K3 and so on.

# Where each group of variables begins. Those after the first have one for each rank.
OWN_TO_CENTRE = 0
MATE_DISTANCE, MATE_TO_CENTRE, MATE_TO_TAKER, MATE_ANGLE, TAKER_DISTANCE, TAKER_TO_CENTRE = range(
    1, 1 + 6 * RANKS, RANKS
)
VARIABLES = 1 + 6 * RANKS


@dataclass
class Situation:
    variables: Floats = floats(VARIABLES)  # In metres and degrees.
    mates: Ints = ints(RANKS)  # By rank: an index into the world's.
    takers: Ints = ints(RANKS)
    mate_count: int = 0
    taker_count: int = 0


def assess(situation: Situation, world: World, own: int, mates: int, takers: int) -> None:
    me, variables = world.mates[own], situation.variables
    situation.mate_count = _rank(situation.mates, variables[MATE_DISTANCE:], world.mates, mates, me, own)
    situation.taker_count = _rank(situation.takers, variables[TAKER_DISTANCE:], world.rivals, takers, me, -1)
    variables[OWN_TO_CENTRE] = hypot(me.x, me.y)
    for rank in range(situation.taker_count):
        taker = world.rivals[situation.takers[rank]]
        variables[TAKER_TO_CENTRE + rank] = hypot(taker.x, taker.y)
    for rank in range(situation.mate_count):
        mate = world.mates[situation.mates[rank]]
        room, angle = openness(me.x, me.y, mate, world.rivals, takers, -1)
        variables[MATE_TO_CENTRE + rank] = hypot(mate.x, mate.y)
        variables[MATE_TO_TAKER + rank], variables[MATE_ANGLE + rank] = room, angle


def openness(
    x: float, y: float, keeper: Track, takers: list[Track], count: int, but: int
) -> tuple[float, float]:
    """The distance from a keeper to the nearest taker, and the least angle at (x, y) between it and one."""
    lane = soccer.angle_of(keeper.x - x, keeper.y - y)
    room, angle = 1000.0, 180.0
    for index in range(count):
        taker = takers[index]
        if index != but:
            room = min(room, hypot(taker.x - keeper.x, taker.y - keeper.y))
            angle = min(angle, abs(soccer.relative(soccer.angle_of(taker.x - x, taker.y - y) - lane)))
    return room, angle


def _rank(ranked: Ints, distances: Floats, tracks: list[Track], count: int, me: Track, but: int) -> int:
    """Insert each into the lists, nearest first. Gives how many they hold."""
    held = 0
    for index in range(count):
        distance = hypot(tracks[index].x - me.x, tracks[index].y - me.y)
        if index != but and (held < RANKS or distance < distances[RANKS - 1]):
            held = min(held + 1, RANKS)
            at = held - 1
            while at > 0 and distances[at - 1] > distance:
                ranked[at], distances[at] = ranked[at - 1], distances[at - 1]
                at -= 1
            ranked[at], distances[at] = index, distance
    return held
