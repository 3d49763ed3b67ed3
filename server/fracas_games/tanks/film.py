"""What a replay shows of a battle."""

import math

from fracas_games.film import Figure, Film, add_figure
from fracas_games.tanks.drawing import DRAWING, HEADINGS
from fracas_games.tanks.geometry import relative
from fracas_games.tanks.state import Battle
from fracas_jit import Record, Records

SCALE = 10
STATUS, TANK, BULLET, IMPACT, EXPLOSION = range(1, 6)
HIT, DEATH = 1, 2
FILM = Film(
    (
        Figure("status", ("player", "score", "energy"), key=1),
        Figure("tank", ("player", "number", "radar", "energy", "x", "y", *HEADINGS, "sweep"), key=2),
        Figure("bullet", ("player", "number", "id", "x", "y", "power"), key=3),
        Figure("impact", ("player", "x", "y", "power")),
        Figure("explosion", ("player", "x", "y")),
    ),
    marks=("hit", "death"),
    scale=SCALE,
    drawing=DRAWING,
)


def shoot(battle: Battle, count: Record, words: Records) -> int:
    """What changes least often comes first, so that it stays in the same columns and packs well."""
    leader = 0
    for player in range(len(battle.teams)):
        team, score, energy = battle.teams[player], battle.teams[player].score, 0.0
        for seat in range(leader, leader + team.members):
            energy += battle.tanks[seat].energy
        leader += team.members
        total = score.survival + score.last_survivor + score.bullet_damage + score.bullet_bonus
        total += score.ram_damage + score.ram_bonus
        add_figure(count, words, STATUS, SCALE, (float(player), total, energy / team.members))
    for tank in battle.tanks:
        if tank.alive:
            who = float(tank.player), float(tank.number), 0.0 if tank.droid else 1.0, tank.energy
            headings = math.degrees(tank.body), math.degrees(tank.gun), math.degrees(tank.radar)
            sweep = math.degrees(relative(tank.radar - tank.last_radar))
            add_figure(count, words, TANK, SCALE, (*who, tank.x, tank.y, *headings, sweep))
    for index in range(battle.round.bullet_count):
        shot = battle.bullets[index]
        whose = float(shot.player), float(shot.number), float(shot.id)
        add_figure(count, words, BULLET, SCALE, (*whose, shot.x, shot.y, shot.power))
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
            for other in battle.tanks:
                if other.player == event.player and other.number == event.number:
                    x, y = (tank.x + other.x) / 2, (tank.y + other.y) / 2
                    add_figure(count, words, IMPACT, SCALE, (float(tank.player), x, y, 0.0))
        elif event.kind == "death":
            add_figure(count, words, EXPLOSION, SCALE, (float(tank.player), tank.x, tank.y))
            marks |= DEATH
    return marks
