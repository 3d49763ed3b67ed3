"""`python quick_start.py SCRIPT` runs a bot's script, with Tank Royale's Python API made quicker.

That API spends most of a turn inspecting the same few classes, and respelling the same few field names.
Those functions depend on their arguments alone, so their answers are kept here. It also indents its JSON,
which rules out the encoder that is written in C. The bot senses and does just what it would without this.

This file runs in the bot's own Python, so it may import nothing of Fracas's.
"""

import functools
import importlib
import os
import runpy
import sys
import types


def quicken() -> None:
    try:
        codec = vars(importlib.import_module("robocode_tank_royale.bot_api.internal.json_util"))
        inspect, json = codec["inspect"], codec["json"]
        names = ("to_camel_case", "to_snake_case", "_sanitize_type_str")
        quicker: dict[str, object] = {name: functools.lru_cache(1024)(codec[name]) for name in names}
    except (ImportError, KeyError):
        return  # It uses no such API, or a version that is laid out otherwise.

    def dumps(value: object, indent: object = None, **settings: object) -> object:
        return json.dumps(value, **settings)

    signature = functools.lru_cache(1024)(inspect.signature)
    quicker["inspect"] = types.SimpleNamespace(**vars(inspect) | {"signature": signature})
    quicker["json"] = types.SimpleNamespace(**vars(json) | {"dumps": dumps})
    codec.update(quicker)


if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = os.path.dirname(sys.argv[0])
    quicken()
    runpy.run_path(sys.argv[0], run_name="__main__")
