"""Registers the shootout with the core."""

from fracas_games.game import Game, Score
from fracas_games.shootout import kernels
from fracas_games.shootout.film import FILM, shoot
from fracas_games.shootout.state import STATS, Shootout, create_state
from fracas_protocol.shootout import DECLARATION


def scores(match: Shootout) -> list[Score]:
    return [
        Score(float(tally["score"]), tally["wins"].item(), {name: tally[name].item() for name in STATS})
        for tally in match.tallies
    ]


GAME = Game(
    DECLARATION,
    min_players=2,
    max_players=2,
    default_rounds=2,  # One in each role.
    kernels=kernels,
    create_state=create_state,
    list_bounds=lambda rules, players: {"events": 1},
    scores=scores,
    film=FILM,
    shoot=shoot,
    check_bounds=False,
)
