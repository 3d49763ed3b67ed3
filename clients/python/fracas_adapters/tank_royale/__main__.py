"""Plays tanks with a Tank Royale bot or team: one that it starts from its folder, or one that connects."""

import argparse
import sys
from pathlib import Path

from fracas.bot import options_given
from fracas_adapters.programs import use_batch_scheduling
from fracas_adapters.tank_royale.adapter import Adapter, Options
from fracas_adapters.tank_royale.folders import Folder
from fracas_protocol.address import parse_address
from fracas_protocol.errors import FracasError, convert_settings
from fracas_protocol.messages import MAX_TEAM_SIZE

if sys.platform == "win32":
    from asyncio import run
else:
    from uvloop import run


async def main() -> None:
    parser = argparse.ArgumentParser(f"python -m {__package__}", description=__doc__)
    source = parser.add_mutually_exclusive_group(required=True)
    source.add_argument("folder", nargs="?", type=Path)
    source.add_argument("--listen", metavar="[HOST:]PORT", help="wait for a bot; by default on localhost")
    parser.add_argument("--files", metavar="NAME", help="what its files are named after, if not the folder")
    sizes = range(1, MAX_TEAM_SIZE + 1)
    parser.add_argument(
        "--team-size", type=int, choices=sizes, default=1, metavar="N", help="wait for N bots"
    )
    arguments = parser.parse_args()
    adapter = Adapter(convert_settings(options_given(), Options, "option"))
    if arguments.folder:
        use_batch_scheduling()
        await adapter.play_folder(Folder(arguments.folder.resolve(), arguments.files))
    else:
        address = f"localhost:{arguments.listen}" if arguments.listen.isdigit() else arguments.listen
        await adapter.play_guests(parse_address(address), arguments.team_size)


try:
    run(main())
except FracasError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
except KeyboardInterrupt:
    sys.exit(130)
