"""Tanks that learn each enemy's movement with a network, and their choice of gun by Q-learning.

`first` is Ashish Uthama's Nemesis (UBC, 2005), and `second` goes beyond it. See `docs/learners/nemesis.md`.
"""

from fracas_bots.tanks.common.enemies import Enemy, note_error
from fracas_bots.tanks.common.guns import Shot, lead, towards

__all__ = ["Enemy", "Shot", "lead", "note_error", "towards"]
