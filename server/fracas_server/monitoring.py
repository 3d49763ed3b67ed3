"""A server's log and its metrics."""

import sys
from collections.abc import MutableMapping
from typing import Any, TextIO, cast

import structlog
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

from fracas_server.arena import Arena
from fracas_server.specs import MatchResult, MatchSpec, Runner


class _Log:
    """Standard error. If it cannot be written, as on a full disk, the server goes on without."""

    def __init__(self) -> None:
        self._failure: str | None = None

    def write(self, line: str) -> None:
        try:
            sys.stderr.write(line)
            sys.stderr.flush()
            self._failure = None
        except OSError as error:
            self._failure = error.strerror

    def flush(self) -> None:
        pass

    def mark_gap(self, logger: object, level: str, fields: MutableMapping[str, Any]) -> Any:
        return {**fields, "after_gap": self._failure} if self._failure else fields


def configure_logging() -> None:
    """Lines of JSON, unless a person is reading. Both forms escape what users wrote."""
    readable, log = sys.stderr.isatty(), _Log()
    structlog.configure(
        processors=[
            log.mark_gap,
            structlog.processors.add_log_level,
            structlog.processors.TimeStamper("%H:%M:%S" if readable else "iso", utc=not readable),
            structlog.processors.format_exc_info,
            structlog.dev.ConsoleRenderer(repr_native_str=True)
            if readable
            else structlog.processors.JSONRenderer(),
        ],
        logger_factory=structlog.WriteLoggerFactory(cast(TextIO, log)),
    )


class Metered:
    """A runner that counts what it plays."""

    def __init__(self, runner: Runner, arena: Arena) -> None:
        self._runner = runner
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        Gauge("fracas_bots_connected", "Remote bots.", registry=registry).set_function(
            lambda: len(arena.guests)
        )
        Gauge(
            "fracas_matches_live", "Matches that the server itself is playing.", registry=registry
        ).set_function(lambda: sum(1 for _ in arena.matches()))
        self._matches = Counter("fracas_matches", "Finished matches.", ["game"], registry=registry)
        self._ticks = Counter("fracas_ticks", "Ticks in finished matches.", ["game"], registry=registry)
        self._missed = Counter("fracas_missed_ticks", "Ticks that bots were late for.", registry=registry)
        self._outcomes = Counter(
            "fracas_outcomes", "Players in finished matches.", ["outcome"], registry=registry
        )
        lateness = Histogram(
            "fracas_tick_lateness_seconds",
            "How long after it was due a paced tick was sent.",
            buckets=(0.0005, 0.001, 0.002, 0.003, 0.005, 0.01, 0.02, 0.05, 0.1),
            registry=registry,
        )
        arena.on_lateness = lateness.observe

    async def play(self, spec: MatchSpec) -> MatchResult:
        result = await self._runner.play(spec)
        self._matches.labels(spec.game).inc()
        self._ticks.labels(spec.game).inc(result.ticks)
        for player in result.players:
            self._missed.inc(player.missed_ticks)
            self._outcomes.labels(player.outcome).inc()
        return result
