"""Following `docs/add-a-game.md` gives a game that has all that ours have."""

import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageColor
from playwright.sync_api import expect

from fracas_games.drawing import player_color
from fracas_protocol.declaration import declarations
from fracas_server.replays.replay import open_replay
from manual import ROOT, Page, private_settings
from support import environment, fracas_json

GUIDE = Page(ROOT / "docs/add-a-game.md")
CLAY, HALF_FIELD = "#5c4326", 12
EPISODES = """
import json, gymnasium, numpy as np
from gymnasium.utils.env_checker import check_env

check_env(gymnasium.make("fracas_envs:Fracas/Sumo-v0").unwrapped, skip_render_check=True)
envs = gymnasium.make_vec("Fracas/Sumo-v0", num_envs=16)
seen, rewards = envs.reset(seed=1)[0], []
for _ in range(200):
    outwards = np.sign(seen[:, 1:3])
    seen, reward, ended, _, _ = envs.step(outwards)
    rewards += reward[ended].tolist()
print(json.dumps(rewards))
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sumo")
    printed = GUIDE.follow(folder)
    assert "Every tick and the result are as recorded." in printed
    assert "Passed Parallel API test" in printed
    assert "sumo" not in declarations(), "It must be installed in that folder alone."
    return folder


def assert_shows(picture, replay, row):
    """Each wrestler is where the replay says, in its player's colour, on the clay."""

    def color_at(x, y):
        scale = picture.width / (2 * HALF_FIELD)
        return picture.convert("RGB").getpixel(((HALF_FIELD + x) * scale, (HALF_FIELD - y) * scale))

    wrestlers = [one for name, one in replay.figures(replay.rows(row, 1)[0]) if name == "wrestler"]
    assert len(wrestlers) == 5
    spots = [(one["x"], one["y"] - 0.5, player_color(int(one["player"]))) for one in wrestlers]
    for x, y, color in [*spots, (0, -9, CLAY)]:
        assert np.allclose(color_at(x, y), ImageColor.getrgb(color), atol=24)


def test_the_guide_shows_the_whole_package():
    shown = {ROOT / block.marks["file"] for block in GUIDE.blocks if "file" in block.marks}
    files = [*ROOT.glob("examples/sumo/*.toml"), *ROOT.glob("examples/sumo/*/*.py")]
    assert shown == {file for file in files if file.name != "__init__.py"}


def test_its_built_in_wins_the_tournament(folder):
    found = fracas_json("tournament", "standings", "Basho", cwd=folder, env=private_settings(folder))
    assert [(one["name"], one["wins"]) for one in found["standings"]] == [("bull", 2), ("rookie", 0)]


def test_the_gif_shows_the_bout(folder):
    with Image.open(folder / "sumo.gif") as gif:
        assert gif.n_frames > 20
        assert_shows(gif, open_replay(folder / "bout.fracas"), 0)


def test_the_viewer_shows_it_where_the_game_is_not_installed(folder, showing, visit):
    link, _ = showing("replay", "view", folder / "bout.fracas")
    canvas = visit(link.replace("#", "?tick=10#")).locator(".stage canvas")
    expect(canvas).to_have_attribute("data-row", "10")
    assert_shows(Image.open(io.BytesIO(canvas.screenshot())), open_replay(folder / "bout.fracas"), 10)


def test_in_gymnasium_a_wrestler_that_runs_away_loses(folder):
    settings = environment(private_settings(folder) | {"NUMBA_BOUNDSCHECK": 1})  # As the guide compiled it.
    rewards = json.loads(subprocess.check_output([sys.executable, "-c", EPISODES], env=settings))
    assert len(rewards) > 16
    assert set(rewards) == {-1}
