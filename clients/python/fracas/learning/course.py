"""How a learner is trained, unless its user says otherwise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from fracas_protocol.messages import PlayerResult


class Played(NamedTuple):
    id: str
    seed: int
    ticks: int
    players: Sequence[PlayerResult]


@dataclass(frozen=True)
class Course:
    rivals: Sequence[str] = ()  # Met in turn. Without any, the game's first rival.
    matches: int = 20
    rounds: int = 10
    rules: Mapping[str, object] = field(default_factory=dict)
    place: int = 0  # The learner's index among the two players.
    measure: str = "score share"
    read: Callable[[Played, int], float] | None = None  # Takes a result and `place`, and gives the measure.

    def point(self, played: Played) -> float:
        """What a match adds to the learning curve."""
        if self.read:
            return self.read(played, self.place)
        total = sum(player.score for player in played.players)
        return played.players[self.place].score / total if total else 1 / len(played.players)
