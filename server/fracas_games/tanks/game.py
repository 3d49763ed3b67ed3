"""Registers tanks with the core."""

from fracas_games.game import Game, Score
from fracas_games.tanks import kernels, teams
from fracas_games.tanks.drawing import drawing
from fracas_games.tanks.film import FILM, shoot
from fracas_games.tanks.state import Battle, create_state, list_bounds
from fracas_protocol.tanks import DECLARATION, MAX_TANKS, PLACINGS, SCORE_PARTS


def scores(battle: Battle) -> list[Score]:
    return [
        Score(
            sum(score[part].item() for part in SCORE_PARTS),
            score["wins"].item(),
            {name: score[name].item() for name in ("shots", "hits", *SCORE_PARTS, *PLACINGS)},
        )
        for score in battle.teams["score"]
    ]


GAME = Game(
    DECLARATION,
    min_players=2,
    max_players=MAX_TANKS,
    default_rounds=10,
    kernels=kernels,
    create_state=create_state,
    list_bounds=list_bounds,
    scores=scores,
    seating=teams.seating,
    with_team_sizes=teams.with_team_sizes,
    film=FILM,
    shoot=shoot,
    check_bounds=False,
    constants=teams.constants,
    drawing=drawing,
)
