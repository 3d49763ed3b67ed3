"""Keeps `benchmarks/fuzz` in step with the parsers, without atheris."""

from random import Random

import pytest

from fracas_protocol.errors import FracasError
from fuzz import TARGETS
from fuzz.target import Target, accepts


@pytest.mark.parametrize("name", TARGETS)
def test_a_target_accepts_its_seeds_and_can_vary_them(tmp_path, name):
    target, random = TARGETS[name](tmp_path), Random(1)
    for seed in target.seeds:
        target.read(seed)
    assert len({target.mutate(target.seeds[-1], random) for _ in range(10)}) > 1


def test_only_a_refusal_may_come_out():
    def read(data):
        if not data:
            raise FracasError("It is empty.")
        return int(data)

    target = Target(read, [], None, [])
    assert (accepts(target, b"1"), accepts(target, b"")) == (True, False)
    with pytest.raises(ValueError, match="invalid literal"):
        accepts(target, b"one")
