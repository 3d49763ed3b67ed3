"""The rules by which any tank moves, for looking ahead."""

from fracas import clamp, sign

TOP_SPEED = 8.0
HALF_SIZE = 18.0


def next_speed(speed: float, wanted: float) -> float:
    way = sign(wanted)
    along = way * speed
    if along >= 0:
        return way * clamp(way * wanted, along - 2, along + 1)
    return way * min(way * wanted, min(along + 2, 1 + along / 2))


def inside(coordinate: float, size: float) -> float:
    """The nearest that a tank's centre can be."""
    return clamp(coordinate, HALF_SIZE, size - HALF_SIZE)
