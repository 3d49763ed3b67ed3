"""Firing, and what bullets hit."""

import math

from fracas_games.tanks.energy import change_energy, kill
from fracas_games.tanks.geometry import PI, paths_cross, relative, segment_touches_box
from fracas_games.tanks.order_of_play import comes_first, draw_turns
from fracas_games.tanks.scoring import score_hit
from fracas_games.tanks.senses import describe_bullet, name_tank, tell
from fracas_games.tanks.state import Battle
from fracas_jit import Record

MIN_POWER, MAX_POWER = 0.1, 3.0
RADIUS = 3.0


def fire_guns(battle: Battle) -> None:
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        if tank.alive and tank.command.fire > 0 and tank.heat == 0 and tank.energy > 0:
            power = min(tank.energy, min(max(tank.command.fire, MIN_POWER), MAX_POWER))
            change_energy(battle.round, tank, -power)
            tank.heat = 1 + power / 5
            launch(battle.bullets[battle.round.bullet_count], tank, seat, power)
            battle.round.bullet_count += 1
            tank.fired += 1
            battle.teams[tank.player].score.shots += 1


def launch(bullet: Record, tank: Record, seat: int, power: float) -> None:
    bullet.player, bullet.number = tank.player, tank.number
    # Each tank numbers its own bullets: gaps in a shared count would tell it when others fire.
    bullet.id, bullet.owner, bullet.power = tank.fired, seat, power
    bullet.heading, bullet.x, bullet.y = tank.gun, tank.x, tank.y
    speed = 20 - 3 * max(power, MIN_POWER)
    bullet.step_x, bullet.step_y = speed * math.sin(tank.gun), speed * math.cos(tank.gun)
    bullet.flying, bullet.advanced = True, False


def fly_bullets(battle: Battle, rules: Record, stream: Record) -> None:
    turns = battle.turns[: battle.round.bullet_count]
    draw_turns(battle, turns, stream)
    for index in turns:
        bullet = battle.bullets[index]
        if not bullet.flying:
            continue
        bullet.last_x, bullet.last_y, bullet.advanced = bullet.x, bullet.y, True
        bullet.x += bullet.step_x
        bullet.y += bullet.step_y
        if reaches_wall(bullet, rules):
            bullet.flying = False
            describe_bullet(battle.events[tell(battle, bullet.owner, "bullet_missed")].bullet, bullet)
            continue
        victim = tank_in_path(battle, bullet, stream)
        if victim >= 0:
            hit_tank(battle, bullet, victim)
            continue
        other = bullet_in_path(battle, bullet, stream)
        if other >= 0:
            hit_bullet(battle, bullet, battle.bullets[other])
    remove_spent(battle)


def reaches_wall(bullet: Record, rules: Record) -> bool:
    low: bool = bullet.x - RADIUS <= 0 or bullet.y - RADIUS <= 0
    return low or bullet.x + RADIUS >= rules.width or bullet.y + RADIUS >= rules.height


def tank_in_path(battle: Battle, bullet: Record, stream: Record) -> int:
    first, found = -1, 0
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        target = seat != bullet.owner and tank.alive
        if target and segment_touches_box(bullet.last_x, bullet.last_y, bullet.x, bullet.y, tank):
            first = seat if comes_first(battle, found, stream) else first
            found += 1
    return first


def bullet_in_path(battle: Battle, bullet: Record, stream: Record) -> int:
    """One that has yet to move in this tick is still where its last segment was, as in Robocode."""
    first, found = -1, 0
    for index in range(battle.round.bullet_count):
        other = battle.bullets[index]
        if other.owner != bullet.owner and other.flying and other.advanced and paths_cross(bullet, other):
            first = index if comes_first(battle, found, stream) else first
            found += 1
    return first


def hit_tank(battle: Battle, bullet: Record, seat: int) -> None:
    owner, victim = battle.tanks[bullet.owner], battle.tanks[seat]
    bullet.flying = False
    damage = 4 * bullet.power + 2 * max(bullet.power - 1, 0.0)
    taken = min(damage, victim.energy)
    change_energy(battle.round, victim, -damage)
    if victim.energy == 0:
        kill(battle, seat)
    score_hit(battle, owner, seat, taken)
    if owner.alive:
        change_energy(battle.round, owner, 3 * bullet.power)

    felt = battle.events[tell(battle, seat, "hit_by_bullet")]
    felt.bearing = math.degrees(relative(bullet.heading + PI - victim.body))
    describe_bullet(felt.bullet, bullet)
    landed = battle.events[tell(battle, bullet.owner, "bullet_hit")]
    name_tank(landed, victim)
    landed.energy = victim.energy
    describe_bullet(landed.bullet, bullet)


def hit_bullet(battle: Battle, one: Record, other: Record) -> None:
    for bullet in (one, other):
        bullet.flying, bullet.x, bullet.y = False, bullet.last_x, bullet.last_y
    for own, theirs in ((one, other), (other, one)):
        event = battle.events[tell(battle, own.owner, "bullet_hit_bullet")]
        describe_bullet(event.bullet, own)
        describe_bullet(event.other, theirs)


def remove_spent(battle: Battle) -> None:
    kept = 0
    for index in range(battle.round.bullet_count):
        if battle.bullets[index].flying:
            if kept != index:
                battle.bullets[kept] = battle.bullets[index]
            kept += 1
    battle.round.bullet_count = kept
