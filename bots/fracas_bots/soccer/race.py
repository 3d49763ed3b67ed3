"""Who gets to the ball first, and so which team has it."""

from dataclasses import dataclass

from fracas import hypot
from fracas_bots.soccer.world import TEAM_SIZE, Track, World
from fracas_jit import outlined
from fracas_protocol.pitch import BALL_DECAY, GOAL_AREA_Y

TRUSTED = 15  # A player that was seen longer ago could be anywhere.
NEVER = 200.0
CONTROL = 1.2  # A player this near the ball is taken to have it.


@dataclass
class Race:
    """Times are cycles to the ball. The goalie is left out of those of its teammates."""

    mine: float = NEVER
    mate: float = NEVER
    rival: float = NEVER
    ahead: int = 0  # Teammates that would be there before this player.
    ours: bool = False
    we_touched: bool = False  # Last, as far as this player saw.


def run_race(world: World, race: Race, number: int) -> None:
    ball = world.ball
    race.mine = cycles_to_ball(world.mates[number - 1], ball, NEVER)
    race.mate, race.rival, race.ahead = NEVER, NEVER, 0
    for index in range(TEAM_SIZE):
        mate, rival = world.mates[index], world.rivals[index]
        if index not in (0, number - 1) and mate.age <= TRUSTED:
            cycles = cycles_to_ball(mate, ball, max(race.mate, race.mine) if race.ahead < 3 else race.mate)
            race.mate = min(race.mate, cycles)
            race.ahead += cycles < race.mine
        if rival.age <= TRUSTED:
            race.rival = min(race.rival, cycles_to_ball(rival, ball, race.rival))
    lead = race.rival - min(race.mine, race.mate)
    if abs(lead) >= 2:  # A close race changes nobody's mind.
        race.ours = lead > 0
    if min(race.rival, race.mate) < 1:
        race.we_touched = race.rival >= 1


@outlined
def cycles_to_ball(player: Track, ball: Track, limit: float) -> float:
    """The fraction breaks ties, by how much it has in hand. NEVER if it is more than `limit`."""
    x, y, vx, vy = ball.x - player.x, ball.y - player.y, ball.vx, ball.vy
    for cycles in range(int(limit) + 1):
        covered = CONTROL + max(cycles - 1, 0)
        if x * x + y * y <= covered * covered:
            return cycles + hypot(x, y) / covered * 0.99
        if vx * vx + vy * vy < 0.01:
            return max(hypot(x, y) + 2 - CONTROL, cycles)
        x, y, vx, vy = x + vx, y + vy, vx * BALL_DECAY, vy * BALL_DECAY
    return NEVER


def offside_line(world: World) -> float:
    """The last rival is passed over if it stands where a goalie would. Otherwise the goalie is unseen."""
    last, second, in_goal = 0.0, 0.0, False
    for rival in world.rivals:
        if rival.age <= 2 * TRUSTED:
            if rival.x > last:
                last, second, in_goal = rival.x, last, rival.x > 43 and abs(rival.y) < GOAL_AREA_Y
            else:
                second = max(second, rival.x)
    return max(second if in_goal else last, world.ball.x)
