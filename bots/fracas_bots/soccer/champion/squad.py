"""Gives the fast players the positions that need them. Each member works out the same line-up."""

from fracas import soccer
from fracas_bots.soccer.champion.mind import Figure, Mind
from fracas_jit import outlined
from fracas_protocol.pitch import PLAYER_TOP_SPEED, TOUCHING


def pick_team(view: soccer.View, mind: Mind, order: soccer.Order) -> None:
    """For the cycles before the first kick-off, when the player types are shown."""
    if mind.me < 0:
        if view.mode_age < mind.size:
            order.substitute, order.player_type = view.mode_age + 1, _type_of(view.types, mind, view.mode_age)
        return
    if view.mode_age > 0:
        return
    mind.booked = False
    for index in range(mind.size):
        mate, kind = mind.mates[index], view.types[_type_of(view.types, mind, index)]
        build(mate, kind.dash_rate * kind.effort_max, kind.decay, kind.kickable_margin)
        rank = index - 1 if mind.has_coach or not mind.mixed_types else _rank(view.types, index, mind.size)
        mate.position = mind.positions[rank] if index else 0


def build(figure: Figure, dash_rate: float, decay: float, kickable_margin: float) -> None:
    figure.speed = min(100 * dash_rate / (1 - decay), PLAYER_TOP_SPEED)
    figure.lag, figure.grasp = decay / (1 - decay), TOUCHING + kickable_margin


@outlined
def _type_of(types: list[soccer.PlayerType], mind: Mind, index: int) -> int:
    """The goalie keeps type 0, which never fumbles. A coach gives the others the best, in order."""
    if mind.has_coach:
        for kind in range(1, len(types)):
            if _rank(types, kind, len(types)) == index - 1:
                return kind
    return index if mind.mixed_types else 0


@outlined
def _rank(types: list[soccer.PlayerType], kind: int, count: int) -> int:
    """How many of the types from 1 up to `count` are better."""
    own, better = _merit(types[kind]), 0
    for other in range(1, count):
        merit = _merit(types[other])
        better += merit > own or (merit == own and other < kind)
    return better


def _merit(kind: soccer.PlayerType) -> float:
    """How far off it can play a ball after a second's sprint, and a little for how far it runs in a half."""
    speed = 100 * kind.dash_rate * kind.effort_max / (1 - kind.decay)
    return speed * (10 - kind.decay / (1 - kind.decay) + 0.03 * kind.stamina_gain) + kind.kickable_margin
