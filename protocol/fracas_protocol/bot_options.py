"""The options that a BOT may carry, as in `nemesis:gun=neural,model=mine.npz`."""

import re

from fracas_protocol.errors import FracasError

Options = tuple[tuple[str, str], ...]
MODEL_SUFFIX = ".npz"

_WITH_OPTIONS = re.compile(r"(?P<bot>.+?):(?P<options>[\w-]+=.*)")


def split_options(written: str) -> tuple[str, Options]:
    found = _WITH_OPTIONS.fullmatch(written)
    if not found:
        return written, ()
    options = []
    for option in found["options"].split(","):
        key, equals, value = option.partition("=")
        if not equals:
            raise FracasError(f"Write the option {option!r} of {found['bot']} as NAME=VALUE.")
        options.append((key.strip(), value.strip()))
    return found["bot"], tuple(options)


def dump_name(match: str, player: int) -> str:
    """The file that a learner writes in its `dump` folder."""
    return re.sub(r"[^\w.-]", "_", match) + f"-{player}{MODEL_SUFFIX}"
