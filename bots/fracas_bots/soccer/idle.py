"""A team that does nothing, in soccer or in keepaway."""

from fracas import soccer


def tick(view: soccer.View, memory: soccer.Memory, order: soccer.Order) -> None:
    pass


bot = soccer.bot(tick, compiled="always")
keepaway_bot = soccer.keepaway_bot(tick, compiled=True)
