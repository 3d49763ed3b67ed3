"""The rules of firing, for weighing up a shot."""

LEAST_POWER, MOST_POWER = 0.1, 3.0


def damage_of(power: float) -> float:
    return 4 * power + 2 * max(power - 1, 0.0)


def heat_of(power: float) -> float:
    return 1 + power / 5
