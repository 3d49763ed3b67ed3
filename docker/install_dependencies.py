"""Installs what the pyproject.toml beside this file requires, with the extras named as arguments."""

import os
import subprocess
import sys
import tomllib
from pathlib import Path

here = Path(__file__).parent
project = tomllib.loads((here / "pyproject.toml").read_text("utf-8"))["project"]
extras = [requirement for extra in sys.argv[1:] for requirement in project["optional-dependencies"][extra]]
# Without an index, whoever supplied the folder of wheels has chosen the versions.
pins = [] if os.environ.get("PIP_NO_INDEX") else ["--constraint", str(here / "constraints.txt")]
sys.exit(subprocess.call(["pip", "install", "--no-cache-dir", *pins, *project["dependencies"], *extras]))
