"""Turns a bot's debug graphics, which are SVG in the field's coordinates, into the viewer's shapes."""

import contextlib
import math
import re
from xml.etree import ElementTree

import fracas
from fracas_protocol.messages import MOST_SHAPES

_COLOR = re.compile(r"(#[0-9a-fA-F]{6})([0-9a-fA-F]{2})?")


def draw(svg: str, memory: fracas.Memory) -> None:
    """Only outlines are drawn, and what cannot be read is not."""
    if svg.count("<") <= 2:  # The APIs send an empty picture on every turn.
        return
    with contextlib.suppress(ElementTree.ParseError):
        for element in ElementTree.fromstring(svg).iter():
            if len(memory.unsent) >= MOST_SHAPES:
                break
            with contextlib.suppress(ValueError):
                _draw_element(element, memory)


def _draw_element(element: ElementTree.Element, memory: fracas.Memory) -> None:
    paints = (_COLOR.fullmatch(element.get(name, "")) for name in ("stroke", "fill"))
    color = next((paint[1] for paint in paints if paint and paint[2] != "00"), None)
    if color is None:
        return

    def numbers(*names: str) -> list[float]:
        return [_finite(element.get(name, "0")) for name in names]

    match element.tag.rpartition("}")[2]:
        case "line":
            x1, y1, x2, y2 = numbers("x1", "y1", "x2", "y2")
            fracas.line(memory, x1, y1, x2, y2, color)
        case "circle":
            x, y, radius = numbers("cx", "cy", "r")
            fracas.circle(memory, x, y, abs(radius), color)
        case "text":
            x, y = numbers("x", "y")
            fracas.label(memory, x, y, element.text or "", color)
        case "rect":
            x, y, width, height = numbers("x", "y", "width", "height")
            _outline([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], color, memory)
        case "polygon":
            flat = list(map(_finite, element.get("points", "").replace(",", " ").split()))
            _outline(list(zip(flat[::2], flat[1::2], strict=True)), color, memory)


def _finite(text: str) -> float:
    if not math.isfinite(2 * (number := float(text))):  # Two may be added.
        raise ValueError(text)
    return number


def _outline(corners: list[tuple[float, float]], color: str, memory: fracas.Memory) -> None:
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        fracas.line(memory, *start, *end, color)
