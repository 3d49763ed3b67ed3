"""Settings files, selection and points."""

import tomllib
from collections import Counter
from random import Random

import pytest

from fracas_bots.rtb.experiments.genetic import settings_of
from fracas_bots.rtb.genetic import species
from fracas_bots.training.evolution.battles import points
from fracas_bots.training.evolution.breeding import SELECTIONS, breed
from fracas_bots.training.evolution.settings import Stage, parse_settings
from fracas_protocol.errors import FracasError

TOP = 'game = "rtb"\ninstructions = 4\n'
STAGE = "[[stages]]\ngenerations = 2\nrivals = { falky = 1 }\n"


def parse(text):
    return parse_settings(tomllib.loads(text))


def test_keys_above_the_stages_hold_for_those_that_do_not_differ():
    settings = parse(f"{TOP}mutation = 0.1\n{STAGE}{STAGE}mutation = 0.5")
    assert [stage.mutation for stage in settings.stages] == [0.1, 0.5]
    assert settings.schedule == [0, 0, 1, 1]


def test_letter_case_and_the_order_of_rivals_make_no_difference():
    clean = (
        TOP + STAGE.replace("falky = 1", "falky = 1, rotate-and-fire = 2") + 'selection = "over-selection"'
    )
    typed = clean.replace("falky = 1, rotate-and-fire = 2", "rotate_and_fire = 2, falky = 1").upper()
    assert repr(parse(typed)) == repr(parse(clean))


FAULTS = {
    "at least one": TOP,
    "Did you mean 'population'": TOP + "populaton = 5\n" + STAGE,
    "Stage 1: `seed` belongs above": TOP + STAGE + "seed = 4",
    "Stage 2: It has no battles": TOP + STAGE + "[[stages]]\ngenerations = 1",
    "Did you mean 'falky'": TOP + STAGE.replace("falky", "falki"),
    "without options": TOP + STAGE.replace("falky", '"evolved:tree=a.tree"'),
    "needs a list of `melee_rivals`": TOP + STAGE + "melees = 1",
    "from 1 to 5": TOP.replace("4", "6") + STAGE,
    "above `max_height`": TOP + "max_height = 5\n" + STAGE,
    "`max_height` is from 2 to 40": TOP + "max_height = 41\n" + STAGE,
    "can evolve: rtb": TOP.replace("rtb", "tanks") + STAGE,
    "Did you mean 'timeout'": TOP + STAGE + "[rules]\ntimeot = 5",
    "`crossover`": TOP + "crossover = 90\n" + STAGE,
}


@pytest.mark.parametrize("cause", FAULTS)
def test_faulty_settings_are_refused_with_their_cause(cause):
    with pytest.raises(FracasError) as refusal:
        parse(FAULTS[cause])
    assert cause in str(refusal.value)


def test_the_fourth_experiment_has_its_full_size_and_the_shipped_settings_are_valid():
    fourth = settings_of(4, 1, quick=False)
    assert sum(stage.generations * stage.population * stage.battles for stage in fourth.stages) == 907_000
    assert parse(species.SHIPPED.with_suffix(".toml").read_text()).instructions == 5


@pytest.mark.parametrize(
    ("name", "fitness", "expected"),
    [
        ("roulette", [1, 0, 4, 5], [0.1, 0, 0.4, 0.5]),
        ("roulette", [0, 0], [0.5, 0.5]),
        ("over-selection", [1, 0, 4, 5], [0.04, 0, 0.16, 0.8]),
        ("over-selection", [0, 0], [0.5, 0.5]),
        ("over-selection", [0, 3], [0, 1]),
        ("tournament", [0.9, 0.91], [1 / 32, 31 / 32]),
    ],
)
def test_selection_draws_in_these_shares(name, fitness, expected):
    draws = Counter(SELECTIONS[name](fitness, 20_000, Random(1)))
    assert [draws[index] / 20_000 for index in range(len(fitness))] == pytest.approx(expected, abs=0.01)


def test_a_tenth_are_reproduced_and_none_mutated_unless_asked():
    breeder, random = species.breeder(4, 30), Random(1)
    parents = [breeder.grow(6, True, random) for _ in range(50)]

    def unchanged(**stage):
        children = breed(parents, [1] * 50, Stage(1, population=2001, **stage), breeder, random)
        assert len(children) == 2001
        return sum(child in parents for child in children) / 2001

    assert unchanged() == pytest.approx(0.1, abs=0.03)
    assert unchanged(crossover=0) == 1
    assert unchanged(crossover=0, mutation=0.3) == pytest.approx(0.7, abs=0.03)


def test_points_in_duels_and_melees():
    assert [points(scores) for scores in ([2, 1], [1, 1], [1.5, 1.5], [1, 2])] == [3, 1, 1, 0]
    assert points([3, 1, 2, 3, 5]) == (3 + 3 + 1 + 0) / 4
