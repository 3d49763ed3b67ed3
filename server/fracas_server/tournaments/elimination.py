"""Single and double elimination. Bots are seeded in the order entered."""

from collections.abc import Generator, Iterator

from fracas_server.tournaments.ledger import Ledger
from fracas_server.tournaments.schedule import Draw, Group, Stage

Slots = list[int | None]  # None is an empty place in the bracket, which gives a bye.


def winners_first(stage: Stage, ledger: Ledger, entrants: int) -> list[Group]:
    """Each pairing of a stage, ordered by points, then score, then seeding."""
    halves, score = (stage.totals(ledger, field, entrants).tolist() for field in ("halves", "score"))
    return [
        tuple(sorted(group, key=lambda player: (-halves[player], -round(score[player], 6), player)))
        for group in stage.groups()
    ]


def _seeded(entrants: int) -> Slots:
    """The top two seeds can meet only in the final, the top four in the semi-finals, and so on."""
    order = [0]
    while len(order) < entrants:
        order = [seed for top in order for seed in (top, 2 * len(order) - 1 - top)]
    return [seed if seed < entrants else None for seed in order]


class _Bracket:
    def __init__(self, draw: Draw, ledger: Ledger) -> None:
        self._draw, self._ledger, self._next_match = draw, ledger, 0

    def play(self, name: str, slots: Slots, eliminates: bool) -> Generator[Stage, None, tuple[Slots, Slots]]:
        """Neighbours meet. Gives the winners' slots, and the losers'."""
        meetings = [
            tuple(player for player in slots[index : index + 2] if player is not None)
            for index in range(0, len(slots), 2)
        ]
        stage = Stage.of(name, self._next_match, [one for one in meetings if len(one) == 2], self._draw)
        if stage.size:
            yield stage._replace(byes=[one[0] for one in meetings if len(one) == 1], eliminates=eliminates)
        self._next_match += stage.size
        decided = iter(winners_first(stage, self._ledger, self._draw.entrants))
        outcomes = [(*(next(decided) if len(one) == 2 else one), None, None) for one in meetings]
        return [one[0] for one in outcomes], [one[1] for one in outcomes]


def _title(slots: Slots) -> str:
    return {2: "Final", 4: "Semi-finals", 8: "Quarter-finals"}.get(len(slots), f"Last {len(slots)}")


def single_elimination(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    bracket, slots = _Bracket(draw, ledger), _seeded(draw.entrants)
    while len(slots) > 1:
        slots, _ = yield from bracket.play(_title(slots), slots, eliminates=True)


def double_elimination(draw: Draw, ledger: Ledger) -> Iterator[Stage]:
    bracket, number = _Bracket(draw, ledger), 1
    winners, losers = yield from bracket.play("Winners 1", _seeded(draw.entrants), eliminates=False)
    while len(winners) > 1:
        losers, _ = yield from bracket.play(f"Losers {2 * number - 1}", losers, eliminates=True)
        winners, dropped = yield from bracket.play(f"Winners {number + 1}", winners, eliminates=False)
        # They drop in from alternate ends, which puts off meeting the same rival again.
        joined = [slot for pair in zip(dropped[:: (-1) ** number], losers, strict=True) for slot in pair]
        losers, _ = yield from bracket.play(f"Losers {2 * number}", joined, eliminates=True)
        number += 1
    champion, _ = yield from bracket.play("Final", winners + losers, eliminates=True)
    if champion != winners:
        yield from bracket.play("Second final", losers + winners, eliminates=True)
