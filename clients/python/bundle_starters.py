"""A hook for hatchling, which puts into the wheel all that `fracas new` copies, and nothing else."""

import runpy
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class BundleStarters(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":  # It reads them from the checkout.
            return
        clients = Path(self.root, "clients")
        starters = runpy.run_path(str(clients / "python" / "fracas_cli" / "starters.py"))
        for language in starters["languages"](clients):
            client = clients / language
            for files in (starters["files_under"](client / "starter"), starters["vendored_files"](client)):
                for file in files.values():
                    place = Path("fracas_cli", starters["BUNDLE"], file.relative_to(clients))
                    build_data["force_include"][str(file)] = place.as_posix()
