"""`quick_start.py` does nothing to an API that it does not recognise, so only a test can tell."""

import subprocess
import sys

from fracas_adapters.tank_royale import quick_start

PROBE = """
from robocode_tank_royale.bot_api.internal import base_bot_internals, json_util

print(type(base_bot_internals.asyncio.new_event_loop()).__module__)
print(hasattr(json_util.inspect.signature, "cache_info"), json_util.to_json({"b": 1, "a": [2]}))
"""


def test_the_installed_api_is_made_quicker(tmp_path):
    (tmp_path / "probe.py").write_text(PROBE)
    printed = subprocess.check_output(
        [sys.executable, quick_start.__file__, tmp_path / "probe.py"], text=True
    )
    assert printed.splitlines() == ["uvloop", 'True {"a": [2], "b": 1}']
