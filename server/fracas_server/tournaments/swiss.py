"""Swiss: each stage pairs bots with like points that have not met."""

from collections.abc import Iterator

import numpy as np

from fracas_server.tournaments.ledger import Array, Ledger
from fracas_server.tournaments.schedule import Draw, Group, Stage, circle, circle_turns

MAX_STAGES = 100


def count_stages(draw: Draw) -> int:
    return draw.settings.stages or (draw.entrants - 1).bit_length()


def swiss(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    """Goes by each match's first result, so that playing one again for an absentee redraws nothing."""
    entrants, stages = draw.entrants, count_stages(draw)
    halves = np.zeros(entrants)
    met: list[set[int]] = [set() for _ in range(entrants + 1)]  # The last one is the bye.
    unused_turns = list(range(circle_turns(entrants)))
    for number in range(stages):
        if stages <= (entrants + 1) // 2:
            pairs = _pair_freely(np.argsort(-halves, kind="stable").tolist(), met, number)
        else:
            pairs = _pair_by_circle(halves, unused_turns)
        byes = list(set(range(entrants)).difference(*pairs))
        stage = Stage.of(f"Stage {number + 1}", number * len(pairs) * draw.repeats, pairs, draw)
        yield stage._replace(byes=byes)
        halves += stage.totals(ledger, "first_halves", entrants)
        halves[byes] += 2 * draw.repeats
        for one, other in pairs + [(player, entrants) for player in byes]:
            met[one].add(other)
            met[other].add(one)


def _pair_freely(order: list[int], met: list[set[int]], number: int) -> list[Group]:
    """From the top down, each takes the next that it has not met."""
    bye, waiting = len(order), list(order)
    pairs: list[Group] = []
    if bye % 2:
        last = next(player for player in reversed(order) if player not in met[bye])
        waiting.remove(last)
        pairs.append((last, bye))
    stranded = []
    while waiting:
        one = waiting.pop(0)
        other = next((player for player in waiting if player not in met[one]), None)
        if other is None:
            stranded.append(one)
        else:
            waiting.remove(other)
            pairs.append((one, other))
    for one, other in zip(stranded[::2], stranded[1::2], strict=True):
        _break_up_a_pair(pairs, one, other, met)
    return [
        pair[::-1] if (number + board) % 2 else pair for board, pair in enumerate(pairs) if bye not in pair
    ]


def _break_up_a_pair(pairs: list[Group], one: int, other: int, met: list[set[int]]) -> None:
    """The lowest pair that can take the two in. There is one while each has half the field left to meet."""
    for index in reversed(range(len(pairs))):
        for first, second in (pairs[index], pairs[index][::-1]):
            if first not in met[one] and second not in met[other]:
                pairs[index : index + 1] = [(first, one), (second, other)]
                return
    raise AssertionError("Too many stages for free pairing.")


def _pair_by_circle(halves: Array, unused_turns: list[int]) -> list[Group]:
    """Free pairing could run into a dead end, but the turns of a round robin never do. Takes the closest."""
    points = halves.tolist()

    def gaps(turn: int) -> float:
        return float(sum((points[one] - points[other]) ** 2 for one, other in circle(len(points), turn)))

    turn = min(unused_turns, key=gaps)
    unused_turns.remove(turn)
    return list(circle(len(points), turn))
