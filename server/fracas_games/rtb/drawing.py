"""How a battle looks. The walls never move, so they belong to the drawing and not to each frame."""

import cmath
import functools
import math

from fracas_games.drawing import AnyPart, Bar, Circle, Drawing, Gauge, Layer, Rectangle, Sector, Text, mix
from fracas_games.rtb.arena import ARC, CIRCLE, LINE, Arena, Wall, load_arena
from fracas_protocol.rtb import Rules

BLACK, WALL, COOKIE, MINE, FLAME, FLASH = "#080b10", "#56637a", "#6fdc8c", "#ff5d5d", "#ff9d3c", "#fff4d6"
FADING = mix(1, age=-1)
_PARTS_A_LAYER = 128


@functools.lru_cache(32)
def drawing(rules: Rules) -> Drawing:
    arena = load_arena(rules.arena, rules.arena_scale)
    low, size = _extent(arena)
    dot = max(size.real, size.imag) / 800  # About a pixel.
    walls = tuple(_wall(wall, dot) for wall in arena.walls)
    radius = rules.robot_radius
    # In a crowd the rays would hide the field.
    ray = Sector("range", 0.3, angle="radar", fill="player", opacity=mix(0.1, share=0.9, chosen=0.5))
    shot_size = mix(max(rules.shot_radius, 2 * dot) * 0.7, size=rules.shot_radius * 0.3)
    impact = Circle(
        mix(0.6 * radius, age=-0.4 * radius), angle="bearing", ahead=radius, fill=FLASH, opacity=FADING
    )
    label = (
        Bar(36 * dot, 4 * dot, mix(energy=1 / rules.max_energy), aside=-radius - 9 * dot, fill="player"),
        Text("{player}", size=13 * dot, aside=radius + 13 * dot, fill="light"),
    )
    return Drawing(
        x=low.real,
        y=low.imag,
        width=size.real,
        height=size.imag,
        margin=20 * dot,
        grid=5 * 10.0 ** math.floor(math.log10(dot * 80)),
        ticks_a_second=1 / rules.step_seconds,
        turns=("heading", "cannon", "radar"),
        gauge=Gauge("energy", rules.max_energy),
        layers=(
            Layer("robot", (ray,)),
            *(Layer(None, walls[at : at + _PARTS_A_LAYER]) for at in range(0, len(walls), _PARTS_A_LAYER)),
            Layer("cookie", _cookie(rules.cookie_radius)),
            Layer("mine", _mine(rules.mine_radius)),
            Layer("robot", _robot(radius, math.degrees(rules.front_width), dot)),
            Layer("shot", (Circle(shot_size, fill="light", stroke="player", thickness=dot),)),
            Layer("impact", (impact,), lasts=5),
            Layer("explosion", _explosion(radius), lasts=24),
            Layer("robot", label),
        ),
    )


def _extent(arena: Arena) -> tuple[complex, complex]:
    """The lower left corner and the size of a box around the boundary and the walls."""
    points = list(arena.boundary)
    for wall in arena.walls:
        at = complex(wall.x, wall.y)
        if wall.shape == LINE:
            points += [at, at + wall.length * complex(wall.ux, wall.uy)]
        else:
            turns = (wall.start + _sweep(wall) * step / 16 for step in range(17))
            points += [at + cmath.rect(wall.radius, turn) for turn in turns]
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs) - min(xs), max(ys) - min(ys))


def _sweep(wall: Wall) -> float:
    return wall.end - wall.start + math.tau * (wall.start > wall.end) if wall.shape == ARC else math.tau


def _wall(wall: Wall, dot: float) -> AnyPart:
    x, y = wall.x, wall.y
    if wall.shape == LINE:
        angle, breadth = math.degrees(math.atan2(wall.uy, wall.ux)), max(2 * wall.radius, dot)
        return Rectangle(wall.length, breadth, x=x, y=y, angle=angle, ahead=wall.length / 2, fill=WALL)
    if wall.shape == CIRCLE:
        return Circle(wall.radius, x=x, y=y, fill=WALL)
    if wall.shape == ARC:
        start, sweep = math.degrees(wall.start), math.degrees(_sweep(wall))
        inner = max(min(wall.inner_radius, wall.radius - dot), 0)
        return Sector(wall.radius, sweep, inner, x=x, y=y, angle=start, fill=WALL)
    return Circle(wall.radius + 6 * dot, x=x, y=y, stroke=WALL, thickness=12 * dot)


def _cookie(radius: float) -> tuple[AnyPart, ...]:
    cross = (Rectangle(1.2 * radius, 0.35 * radius, angle=angle, fill=BLACK) for angle in (0, 90))
    return Circle(radius, fill=COOKIE), *cross


def _mine(radius: float) -> tuple[AnyPart, ...]:
    spikes = (Rectangle(2.2 * radius, 0.3 * radius, angle=angle, fill=MINE) for angle in range(0, 180, 45))
    return *spikes, Circle(0.75 * radius, fill=MINE), Circle(0.3 * radius, fill=BLACK)


def _robot(radius: float, front: float, dot: float) -> tuple[AnyPart, ...]:
    return (
        Circle(1.6 * radius, stroke="light", thickness=1.5 * dot, opacity="chosen"),
        Circle(radius, fill="player", stroke=BLACK, thickness=dot),
        Sector(radius, front, 0.6 * radius, angle=mix(-front / 2, heading=1), fill="dark"),
        Rectangle(1.3 * radius, 0.28 * radius, angle="cannon", ahead=0.65 * radius, fill="light"),
        Circle(0.42 * radius, fill="dark", stroke=BLACK, thickness=dot),
        Rectangle(0.14 * radius, 0.55 * radius, angle="radar", ahead=0.12 * radius, fill="light"),
    )


def _explosion(radius: float) -> tuple[AnyPart, ...]:
    return (
        Sector(mix(3 * radius, age=3 * radius), 360, fades=True, fill=FLAME, opacity=mix(1.4, age=-1.5)),
        Circle(mix(radius, age=-2 * radius), fill=FLASH),
        Circle(mix(2 * radius, age=5 * radius), stroke="player", thickness=0.2 * radius, opacity=FADING),
    )
