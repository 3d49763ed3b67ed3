"""A bot's results. The server gives scores only when the match ends, so until then they are reckoned here."""

from collections import Counter, defaultdict
from collections.abc import Mapping

from fracas.tanks import View
from fracas.tanks.bullets import damage_of
from fracas_adapters.tank_royale.lineup import Lineup
from fracas_adapters.tank_royale.messages import Results
from fracas_protocol.messages import PlayerResult
from fracas_protocol.tanks import (
    KILL_BONUS,
    LAST_SURVIVOR_POINTS,
    PLACINGS,
    RAM_DAMAGE,
    RAM_KILL_BONUS,
    RAM_POINTS,
    SCORE_PARTS,
    SURVIVAL_POINTS,
)


def final_results(player: PlayerResult) -> Results:
    return _results(player.rank, player.stats)


def _results(rank: int, stats: Mapping[str, float]) -> Results:
    parts = [stats.get(name, 0) for name in SCORE_PARTS]  # Results has them in that order too.
    figures = (*parts, sum(parts), *(stats.get(name, 0) for name in PLACINGS))
    return Results(rank, *(int(figure + 0.5) for figure in figures))


class Tally:
    """What one tank knows itself to have scored."""

    def __init__(self, lineup: Lineup) -> None:
        self._you, self._sizes = lineup.start.you, lineup.sizes
        self._stats: dict[str, float] = defaultdict(float)
        self._begin_round()

    def _begin_round(self) -> None:
        self._harm: dict[tuple[int, int], float] = defaultdict(float)
        self._energy: dict[tuple[int, int], float] = {}
        self._deaths: Counter[int] = Counter()

    def count(self, view: View) -> None:
        stats = self._stats
        for event in view.events:
            if event.kind == "win":
                stats["last_survivor"] += LAST_SURVIVOR_POINTS * (sum(self._sizes) - self._sizes[self._you])
            elif event.kind == "robot_death" and event.player != self._you:
                stats["survival"] += SURVIVAL_POINTS
                self._deaths[event.player] += 1
            elif event.kind == "bullet_hit" and event.player != self._you:
                victim, damage = (event.player, event.number), damage_of(event.bullet.power)
                if event.energy == 0:  # A last blow scores only what was left.
                    damage = min(damage, self._energy.get(victim, damage))
                stats["bullet_damage"] += damage
                stats["bullet_bonus"] += KILL_BONUS * self._hurt(victim, damage, event.energy)
            elif event.kind == "hit_robot" and event.at_fault and event.player != self._you:
                stats["ram_damage"] += RAM_POINTS
                stats["ram_bonus"] += RAM_KILL_BONUS * self._hurt(
                    (event.player, event.number), RAM_DAMAGE, event.energy
                )

    def _hurt(self, victim: tuple[int, int], damage: float, energy_left: float) -> float:
        """Gives the damage that a bonus is due on."""
        self._harm[victim] += damage
        self._energy[victim] = energy_left
        return 0.0 if energy_left else self._harm[victim]

    def end_round(self, view: View) -> Results:
        """Its rank is its team's place in this round, as far as it saw."""
        outlived = sum(deaths == self._sizes[player] for player, deaths in self._deaths.items())
        place = len(self._sizes) - outlived
        if view.mates or (not view.others and place == 2):  # The last two to die together both come first.
            place = 1
        if place <= len(PLACINGS):
            self._stats[PLACINGS[place - 1]] += 1
        self._begin_round()
        return _results(place, self._stats)
