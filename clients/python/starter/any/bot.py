"""{{name}} joins a game of {{game}}, and answers every tick with an empty order."""

from typing import Any

import fracas


def tick(view: Any, memory: fracas.Memory, order: Any) -> None:
    """Read `view`, and set the fields of `order`. Print either to see what it holds."""


# It may play 64 matches at once, as long as all that it remembers is in `memory`.
fracas.Bot("{{game}}", tick, seats=64).run()
