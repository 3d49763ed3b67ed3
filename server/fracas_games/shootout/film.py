"""What a replay shows of a shootout: the ball as it is kicked, and then where it ends."""

import math

from fracas_games.film import Figure, Film, add_figure
from fracas_games.shootout.drawing import DRAWING, SPOT
from fracas_games.shootout.flight import REACH_ACROSS, REACH_UP, grid_point, pace
from fracas_games.shootout.state import LAST, NOW, Shootout
from fracas_jit import Record, Records

SCALE = 100
STATUS, BOARD, SHOOTER, KEEPER, BALL, AIM, RESULT = range(1, 8)
SCORED, PLAY_BEGINS = 1, 2
FILM = Film(
    (
        Figure("status", ("player", "score"), key=1),
        Figure("board", ("kick", "playing", "breeze", "windy")),
        Figure("shooter", ("player",), key=1),
        Figure("keeper", ("player", "x", "y", "lean"), key=1),
        Figure("ball", ("id", "x", "y", "nearness"), key=1),
        Figure("aim", ("player", "x", "y")),
        Figure("result", ("player", "x", "y", "reach_across", "reach_up", "goal", "save", "miss")),
    ),
    marks=("goal", "play"),
    scale=SCALE,
    drawing=DRAWING,
)
STANDING_HANDS = 2.1


def shoot(match: Shootout, count: Record, words: Records) -> int:
    round = match.round
    settled = round.has_result and not round.in_flight
    attempt, number = match.attempts[LAST if settled else NOW], round.taken + (0 if settled else 1)
    playing = attempt.phase == "play"
    for seat in range(2):
        add_figure(count, words, STATUS, SCALE, (float(seat), float(match.tallies[seat].score)))
    in_phase = number - round.learn_kicks if playing else number
    wind = float(attempt.wind)
    add_figure(count, words, BOARD, SCALE, (float(in_phase), one_if(playing), wind, one_if(wind != 0)))
    add_figure(count, words, SHOOTER, SCALE, (float(round.shooter),))
    keeper, ball = float(1 - round.shooter), float(number % 2)  # A new ball does not glide back to the spot.
    if settled:
        shoot_result(attempt, keeper, ball, count, words)
        return SCORED if playing and attempt.kind == "goal" else 0
    add_figure(count, words, KEEPER, SCALE, (keeper, 0.0, STANDING_HANDS, 90.0))
    add_figure(count, words, BALL, SCALE, (ball, 0.0, SPOT, 1.0))
    if round.in_flight:
        x, y = grid_point(attempt.kick.direction, attempt.kick.height)
        add_figure(count, words, AIM, SCALE, (float(round.shooter), x, y))
    return PLAY_BEGINS if round.in_flight and round.taken == round.learn_kicks else 0


def shoot_result(attempt: Record, keeper: float, ball: float, count: Record, words: Records) -> None:
    x, y = grid_point(attempt.dive.angle, attempt.dive.height)
    # The body trails from the hands to the ground, so a low ball in the middle is met lying down.
    rise = math.degrees(math.asin(min(y / STANDING_HANDS, 1.0)))
    lean = rise if x == 0 else min(rise, 40.0) if x > 0 else 180 - min(rise, 40.0)
    add_figure(count, words, KEEPER, SCALE, (keeper, x, y, lean))
    add_figure(count, words, BALL, SCALE, (ball, attempt.x, attempt.y, 0.0))
    across, up = REACH_ACROSS / pace(attempt.kick), REACH_UP / pace(attempt.kick)
    goal, save = one_if(attempt.kind == "goal"), one_if(attempt.kind == "save")
    add_figure(count, words, RESULT, SCALE, (keeper, x, y, across, up, goal, save, 1 - goal - save))


def one_if(condition: bool) -> float:
    return 1.0 if condition else 0.0
