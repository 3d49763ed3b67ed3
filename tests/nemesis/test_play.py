"""The whole tanks, in matches."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from fracas.learning import read_dump, read_model
from fracas_bots.tanks.common.measures import hit_rate
from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import Start
from support import fracas, fracas_json

EXAMPLE = Path(__file__).parents[2] / "examples" / "guess_gun.py"
LEARNERS = ["nemesis", "nemesis-2"]


def contest(*bots, rounds=10, seed=4001):
    return Contest([builtin(bot, "tanks") for bot in bots], [seed], rounds)


def play(*bots, **settings):
    return contest(*bots, **settings).play()[0]


@pytest.mark.parametrize(("rival", "least"), [("spinbot", 0.90), ("crazy", 0.65)])
def test_nemesis_2_reaches_its_hit_rates_from_no_knowledge(rival, least):
    assert hit_rate(play("nemesis-2:power=1,model=none", rival, rounds=100)) >= least


def test_nemesis_2_beats_every_fixed_gun_on_walls():
    guns = ("spray", "point", "linear", "circular")
    fixed = [hit_rate(play(f"nemesis:gun={gun},sweep_every=0", "walls")) for gun in guns]
    assert hit_rate(play("nemesis-2:power=1,model=none", "walls", rounds=20)) > max(fixed) + 0.1


def test_the_neural_gun_beats_the_linear_gun_on_spinbot():
    neural, linear = (hit_rate(play(f"nemesis:gun={gun}", "spinbot")) for gun in ("neural", "linear"))
    assert neural > linear + 0.1


@pytest.mark.parametrize("learner", LEARNERS)
def test_each_beats_crazy_and_its_untrained_self(learner):
    assert play(learner, "crazy").players[0].wins >= 8
    assert play(learner, f"{learner}:model=none,learning=false", rounds=40).players[0].wins >= 28


@pytest.mark.parametrize("learner", LEARNERS)
def test_in_a_melee_each_enemy_has_a_mind_of_its_own(learner, tmp_path):
    played = play(f"{learner}:dump={tmp_path}", "crazy", "spinbot", "walls")
    assert played.players[0].wins >= 7
    memory = read_dump(next(tmp_path.iterdir()))
    for part in ("table", "into_hidden"):
        [minds] = (
            array for name, array in memory.items() if name.startswith("minds") and name.endswith(part)
        )
        assert len({mind.tobytes() for mind in minds[:4]}) == 4


def test_nemesis_2_fires_whenever_it_can_and_keeps_off_the_walls():
    """As plain Python this would be slow, so the test reads the compiled player's views and orders."""
    match = contest("nemesis-2:power=1", "crazy", rounds=3)
    player, cool, crashes = match.players[0], [], []
    while match.step():
        [sensed] = match.last_views(0).records
        me = sensed["view"]["me"]
        if not sensed["final"] and me["gun_heat"] == 0:
            cool.append(player.orders[0]["order"]["fire"])
        crashes.append(min(me["x"], 800 - me["x"], me["y"], 600 - me["y"]) < 18.001)
    shots = match.play()[0].players[0].stats["shots"]
    assert cool == [1.0] * shots
    assert shots > 60
    assert sum(crashes) <= 3


@pytest.mark.parametrize("learner", LEARNERS)
@pytest.mark.parametrize("learning", [True, False])
def test_a_model_changes_only_when_learning(learner, learning, tmp_path):
    saved = tmp_path / "saved.npz"
    play(f"{learner}:learning={learning},save={saved}", "crazy", rounds=2)
    before, after = read_model(builtin(learner, "tanks").memory.shipped, learner), read_model(saved, learner)
    for name in before:
        if name.endswith(("table", "into_hidden", "into_output")):
            assert np.array_equal(before[name], after[name]) != learning, name


def test_the_documented_command_makes_the_shipped_network(tmp_path):
    bot = "nemesis:model=none,gun=neural,rate=0,epochs=70"
    fracas("train", bot, "--against", "walls", "--matches", 1, "--rounds", 10, cwd=tmp_path)
    made = read_model(tmp_path / "nemesis.npz", "nemesis")
    shipped = read_model(builtin("nemesis", "tanks").memory.shipped, "nemesis")
    for name in ("table", "gun.network.into_hidden", "gun.network.into_output"):
        np.testing.assert_allclose(made[name], shipped[name], atol=1e-3)


def test_an_own_gun_trains_and_enters_a_tournament(tmp_path):
    """Not compiled, which takes longer than these few rounds do."""
    source = EXAMPLE.read_text().replace("COMPILED = True", "COMPILED = False")
    (tmp_path / "mine.py").write_text(source, "utf-8-sig", newline="\r\n")
    fracas("train", "nemesis:gun=mine.py", "--against", "crazy", "--matches", 1, "--rounds", 2, cwd=tmp_path)
    model = shutil.move(tmp_path / "nemesis.npz", tmp_path / "mine.npz")
    assert read_model(model, "nemesis with its own gun")["gun.visits"].sum() > 50
    before = model.read_bytes()
    bots = '["nemesis:gun=mine.py,model=mine.npz,power=2", "crazy"]'
    (tmp_path / "cup.toml").write_text(f'name = "Cup"\ngame = "tanks"\nbots = {bots}\nrounds = 2\nseed = 1\n')
    result = fracas_json(
        "tournament", "run", tmp_path / "cup.toml", "--data", tmp_path / "data", "--workers", 1
    )
    assert result["standings"][0]["name"].startswith("nemesis")
    assert model.read_bytes() == before


SOUND = "from dataclasses import *\ndef observe(a, b, c): ...\ndef aim(a, b, c): ...\n"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        (None, "Cannot read the gun"),
        ("def (", "SyntaxError"),
        ("\nimport no_such_module", "at line 2: ModuleNotFoundError"),
        (SOUND + "def aim(a): ...", r"aim\(knowledge, enemy, shot\)"),
        (SOUND + "class Knowledge: ...", "@dataclass"),
        (SOUND + "@dataclass\nclass Knowledge:\n a: int", "needs a default"),
        (
            SOUND + "@dataclass\nclass Knowledge:\n a: dict = field(default_factory=dict)",
            "cannot hold the field 'a'",
        ),
    ],
)
def test_a_faulty_gun_is_explained(source, complaint, tmp_path):
    if source:
        (tmp_path / "gun.py").write_text(source)
    with pytest.raises(FracasError, match=complaint):
        builtin(f"nemesis:gun={tmp_path}/gun.py,save={tmp_path}/m.npz", "tanks").fresh_memory().check()


@pytest.mark.parametrize(
    ("bot", "complaint"),
    [
        ("nemesis:gun=nueral", "Did you mean 'neural'"),
        ("nemesis-2:gun=spray", "Unknown gun"),
        ("nemesis:hidden=5", "it has 11 hidden nodes"),
        ("nemesis:power=0.01", "from 0.1 to 3"),
        ("nemesis:greed=nan", "greed"),
        ("nemesis-2:paths=65", "paths"),
    ],
)
def test_a_bad_option_is_explained(bot, complaint):
    with pytest.raises(FracasError, match=complaint):
        builtin(bot, "tanks").fresh_memory().check()


def test_an_untrained_network_has_the_size_asked_for():
    start = Start(1, "m", "tanks", 0, ["a", "b"], 1, 7, 0, {})
    network = builtin("nemesis:hidden=5,model=none", "tanks").memory_for(start).minds[1].gun.network
    assert (network.size, np.count_nonzero(network.into_hidden)) == (5, 60)
