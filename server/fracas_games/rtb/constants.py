"""The record that kernels get as their rules: the options, the arena, and what follows from them."""

import functools
import math

import numpy as np
from msgspec import structs

from fracas_games.rtb.arena import (
    ARC,
    INNER_CIRCLE,
    LINE,
    MAX_EXCLUSIONS,
    MAX_WALLS,
    Arena,
    Wall,
    load_arena,
)
from fracas_jit import Records
from fracas_protocol.errors import FracasError
from fracas_protocol.rtb import NEVER, Options, Rules

CELLS = 64  # Along each side of the boundary.
WALL = np.dtype([("shape", "i8"), *((name, "f8") for name in Wall._fields[1:])], align=True)
_DERIVED = ("front_cosine", "left", "bottom", "width", "height", "columns_a_metre", "rows_a_metre")
CONSTANTS = np.dtype(
    [
        *((name, "f8") for name in (*Options.__struct_fields__, *_DERIVED)),
        ("wall_count", "i8"),
        ("exclusion_count", "i8"),
        # No wall is nearer than this to any point of a cell. Most moves then need not look at the walls.
        ("clearance", "f4", (CELLS, CELLS)),
        ("exclusions", "f8", (MAX_EXCLUSIONS, 2)),
        ("walls", WALL, (MAX_WALLS,)),
    ],
    align=True,
)


@functools.lru_cache(32)
def constants(rules: Rules) -> Records:
    """An array of that one record. Kernels only read it."""
    for thing in ("cookie", "mine", "shot"):
        if getattr(rules, f"{thing}_min_energy") > getattr(rules, f"{thing}_max_energy"):
            raise FracasError(f"Bad rule: `{thing}_min_energy` is more than `{thing}_max_energy`.")
    arena = load_arena(rules.arena, rules.arena_scale)
    low, high = arena.boundary
    width, height = (high - low).real, (high - low).imag
    derived = (
        math.cos(rules.front_width / 2),
        low.real,
        low.imag,
        width,
        height,
        CELLS / width,
        CELLS / height,
    )
    values = structs.asdict(rules) | dict(zip(_DERIVED, derived, strict=True))
    del values["arena"]
    values |= {"wall_count": len(arena.walls), "exclusion_count": len(arena.exclusions)}
    record = np.zeros(1, CONSTANTS)
    for name, value in values.items():
        record[name] = value
    record["clearance"] = _clearance(arena)
    record["walls"][0, : len(arena.walls)] = arena.walls
    for index, point in enumerate(arena.exclusions):
        record["exclusions"][0, index] = point.real, point.imag
    return record


def _clearance(arena: Arena) -> Records:
    low, high = arena.boundary
    shares = (np.arange(CELLS) + 0.5) / CELLS
    centres = low + (high - low).real * shares[:, None] + 1j * (high - low).imag * shares
    nearest = np.full(centres.shape, NEVER)
    for wall in arena.walls:
        nearest = np.minimum(nearest, _distances(wall, centres - complex(wall.x, wall.y)))
    half_diagonal = abs(high - low) / CELLS / 2
    return nearest - 1.01 * half_diagonal  # The rest covers all rounding.


def _distances(wall: Wall, offsets: Records) -> Records:
    """Negative within a wall, and outside an inner circle. An arc counts as its whole ring."""
    if wall.shape == LINE:
        turned = offsets * complex(wall.ux, -wall.uy)
        return abs(turned - turned.real.clip(0, wall.length)) - wall.radius
    if wall.shape == INNER_CIRCLE:
        return wall.radius - abs(offsets)
    outside = abs(offsets) - wall.radius
    return np.maximum(outside, wall.inner_radius - abs(offsets)) if wall.shape == ARC else outside
