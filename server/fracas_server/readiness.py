"""Gets a game ready on a running server, when it is first played, without holding up any tick."""

import asyncio
import sys
from collections.abc import Callable

from fracas_games.game import Game, find_game
from fracas_server.table import prepare


class Readiness:
    def __init__(self, on_compile: Callable[[str], None]) -> None:
        self._on_compile = on_compile
        self._preparing: dict[Game, asyncio.Future[None]] = {}

    def prepare_now(self, game: Game) -> None:
        prepare(game, True)
        self._preparing[game] = asyncio.get_running_loop().create_future()
        self._preparing[game].set_result(None)

    async def wait(self, game: Game) -> None:
        if game not in self._preparing:
            self._preparing[game] = asyncio.create_task(self._prepare(game))
        preparing = self._preparing[game]
        try:
            await asyncio.shield(preparing)
        except Exception:
            if self._preparing.get(game) is preparing:  # The cause may pass, so the next match tries again.
                del self._preparing[game]
            raise

    async def _prepare(self, game: Game) -> None:
        """Another process fills the cache, since compiling holds the interpreter's lock for seconds."""
        child = await asyncio.create_subprocess_exec(
            sys.executable, "-P", "-m", __name__, game.name, stdout=asyncio.subprocess.PIPE
        )
        try:
            assert child.stdout
            if await child.stdout.readline():
                self._on_compile(f"the rules of {game.name}")
            await child.communicate()
        finally:
            if child.returncode is None:
                child.kill()
        await asyncio.to_thread(prepare, game, True)


if __name__ == "__main__":
    import fracas_jit
    from fracas_server.replays.rerun import prepare_reruns

    fracas_jit.on_compile(lambda subject: print(subject, flush=True))
    prepare(find_game(sys.argv[1]), True)
    prepare_reruns(find_game(sys.argv[1]))
