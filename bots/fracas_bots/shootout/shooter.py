"""Learns which kicks score, by a matrix of rewards. In goal it plays as `goalkeeper` does."""

from dataclasses import dataclass

from fracas import shootout
from fracas_bots.shootout import matrices
from fracas_bots.shootout.courses import course_against


@dataclass
class Memory(matrices.Memory):
    course = course_against("goalkeeper", place=0)


bot = shootout.bot(matrices.tick, Memory, round_end=matrices.hear, compiled="always")
