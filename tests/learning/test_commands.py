import asyncio
import shutil
from pathlib import Path

import pytest

from fracas.learning import read_model, write_model
from fracas.learning.files import remove_drafts
from fracas_cli.train import train
from fracas_protocol.errors import FracasError
from fracas_server.option_files import anchored, names_file
from support import fracas, fracas_json

BANDIT = Path(__file__).parents[2] / "examples" / "bandit.py"
TRAIN = ("train", BANDIT, "--game", "tanks", "--against", "sitting-duck", "--matches", 3, "--rounds", 5)
FORGETS = "Learner.finish = lambda memory, end: None\n@dataclass"


@pytest.fixture(scope="module")
def trained(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    return folder / "bandit.npz", fracas_json(*TRAIN, cwd=folder)


def test_training_carries_the_model_from_match_to_match_and_finds_the_known_answer(trained):
    model, report = trained
    brain = read_model(model, "bandit")
    assert brain["rounds"].sum() == 15
    assert brain["rounds"].argmax() == 2  # A sitting duck dies soonest at full power.
    assert len(report["curve"]) == 3
    assert Path(report["plot"]).read_bytes().startswith(b"\x89PNG")


def test_training_replaces_no_model_unasked(trained):
    model, _ = trained
    before = model.read_bytes()
    assert "--overwrite" in fracas(*TRAIN, cwd=model.parent, code=2).stderr
    assert model.read_bytes() == before


def test_overwrite_replaces_only_the_learners_own_kind_of_model(trained):
    model, _ = trained
    before = model.read_bytes()
    assert "not for 'nemesis'" in fracas("train", "nemesis", "--save", model, "--overwrite", code=2).stderr
    assert model.read_bytes() == before


def test_an_old_model_does_not_pass_for_one_that_was_trained(trained, tmp_path, monkeypatch):
    monkeypatch.setattr("fracas_server.option_files.WRITE_SECONDS", 0.01)
    monkeypatch.setattr("fracas_server.running.run", asyncio.run)  # Ours would take over pytest's signals.
    (idle := tmp_path / "idle.py").write_text(BANDIT.read_text().replace("@dataclass", FORGETS, 1))
    model = Path(shutil.copy(trained[0], tmp_path))
    with pytest.raises(FracasError, match="saved no model after match 1"):
        train(str(idle), ["sitting-duck"], "tanks", matches=1, rounds=1, save=model, overwrite=True)


def test_drafts_are_removed_and_nothing_else(tmp_path):
    for name in (".a[1].npz.77", ".a[1].npz.swp", "a[1].npz"):
        (tmp_path / name).touch()
    remove_drafts(tmp_path / "a[1].npz")
    assert sorted(path.name for path in tmp_path.iterdir()) == [".a[1].npz.swp", "a[1].npz"]


def test_any_folder_name_is_relative_to_where_it_was_given(tmp_path):
    for name in ("my dumps", "1st", "données", "plain"):
        assert anchored((("dump", name),), True, tmp_path) == (("dump", str(tmp_path / name)),)
    words = (("model", "none"), ("save", ""), ("gun", "neural"), ("rate", "0.5"))
    assert anchored(words, True, tmp_path) == words


def tournament(folder, options, *more, code=0):
    (folder / "cup.toml").write_text(
        f'name = "Cup"\ngame = "tanks"\nbots = ["{BANDIT}:{options}", "sitting-duck"]\n'
        "rounds = 2\nrepeats = 3\nseed = 5\n"
    )
    return fracas("tournament", "run", folder / "cup.toml", "--data", folder / "data", *more, code=code)


def test_a_tournament_alters_a_model_only_when_asked(trained, tmp_path):
    model = Path(shutil.copy(trained[0], tmp_path))
    tournament(tmp_path, "model=bandit.npz")
    assert model.read_bytes() == trained[0].read_bytes()
    write_model(model, "bandit", {name: array * 2 for name, array in read_model(model, "bandit").items()})
    assert "has changed" in tournament(tmp_path, "model=bandit.npz", code=2).stderr
    tournament(tmp_path, "save=bandit.npz", "--restart", "--workers", 2)
    assert read_model(model, "bandit")["rounds"].sum() == 30 + 3 * 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("train", "walls"), "no model to train"),
        (("train", BANDIT, "--game", "tanks", "--save", "mine.txt"), "ends in .npz"),
        (("train", BANDIT, "--game", "tanks", "--against", "@alice"), "@name"),
        (("train", f"{BANDIT}:model=lost.npz", "--game", "tanks"), "There is no model"),
        (("train", f"{BANDIT}:brain=1", "--game", "tanks"), "Unknown option 'brain'"),
        (("train", "nemesis", "--against", "nemesis:save=nemesis.npz"), "Two bots would save"),
        (("match", "tanks", f"{BANDIT}:save=a.npz", f"{BANDIT}:save=./a.npz"), "Two bots would save"),
        (("reproduce", "nemesys"), "Unknown experiment"),
    ],
)
def test_mistakes_get_one_message(tmp_path, arguments, cause):
    assert cause in fracas(*arguments, cwd=tmp_path, code=2).stderr


def test_a_server_can_tell_words_from_files():
    plain = [("gun", "neural"), ("rate", "1e-3"), ("model", "none"), ("learning", "false"), ("x", "-0.5")]
    paths = [("gun", "mine.py"), ("gun", "../x"), ("model", "secret"), ("Save", "1"), ("dump", "none")]
    assert [names_file(*option) for option in plain + paths] == [False] * 5 + [True] * 5


def test_a_bot_that_always_compiles_can_be_checked():
    assert "packed seats, and" not in fracas("check", "nemesis").stderr


def test_a_built_in_learns_the_same_with_sockets_and_without(tmp_path):
    """A rival that is a script, however like the built-in, takes the training over TCP."""
    (tmp_path / "rival.py").write_text("from fracas_bots.tanks.crazy import bot\nbot.run()\n")
    for name, rival in (("here", "crazy"), ("tcp", "rival.py")):
        course = ("--against", rival, "--matches", 2, "--rounds", 1)
        fracas("train", "sarsa", *course, "--save", f"{name}.npz", cwd=tmp_path)
    assert (tmp_path / "here.npz").read_bytes() == (tmp_path / "tcp.npz").read_bytes()
