"""The options that a BOT may carry, as in `nemesis:gun=neural,model=mine.npz`."""

import re

from fracas_protocol.errors import FracasError, check_text

Options = tuple[tuple[str, str], ...]
MODEL_SUFFIX = ".npz"

LONGEST_BOT = 8192
_WITH_OPTIONS = re.compile(r"(?P<bot>.+?):(?P<options>[\w-]+=.*)", re.DOTALL)


def split_options(written: str) -> tuple[str, Options]:
    if len(written) > LONGEST_BOT:
        raise FracasError(f"A BOT has at most {LONGEST_BOT:,} characters, unlike {written[:40]!r}...")
    check_text(written, f"The BOT {written!r}")
    found = _WITH_OPTIONS.fullmatch(written)
    if not found:
        return written, ()
    options: dict[str, tuple[str, str]] = {}
    for option in found["options"].split(","):
        key, equals, value = option.partition("=")
        if not equals:
            raise FracasError(f"Write the option {option!r} of {found['bot']} as NAME=VALUE.")
        if (name := key.strip().lower().replace("-", "_")) in options:
            raise FracasError(f"The option {name!r} of {found['bot']} is given twice.")
        options[name] = key.strip(), value.strip()
    return found["bot"], tuple(options.values())


def dump_name(match: str, player: int) -> str:
    """The file that a learner writes in its `dump` folder."""
    return re.sub(r"[^\w.-]", "_", match) + f"-{player}{MODEL_SUFFIX}"
