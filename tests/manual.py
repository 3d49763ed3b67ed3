"""The manual's pages, read as a Markdown renderer reads them.

Words after a code block's language, which renderers do not show, tell the tests what to do with it:

    ```sh run           It is run, as is `python run`. A page's blocks go in order, in one scratch folder.
    ```toml save=NAME   It is written to that folder first.
    ```python file=PATH It must be the whole of that file in the repository.
"""

import os
import re
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from support import PATIENCE, environment

ROOT = Path(__file__).parents[1]
_OFFLINE_PIP = 'pip() { command pip "$@" --quiet --no-index --no-build-isolation; }\n'


class Block(NamedTuple):
    language: str
    marks: dict
    text: str


class Page:
    def __init__(self, path):
        self.path = path

    def __str__(self):
        return os.path.relpath(self.path, ROOT)

    @cached_property
    def _tokens(self):
        return MarkdownIt().enable("table").parse(self.path.read_text("utf-8"))

    def _inline(self, *kinds):
        return [child for token in self._tokens for child in token.children or () if child.type in kinds]

    @property
    def blocks(self):
        fences = [
            (token.info.split() or [""], token.content) for token in self._tokens if token.type == "fence"
        ]
        return [
            Block(words[0], dict(word.partition("=")[::2] for word in words[1:]), text)
            for words, text in fences
        ]

    @property
    def code_spans(self):
        return [token.content for token in self._inline("code_inline")]

    @property
    def links(self):
        return [token.attrGet("href") or token.attrGet("src") for token in self._inline("link_open", "image")]

    @property
    def anchors(self):
        """As GitHub makes them from the headings."""
        found = []
        for opening, heading in zip(self._tokens, self._tokens[1:], strict=False):
            if opening.type == "heading_open":
                text = "".join(child.content for child in heading.children)
                found.append(re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-"))
        return {f"{one}-{n}" if (n := found[:at].count(one)) else one for at, one in enumerate(found)}

    def follow(self, folder):
        """Do what the marked blocks say, with no `--watch`, and give all that they print."""
        (folder / "examples").symlink_to(ROOT / "examples")
        printed = ""
        for language, marks, text in self.blocks:
            if "save" in marks:
                (folder / marks["save"]).parent.mkdir(parents=True, exist_ok=True)
                (folder / marks["save"]).write_text(text, "utf-8")
            if "run" in marks:
                shell = ["bash", "-eo", "pipefail", "-c", _OFFLINE_PIP + text.replace(" --watch", "")]
                done = subprocess.run(
                    {"sh": shell, "python": [sys.executable, "-c", text]}[language],
                    cwd=folder,
                    env=environment(private_settings(folder)),
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    timeout=4 * PATIENCE,
                )
                assert done.returncode == 0, f"{text}\n{done.stdout}"
                # A match goes on, and succeeds, when a bot in it fails.
                assert not re.search(r"Traceback|crashed|timed.out|no.show|disconnected", done.stdout), (
                    done.stdout
                )
                printed += done.stdout
        return printed


def private_settings(folder):
    """What a page installs or keeps stays in its folder."""
    return {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "PIP_TARGET": folder / "site",
        "PYTHONPATH": folder / "site",
        "FRACAS_HOME": folder / "home",
    }


PAGES = [
    Page(path) for pattern in ("*.md", "docs/**/*.md", "protocol/*.md") for path in sorted(ROOT.glob(pattern))
]
