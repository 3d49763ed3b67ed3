"""Gathers the pieces for Fracas."""

from fracas_games.game import Game, Score
from fracas_sumo import film, kernels
from fracas_sumo.declaration import DECLARATION
from fracas_sumo.state import Bout, create_state


def scores(bout: Bout) -> list[Score]:
    return [Score(float(one["score"]), int(one["wins"]), {}) for one in bout.wrestlers]


GAME = Game(
    DECLARATION,
    min_players=2,
    max_players=8,
    default_rounds=10,
    kernels=kernels,
    create_state=create_state,
    list_bounds=lambda rules, players: {"rivals": players - 1},
    scores=scores,
    film=film.FILM,
    shoot=film.shoot,
)
