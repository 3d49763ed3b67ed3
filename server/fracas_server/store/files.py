"""Writes a file whole or not at all."""

import contextlib
import os
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """If it raises OSError, as on a full disk, what was there before is still there."""
    if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):  # A pipe, a device, or an error.
        path.write_bytes(content)
        return
    path = Path(os.path.realpath(path))
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        with contextlib.suppress(OSError):
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
