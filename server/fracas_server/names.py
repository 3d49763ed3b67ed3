"""What bots are called."""

import unicodedata

from msgspec import structs

from fracas_protocol.errors import FracasError
from fracas_protocol.messages import MAX_NAME_LENGTH
from fracas_server.specs import Entry


def clean_name(name: str) -> str:
    """Names are shown to other people, so they hold nothing invisible."""
    name = unicodedata.normalize("NFC", name).strip()
    if not 0 < len(name) <= MAX_NAME_LENGTH or not name.isprintable():
        raise FracasError(f"A name is 1 to {MAX_NAME_LENGTH} printable characters, unlike {name[:80]!r}.")
    return name


def with_distinct_names(entries: list[Entry]) -> list[Entry]:
    """A bot that comes twice is `walls`, and then `walls (2)`. Submitted code yields to all others."""
    taken: set[str] = set()
    renamed = list(entries)
    for index, entry in sorted(enumerate(entries), key=lambda at: (not at[1].remote, bool(at[1].sandbox))):
        name, number = entry.name, 1
        if entry.remote and name.casefold() in taken:
            raise FracasError(f"@{name} is entered twice.")
        while name.casefold() in taken:
            number += 1
            name = f"{entry.name[: MAX_NAME_LENGTH - 8]} ({number})"
        taken.add(name.casefold())
        renamed[index] = structs.replace(entry, name=name)
    return renamed
