"""Who came where in a match."""

from collections.abc import Sequence

from fracas_protocol.messages import PlayerResult


def set_ranks(players: Sequence[PlayerResult]) -> None:
    # Sums of the same points in another order may differ in their last bits.
    merits = [(one.outcome == "ok", round(one.score, 6) if one.outcome == "ok" else 0) for one in players]
    for one, merit in zip(players, merits, strict=True):
        one.rank = 1 + sum(other > merit for other in merits)
