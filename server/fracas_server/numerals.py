"""Scores and statistics as people read them. The viewer's `dom.js` does the same."""


def points(score: float) -> str:
    """To the nearest point, but for an exact half: that is how a game shares a point."""
    return f"{score:,.{int(score % 1 == 0.5)}f}"


def statistic(number: float) -> str:
    """To two decimals at most, and never with an exponent."""
    return f"{number:,.2f}".rstrip("0").rstrip(".")
