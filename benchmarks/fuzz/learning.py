"""The files of learners and of evolution."""

import io
import zipfile
from pathlib import Path
from random import Random

import msgpack
import msgspec
import zstandard

from fracas import load_bot
from fracas.learning import write_model
from fracas.learning.flat import flatten
from fracas_bots.rtb.genetic import robot, species
from fracas_bots.rtb.genetic.pruning import prune
from fracas_bots.rtb.genetic.text import parse_tree, read_tree, write_tree
from fracas_bots.training.evolution import checkpoint as checkpoints
from fracas_bots.training.evolution.battles import Heat, Outcome
from fracas_bots.training.evolution.run import Evolution
from fracas_bots.training.evolution.settings import parse_settings
from fracas_cli.evolve import _read as read_settings
from fracas_server.entries import builtin_bots

from .mutations import values, words
from .target import Target, parts_of, saved

_EVOLUTION = b"""game = "rtb"\ninstructions = 4\npopulation = 4\ninitial_height = 3\nmax_height = 5
seed = 1\nselection = "roulette"\n[rules]\ntimeout = 9
[[stages]]\ngenerations = 1\nhall = 1\nfinalists = 2\nplayoff = 1
[[stages]]\ngenerations = 2\nhall = 1\nrivals = { falky = 1 }\nmelees = 1\nmelee_rivals = ["thomas"]
"""


def tree(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        found = read_tree(saved(scratch / "own.tree", data))
        robot.Memory().load(found.code)
        assert prune(found).size <= found.size

    seeds = [robot.SHIPPED.read_bytes()]
    for number in range(1, 5):
        grown = species.breeder(number, 5).ramped(4, 4, Random(number))
        seeds.append(write_tree(max(grown, key=lambda one: one.size), number).encode())
    return Target(read, seeds, words, [parse_tree.__module__, prune.__module__])


def model(scratch: Path) -> Target:
    """An input is the zip file itself, or else its members."""
    path, reference = scratch / "model.npz", builtin_bots("tanks")["sarsa"].value

    def read(data: bytes) -> None:
        if parts := parts_of(data, members=dict):
            with zipfile.ZipFile(zipped := io.BytesIO(), "w") as archive:
                for name, content in parts["members"].items():
                    if (
                        isinstance(name, str)
                        and name.strip("\0")[:1] == name[:1] != ""
                        and type(content) is bytes
                    ):
                        archive.writestr(name.partition("\0")[0], content)
            data = zipped.getvalue()
        load_bot(reference, {"save": str(saved(path, data))}).fresh_memory().check()

    memory = load_bot(reference, {}).fresh_memory()
    write_model(path, memory.kind, flatten(memory.brain))
    with zipfile.ZipFile(path) as archive:
        members = msgpack.packb({"members": {name: archive.read(name) for name in archive.namelist()}})
    modules = [write_model.__module__, flatten.__module__, "fracas.learning.learner"]
    return Target(read, [path.read_bytes(), members], values, modules)


def evolve(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        settings = read_settings(saved(scratch / "evolve.toml", data))
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(settings), type=type(settings)) == settings

    return Target(read, [_EVOLUTION], words, [parse_settings.__module__, "fracas_protocol.errors"])


def checkpoint(scratch: Path) -> Target:
    """An input is the checkpoint unpacked. The evolution goes on from it, with no battles fought."""
    settings, path = read_settings(saved(scratch / "evolve.toml", _EVOLUTION)), scratch / "checkpoint"
    breeder = species.breeder(settings.instructions, settings.max_height)

    def judge(_: object, heats: list[Heat]) -> list[Outcome]:
        for heat in heats:
            rivals = [one for fixture in heat.fixtures for one in fixture.rivals if isinstance(one, bytes)]
            for code in (*heat.trees.values(), *rivals):  # The interpreter trusts them.
                breeder.decode(code)
        return [Outcome([1.0] * len(heat.trees), 1) for heat in heats]

    def read(data: bytes) -> None:
        saved(path, zstandard.compress(data))
        list(Evolution(settings, scratch, judge).run())

    seeds = [zstandard.decompress(path.read_bytes()) for _ in Evolution(settings, scratch, judge).run()]
    return Target(
        read, seeds, values, [checkpoints.__name__, Evolution.__module__, species.decode.__module__]
    )
