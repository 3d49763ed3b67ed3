"""The formats by name, and the fields of entrants that each can take."""

import math
from collections.abc import Callable, Iterator, Sequence

from fracas_games.game import find_game
from fracas_protocol.errors import FracasError
from fracas_server.tournaments import elimination, schedule, sprt, swiss
from fracas_server.tournaments.ledger import MAX_PLACES, Ledger
from fracas_server.tournaments.schedule import Draw, Stage
from fracas_server.tournaments.settings import MAX_ENTRANTS, EventSettings

# Ask for a format's next stage only when the ledger holds the last. The ladder has no stages.
STAGES: dict[str, Callable[[Draw, Ledger], Iterator[Stage]]] = {
    "round-robin": schedule.round_robin,
    "gauntlet": schedule.gauntlet,
    "melee": schedule.melee,
    "swiss": swiss.swiss,
    "single-elimination": elimination.single_elimination,
    "double-elimination": elimination.double_elimination,
    "sprt": sprt.sprt,
}
ELIMINATIONS = ("single-elimination", "double-elimination")
BRACKETED = ("swiss", *ELIMINATIONS)
REPLAYABLE = ("round-robin", "gauntlet", "melee", "swiss")  # An absentee's matches can be played later.


def drawn_stages(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    """Those that are over, and the one under way."""
    for stage in STAGES[draw.settings.format](draw, ledger):
        yield stage
        if not ledger.is_played(stage.first, stage.size):
            return


def count_matches(draw: Draw) -> int | None:
    """The most that it can take."""
    match draw.settings.format:
        case "ladder":
            return None
        case "sprt":
            return 2 * sprt.most_pairs(draw)
        case "swiss":
            return swiss.count_stages(draw) * (draw.entrants // 2) * draw.repeats
        case "single-elimination":
            return (draw.entrants - 1) * draw.repeats
        case "double-elimination":
            return (2 * draw.entrants - 1) * draw.repeats
    return next(drawn_stages(draw, Ledger(draw.seats))).size


def make_draw(settings: EventSettings, entrants: int, key: int, team_sizes: Sequence[int] = ()) -> Draw:
    """Refuses an event that could not be played."""
    game, is_ladder = find_game(settings.game), settings.format == "ladder"
    usual = {"melee": min(entrants, game.max_players), "ladder": game.min_players}.get(settings.format, 2)
    draw = Draw(entrants, settings.group_size or max(usual, 2), settings, key)
    usual_size = game.team_size(settings.rules, game.min_players) if any(team_sizes) else 0
    largest_first = sorted(team_sizes, key=lambda size: -(size or usual_size))
    game.check_match(settings.rules, draw.seats, (largest_first + [0] * draw.seats)[: draw.seats])
    if entrants > MAX_ENTRANTS:
        raise FracasError(f"An event takes at most {MAX_ENTRANTS:,} bots, not {entrants:,}.")
    if entrants < draw.seats and not (is_ladder and "@*" in settings.bots):
        everyone = " `@*` enters those that are connected when it starts." * ("@*" in settings.bots)
        raise FracasError(f"This event needs at least {draw.seats} bots, and has {entrants}.{everyone}")
    if settings.format == "sprt" and entrants != 2:
        raise FracasError(f"A sequential test compares 2 bots, not {entrants}.")
    if settings.format == "gauntlet" and (settings.challengers or 1) >= entrants:
        raise FracasError(f"{settings.challengers} challengers among {entrants} bots leave them no rival.")
    most_stages = (
        min(schedule.circle_turns(entrants), swiss.MAX_STAGES) if settings.format == "swiss" else math.inf
    )
    if (settings.stages or 0) > most_stages:
        raise FracasError(
            f"Swiss with {entrants} bots has at most {most_stages} stages, not {settings.stages}."
        )
    if (matches := count_matches(draw) or 0) * draw.seats > MAX_PLACES:
        raise FracasError(
            f"That makes {matches:,} matches, and an event holds {MAX_PLACES // draw.seats:,} of this size."
        )
    return draw
