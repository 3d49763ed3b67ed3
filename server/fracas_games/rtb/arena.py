"""Reads the text of RealTimeBattle's `.arena` files."""

import cmath
import functools
import math
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from importlib.resources import files
from typing import NamedTuple

from fracas_protocol.errors import FracasError, unknown

LINE, CIRCLE, INNER_CIRCLE, ARC = range(4)
MAX_WALLS, MAX_EXCLUSIONS = 2048, 64
_LARGEST = 1e6
_HALF_TURN = math.pi + 1e-2  # People round pi upwards.
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?", re.ASCII | re.IGNORECASE)
_WORD = re.compile(r"[LAT](?=[-+.\d])|\S+", re.IGNORECASE)  # A pen move may touch its number.


class Wall(NamedTuple):
    """(x, y) is a line's start, or else the centre."""

    shape: int
    bounce: float
    hardness: float
    x: float
    y: float
    radius: float  # Half of a line's thickness, or an arc's outer radius.
    ux: float = 0.0
    uy: float = 0.0
    length: float = 0.0
    inner_radius: float = 0.0
    start: float = 0.0
    end: float = 0.0


@dataclass
class Arena:
    """Points are complex numbers."""

    boundary: tuple[complex, complex] = (0j, 0j)
    walls: list[Wall] = field(default_factory=list)
    exclusions: list[complex] = field(default_factory=list)


@functools.cache
def built_in_arenas() -> dict[str, str]:
    found = files(__package__).joinpath("arenas").iterdir()
    return {file.name.removesuffix(".arena"): file.read_text(encoding="utf-8") for file in found}


@functools.lru_cache(32)
def load_arena(rule: str, scale: float) -> Arena:
    """`rule` is a built-in arena's name or an arena's text, and never a path."""
    name = rule.strip().lower()
    if name in built_in_arenas():
        return _Reader(built_in_arenas()[name], scale).read()
    if name.endswith(".arena"):
        raise FracasError("The rule `arena` takes a name or an arena's text here, not the path of a file.")
    if len(name.split()) == 1:
        error = unknown("arena", rule.strip()[:80], built_in_arenas())
        raise FracasError(f"{error} A file's name must end in .arena.")
    return _Reader(rule, scale).read()


class _Reader:
    def __init__(self, text: str, scale: float) -> None:
        lines = enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1)
        self._words = [(number, word[0]) for number, line in lines for word in _WORD.finditer(line)][::-1]
        self._line, self._statement = 1, ""
        self._seen: set[str] = set()
        self._scale, self._angle_unit = scale, 1.0
        self._bounce = self._hardness = self._half_width = 0.0
        self._arena = Arena()

    def read(self) -> Arena:
        settings = {"scale": self._set_scale, "angle_unit": self._set_unit, "boundary": self._set_boundary}
        contents: dict[str, Callable[[], None]] = {
            "exclusion_point": self._exclusion_point,
            "line": functools.partial(self._polygon, corners=False),
            "circle": functools.partial(self._circle, CIRCLE),
            "inner_circle": functools.partial(self._circle, INNER_CIRCLE),
            "arc": self._arc,
            "polygon": self._polygon,
            "closed_polygon": functools.partial(self._polygon, closed=True),
            "poly_curve": self._poly_curve,
        }
        statements: dict[str, Callable[[], None]] = settings | contents
        while self._words:
            word = self._word("a statement")
            if _NUMBER.fullmatch(word) and self._statement:
                raise self._fault(f"{word[:40]} is one number too many for `{self._statement}`")
            if word not in statements:
                raise self._fault(str(unknown("statement", word[:40], statements)).removesuffix("."))
            if word in contents and "boundary" not in self._seen:
                raise self._fault(f"`boundary` must come before `{word}`")
            self._statement = word
            statements[word]()
            self._seen.add(word)
        if "boundary" not in self._seen:
            raise self._fault("it ends without a `boundary`")
        return self._arena

    def _fault(self, cause: str) -> FracasError:
        return FracasError(f"The arena has a fault in line {self._line}: {cause}.")

    def _word(self, wanted: str) -> str:
        if not self._words:
            raise self._fault(f"it ends where `{self._statement}` needs {wanted}")
        self._line, word = self._words.pop()
        return word.lower()

    def _number(self, wanted: str, least: float = -_LARGEST, most: float = _LARGEST) -> float:
        line, word = self._line, self._word(wanted)
        if not _NUMBER.fullmatch(word):
            if word.isidentifier():  # The next statement: the fault lies where this one stops short.
                self._line = line
            raise self._fault(f"`{self._statement}` needs a number for {wanted}, not {word[:40]!r}")
        if not least <= float(word) <= most:
            raise self._fault(f"{wanted} must be from {least:g} to {most:g}, not {word[:40]}")
        return float(word)

    def _point(self) -> complex:
        return self._scale * complex(self._number("an x"), self._number("a y"))

    def _length(self, wanted: str) -> float:
        return self._scale * self._number(wanted, 0)

    def _set_scale(self) -> None:
        if self._seen - {"angle_unit"}:
            raise self._fault("`scale` must come first, and only once")
        self._scale *= self._number("the scale", 1 / _LARGEST)

    def _set_unit(self) -> None:
        unit = self._word("a unit")
        if unit not in ("radians", "degrees"):
            raise self._fault(f"`angle_unit` is radians or degrees, not {unit[:40]!r}")
        self._angle_unit = math.radians(1) if unit == "degrees" else 1.0

    def _set_boundary(self) -> None:
        if "boundary" in self._seen:
            raise self._fault("`boundary` is given twice")
        low, high = self._arena.boundary = self._point(), self._point()
        if min((high - low).real, (high - low).imag) < 1 / _LARGEST:
            raise self._fault("`boundary` needs its lower left corner, and then its upper right")

    def _exclusion_point(self) -> None:
        if len(self._arena.exclusions) == MAX_EXCLUSIONS:
            raise self._fault(f"an arena may have {MAX_EXCLUSIONS} exclusion points at most")
        self._arena.exclusions.append(self._point())

    def _material(self, thick: bool = False) -> None:
        self._bounce, self._hardness = self._number("the bounce", 0), self._number("the hardness", 0)
        self._half_width = self._length("the thickness") / 2 if thick else 0.0

    def _add(self, shape: int, at: complex, radius: float, **rest: float) -> None:
        walls = self._arena.walls
        if len(walls) == MAX_WALLS:
            raise self._fault(f"an arena may have {MAX_WALLS} walls at most, counting each corner")
        wall = Wall(shape, self._bounce, self._hardness, at.real, at.imag, radius, **rest)
        walls.insert(0 if shape == INNER_CIRCLE else len(walls), wall)

    def _add_line(self, start: complex, way: complex) -> None:
        if length := abs(way):
            self._add(
                LINE, start, self._half_width, ux=way.real / length, uy=way.imag / length, length=length
            )

    def _add_corner(self, at: complex) -> None:
        self._add(CIRCLE, at, self._half_width)

    def _circle(self, shape: int) -> None:
        self._material()
        self._add(shape, self._point(), self._length("the radius"))

    def _arc(self) -> None:
        self._material()
        centre, inner, outer = (
            self._point(),
            self._length("the inner radius"),
            self._length("the outer radius"),
        )
        if inner > outer:
            raise self._fault("`arc` needs its inner radius, and then its outer")
        unit, most = self._angle_unit, round(_HALF_TURN / self._angle_unit, 2)
        start, end = (unit * self._number(f"the {name} angle", -most, most) for name in ("start", "end"))
        self._add(ARC, centre, outer, inner_radius=inner, start=start, end=end)

    def _polygon(self, corners: bool = True, closed: bool = False) -> None:
        self._material(thick=True)
        count = self._number("the number of points", 1, MAX_WALLS) if corners else 2.0
        if not count.is_integer():
            raise self._fault(f"the number of points must be whole, not {count:g}")
        first = last = self._point()
        for index in range(int(count)):
            point = self._point() if index else first
            self._add_line(last, point - last)
            if corners:
                self._add_corner(point)
            last = point
        if closed:
            self._add_line(last, first - last)

    def _poly_curve(self) -> None:
        self._material(thick=True)
        first = pen = self._point()
        facing = self._point()
        if not facing:
            raise self._fault("the direction of a `poly_curve` cannot be 0 0")
        facing /= abs(facing)
        self._add_corner(pen)
        while (move := self._word("a move, or C or Q to end it")) not in ("c", "q"):
            if move == "t":
                facing *= cmath.rect(1, -math.radians(self._number("the angle")))
                continue
            if move == "l":
                way = self._length("the length") * facing
                self._add_line(pen, way)
                pen += way
            elif move == "a":
                pen, facing = self._bend(pen, facing)
            else:
                raise self._fault(f"a move of a `poly_curve` is L, A, T, C or Q, not {move[:40]!r}")
            self._add_corner(pen)
        if move == "c":
            self._add_line(pen, first - pen)

    def _bend(self, pen: complex, facing: complex) -> tuple[complex, complex]:
        """Clockwise for a positive angle. Gives the pen's new place and direction."""
        angle, radius = self._angle_unit * self._number("the angle"), self._length("the radius")
        centre = pen - 1j * facing * math.copysign(radius, angle)
        start = cmath.phase(pen - centre)
        pen = centre + cmath.rect(radius, start - angle)
        end = cmath.phase(pen - centre)
        if angle > 0:
            start, end = end, start
        half = self._half_width
        self._add(ARC, centre, radius + half, inner_radius=radius - half, start=start, end=end)
        return pen, facing * cmath.rect(1, -angle)
