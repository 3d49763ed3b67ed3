"""What a warden is asked to do, and what its exit code says."""

import sys

import msgspec
from msgspec import Struct

from fracas_server.specs import Sandbox

# A bot can exit with these too, which gains it nothing.
OUT_OF_MEMORY, OUT_OF_TIME = 201, 202


class Job(Struct):
    """Runs `commands` in turn, with `folder` as /bot."""

    limits: Sandbox
    folder: str | None
    commands: list[list[str]]
    # Makes it a build: /bot is a copy that it may write to, and is kept here afterwards.
    built: str | None = None

    @property
    def memory_mb(self) -> int:
        return self.limits.build_memory_mb if self.built else self.limits.memory_mb

    def command(self) -> list[str]:
        return [
            sys.executable,
            "-P",
            "-m",
            "fracas_server.sandbox.warden",
            msgspec.json.encode(self).decode(),
        ]


def breach(code: int, limits: Sandbox) -> str | None:
    return f"used more than its {limits.memory_mb} MB of memory" if code == OUT_OF_MEMORY else None
