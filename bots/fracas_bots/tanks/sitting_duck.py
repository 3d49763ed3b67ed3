"""Does nothing."""

from fracas import tanks


def tick(view: tanks.View, memory: tanks.Memory, order: tanks.Order) -> None:
    pass


bot = tanks.bot(tick, compiled=True)
