"""The measures and angles of soccer and keepaway, for their rules and their bots alike."""

import math

from fracas_protocol.soccer import Width

HALF_LENGTH, HALF_WIDTH = 52.5, 34.0
PENALTY_AREA_X, PENALTY_AREA_Y = 36.0, 20.16  # An area is |x| >= its X, |y| <= its Y.
GOAL_AREA_X, GOAL_AREA_Y = 47.0, 9.16
GOAL_Y = 7.01  # Half the goal's mouth.

BALL_RADIUS, BALL_DECAY, BALL_TOP_SPEED, BALL_TOP_ACCELERATION = 0.085, 0.94, 3.0, 2.7
PLAYER_RADIUS, PLAYER_TOP_SPEED, PLAYER_TOP_ACCELERATION = 0.3, 1.05, 1.0
TOUCHING = PLAYER_RADIUS + BALL_RADIUS  # Between the centres of a player and the ball.

KICK_RATE = 0.027
TACKLE_LENGTH, TACKLE_WIDTH = 2.0, 1.25
CATCH_LENGTH, CATCH_WIDTH = 1.2, 1.0
FULL_STAMINA, TIRED_STAMINA = 8000.0, 2400.0
CYCLES_A_SECOND = 10
OFFENCES = ("offside", "free_kick_fault", "catch_fault", "back_pass", "foul_charge")
STOPPAGES = ("goal", *OFFENCES)  # The modes, after the kick-off, in which the clock stands still.
FEELING_RANGE = 3.0  # What is this near is noticed even outside the view cone.
CLEAR_RANGE = 20.0  # Details fade from here to twice as far.


def relative(angle: float) -> float:
    """The same direction from -180 up to 180: the short way round."""
    return angle if -180 <= angle < 180 else (angle + 180) % 360 - 180


def angle_of(x: float, y: float) -> float:
    return math.degrees(math.atan2(y, x))


def project(x: float, y: float, angle: float, distance: float) -> tuple[float, float]:
    """The point reached by going `distance` along `angle`."""
    return x + distance * math.cos(math.radians(angle)), y + distance * math.sin(math.radians(angle))


def cone_angle(width: Width) -> float:
    return 60.0 if width == "narrow" else 120.0 if width == "normal" else 180.0


def rounded(value: float, step: float) -> float:
    return round(value / step) * step


def blurred(distance: float, step: float) -> float:
    """A distance as it is seen: rounded on a logarithmic scale."""
    return math.exp(rounded(math.log(distance + 1e-10), step))


def dash_efficiency(direction: float) -> float:
    """1 straight ahead, 0.4 sideways and 0.7 backwards."""
    off = abs(direction) / 90
    return 1 - 0.6 * off if off <= 1 else 0.1 + 0.3 * off
