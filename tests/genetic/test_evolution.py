"""Real battles: in the ring, over TCP, in worker processes and on Dask."""

import subprocess
import tomllib
from dataclasses import dataclass
from random import Random

import msgspec
import psutil
import pytest
from distributed import LocalCluster

from fracas import Ints, ints, rtb
from fracas_bots.rtb.experiments.published import RIVALS
from fracas_bots.rtb.genetic import species
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_bots.training.evolution.checkpoint import alone_in
from fracas_bots.training.evolution.ring import SLOTS, Ring
from fracas_bots.training.evolution.run import Evolution
from fracas_bots.training.evolution.settings import parse_settings
from fracas_protocol.errors import FracasError
from support import FRACAS, fracas, fracas_json, started, wait_for
from twins import Twins

SMALL = """
game = "rtb"
instructions = 4
population = 12
initial_height = 5
finalists = 2
playoff = 2
rules = { timeout = 40 }
[[stages]]
generations = 2
rivals = { rotate-and-fire = 3 }
[[stages]]
generations = 3
mutation = 0.3
peers = 2
hall = 2
melees = 1
melee_rivals = ["falky", "rogynt"]
"""


def evolution(folder, text=SMALL, **more):
    folder.mkdir(exist_ok=True)
    return Evolution(parse_settings(tomllib.loads(text)), folder, map, **more)


def outcome(folder):
    return [(folder / name).read_bytes() for name in ("checkpoint", "stage-1.tree", "best.tree")]


def record(name, rival, seeds):
    """Wins and losses."""
    bots = [builtin(name, "rtb"), builtin(rival, "rtb")]
    scores = [scores for scores, _ in Ring(bots, {}).fight([(bots, seed) for seed in seeds])]
    return sum(own > other for own, other in scores), sum(own < other for own, other in scores)


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    list(evolution(folder).run())
    return outcome(folder)


@pytest.fixture
def file(tmp_path):
    (tmp_path / "small.toml").write_text(SMALL)
    return tmp_path / "small.toml"


@pytest.mark.parametrize("name", RIVALS)
def test_the_papers_rivals_beat_the_sample_and_lose_to_evolved(name):
    wins, losses = record(name, "rotate-and-fire", range(100))
    assert wins > 2 * losses
    assert record("evolved", name, range(300))[0] >= 270


def test_compiled_robots_give_the_same_orders_as_plain_ones():
    names = [*RIVALS, "rotate-and-fire", "seek-and-destroy", "thomas", "evolved"]
    contest = Contest(
        [builtin(name, "rtb") for name in names], [1, 2], 2, {"timeout": 20, "cookie_rate": 0.5}
    )
    twins = [Twins(contest, player) for player in range(len(contest.players))]
    contest.play()
    assert min(one.checked for one in twins) > 200


def test_the_ring_forgets_its_earlier_battles():
    trees = [species.bot_running(tree.code) for tree in species.breeder(4, 11).ramped(5, 7, Random(2))]
    battles = [([trees[seed % 5], builtin("pikachu", "rtb")], seed) for seed in range(SLOTS + 5)]
    in_the_ring = list(Ring(battles[0][0], {}).fight(battles))
    for (bots, seed), result in list(zip(battles, in_the_ring, strict=True))[-7:]:
        [played] = Contest(bots, [seed]).play()
        assert result == ([player.score for player in played.players], played.ticks)


def test_a_saved_tree_plays_over_tcp_as_it_did_in_training(tmp_path):
    breeder = species.breeder(4, 11)
    tree = breeder.grow(8, True, Random(5))
    (tmp_path / "a.tree").write_text(breeder.write(tree, ""))
    bots = [species.bot_running(tree.code), builtin("pikachu", "rtb")]
    match = ("match", "rtb", "evolved:tree=a.tree", "pikachu", "--rounds=1", "--seed=7", "--deadline-ms=0")
    result = fracas_json(*match, cwd=tmp_path)
    over_tcp = ([player["score"] for player in result["players"]], result["ticks"])
    assert list(Ring(bots, {}).fight([(bots, 7)])) == [over_tcp]
    assert result["ticks"] < 2401, "A timeout would prove little."


@dataclass
class Overrunning(rtb.Memory):
    ticks: Ints = ints(3)


def overrun(view, memory, order):
    memory.ticks[int(view.time)] += 1


def test_a_bots_error_comes_out_of_the_ring():
    bots = [rtb.bot(overrun, Overrunning, compiled=True)] * 2
    with pytest.raises(IndexError):
        list(Ring(bots, {}).fight([(bots, 1)]))


def test_evolution_learns_to_beat_a_rival(tmp_path):
    settings = """
    game = "rtb"
    instructions = 5
    initial_height = 6
    population = 60
    selection = "tournament"
    playoff = 1
    stages = [{ generations = 10, rivals = { seek-and-destroy = 3 } }]
    """
    run = evolution(tmp_path, settings)
    list(run.run())
    assert run.history[-1].mean > run.history[0].mean + 0.25


def test_a_break_after_every_step_changes_nothing(tmp_path, unbroken):
    for steps in (1, 1, 2, 2, 1):
        news = evolution(tmp_path).run()
        for _ in range(steps):
            next(news)
    list(evolution(tmp_path).run())
    assert outcome(tmp_path) == unbroken


def test_only_the_generations_to_come_can_change(tmp_path, unbroken):
    list(evolution(tmp_path, SMALL.rpartition("[[stages]]")[0]).run())
    with pytest.raises(FracasError, match="had other settings"):
        evolution(tmp_path, SMALL.replace("fire = 3", "fire = 4"))
    list(evolution(tmp_path).run())
    assert outcome(tmp_path) == unbroken


def test_two_evolutions_cannot_share_a_folder(tmp_path, file):
    with alone_in(tmp_path):
        assert "Another evolution" in fracas("evolve", file, "--out", tmp_path, code=2).stderr


def test_a_damaged_checkpoint_is_left_alone_until_a_restart(tmp_path, unbroken):
    whole = unbroken[0]
    for content in (b"", whole[:-9], whole[:99] + bytes([whole[99] ^ 1]) + whole[100:]):
        (tmp_path / "checkpoint").write_bytes(content)
        with pytest.raises(FracasError, match="is damaged"):
            evolution(tmp_path)
        assert (tmp_path / "checkpoint").read_bytes() == content
    assert evolution(tmp_path, restart=True).history == []


def test_the_command_is_killed_leaves_no_worker_and_resumes(tmp_path, file, unbroken):
    command = ("evolve", file, "--out", tmp_path / "run")
    with started(FRACAS, *command, "--workers=2", stderr=subprocess.PIPE) as process:
        next(line for line in process.stderr if line.startswith("Generation 1"))
        workers = psutil.Process(process.pid).children()
        process.kill()
    assert workers
    wait_for(lambda: all(map(has_ended, workers)))
    report = fracas_json(*command, "--workers=1")
    assert outcome(tmp_path / "run") == unbroken
    assert report["generations"] == msgspec.to_builtins(evolution(tmp_path / "run").history)
    assert (tmp_path / "run/fitness.png").read_bytes().startswith(b"\x89PNG")
    fracas("draw-tree", report["tree"], tmp_path / "best.svg")
    assert "<svg" in (tmp_path / "best.svg").read_text()


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_dask_gives_the_same(tmp_path, file, unbroken):
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=2, local_directory=tmp_path, **local) as cluster:
        fracas("evolve", file, "--out", tmp_path / "run", "--cluster", cluster.scheduler_address)
        assert any(worker.state.executed_count for worker in cluster.workers.values())
    assert outcome(tmp_path / "run") == unbroken
