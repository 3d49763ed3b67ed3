"""What a learning tank's course may measure in a match."""

from fracas.learning import Played


def hit_rate(played: Played, place: int = 0) -> float:
    stats = played.players[place].stats
    return stats["hits"] / max(stats["shots"], 1)
