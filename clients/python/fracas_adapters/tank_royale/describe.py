"""`python -m fracas_adapters.tank_royale.describe FOLDER` prints what the folder's bot.toml would say."""

import json
import sys
from pathlib import Path

from fracas_adapters.tank_royale.booting import command_for
from fracas_adapters.tank_royale.folders import Folder, is_of_tank_royale
from fracas_protocol.errors import FracasError

_START_SECONDS = 600  # The adapter gives up sooner, and can say which bot never came.


def describe(path: Path) -> dict[str, object]:
    folder = Folder(path)
    members = folder.members()
    for member in {member.name: member for member in members}.values():
        command_for(member)  # What is missing is better found now than as a forfeit.
    return {
        "run": ["python", "-P", "-m", __package__, "."],
        "start_seconds": _START_SECONDS,
        "team_size": len(members) if folder.details.team_members else None,
    }


if __name__ == "__main__":
    try:
        if is_of_tank_royale(path := Path(sys.argv[1]).resolve()):
            print(json.dumps(describe(path)))
    except FracasError as error:
        print(error, file=sys.stderr)
        sys.exit(2)
