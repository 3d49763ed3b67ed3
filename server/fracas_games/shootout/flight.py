"""Where a kick goes, and whether a dive stops it. Lengths are metres, from the middle of the goal line."""

from fracas_games.chance import uniform
from fracas_jit import Record

POST, BAR, RANGE = 3.66, 2.44, 11.0
STEP_ACROSS, LOWEST, STEP_UP = 1.6, 0.2, 1.0
USUAL_SPEED, SPEED_STEP = 22.0, 6.0  # Metres a second.
# Each way, at the usual speed. Scatter grows with the speed, and reach with the time of flight.
SCATTER_ACROSS, SCATTER_UP = 0.6, 0.3
REACH_ACROSS, REACH_UP = 0.8, 0.5
DRIFT = 0.5  # The share of the wind's speed that the ball takes on.


def grid_point(across: int, up: int) -> tuple[float, float]:
    return STEP_ACROSS * across, LOWEST + STEP_UP * up


def pace(kick: Record) -> float:
    """Its speed, as a multiple of the usual."""
    speed: float = USUAL_SPEED + SPEED_STEP * kick.power
    return speed / USUAL_SPEED


def fly(attempt: Record, gravity: float, stream: Record) -> None:
    kick = attempt.kick
    seconds = RANGE / (USUAL_SPEED * pace(kick))
    x, y = grid_point(kick.direction, kick.height)
    x += DRIFT * attempt.wind * seconds + SCATTER_ACROSS * pace(kick) * (2 * uniform(stream) - 1)
    y += -gravity * seconds * seconds / 2 + SCATTER_UP * pace(kick) * (2 * uniform(stream) - 1)
    # Players are told these, and all the bits of a draw would give away the draws to come.
    attempt.x, attempt.y = round(1000 * x) / 1000, round(1000 * max(y, 0.0)) / 1000


def judge(attempt: Record) -> None:
    x, y = grid_point(attempt.dive.angle, attempt.dive.height)
    haste = pace(attempt.kick)
    if abs(attempt.x) > POST or attempt.y > BAR:
        attempt.kind = "miss"
    elif abs(attempt.x - x) <= REACH_ACROSS / haste and abs(attempt.y - y) <= REACH_UP / haste:
        attempt.kind = "save"
    else:
        attempt.kind = "goal"
