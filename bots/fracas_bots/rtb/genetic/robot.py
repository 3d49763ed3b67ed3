"""Plays the best program that evolution bred, or any other with `evolved:tree=FILE`."""

import functools
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fracas import Bot, rtb
from fracas_bots.rtb.genetic import interpreter
from fracas_bots.rtb.genetic.text import read_tree
from fracas_protocol.messages import Start

SHIPPED = Path(__file__).with_name("evolved.tree")


@functools.cache
def _code_in(file: str) -> bytes:
    return read_tree(Path(file) if file else SHIPPED).code


@dataclass
class Memory(interpreter.Memory):
    tree: str = ""

    def check(self) -> None:
        _code_in(self.tree)

    def begin(self, start: Start) -> None:
        super().begin(start)
        if not self.program[0]:
            self.load(_code_in(self.tree))

    def load(self, code: bytes) -> None:
        words = np.frombuffer(code, "<i8")
        self.program[: len(words)] = words


@dataclass
class _Candidate(Bot):
    """A tree that is in no file."""

    code: bytes = b""

    def fresh_memory(self) -> Memory:
        memory = Memory()
        memory.load(self.code)
        return memory


bot = rtb.bot(interpreter.tick, Memory, compiled=True)


def bot_running(code: bytes) -> Bot:
    return _Candidate(**vars(bot), code=code)
