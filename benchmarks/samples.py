"""The nine sample tanks, without the learners."""

import tomllib
from pathlib import Path

SAMPLES: list[str] = tomllib.loads((Path(__file__).parents[1] / "examples/demo.toml").read_text())["bots"]
