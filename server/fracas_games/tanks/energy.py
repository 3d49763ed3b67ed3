"""Energy, inactivity and death."""

from fracas_games.tanks.senses import tell
from fracas_games.tanks.state import Battle
from fracas_jit import Record

LEAST_ENERGY = 0.01
ACTIVITY = 10.0  # Each time this much energy has been lost in combat, the idle count starts again.
DRAIN = 0.1
LEADER_LOSS = 30.0  # What the death of its leader costs each tank of a team.


def count_activity(round: Record, loss: float) -> None:
    round.pool += loss
    while round.pool >= ACTIVITY:
        round.pool -= ACTIVITY
        round.idle = 0


def halt(tank: Record) -> None:
    tank.command.speed = 0.0
    tank.command.body = 0.0


def change_energy(round: Record, tank: Record, change: float) -> None:
    """For all but wall damage and the drain, which are not combat."""
    energy = tank.energy + change
    if energy < tank.energy:
        count_activity(round, tank.energy - energy)
    tank.energy = energy
    if energy < LEAST_ENERGY:
        tank.energy = 0.0
        halt(tank)


def drain(battle: Battle, seat: int) -> None:
    tank = battle.tanks[seat]
    if tank.energy == 0:
        kill(battle, seat)
    else:
        tank.energy -= DRAIN
        if tank.energy < DRAIN:
            tank.energy = 0.0


def kill(battle: Battle, seat: int) -> None:
    tank = battle.tanks[seat]
    team = battle.teams[tank.player]
    tank.alive, tank.energy = False, 0.0
    team.living -= 1
    battle.round.living -= 1
    battle.round.teams_left -= team.living == 0
    count_activity(battle.round, ACTIVITY)
    tell(battle, seat, "death")
    if tank.number == 1:
        for mate in range(seat + 1, seat + team.members):
            if battle.tanks[mate].alive:
                change_energy(battle.round, battle.tanks[mate], -LEADER_LOSS)
