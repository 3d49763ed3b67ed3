"""The echo bot of protocol/README.md. Its arguments, if any, are the server, its name and its token."""

import sys
from dataclasses import dataclass

import msgspec
from clients.generator.sampler import SAMPLER

import fracas


@dataclass
class Memory(fracas.Memory):
    motto: str = ""
    ticks_seen: int = 0
    final_events: int = 0


def tick(view, memory, order):
    fracas.log(memory, msgspec.json.encode(view).decode())
    for _ in range(view.repeat):
        fracas.log(memory, view.heard)
        fracas.line(memory, 0, 1, memory.start.rules["size"], memory.round, "#ff8000")
        fracas.circle(memory, 2, 3, memory.start.seat)
        fracas.label(memory, 4, 5, view.heard)
    if view.obey:
        for name in order.__struct_fields__:
            setattr(order, name, getattr(view.wish, name))
    memory.ticks_seen += 1
    order.ticks_seen, order.final_events = memory.ticks_seen, memory.final_events


def round_end(view, memory):
    memory.final_events += len(view.events)


def match_end(end, memory):
    own = end.players[memory.you]
    print(own.name, own.outcome, own.wins, own.stats["share"], memory.motto)


fracas.Bot(SAMPLER, tick, Memory, round_end, match_end, seats=2).run(*sys.argv[1:])
