"""Finds the files that a script needs from its own folder, without running it."""

import ast
import os
from collections.abc import Callable, Iterator
from importlib.machinery import all_suffixes
from pathlib import Path


def with_what_it_names(script: Path, wanted: Callable[[Path], bool]) -> list[Path]:
    """The script, and those `wanted` files that it or its modules import, or mention in a string."""
    found = [script]
    for module in found:  # It grows meanwhile.
        for path in _named_in(module, script.parent) if module.suffix.lower() == ".py" else ():
            if os.path.isfile(path) and wanted(path):
                found += {Path(os.path.abspath(path))}.difference(found)
    return found


def is_module(path: Path) -> bool:
    return path.name.endswith(tuple(all_suffixes()))


def _named_in(module: Path, top: Path) -> Iterator[Path]:
    try:
        tree = ast.parse(module.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError):
        return  # The bot will say so itself, when it is started.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            for alias in node.names:
                yield from _module_files(top, alias.name)
        elif isinstance(node, ast.ImportFrom):
            base = module.parent.joinpath(*[".."] * (node.level - 1)) if node.level else top
            for alias in node.names:
                yield from _module_files(base, f"{node.module or ''}.{alias.name}")
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from (top / node.value, module.parent / node.value, *_module_files(top, node.value))


def _module_files(folder: Path, dotted: str) -> Iterator[Path]:
    for part in filter(str.isidentifier, dotted.split(".")):
        yield from (folder / f"{part}{suffix}" for suffix in all_suffixes())
        folder /= part
        yield folder / "__init__.py"
