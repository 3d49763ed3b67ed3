"""A data folder's replays, kept within a size."""

import contextlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

from msgspec import structs

from fracas_server.specs import MatchResult, MatchSpec, Runner

DEFAULT_MEGABYTES = 2000
SUFFIX = ".fracas"
_MATCH_ID = re.compile(r"[a-z0-9-]{1,64}")
_BLOCK = 4096  # What a file takes on disk at least.
_PRUNE_TO = 0.95  # Of the cap, so that pruning comes in batches.
_SPARE_BYTES = 100_000_000  # Of the disk, left for results. Of a small one, a tenth.


class Archive:
    """A runner that records what it plays. Past the cap, the oldest replays go: unranked ones first.

    `tell` is given a line about each pruning, and about the first of a run of replays that are not kept.
    """

    def __init__(self, runner: Runner, data: Path, megabytes: int, tell: Callable[[str], None]) -> None:
        self._runner, self._cap, self._tell = runner, megabytes * 1_000_000, tell
        self._folders = {
            ranked: (data / "replays" / kind).absolute()
            for ranked, kind in ((False, "unranked"), (True, "ranked"))
        }
        self._sizes: dict[bool, dict[str, int]] = {ranked: {} for ranked in self._folders}  # Oldest first.
        self._total = 0
        self._last_failure: str | None = None
        for ranked, folder in self._folders.items():
            with contextlib.suppress(OSError):  # Then each recording fails, and says why.
                folder.mkdir(parents=True, exist_ok=True)
                for file in sorted(os.scandir(folder), key=lambda file: file.stat().st_mtime):
                    if file.name.endswith(".part"):  # Left by a crash.
                        os.unlink(file)
                    elif file.name.endswith(SUFFIX):
                        self._count(ranked, file.name.removesuffix(SUFFIX))

    def find(self, match_id: str) -> Path | None:
        """The replay of a finished match, unless it was pruned."""
        return next(
            (self._path(ranked, match_id) for ranked in self._sizes if match_id in self._sizes[ranked]), None
        )

    async def play(self, spec: MatchSpec) -> MatchResult:
        if not self._cap:
            result = await self._runner.play(spec)
            if spec.id in self._sizes[spec.ranked]:
                self._remove(spec.ranked, spec.id)
            return result
        assert _MATCH_ID.fullmatch(spec.id)
        result = await self._runner.play(structs.replace(spec, replay=str(self._path(spec.ranked, spec.id))))
        if not result.replay_failure and self._is_disk_nearly_full():
            result.replay_failure = "The disk is nearly full, so replays are not kept. Results still are."
        if result.replay_failure:
            self._remove(spec.ranked, spec.id)  # Any file would be of an earlier attempt.
            if result.replay_failure != self._last_failure:
                self._tell(result.replay_failure)
        else:
            self._count(spec.ranked, spec.id)
        self._last_failure = result.replay_failure
        if self._total > self._cap:
            self._prune()
        return result

    def _is_disk_nearly_full(self) -> bool:
        with contextlib.suppress(OSError):
            disk = shutil.disk_usage(self._folders[True])
            return disk.free < min(_SPARE_BYTES, disk.total // 10)
        return False

    def _remove(self, ranked: bool, match_id: str) -> None:
        self._total -= self._sizes[ranked].pop(match_id, 0)
        for path in self._files(ranked, match_id):
            with contextlib.suppress(OSError):
                path.unlink()

    def _path(self, ranked: bool, match_id: str) -> Path:
        return self._folders[ranked] / f"{match_id}{SUFFIX}"

    def _files(self, ranked: bool, match_id: str) -> list[Path]:
        return [path := self._path(ranked, match_id), notes_path(path)]

    def _count(self, ranked: bool, match_id: str) -> None:
        size = 0
        for path in self._files(ranked, match_id):
            with contextlib.suppress(OSError):
                size += -(-path.stat().st_size // _BLOCK) * _BLOCK
        self._total += size - self._sizes[ranked].pop(match_id, 0)
        self._sizes[ranked][match_id] = size

    def _prune(self) -> None:
        pruned = []
        for ranked, sizes in self._sizes.items():
            while sizes and self._total > _PRUNE_TO * self._cap:
                pruned.append(next(iter(sizes)))
                self._remove(ranked, pruned[-1])
        self._tell(
            f"Replays passed {self._cap // 1_000_000:,} MB, so the oldest {len(pruned)} were removed "
            f"(from {pruned[0]} to {pruned[-1]}). Their results are kept."
        )


def notes_path(replay: Path) -> Path:
    return replay.with_name(replay.name + ".notes")
