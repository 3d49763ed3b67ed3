"""Runs every check on a bot, and gathers what came of them."""

import contextlib
import statistics
from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from fracas_cli.checking.checks import CHECKS, Check
from fracas_cli.checking.examiner import Examiner, Fault, Findings
from fracas_cli.streams import Stream, listen_on_loopback
from fracas_server.connection import MESSAGE_BYTES
from fracas_server.processes import Process, Processes
from fracas_server.specs import Entry, Timing


class Verdict(Struct, omit_defaults=True):
    name: str
    result: Literal["passed", "failed", "not run"]
    problem: str = ""
    fix: str = ""
    log: list[str] = []


class ReplyTimes(Struct):
    count: int
    median_ms: float
    p99_ms: float
    longest_ms: float


class Report(Struct):
    ok: bool
    name: str
    game: str
    encoding: str
    checks: list[Verdict]
    replies: ReplyTimes | None


async def examine(entry: Entry, patience: float, on_verdict: Callable[[Verdict], None]) -> Report:
    findings, verdicts = Findings(), []
    processes, is_hopeless = Processes(), False
    try:
        for check in CHECKS:
            if is_hopeless:
                verdicts.append(Verdict(check.name, "not run"))
            elif findings.seats >= check.least_seats:
                verdicts.append(await _run(check, Examiner(Process(entry), patience, findings), processes))
                is_hopeless = check.essential and verdicts[-1].result == "failed"
            else:
                continue
            on_verdict(verdicts[-1])
    finally:
        await processes.close(0)
    replies = _reply_times(findings.reply_seconds)
    verdicts.append(_speed(replies))
    on_verdict(verdicts[-1])
    ok = all(verdict.result == "passed" for verdict in verdicts)
    return Report(ok, entry.name, findings.game, findings.encoding, verdicts, replies)


async def _run(check: Check, examiner: Examiner, processes: Processes) -> Verdict:
    process = examiner.process
    with contextlib.ExitStack() as stack:

        def accept(bot: Stream) -> None:
            stack.callback(bot.close)
            if not examiner.connected.done():
                examiner.connected.set_result(bot)

        port, address = await listen_on_loopback(MESSAGE_BYTES, accept)
        stack.callback(port.close)
        settings = {"FRACAS_SERVER": str(address), "FRACAS_PACKED": "1" if check.may_pack else "never"}
        await processes.start_or_refuse(process, settings)
        stack.callback(processes.stop, process, 0)
        try:
            await examiner.hear_hello(check.may_pack)
            await check.run(examiner)
        except Fault as fault:
            await process.last_words()
            return Verdict(check.name, "failed", str(fault), fault.fix or check.fix, process.last_lines())
    return Verdict(check.name, "passed")


def _reply_times(seconds: list[float]) -> ReplyTimes | None:
    if not seconds:
        return None
    times = sorted(round(1000 * one, 3) for one in seconds)
    return ReplyTimes(len(times), statistics.median_low(times), times[len(times) * 99 // 100], times[-1])


def _speed(replies: ReplyTimes | None) -> Verdict:
    """By the median, since a seat's time bank absorbs the odd slow tick."""
    deadline = Timing().deadline_ms
    if replies is None:
        return Verdict("speed", "not run")
    if replies.median_ms <= deadline:
        return Verdict("speed", "passed")
    problem = (
        f"It usually takes {replies.median_ms:.0f} ms to answer, and the usual deadline is {deadline} ms."
    )
    return Verdict("speed", "failed", problem, "Do less on each tick, or spread the work over several.")
