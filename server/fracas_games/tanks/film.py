"""What a replay shows of a battle."""

import math

from fracas_games.film import Figure, Film, add_figure
from fracas_games.tanks.drawing import DRAWING
from fracas_games.tanks.geometry import relative
from fracas_games.tanks.state import Battle, list_bounds
from fracas_jit import Record, Records
from fracas_protocol.tanks import Rules

SCALE = 10
STATUS, TANK, BULLET, IMPACT, EXPLOSION = range(1, 6)
HIT, DEATH = 1, 2
FILM = Film(
    (
        Figure("status", ("player", "score", "energy"), key=1),
        Figure("tank", ("player", "x", "y", "heading", "gun_heading", "radar_heading", "sweep"), key=1),
        Figure("bullet", ("player", "id", "x", "y", "power"), key=2),
        Figure("impact", ("player", "x", "y", "power")),
        Figure("explosion", ("player", "x", "y")),
    ),
    marks=("hit", "death"),
    scale=SCALE,
    drawing=DRAWING,
)


def frame_bound(rules: Rules, players: int) -> int:
    """Each tank has its status, and may ram and die. A bullet is in flight, or else may have hit."""
    status, tank, bullet, impact, explosion = (1 + len(figure.columns) for figure in FILM.figures)
    bullets = list_bounds(rules, players)["bullets"]
    return players * (status + tank + impact + explosion + bullets * max(bullet, impact))


def shoot(battle: Battle, count: Record, words: Records) -> int:
    """What changes least often comes first, so that it stays in the same columns and packs well."""
    for seat in range(len(battle.tanks)):
        tank, score = battle.tanks[seat], battle.tanks[seat].score
        total = score.survival + score.last_survivor + score.bullet_damage + score.bullet_bonus
        add_figure(
            count,
            words,
            STATUS,
            SCALE,
            (float(seat), total + score.ram_damage + score.ram_bonus, tank.energy),
        )
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        if tank.alive:
            headings = math.degrees(tank.body), math.degrees(tank.gun), math.degrees(tank.radar)
            sweep = math.degrees(relative(tank.radar - tank.last_radar))
            values = (float(seat), tank.x, tank.y, headings[0], headings[1], headings[2], sweep)
            add_figure(count, words, TANK, SCALE, values)
    for index in range(battle.round.bullet_count):
        shot = battle.bullets[index]
        add_figure(
            count, words, BULLET, SCALE, (float(shot.owner), float(shot.id), shot.x, shot.y, shot.power)
        )
    marks = 0
    for seat in range(len(battle.tanks)):
        if battle.tanks[seat].present:
            marks |= shoot_events(battle, seat, count, words)
    return marks


def shoot_events(battle: Battle, seat: int, count: Record, words: Records) -> int:
    tank, marks = battle.tanks[seat], 0
    for index in range(tank.event_count):
        event = battle.events[seat, index]
        if event.kind == "hit_by_bullet" or event.kind == "bullet_hit_bullet":
            shot = event.bullet
            add_figure(count, words, IMPACT, SCALE, (float(shot.owner), shot.x, shot.y, shot.power))
            marks |= HIT if event.kind == "hit_by_bullet" else 0
        elif event.kind == "hit_robot" and event.at_fault:
            other = battle.tanks[event.player]
            add_figure(
                count,
                words,
                IMPACT,
                SCALE,
                (float(seat), (tank.x + other.x) / 2, (tank.y + other.y) / 2, 0.0),
            )
        elif event.kind == "death":
            add_figure(count, words, EXPLOSION, SCALE, (float(seat), tank.x, tank.y))
            marks |= DEATH
    return marks
