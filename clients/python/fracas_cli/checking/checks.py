"""The checks. Each begins after the hello of a fresh process."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

import msgspec

from fracas_cli.checking.examiner import Examiner, Fault
from fracas_cli.checking.stage import Message, Stage
from fracas_protocol.messages import Error

_FEW = 5
_PIECES = 12


class Check(NamedTuple):
    name: str
    run: Callable[[Examiner], Awaitable[None]]
    fix: str
    essential: bool = False  # If it fails, so would all that follow.
    least_seats: int = 1
    may_pack: bool = False  # It is offered packed seats, as in a large tournament.


async def _handshake(examiner: Examiner) -> None:
    """Hearing the hello is all of it."""


async def _orders(examiner: Examiner) -> None:
    await examiner.play(await examiner.begin(), 300)


async def _unknown_fields(examiner: Examiner) -> None:
    stage = examiner.stage(rounds=2)
    await examiner.send(_extended(examiner.welcome()), _extended(stage.start()), {"type": "from_the_future"})
    for _ in range(stage.rounds):
        tick = stage.tick()
        if tick:
            await examiner.send(_extended(tick))
        await examiner.answers((stage, tick))
        await examiner.send(_extended(stage.round_end()))


def _extended(value: Any) -> Any:
    """With a field added to every object."""
    if isinstance(value, list):
        return list(map(_extended, value))
    if isinstance(value, dict):
        return {"from_the_future": {"list": [1.5, "}", None]}} | {k: _extended(v) for k, v in value.items()}
    return value


async def _split_packets(examiner: Examiner) -> None:
    stage = examiner.stage()
    tick = stage.tick()
    await examiner.send(examiner.welcome())
    for message in filter(None, [stage.start(), tick]):
        data = examiner.bot.codec.encode([message])
        cuts = {*range(0, len(data), len(data) // _PIECES), data.find("対".encode()) + 1, len(data) - 1}
        starts = sorted(cuts)
        for start, end in zip(starts, [*starts[1:], len(data)], strict=True):
            await examiner.bot.write(data[start:end])
            await asyncio.sleep(0.005)
    await examiner.answers((stage, tick))


async def _joined_packets(examiner: Examiner) -> None:
    stage = examiner.stage(rounds=2)
    tick = stage.tick()
    await examiner.bot.send(*filter(None, [examiner.welcome(), stage.start(), tick]))
    await examiner.answers((stage, tick))
    last, tick = stage.round_end(), stage.tick()
    await examiner.bot.send(*filter(None, [last, tick]))
    await examiner.answers((stage, tick))


async def _rounds(examiner: Examiner, dead: bool = False) -> None:
    stage = await examiner.begin(rounds=3)
    for _ in range(stage.rounds):
        await examiner.play(stage, _FEW)
        await examiner.send(stage.round_end(dead))


async def _death(examiner: Examiner) -> None:
    await _rounds(examiner, dead=True)


async def _finish(examiner: Examiner, stage: Stage) -> None:
    await examiner.play(stage, _FEW)
    await examiner.send(stage.round_end(), stage.end())


async def _second_match(examiner: Examiner) -> None:
    await _finish(examiner, await examiner.begin())
    second = examiner.stage()
    await examiner.send(second.start())
    await _finish(examiner, second)


async def _being_late(examiner: Examiner) -> None:
    stage = await examiner.begin()
    missed, newest = stage.tick(), stage.tick()
    if missed and newest:
        late = Error(
            "late", "This is a check: the match went on without an order.", stage.seat, missed["tick"]
        )
        dropped = Error(
            "dropped", "This is a check: an order was dropped.", stage.seat, missed["tick"], 1200.0
        )
        await examiner.bot.send(missed, late, newest)
        await examiner.answers((stage, newest))
        await examiner.send(msgspec.to_builtins(dropped))
    await examiner.play(stage, _FEW)


async def _several_seats(examiner: Examiner) -> None:
    first, second = await examiner.begin(), examiner.stage()
    await examiner.play(first, _FEW)
    await examiner.send(second.start())
    for _ in range(_FEW):
        asked: list[tuple[Stage, Message | None]] = [(stage, stage.tick()) for stage in (first, second)]
        await examiner.bot.send(*(tick for _, tick in asked if tick))
        await examiner.answers(*asked)
    await _finish(examiner, first)
    await _finish(examiner, second)


async def _leaving(examiner: Examiner) -> None:
    await _finish(examiner, await examiner.begin())
    await examiner.bot.send(Error("goodbye", "There are no more matches.", fatal=True))
    examiner.bot.close()
    if not (await asyncio.wait([examiner.process.exited], timeout=examiner.patience))[0]:
        raise Fault(
            f"It was still running {examiner.patience:g} s after the server said goodbye and hung up."
        )


CHECKS = (
    Check("handshake", _handshake, "Send a hello first, and keep the connection open.", essential=True),
    Check("orders", _orders, "Answer each `tick` with an `act`, and flush your output.", essential=True),
    Check("unknown fields", _unknown_fields, "Ignore fields and types of message that you do not know."),
    Check("split packets", _split_packets, "Keep the bytes of each read until a whole message has come."),
    Check("joined packets", _joined_packets, "One read may hold several messages. Handle them all."),
    Check("several rounds", _rounds, "`round_end` needs no answer. Go on reading: more ticks follow."),
    Check("death", _death, "A dead seat gets no ticks, so their numbers jump. Play on in the next round."),
    Check("second match", _second_match, "Keep the connection after `end`. A `start` brings a new seat."),
    Check("being late", _being_late, "Play on after an `error` that is not `fatal`, from the newest tick."),
    Check(
        "several seats", _several_seats, "Keep a memory for each seat, or ask for one seat.", least_seats=2
    ),
    Check("leaving", _leaving, "Exit when the connection, or your standard input, closes."),
    Check("large events", _handshake, "A bot that says `compiled=True` must compile.", may_pack=True),
)
