"""Builds each language's bots, once for the whole run."""

import contextlib
import functools
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from fracas_cli.starters import files_under, template_files, vendored_files
from mock_arena import MockArena
from support import fracas, fracas_json

ROOT = Path(__file__).parents[2]
ECHOES = Path(__file__).with_name("echo")
BUILD_SECONDS = 600


@pytest.fixture(scope="session")
def starters(tmp_path_factory, warm_cache):
    """For a language: the folder that `fracas new` wrote, and how its first match went."""

    @functools.cache
    def starter(language):
        folder = tmp_path_factory.mktemp(language) / "mine"
        fracas("new", folder, "--language", language)
        match = ("match", "tanks", folder, "sitting-duck", "--rounds", 30, "--seed", 1, "--deadline-ms", 5000)
        return folder, fracas_json(*match, timeout=BUILD_SECONDS)

    return starter


@pytest.fixture(scope="session")
def sampler_bots(tmp_path_factory, starters):
    """For a language: the folder and command of its echo bot, or of its starter for a game that is new."""
    checkout = tmp_path_factory.mktemp("checkout")
    outputs = shutil.ignore_patterns("node_modules", "target", "build", "__pycache__")
    shutil.copytree(ROOT / "clients", checkout / "clients", ignore=outputs)
    generate = [sys.executable, "-m", "clients.generator", "--sampler", "--into", checkout]
    subprocess.run(generate, cwd=ROOT, check=True, stdout=subprocess.DEVNULL)

    @functools.cache
    def bot(language, echo):
        if language == "python":
            return ECHOES / language, [sys.executable, "bot.py"]
        folder, client = tmp_path_factory.mktemp(language) / "mine", checkout / "clients" / language
        # Libraries that the tanks starter has built need no second build. CMake's output cannot be moved.
        shutil.copytree(starters(language)[0], folder, symlinks=True, ignore=shutil.ignore_patterns("build"))
        files = vendored_files(client) | template_files(client, "sampler")
        for name, file in (files | (files_under(ECHOES / language) if echo else {})).items():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(file.read_bytes().replace(b"{{game}}", b"sampler"))
        described = tomllib.loads((folder / "bot.toml").read_text())
        build = described.get("build", [])
        for command in [build] if build and isinstance(build[0], str) else build:
            subprocess.run(command, cwd=folder, check=True, timeout=BUILD_SECONDS)
        program, *arguments = described["run"]
        return folder, [folder / program if os.sep in program else program, *arguments]

    return bot


@pytest.fixture(params=sorted(path.name for path in ECHOES.iterdir()))
def echo(request, sampler_bots):
    return sampler_bots(request.param, True)


@pytest.fixture
def arena():
    with contextlib.closing(MockArena()) as mock:
        yield mock
