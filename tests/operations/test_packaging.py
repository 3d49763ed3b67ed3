"""What is built from the checkout, and installed elsewhere."""

import json
import re
import subprocess
import sys
import sysconfig
import tarfile
import tomllib
import venv
import zipfile
from pathlib import Path

import pytest

from support import PATIENCE, environment

ROOT = Path(__file__).parents[2]
JUNK = re.compile(
    r"(^|/)(\.venv|\.git|\.env|\.\w+_cache|\.hypothesis|__pycache__|node_modules|target|fracas-data|entries)/"
    r"|\.(pyc|nbc|nbi|class|o|db|log)$"
)


def run(*command, cwd):
    done = subprocess.run(
        command, cwd=cwd, env=environment(), capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    """The sdist, and the wheel that is built from it."""
    folder, build = tmp_path_factory.mktemp("dist"), (sys.executable, "-m", "hatchling", "build")
    run(*build, "-t", "sdist", "-d", folder, cwd=ROOT)
    (sdist,) = folder.iterdir()
    run("tar", "xf", sdist, "--strip-components=1", cwd=folder)
    run(*build, "-t", "wheel", "-d", folder, cwd=folder)
    return sdist, next(folder.glob("*.whl"))


def test_they_hold_no_junk(built):
    with tarfile.open(built[0]) as sdist, zipfile.ZipFile(built[1]) as wheel:
        assert not list(filter(JUNK.search, sdist.getnames() + wheel.namelist()))
        assert all(name.startswith("fracas") for name in wheel.namelist())


def test_the_wheel_plays_a_match_outside_the_checkout(built, tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_CACHE", str(tmp_path / "cache"))
    venv.create(tmp_path / "venv")
    python, pip = tmp_path / "venv/bin/python", (sys.executable, "-m", "pip", "--disable-pip-version-check")
    run(
        *pip, "--python", python, "install", "--no-deps", "--no-index", "--no-compile", built[1], cwd=tmp_path
    )
    # Lends it our dependencies. The path file that leads to the checkout is not read from there.
    (packages,) = tmp_path.glob("venv/lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    assert str(tmp_path) in run(python, "-c", "import fracas_bots; print(fracas_bots.__file__)", cwd=tmp_path)
    run(python.with_name("fracas"), "new", "mine", cwd=tmp_path)
    result = run(
        python.with_name("fracas"), "match", "tanks", "mine", "walls", "--rounds=1", "--json", cwd=tmp_path
    )
    assert [player["outcome"] for player in json.loads(result)["players"]] == ["ok", "ok"]


def test_every_requirement_is_pinned():
    def name(requirement):
        return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")

    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    pins = (ROOT / "constraints.txt").read_text().splitlines()
    assert all(re.fullmatch(r"[\w.-]+==[\w.]+", pin) for pin in pins)
    groups = [project["dependencies"], *project["optional-dependencies"].values()]
    assert {name(one) for group in groups for one in group} - set(map(name, pins)) == {"fracas"}
