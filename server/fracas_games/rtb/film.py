"""What a replay shows of a battle."""

import math

from fracas_games.film import Figure, Film, add_figure
from fracas_games.rtb.state import Battle
from fracas_jit import Record, Records

SCALE = 100
STATUS, ROBOT, COOKIE, MINE, SHOT, IMPACT, EXPLOSION = range(1, 8)
HIT, DEATH = 1, 2
FILM = Film(
    (
        Figure("status", ("player", "score", "energy"), key=1),
        Figure("robot", ("player", "x", "y", "heading", "cannon", "radar", "range"), key=1),
        Figure("cookie", ("x", "y")),
        Figure("mine", ("x", "y")),
        Figure("shot", ("player", "id", "x", "y", "size"), key=2),  # The size is the root of its energy.
        Figure("impact", ("player", "x", "y", "bearing")),  # A robot, and where it was hurt.
        Figure("explosion", ("player", "x", "y")),
    ),
    marks=("hit", "death"),
    scale=SCALE,
)
_LONGEST_RAY = 1000.0


def shoot(battle: Battle, count: Record, words: Records) -> int:
    """What changes least often comes first, so that it stays in the same columns and packs well."""
    for seat in range(len(battle.seats)):
        energy = max(battle.robots[battle.seats[seat].robot].energy, 0.0)
        add_figure(count, words, STATUS, SCALE, (float(seat), battle.seats[seat].points, energy))
    for seat in range(len(battle.seats)):
        robot = battle.robots[battle.seats[seat].robot]
        if robot.alive:
            body = robot.body.angle
            cannon, radar = _degrees(body + robot.cannon.angle), _degrees(body + robot.radar.angle)
            ray = min(robot.reading.distance, _LONGEST_RAY) if robot.time > 0 else 0.0
            values = (float(seat), robot.x, robot.y, _degrees(body), cannon, radar, ray)
            add_figure(count, words, ROBOT, SCALE, values)
    for index in range(battle.round.cookie_count):
        add_figure(count, words, COOKIE, SCALE, (battle.cookies[index].x, battle.cookies[index].y))
    for index in range(battle.round.mine_count):
        add_figure(count, words, MINE, SCALE, (battle.mines[index].x, battle.mines[index].y))
    for index in range(battle.round.shot_count):
        shot = battle.shots[index]
        size = math.sqrt(shot.energy)
        add_figure(count, words, SHOT, SCALE, (float(shot.owner), float(shot.id), shot.x, shot.y, size))
    marks = 0
    for index in range(len(battle.robots)):
        if battle.robots[index].alive or battle.robots[index].dying:
            marks |= _shoot_harm(battle.robots[index], battle.events[index], count, words)
    return marks


def _degrees(angle: float) -> float:
    return math.degrees(angle) % 360


def _shoot_harm(robot: Record, events: Records, count: Record, words: Records) -> int:
    if robot.dying:
        add_figure(count, words, EXPLOSION, SCALE, (float(robot.seat), robot.x, robot.y))
        return DEATH
    for index in range(robot.event_count):
        event = events[index]
        if event.kind == "collision" and (event.object == "shot" or event.object == "mine"):
            bearing = _degrees(robot.body.angle + event.angle)
            add_figure(count, words, IMPACT, SCALE, (float(robot.seat), robot.x, robot.y, bearing))
            return HIT
    return 0
