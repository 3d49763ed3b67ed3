"""Paints a frame with Pillow, as a game's drawing says. `web/static/painter.js` does so in a browser."""

import functools
import itertools
import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

from PIL import Image, ImageColor, ImageDraw, ImageFont

from fracas_games.drawing import (
    AnyPart,
    Bar,
    Circle,
    Drawing,
    Layer,
    Line,
    Number,
    Rectangle,
    Sector,
    Sum,
    Text,
    player_color,
)

Values = Mapping[str, float]
Frame = Sequence[tuple[str, Values]]  # Each figure's name and columns.
Point = tuple[float, float]
Color = tuple[int, ...]

LABEL_CHARACTERS = 16
_MOST_NAMES, _PIXELS_A_NAME = 12, 16_000  # Past either, labels are only numbers.
_FINENESS = 2  # Pillow does not smooth edges, so it paints larger and shrinks the result.
_FADE_STEPS = 10
_LARGEST = 1e5  # A replay may hold any number at all.
_SHADES = {"light": (255, 0.55), "dark": (0, 0.5), "player": (0, 0.0)}


def evaluate(number: Number, values: Values) -> float:
    if isinstance(number, Sum):
        number = number.base + sum(weight * values.get(name, 0) for name, weight in number.weights)
    elif isinstance(number, str):
        number = values.get(number, 0)
    return 0.0 if math.isnan(number) else min(max(number, -_LARGEST), _LARGEST)


@functools.lru_cache(1024)
def color_of(paint: str, player: int) -> Color:
    towards, amount = _SHADES.get(paint, (0, 0.0))
    color = ImageColor.getrgb(player_color(player) if paint in _SHADES else paint)
    return tuple(round(channel + (towards - channel) * amount) for channel in color)


@functools.lru_cache(16)
def font_of(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)


def label_of(player: int, name: str) -> str:
    name = "".join(one if one.isprintable() else " " for one in name)
    return f"{player + 1} {name if len(name) <= LABEL_CHARACTERS else name[: LABEL_CHARACTERS - 1] + '…'}"


class Painter:
    """`longest` is the picture's width, or its height if that is more."""

    def __init__(
        self, drawing: Drawing, rules: Mapping[str, Any], players: Sequence[str], longest: int
    ) -> None:
        self._drawing = drawing
        self._labels = dict(enumerate(map(label_of, range(len(players)), players)))
        self._constants = {name: value for name, value in rules.items() if isinstance(value, int | float)}
        self._constants["share"] = 1 / len(players)
        x, y, width, height, margin, self._grid = (
            evaluate(number, self._constants)
            for number in (drawing.x, drawing.y, drawing.width, drawing.height, drawing.margin, drawing.grid)
        )
        self._field = (x, y, x + width, y + height)
        self._corner = (x - margin, y + height + margin if drawing.y_up else y - margin)
        width, height = max(width + 2 * margin, 1e-3), max(height + 2 * margin, 1e-3)
        scale = longest / max(width, height)
        self.size = (max(round(width * scale), 1), max(round(height * scale), 1))
        self._scale = scale * _FINENESS
        self.memory = max((layer.lasts for layer in drawing.layers), default=0)

    def paint(self, frames: Sequence[Frame], overtime: int = 0) -> Image.Image:
        """Shows the last of `frames`. Up to `memory` before it give effects, which `overtime` ages."""
        size = (self.size[0] * _FINENESS, self.size[1] * _FINENESS)
        image = Image.new("RGB", size, color_of(self._drawing.ground, 0))
        self._pen = ImageDraw.Draw(image, "RGBA")
        self._paint_grid()
        statuses = {values.get("player"): values for name, values in frames[-1] if name == "status"}
        for layer in self._drawing.layers:
            subjects = self._subjects(layer, frames, overtime)
            self._crowded = len(subjects) > min(_MOST_NAMES, math.prod(self.size) / _PIXELS_A_NAME)
            for own in subjects:
                values = {**self._constants, **statuses.get(own.get("player"), {}), **own}
                for part in layer.parts:
                    self._paint_part(part, values)
        return image.reduce(_FINENESS)

    def _subjects(self, layer: Layer, frames: Sequence[Frame], overtime: int) -> list[Values]:
        if layer.figure is None:
            return [{}]
        if not layer.lasts:
            return [values for name, values in frames[-1] if name == layer.figure]
        return [
            {**values, "age": ticks / layer.lasts}
            for ticks, frame in zip(range(overtime, layer.lasts), reversed(frames), strict=False)
            for name, values in frame
            if name == layer.figure
        ]

    def _at(self, x: float, y: float) -> Point:
        down = self._corner[1] - y if self._drawing.y_up else y - self._corner[1]
        return _near((x - self._corner[0]) * self._scale), _near(down * self._scale)

    def _paint_grid(self) -> None:
        left, low, right, high = self._field
        if self._grid > 0 and max(right - left, high - low) / self._grid <= 200:
            for step in range(1, math.ceil((right - left) / self._grid)):
                x = left + step * self._grid
                self._pen.line([self._at(x, low), self._at(x, high)], (255, 255, 255, 13), _FINENESS)
            for step in range(1, math.ceil((high - low) / self._grid)):
                y = low + step * self._grid
                self._pen.line([self._at(left, y), self._at(right, y)], (255, 255, 255, 13), _FINENESS)

    def _paint_part(self, part: AnyPart, values: Values) -> None:
        def pixels(number: Number) -> float:
            return _near(evaluate(number, values) * self._scale)

        def ink(paint: str | None, strength: float = 1) -> Color | None:
            return (*color_of(paint, player), round(255 * opacity * strength)) if paint else None

        def place(ahead: float, aside: float) -> Point:
            return x + ahead * cos - aside * sin, y + ahead * sin + aside * cos

        def box(start: float, end: float, breadth: float) -> list[Point]:
            corners = ((start, -0.5), (end, -0.5), (end, 0.5), (start, 0.5))
            return [place(ahead, side * breadth) for ahead, side in corners]

        def arcs(radii: list[float], sweep: float) -> list[list[Point]]:
            steps = 2 + int(abs(sweep) * 8)
            turns = (facing + sweep * step / steps for step in range(steps + 1))
            spokes = [(math.cos(turn), math.sin(turn)) for turn in turns]
            return [[(x + radius * dx, y + radius * dy) for dx, dy in spokes] for radius in radii]

        opacity, player = min(evaluate(part.opacity, values), 1), int(values.get("player", 0))
        if opacity <= 0:
            return
        sign = 1 if self._drawing.clockwise else -1
        zero = evaluate(self._drawing.zero_angle, {})
        facing = 0 if part.angle is None else math.radians(zero + sign * evaluate(part.angle, values))
        cos, sin = math.cos(facing), math.sin(facing)
        x, y = origin = self._at(evaluate(part.x, values), evaluate(part.y, values))
        x, y = place(pixels(part.ahead), pixels(part.aside))
        pen, fill, stroke = self._pen, ink(part.fill), ink(part.stroke)
        thickness = max(round(pixels(part.thickness)), 1)
        match part:
            case Rectangle():
                length, breadth = pixels(part.length), pixels(part.breadth)
                self._polygon(box(-length / 2, length / 2, breadth), fill, None, 0)
                if stroke:  # Side by side, each long enough to fill its corners.
                    for side in (-1, 1):
                        reach, across = (length + thickness) / 2, side * breadth / 2
                        pen.line([place(-reach, across), place(reach, across)], stroke, thickness)
                        along = side * length / 2
                        pen.line([place(along, -breadth / 2), place(along, breadth / 2)], stroke, thickness)
            case Circle() if (radius := pixels(part.radius)) > 0:
                if fill:
                    pen.circle((x, y), radius, fill)
                if stroke:
                    pen.circle((x, y), radius + thickness / 2, None, stroke, thickness)
            case Line() if stroke:
                end = self._at(evaluate(part.x2, values), evaluate(part.y2, values))
                pen.line([origin, end], stroke, thickness)
            case Sector():
                sweep = math.radians(sign * min(max(evaluate(part.sweep, values), -360), 360))
                inner, depth = pixels(part.inner_radius), pixels(part.radius) - pixels(part.inner_radius)
                steps = _FADE_STEPS if part.fades else 1
                edges = (
                    arcs([inner + depth * step / steps for step in range(steps + 1)], sweep) if sweep else []
                )
                for step, (near, far) in enumerate(itertools.pairwise(edges)):
                    self._polygon(far + near[::-1], ink(part.fill, 1 - step / steps), stroke, thickness)
            case Bar():
                length, breadth = pixels(part.length), pixels(part.breadth)
                level = min(max(evaluate(part.level, values), 0), 1)
                self._polygon(box(-length / 2, length / 2, breadth), ink(part.fill, 0.25), None, 0)
                if level:
                    self._polygon(box(-length / 2, length * (level - 0.5), breadth), fill, None, 0)
            case Text() if fill:
                self._text(part.text, values, (x, y), pixels(part.size), fill)

    def _polygon(self, points: list[Point], fill: Color | None, stroke: Color | None, thickness: int) -> None:
        if fill:
            self._pen.polygon(points, fill)
        if stroke:
            self._pen.line([*points, points[0]], stroke, thickness)

    def _text(self, template: str, values: Values, at: Point, size: float, fill: Color) -> None:
        def filled(field: re.Match[str]) -> str:
            value = round(evaluate(field[1], values))
            if field[1] != "player":
                return str(value)
            return str(value + 1) if self._crowded else self._labels.get(value, "")

        text = re.sub(r"\{(\w+)\}", filled, " ".join(template.split()))
        font = font_of(round(min(max(size, 10 * _FINENESS), 100 * _FINENESS)))
        half = font.getlength(text) / 2
        x = min(max(at[0], half), self.size[0] * _FINENESS - half)
        self._pen.text((x, at[1]), text, fill, font, "mm")


def _near(pixels: float) -> float:
    """Pillow takes as long over a shape outside the picture as over one in it."""
    return min(max(pixels, -20_000), 20_000)
