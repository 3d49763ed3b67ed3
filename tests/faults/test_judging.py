"""The trials' verdicts can go against the server."""

from pathlib import Path

import pytest
from msgspec import structs

from made_up import result_of
from venue import match_spec

LEVEL = {"megabytes": 200, "descriptors": 40, "threads": 5, "processes": 4}


@pytest.fixture
def checks(monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "benchmarks")
    from rig import Checks

    return Checks()


@pytest.mark.parametrize("ailing", [None, *LEVEL, "ticks", "processor_seconds"])
def test_a_ladder_fails_if_anything_drifts(checks, ailing):
    from long_ladder import Sample, judge

    def sample(second):
        figures = {"processor_seconds": second / 10, "ticks": 100 * second, "waited_seconds": 0, **LEVEL}
        if ailing in LEVEL:
            figures[ailing] += second / 60
        elif ailing:
            figures[ailing] *= 1 + (-1 if ailing == "ticks" else 1) * second / 3000
        return Sample(second, **figures)

    judge([sample(second) for second in range(1200)], checks)
    assert bool(checks.failed) == bool(ailing)


@pytest.mark.parametrize(
    ("kind", "bot", "at", "is_explained"),
    [
        ("local bot", "a", 999, 1),
        ("local bot", "b", 999, 0),
        ("local bot", "a", 900, 0),
        ("worker", "", 999, 0),
    ],
)
def test_a_forfeit_passes_only_if_that_bot_was_killed_then(checks, tmp_path, kind, bot, at, is_explained):
    from audit import Diary, Fault, check_forfeits

    result = structs.replace(
        result_of(match_spec("a", "b"), [0, 1], ["crashed", "ok"]), started=998, seconds=2
    )
    check_forfeits(Diary(tmp_path, [Fault(kind, bot, at)]), {result.id: result}, checks)
    assert checks.failed != is_explained
