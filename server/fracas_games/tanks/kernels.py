"""A round of tanks, from its start to its end."""

import math

from fracas_games.chance import uniform
from fracas_games.game import Inputs
from fracas_games.tanks.bullets import fire_guns, fly_bullets
from fracas_games.tanks.energy import halt, kill
from fracas_games.tanks.geometry import TAU, boxes_overlap, refresh_box
from fracas_games.tanks.motion import move_tanks
from fracas_games.tanks.scoring import settle_deaths
from fracas_games.tanks.senses import observe, pass_signals, scan
from fracas_games.tanks.state import SIZE, Battle
from fracas_jit import Record, Records
from fracas_protocol.tanks import DROID_BONUS

__all__ = ["carry_on", "must_act", "observe", "start_round", "step"]

START_ENERGY, LEADER_ENERGY, START_HEAT = 100.0, 200.0, 3.0
PLACING_TRIES = 1000


def start_round(battle: Battle, inputs: Inputs) -> None:
    round = battle.round
    round.turn = round.idle = round.bullet_count = 0
    round.pool, round.living, round.teams_left = 0.0, len(battle.tanks), len(battle.teams)
    seat = 0
    for player in range(len(battle.teams)):
        team = battle.teams[player]
        team.members = team.living = inputs.rules.team_sizes[player]
        team.placed = False
        for number in range(1, team.members + 1):
            tank = battle.tanks[seat]
            tank.player, tank.number = player, number
            tank.speed, tank.heat = 0.0, START_HEAT
            tank.energy = LEADER_ENERGY if number == 1 and team.members > 1 else START_ENERGY
            tank.alive, tank.blocked, tank.droid = True, False, False
            tank.fired = tank.event_count = tank.scan_count = 0
            place(battle.tanks, seat, inputs.rules, inputs.streams[seat])
            seat += 1
        for victim in range(len(battle.tanks)):
            battle.tallies[player, victim] = 0.0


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
        tank, command, order = battle.tanks[seat], battle.tanks[seat].command, inputs.orders[seat]
        if battle.round.turn == 0 and order.droid:
            tank.droid = True
            tank.energy += DROID_BONUS
        command.speed, command.fire, command.rescan = order.speed, order.fire, order.rescan
        command.body = math.radians(order.turn)
        command.gun = math.radians(order.gun_turn)
        command.radar = math.radians(order.radar_turn)
    return play_tick(battle, inputs)


def play_tick(battle: Battle, inputs: Inputs) -> bool:
    """Carry out the tanks' commands."""
    stream, living = inputs.streams[len(battle.tanks)], battle.round.living
    begin_tick(battle, inputs.seats)
    fire_guns(battle)
    fly_bullets(battle, inputs.rules, stream)
    move_tanks(battle, inputs.rules, stream)
    scan(battle)
    if len(battle.tanks) > len(battle.teams):
        pass_signals(battle, inputs.orders)
    if battle.round.living < living:
        settle_deaths(battle)
    battle.round.idle += 1
    battle.round.turn += 1
    over: bool = battle.round.teams_left <= 1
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


def must_act(battle: Battle, seat: int) -> bool:
    alive: bool = battle.tanks[seat].alive
    return alive


def carry_on(order: Record) -> None:
    order.fire, order.signal = 0.0, 0
