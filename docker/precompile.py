"""Compiles into FRACAS_CACHE every game's rules, and the bots of the game that newcomers play."""

from concurrent.futures import ProcessPoolExecutor

from fracas import load_bot
from fracas_games.game import find_game
from fracas_protocol.cores import usable_cores
from fracas_protocol.declaration import declarations
from fracas_server.entries import builtin_bots
from fracas_server.replays.rerun import prepare_reruns
from fracas_server.table import prepare


def compile_rules(game: str) -> None:
    prepare(find_game(game), recording=True)
    prepare_reruns(find_game(game))


def compile_bot(reference: str) -> None:
    bot = load_bot(reference, {})
    bot.player(seats=1, packed=bool(bot.compiled))


if __name__ == "__main__":
    with ProcessPoolExecutor(min(usable_cores(), 4)) as pool:
        jobs = [pool.submit(compile_rules, game) for game in declarations()]
        for game in (name for name, declared in declarations().items() if declared.introductory):
            jobs += [pool.submit(compile_bot, bot.value) for bot in builtin_bots(game).values()]
        for job in jobs:
            job.result()
