"""Models on disk: NumPy's `.npz`, which runs no code on loading, with a version and a kind."""

import glob
import os
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import IO, Any

import numpy as np

from fracas_protocol.errors import FracasError

FORMAT = 1
MOST_BYTES = 2**28
Arrays = Mapping[str, Any]


def write_model(path: Path, kind: str, arrays: Arrays) -> None:
    """The file is the old one or the new one, whenever the machine stops."""
    if name := _first_not_finite(arrays):
        raise FracasError(f"Learning has diverged, as {name} is not finite. {path} is left as it was.")
    write_arrays(path, kind, arrays)


def write_arrays(path: Path, kind: str, arrays: Arrays) -> None:
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            np.savez_compressed(file, allow_pickle=False, _format=FORMAT, _kind=kind, **arrays)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise FracasError(f"Cannot write {path}: {error.strerror}.") from None
    finally:
        if os.path.exists(draft):
            draft.unlink()


def remove_drafts(path: Path) -> None:
    """A bot that is killed while it writes `path` leaves one."""
    for draft in path.parent.glob(f".{glob.escape(path.name)}.*"):
        if draft.suffix[1:].isdecimal():
            draft.unlink(missing_ok=True)


def read_model(path: Path, kind: str) -> dict[str, Any]:
    found, arrays = _read(path)
    if found != kind:
        raise FracasError(f"{path} is a model for {found[:60]!r}, not for {kind!r}.")
    if name := _first_not_finite(arrays):
        raise FracasError(f"{path} is damaged: {name[:60]!r} holds a number that is not finite.")
    return arrays


def read_dump(path: Path) -> dict[str, Any]:
    """A whole memory, by dotted names such as `brain.weights`. `several` adds a first dimension."""
    return _read(path)[1]


def _read(path: Path) -> tuple[str, dict[str, Any]]:
    try:
        file = path.open("rb")
    except OSError as error:
        raise FracasError(f"Cannot read the model {path}: {error.strerror}.") from None
    try:
        with file, zipfile.ZipFile(file) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise FracasError(f"{path} holds more than {MOST_BYTES >> 20} MB, the limit for a model.")
            arrays = {name.removesuffix(".npy"): _array(archive.open(name)) for name in archive.namelist()}
    except FracasError:
        raise
    except Exception as error:  # Neither zipfile nor NumPy has a base class for what damage makes it raise.
        raise FracasError(f"{path} is not a model, or is damaged: {str(error)[:200]}") from None
    if any(label not in arrays or arrays[label].dtype.fields for label in ("_format", "_kind")):
        raise FracasError(f"{path} holds NumPy arrays, but is not a model that a Fracas bot saved.")
    version = str(arrays.pop("_format"))
    if version != str(FORMAT):
        raise FracasError(f"{path} is in format {version[:20]}, and this Fracas reads {FORMAT}. Upgrade it.")
    return str(arrays.pop("_kind")), arrays


def _array(file: IO[bytes]) -> Any:
    array = np.lib.format.read_array(file, allow_pickle=False)
    if array.dtype.kind == "U":  # NumPy would make a broken string of a code that is past Unicode's last.
        array.astype(array.dtype.newbyteorder("<")).tobytes().decode("utf-32-le")
    return array


def _first_not_finite(arrays: Arrays) -> str | None:
    named = ((name, np.asarray(array)) for name, array in arrays.items())
    return next((name for name, one in named if one.dtype.kind == "f" and not np.isfinite(one).all()), None)
