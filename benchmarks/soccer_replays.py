"""What happened in soccer replays, as means for each team: `python benchmarks/soccer_replays.py FILE...`."""

import itertools
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np

from fracas_protocol.pitch import BALL_DECAY, GOAL_Y, HALF_LENGTH, PENALTY_AREA_X, PENALTY_AREA_Y
from fracas_protocol.soccer import DECLARATION
from fracas_server.replays.replay import open_replay
from fracas_server.replays.rerun import Rerun

WORDS = {code: word for word, code in DECLARATION.codes.items()}
TOUCHES = {DECLARATION.codes[action] for action in ("kick", "tackle", "catch")}
THIRD = HALF_LENGTH / 3
SHOOTING_RANGE, LONG_WAY, TIRED = 25.0, 10.0, 3000.0
ORIGINS = ("a run with the ball", "a through ball", "a cross", "another pass", "a loose ball")
MEASURES = (
    "possession, %",
    "ball in the last third, %",
    "passes completed",
    "balls lost",
    "balls lost in its own third",
    "touches in their penalty area",
    "shots",
    "goals",
    *(f"goals from {origin}" for origin in ORIGINS),
    "outfield players tired, %",
)


class Touch(NamedTuple):
    """In the toucher's frame. A whistle counts as one by the team that restarts, with no seat."""

    team: int
    seat: int | None
    action: str
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0

    @property
    def is_shot(self) -> bool:
        to_go = HALF_LENGTH - self.x
        if not 0 < to_go < min(SHOOTING_RANGE, self.vx / (1 - BALL_DECAY)) or self.vx < 1:
            return False
        return abs(self.y + self.vy * to_go / self.vx) < GOAL_Y + 1


class Reading(Rerun):
    def __init__(self, path: Path) -> None:
        super().__init__(open_replay(path))
        self.counts = [Counter[str](), Counter[str]()]
        self._touches = list(self._watch())
        self._count_touches()

    def _watch(self) -> Iterator[Touch]:
        """Counts the shares of time on the way."""
        match = self.batch.state.match.view(np.ndarray)[0]
        size = self.batch.rules.team_size
        ball, players = match["ball"], match["members"][: 2 * size]
        did, referee = players["did"], match["referee"]
        mode, samples = "", []
        x = y = 0.0
        for _ in itertools.chain.from_iterable(map(self._play, self.replay.blocks())):
            for seat, action in enumerate(did.tolist()):
                if action in TOUCHES:
                    flight = np.array([x, y, ball["vx"], ball["vy"]]) * (1 if seat < size else -1)
                    yield Touch(seat // size, seat, WORDS[action], *flight)
            before, mode, x, y = mode, WORDS[match["mode"]], ball["x"], ball["y"]
            if mode == "play_on":
                samples.append((x, referee["toucher"] // size, *(players["stamina"] < TIRED)))
            elif mode != before and match["restart"] >= 0:
                yield Touch(int(match["restart"]), None, mode)
        table = np.array(samples).reshape(-1, 2 + 2 * size)
        for team, counts in enumerate(self.counts):
            counts["ball in the last third, %"] = 100 * np.mean(table[:, 0] * (1 - 2 * team) > THIRD)
            counts["possession, %"] = 100 * np.mean(table[:, 1] == team)
            counts["outfield players tired, %"] = 100 * table[:, 3 + team * size :][:, : size - 1].mean()

    def _count_touches(self) -> None:
        for index, (touch, after) in enumerate(itertools.pairwise(self._touches)):
            if after.action == "goal":
                origin = _origin(self._touches[: index + 1], 1 - after.team)
                self.counts[1 - after.team].update(["goals", f"goals from {origin}"])
            if touch.seat is None or touch.action == "catch":
                continue
            counts, kept = self.counts[touch.team], after.team == touch.team
            counts["touches in their penalty area"] += (
                touch.x > PENALTY_AREA_X and abs(touch.y) < PENALTY_AREA_Y
            )
            if (touch.is_shot and not (kept and after.seat)) or (after.action == "goal" and not kept):
                counts["shots"] += 1
            elif kept:
                counts["passes completed"] += after.seat not in (None, touch.seat)
            elif touch.action == "kick" and after.action != "before_kick_off":
                counts["balls lost"] += 1
                counts["balls lost in its own third"] += touch.x < -THIRD


def _origin(touches: list[Touch], team: int) -> str:
    """How the scorer came by its chance. The rivals' attempts at a save are passed over."""
    earlier = itertools.dropwhile(lambda touch: touch.team != team, reversed(touches))
    spells = (list(spell) for _, spell in itertools.groupby(earlier, lambda touch: touch.seat))
    scorer, before = next(spells, []), next(spells, [])
    if not before:
        return "a loose ball"
    shot, received, passed = scorer[0], scorer[-1], before[0]
    if passed.team == team and passed.seat is not None and received.x - passed.x > 2 * LONG_WAY:
        return "a through ball"
    if np.hypot(shot.x - received.x, shot.y - received.y) > LONG_WAY:
        return "a run with the ball"
    if passed.team != team or passed.seat is None:
        return "a loose ball"
    if received.x - passed.x > LONG_WAY:
        return "a through ball"
    return "a cross" if abs(passed.y) > GOAL_Y and passed.x > PENALTY_AREA_X else "another pass"


def print_means(paths: Iterable[Path]) -> None:
    teams = defaultdict(list)
    for reading in map(Reading, paths):
        for name, counts in zip(reading.replay.header.players, reading.counts, strict=True):
            teams[name].append(counts)
    print(f"{'A match':32}", *(f"{name:>14}" for name in teams))
    for measure in MEASURES:
        means = (np.mean([counts[measure] for counts in matches]) for matches in teams.values())
        print(f"{measure:32}", *(f"{mean:14.1f}" for mean in means))


if __name__ == "__main__":
    print_means(map(Path, sys.argv[1:] or sys.exit(__doc__)))
