"""Learns which dive stops each kick, by a matrix of rewards. It shoots as `shooter` does."""

from dataclasses import dataclass

from fracas import shootout
from fracas_bots.shootout import matrices
from fracas_bots.shootout.courses import course_against


@dataclass
class Memory(matrices.Memory):
    course = course_against("shooter", place=1)


bot = shootout.bot(matrices.tick, Memory, round_end=matrices.hear, compiled="always")
