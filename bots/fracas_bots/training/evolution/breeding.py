"""From one generation and its fitness to the next."""

from collections.abc import Sequence
from random import Random

from fracas_bots.training.evolution.settings import Stage
from fracas_bots.training.evolution.species import Breeder, Program

ELITE_FITNESS, ELITE_DRAWS = 0.32, 0.8
TOURNAMENT = 5


def roulette(fitness: Sequence[float], count: int, random: Random) -> list[int]:
    return random.choices(range(len(fitness)), fitness if any(fitness) else None, k=count)


def over_selection(fitness: Sequence[float], count: int, random: Random) -> list[int]:
    """Koza's greedy roulette: the fittest, who hold 32% of all the fitness, get 80% of the draws."""
    elite, held, total = set(), 0.0, sum(fitness)
    for index in sorted(range(len(fitness)), key=fitness.__getitem__, reverse=True):
        if held < ELITE_FITNESS * total:
            elite.add(index)
            held += fitness[index]
    if held >= total:
        return roulette(fitness, count, random)
    weights = [
        one * (ELITE_DRAWS / held if index in elite else (1 - ELITE_DRAWS) / (total - held))
        for index, one in enumerate(fitness)
    ]
    return roulette(weights, count, random)


def tournament(fitness: Sequence[float], count: int, random: Random) -> list[int]:
    """Not the paper's. It keeps its pressure when most trees win most battles, as the roulette does not."""
    return [
        max(random.choices(range(len(fitness)), k=TOURNAMENT), key=fitness.__getitem__) for _ in range(count)
    ]


SELECTIONS = {"roulette": roulette, "over-selection": over_selection, "tournament": tournament}


def breed(
    parents: Sequence[Program], fitness: Sequence[float], stage: Stage, breeder: Breeder, random: Random
) -> list[Program]:
    chosen = SELECTIONS[stage.selection](fitness, stage.population + stage.population % 2, random)
    children: list[Program] = []
    for mother, father in zip(chosen[::2], chosen[1::2], strict=True):
        pair = parents[mother], parents[father]
        children += breeder.cross(*pair, random) if random.random() < stage.crossover else pair
    return [
        breeder.mutate(child, random) if random.random() < stage.mutation else child
        for child in children[: stage.population]
    ]
