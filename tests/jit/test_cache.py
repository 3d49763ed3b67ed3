"""Compiled code is kept on disk, and never used once it is stale."""

import importlib
import sys

import numpy as np
import pytest

from fracas_jit import compile_function, compiler

MAIN = "import jit_helper\n\ndef main(x):\n    return x + {}\n"


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Compiles `main`, which uses another file. Gives its value at 0, and whether that was announced."""
    announced = []
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setenv("FRACAS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    monkeypatch.setattr(compiler, "_listeners", [announced.append])

    def build(expression, helper):
        if not (tmp_path / "jit_main.py").exists():
            (tmp_path / "jit_main.py").write_text(MAIN.format(expression))
        (tmp_path / "jit_helper.py").write_text(helper)
        importlib.invalidate_caches()
        for name in ("jit_main", "jit_helper"):
            sys.modules.pop(name, None)
        main = importlib.import_module("jit_main").main
        announced.clear()
        return compile_function(main, [0.0], subject="it")(0.0), announced == ["it"]

    return build


HELPERS = {
    "function": ("jit_helper.f()", "def f():\n    return g()\ndef g():\n    return {}"),
    "constant": ("jit_helper.f()", "K = {}\ndef f():\n    return K"),
    "default": ("jit_helper.f()", "def f(k={}):\n    return k"),
    "array": ("jit_helper.A[1500]", "import numpy\nA = numpy.zeros(3000)\nA[1500] = {}"),
    "enum": (
        "jit_helper.f()",
        "import enum\nE = enum.IntEnum('E', dict(A={}))\ndef f():\n    return E.A.value",
    ),
    "numba helper": ("jit_helper.f()", "import numba\n@numba.njit\ndef f():\n    return {}"),
    "named tuple of arrays": (
        "jit_helper.f()",
        "import collections, numpy\nN = collections.namedtuple('N', 'a', module='jit_helper')\n"
        "NET = N(numpy.zeros(3000))\nNET.a[1500] = {}\ndef f():\n    return NET.a[1500]",
    ),
}


@pytest.mark.parametrize(("expression", "helper"), HELPERS.values(), ids=HELPERS)
def test_an_edit_in_another_file_is_seen(build, expression, helper):
    assert build(expression, helper.format(1)) == (1, True)
    assert build(expression, helper.format(2)) == (2, True)
    assert build(expression, "# A comment changes nothing.\n" + helper.format(1)) == (1, False)


def test_compiling_is_announced_whenever_it_happens(build, tmp_path):
    assert build("jit_helper.K", "K = 1") == (1, True)
    main = tmp_path / "jit_main.py"
    main.write_text(main.read_text() + "# Our key stays the same, but numba no longer trusts its cache.\n")
    assert build("jit_helper.K", "K = 1") == (1, True)
    assert build("jit_helper.K", "K = 1") == (1, False)


def test_a_cache_that_cannot_be_written_only_costs_time(build, tmp_path):
    (tmp_path / "cache").write_text("not a folder")
    assert build("jit_helper.K", "K = 1") == (1, True)


def pick(array, index):
    return array[index]


def is_red(code):
    return code == "red"


def test_checked_code_notices_an_overrun():
    with pytest.raises(IndexError):
        compile_function(pick, [np.zeros(2), 0], subject="it", checked=True)(np.zeros(2), 2)


def test_words_become_their_codes_and_the_cache_knows_which():
    for code in (3, 4):
        compiled = compile_function(is_red, [0], subject="it", codes={"red": code})
        assert [number for number in range(6) if compiled(number)] == [code]
