"""An evolution, one generation at a time, kept in a folder."""

import statistics
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

from fracas_bots.lab import derive_seed
from fracas_bots.training.evolution.battles import WIN, Fixture, Heat, Workers, divide, play_heat
from fracas_bots.training.evolution.breeding import breed
from fracas_bots.training.evolution.checkpoint import (
    VERSION,
    Champion,
    Checkpoint,
    Generation,
    damaged,
    read_checkpoint,
    write_checkpoint,
    write_file,
)
from fracas_bots.training.evolution.settings import Settings, Stage
from fracas_bots.training.evolution.species import Program, find_species
from fracas_protocol.errors import FracasError

HALL_SIZE = 200


class Evolution:
    """It goes on from the folder's checkpoint, and ends just as it would have without the break.

    `on_battles` is told how many more have been fought.
    """

    def __init__(
        self,
        settings: Settings,
        folder: Path,
        workers: Workers,
        restart: bool = False,
        on_battles: Callable[[int], None] = lambda count: None,
    ) -> None:
        self.settings, self.folder, self._workers, self._on_battles = settings, folder, workers, on_battles
        self.schedule = settings.schedule
        self._breeder = find_species(settings.game).breeder(settings.instructions, settings.max_height)
        self._file = folder / "checkpoint"
        fresh = restart or not self._file.exists()
        self.state = state = Checkpoint(VERSION, settings) if fresh else read_checkpoint(self._file)
        if not settings.begins_like(state.settings, len(state.history)):
            raise FracasError(
                f"The {len(state.history)} generations in {folder} had other settings; only those still to "
                "come can change. Name another folder, or add --restart to replace them."
            )
        state.settings = settings
        try:
            for code in (*state.hall, *(champion.code for champion in state.champions.values())):
                self._breeder.decode(code)
            self._population: Sequence[Program] = [self._breeder.decode(code) for code in state.population]
        except ValueError:
            raise damaged(self._file) from None

    @property
    def history(self) -> list[Generation]:
        return self.state.history

    def battles_left(self) -> int:
        stages, left = self.settings.stages, self.schedule[len(self.history) :]
        playoffs = sum(
            min(one.finalists, one.population) * one.playoff * one.battles
            for one in stages[min(left, default=len(stages)) :]
        )
        return playoffs + sum(stages[index].population * stages[index].battles for index in left)

    def run(self) -> Iterator[str]:
        """Play to the end, with a line of news after each step. A step is saved before it is told."""
        while True:
            played = len(self.history)
            if played and self.schedule[played : played + 1] != [self.schedule[played - 1]]:
                stage, share = self.schedule[played - 1] + 1, self._crown(played).share
                yield f"Stage {stage}: the best tree took {share:.1%} of its playoff's points"
            if played == len(self.schedule):
                return
            last = self._step()
            yield (
                f"Generation {played + 1} of {len(self.schedule)}: "
                f"mean fitness {last.mean:.3f}, best {last.best:.3f}, mean size {last.size:.0f}"
            )

    def tree_file(self, stage: int | None = None) -> Path:
        return self.folder / ("best.tree" if stage is None else f"stage-{stage + 1}.tree")

    def _step(self) -> Generation:
        """Breed a generation and judge it."""
        state, number = self.state, len(self.history)
        stage = self.settings.stages[self.schedule[number]]
        random = Random(derive_seed(self.settings.seed, "evolution/breeding", number))
        if number == 0:
            population = self._breeder.ramped(stage.population, self.settings.initial_height, random)
        else:
            population = breed(self._population, state.fitness, stage, self._breeder, random)
        self._population, state.population = population, [tree.code for tree in population]
        shares, ticks = self._judge(state.population, self._fixtures(stage, random), f"generation {number}")
        state.fitness = fitness = [share * share for share in shares]
        best = state.population[fitness.index(max(fitness))]
        state.hall = [*(code for code in state.hall if code != best), best][-HALL_SIZE:]
        size = statistics.fmean(tree.size for tree in population)
        summary = (max(fitness), statistics.fmean(fitness), min(fitness), size)
        self.history.append(Generation(self.schedule[number], *summary, len(fitness) * stage.battles, ticks))
        write_checkpoint(self._file, state)
        return self.history[-1]

    def _crown(self, played: int) -> Champion:
        """Find the best tree of the stage that has just ended, and save it."""
        index = self.schedule[played - 1]
        if played not in self.state.champions:
            self.state.champions[played] = self._play_off(self.settings.stages[index], played)
            write_checkpoint(self._file, self.state)
        champion = self.state.champions[played]
        comment = f"The best of generation {played}, with {champion.share:.1%} of the points in its playoff."
        text = self._breeder.write(self._breeder.decode(champion.code), comment).encode()
        for path in (self.tree_file(index), self.tree_file()):
            write_file(path, text)
        return champion

    def _play_off(self, stage: Stage, played: int) -> Champion:
        """A few battles crown the lucky. So the fittest fight many more, on new seeds."""
        state, random = self.state, Random(derive_seed(self.settings.seed, "evolution/playoff", played))
        ranked = sorted(range(len(state.fitness)), key=state.fitness.__getitem__, reverse=True)
        finalists = list(dict.fromkeys(state.population[index] for index in ranked))[: stage.finalists]
        fixtures = self._fixtures(stage, random, stage.playoff)
        shares, _ = self._judge(finalists, fixtures, f"playoff {played}")
        return Champion(finalists[shares.index(max(shares))], max(shares))

    def _fixtures(self, stage: Stage, random: Random, times: int = 1) -> list[Fixture]:
        """All trees meet the same peers and members of the hall. While that is empty, peers stand in."""
        fixtures = [Fixture((rival,), count * times) for rival, count in stage.rivals.items()]
        fixtures.append(Fixture(tuple(stage.melee_rivals), stage.melees * times))
        trees = random.choices(self.state.population, k=stage.peers * times)
        trees += random.choices(self.state.hall or self.state.population, k=stage.hall * times)
        fixtures += [Fixture((code,), 1) for code in trees]
        return [fixture for fixture in fixtures if fixture.battles]

    def _judge(self, trees: list[bytes], fixtures: list[Fixture], purpose: str) -> tuple[list[float], int]:
        """Each tree's share of the points that it could have won, and the ticks that all this took."""
        settings, battles = self.settings, sum(fixture.battles for fixture in fixtures)
        whole = Heat(settings.game, settings.rules, settings.seed, purpose, fixtures, dict(enumerate(trees)))
        shares, ticks = [], 0
        for outcome in self._workers(play_heat, divide(whole)):
            shares += [points / (WIN * battles) for points in outcome.points]
            ticks += outcome.ticks
            self._on_battles(len(outcome.points) * battles)
        return shares, ticks
