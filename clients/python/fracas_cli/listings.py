"""`fracas bots` and `fracas games`."""

import importlib
from typing import Annotated, Any

import msgspec
import typer

from fracas_cli import options, output
from fracas_protocol.declaration import declarations, find_declaration


def bots(
    game: Annotated[str | None, typer.Argument(help="Only this game's.")] = None, json: options.Json = False
) -> None:
    """List the built-in bots."""
    from fracas_server.entries import builtin_bots

    found = [
        {
            "game": name,
            "name": bot,
            "summary": (importlib.import_module(entry.module).__doc__ or "").split("\n")[0],
        }
        for name in ([find_declaration(game).name] if game else declarations())
        for bot, entry in builtin_bots(name).items()
    ]
    if json:
        output.print_json(found)
    else:
        output.print_table("", ["Game", "Bot", "What it does"], (list(bot.values()) for bot in found))


def games(json: options.Json = False) -> None:
    """List the games, with the rules that --set can change."""
    from fracas_games.game import find_game

    found: list[dict[str, Any]] = [
        {
            "name": game.name,
            "summary": game.declaration.summary,
            "min_players": game.min_players,
            "max_players": game.max_players,
            "rounds": game.default_rounds,
            "rules": next(iter(msgspec.json.schema(game.declaration.rules)["$defs"].values()))["properties"],
        }
        for game in map(find_game, declarations())
    ]
    if json:
        output.print_json(found)
        return
    for game in found:
        players = " to ".join(map(str, sorted({game["min_players"], game["max_players"]})))
        output.print_table(
            f"{game['name']}: {game['summary']} {players} bots.",
            ["Rule", "Default", "Allowed", "Meaning"],
            (
                [name, _as_typed(rule["default"]), _allowed(rule), rule.get("description", "")]
                for name, rule in game["rules"].items()
            ),
        )


def _as_typed(value: object) -> str:
    return f"{value:.7g}" if isinstance(value, float) else str(value).lower()


def _allowed(rule: dict[str, Any]) -> str:
    if "minimum" in rule and "maximum" in rule:
        return f"{_as_typed(rule['minimum'])} to {_as_typed(rule['maximum'])}"
    if rule.get("type") == "boolean":
        return "true, false"
    return ", ".join(rule.get("enum", [rule.get("type", "")]))
