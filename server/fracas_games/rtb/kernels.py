"""A round of RealTimeBattle, from its start to its end."""

import math

from fracas_games.game import Inputs
from fracas_games.rtb.driving import drive
from fracas_games.rtb.placing import place_robots, shuffle_seats, spawn_items
from fracas_games.rtb.senses import level, note_motion, observe, scan
from fracas_games.rtb.shots import fire, fly_shots
from fracas_games.rtb.state import Battle
from fracas_games.rtb.turning import FREE, command_turns, set_turn, turn_parts
from fracas_jit import Record, Records, outlined
from fracas_protocol.rtb import NEVER

__all__ = ["carry_on", "must_act", "observe", "start_round", "step"]

_PLACING_ATTEMPTS = 1000  # A match is refused unless a trial has found room within a few.


@outlined
def start_round(battle: Battle, inputs: Inputs) -> None:
    round, rules = battle.round, inputs.rules
    round.time, round.living = 0.0, len(battle.robots)
    round.shot_count = round.cookie_count = round.mine_count = round.made = 0
    shuffle_seats(battle, inputs.streams[len(battle.robots)])
    place_robots(battle, rules, inputs.streams, _PLACING_ATTEMPTS)
    for index in range(len(battle.robots)):
        _reset(battle.robots[index], rules)


def _reset(robot: Record, rules: Record) -> None:
    robot.vx = robot.vy = robot.charge = robot.throttle = robot.brake = 0.0
    robot.alive, robot.dying, robot.team, robot.event_count = True, False, 0, 0
    robot.shots_lost = 0
    robot.energy, robot.level = rules.start_energy, level(rules.start_energy, rules)
    robot.cannon.angle = robot.radar.angle = 0.0
    set_turn(robot.body, 0.0, -NEVER, NEVER, FREE)
    set_turn(robot.cannon, 0.0, -NEVER, NEVER, FREE)
    set_turn(robot.radar, 0.0, -NEVER, NEVER, FREE)
    robot.dx, robot.dy = math.cos(robot.body.angle), math.sin(robot.body.angle)
    robot.start_x, robot.start_y, robot.start_heading = robot.x, robot.y, robot.body.angle
    note_motion(robot, rules, 0.0)
    reading = robot.reading
    reading.object, reading.distance, reading.angle = "nothing", NEVER, 0.0
    reading.energy, reading.teammate, reading.earlier_events = 0.0, False, 0


def step(battle: Battle, inputs: Inputs) -> bool:
    begin_step(battle, inputs.seats)
    for index in range(len(battle.robots)):
        if battle.robots[index].alive:
            obey(battle, inputs.rules, index, inputs.orders[battle.robots[index].seat])
    return finish_step(battle, inputs.rules, inputs.streams[len(battle.robots)])


def begin_step(battle: Battle, seats: Records) -> None:
    for index in range(len(battle.robots)):
        robot = battle.robots[index]
        if robot.alive:  # A dead robot keeps its last events until the round ends.
            robot.event_count = 0
            if seats[robot.seat].out:
                robot.alive, robot.energy = False, 0.0


def obey(battle: Battle, rules: Record, index: int, order: Record) -> None:
    robot = battle.robots[index]
    if battle.round.time == 0 and order.team != 0:
        robot.team = order.team
    if not math.isnan(order.accelerate):  # As it is when left out.
        robot.throttle = min(max(order.accelerate, rules.min_acceleration), rules.max_acceleration)
    if not math.isnan(order.brake):
        robot.brake = min(max(order.brake, 0.0), 1.0)
    command_turns(robot, order, rules)
    energy = min(order.shoot, robot.charge)
    if energy >= rules.shot_min_energy and energy > 0:
        fire(battle, rules, index, energy)


def finish_step(battle: Battle, rules: Record, stream: Record) -> bool:
    """All that follows the robots' commands."""
    round, seconds = battle.round, rules.step_seconds
    round.time += seconds
    fly_shots(battle, rules)
    for index in range(len(battle.robots)):
        robot = battle.robots[index]
        if robot.alive:
            turn_parts(battle, index, seconds)
            robot.charge = min(rules.shot_max_energy, robot.charge + seconds * rules.shot_refill)
            scan(battle, rules, index)
            note_motion(robot, rules, round.time)
            drive(battle, rules, index)
    _settle_deaths(battle, rules)
    if round.living <= 1 or round.time > rules.timeout:
        _reward_survivors(battle)
        return True
    spawn_items(battle, rules, stream)
    return False


def _settle_deaths(battle: Battle, rules: Record) -> None:
    dying = 0
    for index in range(len(battle.robots)):
        robot = battle.robots[index]
        robot.level = level(robot.energy, rules)
        robot.dying = robot.present and not robot.alive
        robot.present = robot.alive
        dying += robot.dying
    battle.round.living -= dying
    for index in range(len(battle.robots) if dying else 0):
        if battle.robots[index].dying:
            seat = battle.seats[battle.robots[index].seat]
            seat.points += len(battle.robots) - battle.round.living - (dying - 1) / 2
            seat.deaths += 1


def _reward_survivors(battle: Battle) -> None:
    living = battle.round.living
    for index in range(len(battle.robots)):
        if battle.robots[index].alive:
            seat = battle.seats[battle.robots[index].seat]
            seat.points += len(battle.robots) - (living - 1)
            seat.wins += living == 1
            seat.timeouts += living > 1


def must_act(battle: Battle, seat: int) -> bool:
    alive: bool = battle.robots[battle.seats[seat].robot].alive
    return alive


def carry_on(order: Record) -> None:
    """Commands hold by themselves. Repeating them would shoot again, and start each `rotate_by` afresh."""
    order.shoot = 0.0
    order.body.kind = order.cannon.kind = order.radar.kind = "keep"
