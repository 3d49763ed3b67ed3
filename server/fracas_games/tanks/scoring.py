"""Points and placings. They are the team's, and harm done to a teammate earns none."""

from fracas_games.tanks.senses import name_tank, tell
from fracas_games.tanks.state import Battle
from fracas_jit import Record
from fracas_protocol.tanks import (
    KILL_BONUS,
    LAST_SURVIVOR_POINTS,
    RAM_KILL_BONUS,
    RAM_POINTS,
    SURVIVAL_POINTS,
)


def score_hit(battle: Battle, shooter: Record, victim: int, damage: float) -> None:
    if shooter.player != battle.tanks[victim].player:
        score = battle.teams[shooter.player].score
        score.hits += 1
        score.bullet_damage += damage
        battle.tallies[shooter.player, victim] += damage
        if not battle.tanks[victim].alive:
            score.bullet_bonus += KILL_BONUS * battle.tallies[shooter.player, victim]


def score_ram(battle: Battle, rammer: Record, victim: int, damage: float) -> None:
    if rammer.player != battle.tanks[victim].player:
        score = battle.teams[rammer.player].score
        score.ram_damage += RAM_POINTS
        battle.tallies[rammer.player, victim] += damage
        if not battle.tanks[victim].alive:
            score.ram_bonus += RAM_KILL_BONUS * battle.tallies[rammer.player, victim]


def settle_deaths(battle: Battle) -> None:
    for dead in battle.tanks:
        if dead.present and not dead.alive:
            for seat in range(len(battle.tanks)):
                tank = battle.tanks[seat]
                if tank.alive:
                    name_tank(battle.events[tell(battle, seat, "robot_death")], dead)
                    if tank.player != dead.player:
                        battle.teams[tank.player].score.survival += SURVIVAL_POINTS
    teams_left = battle.round.teams_left
    for team in battle.teams:
        if not team.placed and (team.living == 0 or teams_left == 1):
            team.placed = True
            ahead = teams_left if team.living == 0 else 0
            team.score.firsts += ahead == 0
            team.score.seconds += ahead == 1
            team.score.thirds += ahead == 2
            team.score.wins += team.living > 0
    for seat in range(len(battle.tanks)):
        if teams_left == 1 and battle.tanks[seat].alive:
            team = battle.teams[battle.tanks[seat].player]
            team.score.last_survivor += LAST_SURVIVOR_POINTS * (len(battle.tanks) - team.members)
            tell(battle, seat, "win")
