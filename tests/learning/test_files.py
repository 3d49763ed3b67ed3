import io
import pickle
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas import Floats, Ints, floats, ints, several
from fracas.learning import files, read_model, write_model
from fracas.learning.flat import fill, flatten
from fracas.memory_record import MemoryRecord
from fracas_protocol.errors import FracasError


@dataclass
class Enemy:
    weights: Floats = floats(3, 2)
    mood: Literal["calm", "wild"] = "calm"
    seen: bool = False


@dataclass
class Brain:
    enemies: list[Enemy] = several(Enemy, 4)
    favourite: Enemy = field(default_factory=Enemy)
    counts: Ints = ints(5)
    rate: float = 1


def used_brain():
    brain = Brain(rate=0.25)
    brain.enemies[2].weights[1, 1], brain.enemies[3].mood, brain.favourite.seen = 0.1, "wild", True
    brain.counts[4] = 2**40
    return brain


def assert_used(brain):
    assert [enemy.weights.sum() for enemy in brain.enemies] == [0, 0, 0.1, 0]
    assert [enemy.mood for enemy in brain.enemies] == ["calm", "calm", "calm", "wild"]
    assert (brain.favourite.seen, brain.counts[4], brain.rate) == (True, 2**40, 0.25)


def test_a_brain_comes_back_from_its_file_and_from_its_record(tmp_path):
    write_model(tmp_path / "a.npz", "toy", flatten(used_brain()))
    fill(loaded := Brain(), read_model(tmp_path / "a.npz", "toy"))
    assert_used(loaded)
    layout = MemoryRecord(Brain(), {})
    records = np.zeros(1, layout.dtype)
    records[0] = layout.pack(used_brain())
    layout.unpack(records[0], unpacked := Brain())
    assert_used(unpacked)


def test_a_model_in_format_1_still_opens():
    fill(loaded := Brain(), read_model(Path(__file__).with_name("format-1.npz"), "toy"))
    assert_used(loaded)


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"counts": np.zeros(6, int)}, "shape"), ({"rate": "fast"}, "holds"), ({"extra": 1}, "also has")],
)
def test_a_model_that_does_not_fit_is_refused(change, cause):
    with pytest.raises(ValueError, match=cause):
        fill(Brain(), flatten(Brain()) | change)


def test_loading_runs_no_code(tmp_path):
    class Trap:
        def __reduce__(self):
            return Path.touch, (tmp_path / "ran",)

    np.savez(tmp_path / "array.npz", _format=1, _kind="toy", trap=np.array([Trap()], object))
    (tmp_path / "pickle.npz").write_bytes(pickle.dumps(Trap()))
    for name in ("array.npz", "pickle.npz"):
        with pytest.raises(FracasError, match="not a model"):
            read_model(tmp_path / name, "toy")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("arrays", "cause"),
    [
        ({"_format": 2, "_kind": "toy"}, "format 2"),
        ({"_format": 1, "_kind": "other"}, "for 'other'"),
        ({"weights": 1}, "not a model"),
        ({"_format": 1, "_kind": "toy", "weights": [np.nan]}, "not finite"),
        ({"_format": 1, "_kind": "toy", "weights": np.zeros(2**18)}, "more than 1 MB"),
    ],
)
def test_other_files_are_named_for_what_they_are(tmp_path, monkeypatch, arrays, cause):
    monkeypatch.setattr(files, "MOST_BYTES", 2**20)
    np.savez_compressed(tmp_path / "a.npz", **arrays)
    with pytest.raises(FracasError, match=cause):
        read_model(tmp_path / "a.npz", "toy")


@settings(max_examples=200)
@given(st.integers(0, 10**6), st.integers(1, 255), st.booleans())
def test_damage_is_refused_or_harmless(tmp_path_factory, place, flip, cut):
    data = bytearray(Path(__file__).with_name("format-1.npz").read_bytes())
    place %= len(data)
    data[place] ^= flip
    path = tmp_path_factory.getbasetemp() / "damaged.npz"
    path.write_bytes(data[:place] if cut else data)
    try:
        fill(loaded := Brain(), read_model(path, "toy"))
    except (FracasError, ValueError):
        return
    assert_used(loaded)


def test_a_header_that_claims_a_vast_array_is_refused(tmp_path):
    header = io.BytesIO()
    np.lib.format.write_array_header_1_0(header, {"descr": "<f8", "fortran_order": False, "shape": (2**45,)})
    with zipfile.ZipFile(tmp_path / "a.npz", "w") as archive:
        archive.writestr("weights.npy", header.getvalue())
    with pytest.raises(FracasError, match="damaged"):
        read_model(tmp_path / "a.npz", "toy")


def test_a_failed_save_leaves_the_old_model(tmp_path, monkeypatch):
    def full_disk(descriptor):
        raise OSError(28, "No space left on device")

    write_model(path := tmp_path / "a.npz", "toy", {"rate": 1.0})
    with pytest.raises(FracasError, match="diverged"):
        write_model(path, "toy", {"rate": np.inf})
    monkeypatch.setattr("os.fsync", full_disk)
    with pytest.raises(FracasError, match="No space"):
        write_model(path, "toy", {"rate": 2.0})
    assert read_model(path, "toy") == {"rate": 1.0}
    assert list(tmp_path.iterdir()) == [path]
