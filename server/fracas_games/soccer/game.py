"""Registers soccer and keepaway with the core."""

import dataclasses
import functools

from msgspec import structs

from fracas_games.game import Game, Score, Seat
from fracas_games.soccer import kernels
from fracas_games.soccer.film import KEEPAWAY_FILM, SOCCER_FILM, shoot
from fracas_games.soccer.state import COUNTS, Setup, State, create_state, list_bounds
from fracas_jit import Records
from fracas_protocol import keepaway, soccer


@functools.lru_cache(64)
def soccer_setup(rules: soccer.Rules) -> Records:
    settings = structs.asdict(rules)
    size = settings.pop("team_size")
    return Setup(size, size, **settings).records()


def soccer_seating(rules: soccer.Rules, players: int) -> list[Seat]:
    roles = list(enumerate(["goalie"] + ["player"] * (rules.team_size - 1), 1))
    coaches = [Seat(team, "coach", 0) for team in range(players) if rules.coaches]
    return [Seat(team, role, number) for team in range(players) for number, role in roles] + coaches


def soccer_scores(state: State) -> list[Score]:
    teams = state.match["teams"]
    return [
        Score(
            float(team["total_goals"]),
            team["wins"].item(),
            {"goals": team["total_goals"].item(), "conceded": rival["total_goals"].item()}
            | {name: team[name].item() for name in COUNTS},
        )
        for team, rival in zip(teams, teams[::-1], strict=True)
    ]


@functools.lru_cache(64)
def keepaway_setup(rules: keepaway.Rules) -> Records:
    settings = structs.asdict(rules)
    keepers, takers, square = (settings.pop(name) for name in ("keepers", "takers", "size"))
    return Setup(keepers, takers, keepaway=True, square=square, **settings).records()


def keepaway_seating(rules: keepaway.Rules, players: int) -> list[Seat]:
    sides = enumerate((("keeper", rules.keepers), ("taker", rules.takers)))
    return [Seat(team, role, number + 1) for team, (role, size) in sides for number in range(size)]


def keepaway_scores(state: State) -> list[Score]:
    episodes, seconds = state.match["episodes"].item(), state.match["seconds"].item()
    stats = {"mean_seconds": seconds / max(episodes, 1), "episodes": episodes, "seconds": round(seconds, 1)}
    return [
        Score(team["score"].item(), team["wins"].item(), stats | {"kicks": team["kicks"].item()})
        for team in state.match["teams"]
    ]


SOCCER = Game(
    soccer.DECLARATION,
    min_players=2,
    max_players=2,
    default_rounds=1,
    kernels=kernels,
    create_state=create_state,
    list_bounds=list_bounds,
    scores=soccer_scores,
    seating=soccer_seating,
    film=SOCCER_FILM,
    shoot=shoot,
    check_bounds=False,
    constants=soccer_setup,
    round_work=300,
)
KEEPAWAY = dataclasses.replace(
    SOCCER,
    declaration=keepaway.DECLARATION,
    default_rounds=20,
    scores=keepaway_scores,
    seating=keepaway_seating,
    film=KEEPAWAY_FILM,
    constants=keepaway_setup,
    round_work=1,
)
