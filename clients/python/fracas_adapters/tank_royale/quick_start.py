"""`python quick_start.py SCRIPT` runs a bot's script, with Tank Royale's Python API made quicker.

That API spends most of a turn inspecting the same few classes, and respelling the same few field names.
Those functions depend on their arguments alone, so their answers are kept here. It also indents its JSON,
which rules out the encoder that is written in C. Its connection runs on uvloop, if the bot's Python has that.
The bot senses and does just what it would without this.

This file runs in the bot's own Python, so it may import nothing of Fracas's.
"""

import contextlib
import functools
import importlib
import os
import runpy
import sys
import types

_INTERNALS = "robocode_tank_royale.bot_api.internal"


def _but_for(module: types.ModuleType, **changes: object) -> types.SimpleNamespace:
    return types.SimpleNamespace(**vars(module) | changes)


def quicken_json() -> None:
    try:
        codec = vars(importlib.import_module(f"{_INTERNALS}.json_util"))
        inspect, json = codec["inspect"], codec["json"]
        names = ("to_camel_case", "to_snake_case", "_sanitize_type_str")
        quicker: dict[str, object] = {name: functools.lru_cache(1024)(codec[name]) for name in names}
    except (ImportError, KeyError):
        return  # It uses no such API, or a version that is laid out otherwise.

    def dumps(value: object, indent: object = None, **settings: object) -> object:
        return json.dumps(value, **settings)

    quicker["inspect"] = _but_for(inspect, signature=functools.lru_cache(1024)(inspect.signature))
    quicker["json"] = _but_for(json, dumps=dumps)
    codec.update(quicker)


def quicken_loop() -> None:
    # asyncio maps fresh memory for every read, until glibc has seen a larger block freed.
    bytearray(2**20)
    with contextlib.suppress(ImportError, KeyError):
        core = vars(importlib.import_module(f"{_INTERNALS}.base_bot_internals"))
        quicker = importlib.import_module("uvloop").new_event_loop
        core["asyncio"] = _but_for(core["asyncio"], new_event_loop=quicker)


if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    quicken_json()
    quicken_loop()
    runpy.run_path(sys.argv[0], run_name="__main__")
