"""Finds the programs that a bot's commands name, in the same way on every system."""

import errno
import os
import shutil
from collections.abc import Sequence


def located(command: Sequence[str], folder: str | None) -> list[str]:
    """`command` with its program's full path, which on Windows includes the `.exe` or `.cmd`.

    A bare name is looked for on the PATH, and then in `folder`. Raises FileNotFoundError.
    """
    program, *arguments = command
    directory, name = os.path.split(program)
    found = None if directory else shutil.which(name)
    place = os.path.join(folder or os.curdir, directory)
    # Only the second adds Windows's endings, but it takes a colon in `place` for a separator.
    found = found or shutil.which(os.path.join(place, name)) or shutil.which(name, path=place)
    if found is None:
        cause = "there is no such executable file" if directory else "it is not installed, or not on the PATH"
        raise FileNotFoundError(errno.ENOENT, cause, program)
    return [os.path.abspath(found), *arguments]
