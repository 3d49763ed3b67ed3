"""Compiles every game's rules and built-in bots into FRACAS_CACHE, for this machine's processor."""

import pkgutil

from fracas_games.game import find_game
from fracas_protocol.declaration import declarations
from fracas_server.entries import builtin_bots
from fracas_server.table import prepare

for game in declarations():
    prepare(find_game(game), recording=True)
    for entry_point in builtin_bots(game).values():
        bot = pkgutil.resolve_name(entry_point.value)
        bot.player(seats=1, packed=bot.compiled)
