"""Limits wrong guesses at a secret, by address."""

import time

# A class behind one address, every one of them mistyping the code ten times, stays within this.
FAILURES = 2500
FAILURES_A_SECOND = 10
_MOST_ADDRESSES = 10_000


class Attempts:
    def __init__(self) -> None:
        self._clear_at: dict[str, float] = {}  # When each address will have lived its failures down.

    def exhausted(self, peer: str) -> bool:
        return self._clear_at.get(peer, 0.0) - time.monotonic() > FAILURES / FAILURES_A_SECOND

    def fail(self, peer: str) -> None:
        if not self.exhausted(peer):
            self._clear_at[peer] = (
                max(self._clear_at.pop(peer, 0.0), time.monotonic()) + 1 / FAILURES_A_SECOND
            )
        if len(self._clear_at) > _MOST_ADDRESSES:
            del self._clear_at[next(iter(self._clear_at))]
