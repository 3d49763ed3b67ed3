"""Reads a text file that a person wrote."""

from pathlib import Path

from fracas_protocol.errors import FracasError

MOST_CHARACTERS = 1_000_000


def read_text(path: Path) -> str:
    """Without any byte-order mark, and with every kind of line end as `\\n`."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_CHARACTERS + 1)
    except UnicodeError:
        raise FracasError(f"{path} is not in UTF-8. Save it in that encoding.") from None
    except (OSError, ValueError) as error:
        raise FracasError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    if len(text) > MOST_CHARACTERS:
        raise FracasError(f"{path} is too long: it may have {MOST_CHARACTERS:,} characters at most.")
    return text
