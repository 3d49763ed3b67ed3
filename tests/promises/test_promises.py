"""What bot authors and organisers count on, tried from end to end."""

import json

import msgspec
import numpy as np
import pytest

from fracas_envs import find_task
from fracas_games.chance import uniform
from fracas_protocol.messages import RoundEnd
from fracas_server.replays.replay import open_replay
from fracas_server.replays.rerun import Differs, Rerun
from fracas_server.wire import wire_of
from support import fracas, fracas_json
from tanks_match import Match
from venue import BRIEF, script

SWEEPER = """
    from fracas import tanks

    def tick(view, memory, order):
        order.speed, order.turn, order.radar_turn, order.fire = 8, 5, 45, 3 * (view.turn > 60)
        for scan in view.scans:
            print(*tanks.position_of(view.me, scan), file=open("sightings", "a"))

    tanks.bot(tick).run()
"""


async def test_a_sighting_comes_with_the_state_of_its_own_tick(venue, tmp_path):
    """The sweeper never stops, so any other tick's place and heading would put the parked tank elsewhere."""
    duck = await venue.join("duck")
    result = venue.play(script(tmp_path, "sweeper", SWEEPER), "duck")
    await duck.play()
    await result
    parked, sightings = duck.seen("tick")[0]["view"]["me"], np.loadtxt(tmp_path / "sightings")
    assert len(sightings) >= 5
    assert np.abs(sightings - (parked["x"], parked["y"])).max() < 1e-6


@pytest.mark.parametrize(
    ("energies", "outcomes"), [((50, 0), ["win", "death"]), ((0, 0), ["death", "death"])]
)
def test_a_win_a_loss_and_a_draw_are_each_told_once_and_paid(energies, outcomes):
    match, task = Match(inactivity_ticks=0), find_task("tanks")
    match.step()
    match.tanks["energy"] = energies
    match.step()
    assert match.over
    ends = list(wire_of(match.batch.game.declaration).messages(*match.batch.observe_bytes(match.places)))
    for end, outcome in zip(ends, outcomes, strict=True):
        assert type(end) is RoundEnd
        assert [event.kind for event in end.view.events if event.kind in ("win", "death")] == [outcome]
        assert task.reward(end.view, task.memory()) == (1 if outcome == "win" else -1)
    assert [score.wins for score in match.batch.scores(0)] == [outcome == "win" for outcome in outcomes]


def keepaway(path, noise):
    options = ("--rounds=2", "--seed=5", "--deadline-ms=0", f"--set=noise={noise}", "--set=episode_cycles=40")
    fracas("match", "keepaway", "hand-coded", "takers", *options, "--replay", path)
    return open_replay(path)


@pytest.fixture(scope="module")
def noisy(tmp_path_factory):
    return keepaway(tmp_path_factory.mktemp("noisy") / "replay", noise=1)


@pytest.mark.parametrize("noise", [1, 0])
def test_one_seed_gives_one_replay_of_keepaway(tmp_path, noisy, noise):
    first, second = noisy if noise else keepaway(tmp_path / "a", noise), keepaway(tmp_path / "b", noise)
    assert len(first) > 20
    assert np.array_equal(first.rows(0, len(first)), second.rows(0, len(second)))
    assert first.ending == second.ending
    assert first.header == msgspec.structs.replace(second.header, started=first.header.started)


def test_one_stray_draw_late_in_a_match_is_noticed(noisy):
    rerun, late = Rerun(noisy), len(noisy) - 8
    list(rerun.skip_to(late))
    with np.errstate(over="ignore"):
        uniform(rerun.batch.state.match["members"]["stream"].view(np.recarray)[0, 3])  # The first taker's.
    with pytest.raises(Differs) as raised:
        list(rerun.skip_to(len(noisy)))
    assert raised.value.tick >= late - 2


def test_every_fixture_finishes_among_a_silent_a_crashing_and_a_babbling_bot(tmp_path, warm_cache):
    tactics = {"silent": "time.sleep(99)", "crashing": "1 / 0", "babbling": "setattr(order, 'speed', 'fast')"}
    for name, source in tactics.items():
        script(
            tmp_path,
            name,
            f"import time\nfrom fracas import tanks\ntanks.bot(lambda _, __, order: {source}).run()",
        )
    keys = {"name": "Cup", "game": "tanks", "bots": [*(f"{name}.py" for name in tactics), "track-fire"]}
    keys |= {"rounds": 1, "repeats": 1, "seed": 1, "timing.silence_seconds": 1, "timing.deadline_ms": 200}
    keys |= {f"rules.{rule}": value for rule, value in BRIEF.items()}
    (tmp_path / "cup.toml").write_text(
        "".join(f"{key} = {json.dumps(value)}\n" for key, value in keys.items())
    )
    report = fracas_json("tournament", "run", "cup.toml", "--workers", 1, cwd=tmp_path)
    standings = {row["name"]: (row["played"], row["forfeits"]) for row in report["standings"]}
    assert (report["matches"], standings["silent"], standings["crashing"]) == (6, (3, 3), (3, 3))
    assert standings["babbling"][0] == standings["track-fire"][0] == 3
