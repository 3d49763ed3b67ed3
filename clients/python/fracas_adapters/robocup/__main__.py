"""`python -m fracas_adapters.robocup [--OPTION=VALUE...] [FOLDER | COMMAND...]` plays soccer with a team.

With no folder or command, it waits for a team that you start yourself.
"""

import itertools
import signal
import sys

if sys.platform == "win32":
    sys.exit("RoboCup teams need Linux or macOS.")

from fracas.bot import options_given
from fracas_adapters.robocup.adapter import play
from fracas_adapters.robocup.squad import Options
from fracas_protocol.errors import FracasError, convert_settings

signal.signal(signal.SIGTERM, lambda number, frame: sys.exit(128 + number))  # So that the team is ended too.
try:
    flags = list(itertools.takewhile(lambda word: word.startswith("-"), sys.argv[1:]))
    if not all("=" in flag for flag in flags):
        raise FracasError(f"{__doc__}Its options are {', '.join(Options.__struct_fields__)}.")
    pairs = (flag.lstrip("-").split("=", 1) for flag in flags)
    settings = options_given() | {name.replace("-", "_"): value for name, value in pairs}
    play(sys.argv[1 + len(flags) :], convert_settings(settings, Options, "option"))
except FracasError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(130)
