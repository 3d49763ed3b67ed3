"""Compiles every game's rules and built-in bots into FRACAS_CACHE, for this machine's processor."""

from fracas import load_bot
from fracas_games.game import find_game
from fracas_protocol.declaration import declarations
from fracas_server.entries import builtin_bots
from fracas_server.table import prepare

for game in declarations():
    prepare(find_game(game), recording=True)
    for entry_point in builtin_bots(game).values():
        bot = load_bot(entry_point.value, {})
        bot.player(seats=1, packed=bool(bot.compiled))
