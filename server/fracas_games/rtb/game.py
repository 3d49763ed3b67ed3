"""Registers RealTimeBattle with the core."""

from fracas_games.game import Game, Score
from fracas_games.rtb import kernels
from fracas_games.rtb.constants import constants
from fracas_games.rtb.drawing import drawing
from fracas_games.rtb.film import FILM, shoot
from fracas_games.rtb.room import create_state
from fracas_games.rtb.state import COUNTS, Battle, list_bounds
from fracas_protocol.rtb import DECLARATION


def scores(battle: Battle) -> list[Score]:
    names = battle.seats.dtype.names
    seats = [dict(zip(names, seat, strict=True)) for seat in battle.seats.tolist()]
    return [Score(seat["points"], seat["wins"], {name: seat[name] for name in COUNTS}) for seat in seats]


GAME = Game(
    DECLARATION,
    min_players=2,
    max_players=120,
    default_rounds=10,
    kernels=kernels,
    create_state=create_state,
    list_bounds=list_bounds,
    scores=scores,
    film=FILM,
    shoot=shoot,
    check_bounds=False,
    constants=constants,
    drawing=drawing,
)
