"""A round of tanks, from its start to its end."""

import math

from fracas_games.chance import uniform
from fracas_games.game import Inputs
from fracas_games.tanks.bullets import fire_guns, fly_bullets
from fracas_games.tanks.energy import halt, kill
from fracas_games.tanks.geometry import TAU, boxes_overlap, refresh_box
from fracas_games.tanks.motion import move_tanks
from fracas_games.tanks.senses import observe, scan, tell
from fracas_games.tanks.state import SIZE, Battle
from fracas_jit import Record, Records

__all__ = ["carry_on", "must_act", "observe", "start_round", "step"]

START_ENERGY, START_HEAT = 100.0, 3.0
PLACING_TRIES = 1000
SURVIVAL_POINTS, LAST_SURVIVOR_POINTS = 50.0, 10.0


def start_round(battle: Battle, inputs: Inputs) -> None:
    round = battle.round
    round.turn = round.idle = round.bullet_count = 0
    round.pool, round.living = 0.0, len(battle.tanks)
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        tank.speed, tank.energy, tank.heat = 0.0, START_ENERGY, START_HEAT
        tank.alive, tank.blocked = True, False
        tank.fired = tank.event_count = tank.scan_count = 0
        place(battle.tanks, seat, inputs.rules, inputs.streams[seat])
        for victim in range(len(battle.tanks)):
            battle.tallies[seat, victim] = 0.0


def place(tanks: Records, seat: int, rules: Record, stream: Record) -> None:
    tank = tanks[seat]
    tank.body = tank.gun = tank.radar = tank.last_radar = TAU * uniform(stream)
    for _ in range(PLACING_TRIES):
        tank.x = SIZE + (rules.width - 2 * SIZE) * uniform(stream)
        tank.y = SIZE + (rules.height - 2 * SIZE) * uniform(stream)
        refresh_box(tank)
        overlaps = False
        for earlier in range(seat):
            overlaps |= boxes_overlap(tank, tanks[earlier])
        if not overlaps:
            return


def step(battle: Battle, inputs: Inputs) -> bool:
    for seat in range(len(battle.tanks)):
        command, order = battle.tanks[seat].command, inputs.orders[seat]
        command.speed, command.fire, command.rescan = order.speed, order.fire, order.rescan
        command.body = math.radians(order.turn)
        command.gun = math.radians(order.gun_turn)
        command.radar = math.radians(order.radar_turn)
    return play_tick(battle, inputs)


def play_tick(battle: Battle, inputs: Inputs) -> bool:
    """Carry out the tanks' commands."""
    stream = inputs.streams[len(battle.tanks)]
    begin_tick(battle, inputs.seats)
    fire_guns(battle)
    fly_bullets(battle, inputs.rules, stream)
    move_tanks(battle, inputs.rules, stream)
    scan(battle)
    settle_deaths(battle)
    battle.round.idle += 1
    battle.round.turn += 1
    over: bool = battle.round.living <= 1
    return over


def begin_tick(battle: Battle, seats: Records) -> None:
    for seat in range(len(battle.tanks)):
        tank = battle.tanks[seat]
        tank.present = tank.alive
        if tank.alive:  # A dead tank keeps its last events until the round ends.
            tank.event_count = tank.scan_count = 0
            if seats[seat].out:
                kill(battle, seat)
            elif tank.energy == 0:
                halt(tank)


def settle_deaths(battle: Battle) -> None:
    living = battle.round.living
    for dead in range(len(battle.tanks)):
        tank = battle.tanks[dead]
        if tank.present and not tank.alive:
            tank.score.firsts += living == 0
            tank.score.seconds += living == 1
            tank.score.thirds += living == 2
            for seat in range(len(battle.tanks)):
                if battle.tanks[seat].alive:
                    battle.tanks[seat].score.survival += SURVIVAL_POINTS
                    battle.events[tell(battle, seat, "robot_death")].player = dead
    for seat in range(len(battle.tanks)):
        if living == 1 and battle.tanks[seat].alive:
            score = battle.tanks[seat].score
            score.last_survivor += LAST_SURVIVOR_POINTS * (len(battle.tanks) - 1)
            score.firsts += 1
            score.wins += 1
            tell(battle, seat, "win")


def must_act(battle: Battle, seat: int) -> bool:
    alive: bool = battle.tanks[seat].alive
    return alive


def carry_on(order: Record) -> None:
    order.fire = 0.0
