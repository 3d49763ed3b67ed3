"""How a game's figures look. It is data, which replays carry and painters read: see `docs/add-a-game.md`."""

from typing import Annotated

from msgspec import Meta, Struct

from fracas_protocol.messages import whole

# Okabe and Ito's colours for colour-blind readers, with white for their black. Labels tell the rest apart.
PLAYER_COLORS = ("#56b4e9", "#e69f00", "#ffffff", "#cc79a7", "#009e73", "#f0e442", "#d55e00", "#0072b2")

# `player`, `light` and `dark` are the colour of the figure's player, and two shades of it.
Paint = Annotated[str, Meta(pattern=whole("(#[0-9a-f]{6}|player|light|dark)"))]


class Sum(Struct, frozen=True, array_like=True):
    base: float
    weights: Annotated[tuple[tuple[str, float], ...], Meta(max_length=8)]


# A name is a column of the figure, a column of its player's `status`, a rule, or one of these:
# `age`, from 0 to 1 in a layer that lasts; `share`, 1 over the number of players; and `chosen`, 1 for the
# player whose eye is open. Any other counts as 0.
Number = float | str | Sum


def mix(base: float = 0, **weights: float) -> Sum:
    """`mix(2, power=1.5)` is 2 + 1.5 * power."""
    return Sum(base, tuple(weights.items()))


class Part(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    """Stands at (x, y) and faces `angle`, or else the screen's right. Lengths are in the field's units."""

    x: Number = "x"
    y: Number = "y"
    angle: Number | None = None
    ahead: Number = 0
    aside: Number = 0  # To its right.
    fill: Paint | None = None
    stroke: Paint | None = None
    thickness: Number = 1
    opacity: Number = 1


class Rectangle(Part, frozen=True):
    length: Number
    breadth: Number


class Circle(Part, frozen=True):
    radius: Number


class Line(Part, frozen=True):
    """To another point of the field. It is neither turned nor moved ahead or aside."""

    x2: Number
    y2: Number


class Sector(Part, frozen=True):
    """From its `angle`, through `sweep` degrees. One that `fades` is clear at its rim."""

    radius: Number
    sweep: Number
    inner_radius: Number = 0
    fades: bool = False


class Text(Part, frozen=True):
    """Always upright. `{player}` stands for the player's label, and `{name}` for any other number."""

    text: Annotated[str, Meta(max_length=100)]
    size: Number = 13


class Bar(Part, frozen=True):
    """A rectangle that is filled as far as `level`, from 0 to 1."""

    length: Number
    breadth: Number
    level: Number


AnyPart = Rectangle | Circle | Line | Sector | Text | Bar


class Layer(Struct, frozen=True):
    """Painted for each figure of that name, or just once if there is no name.

    One that `lasts` is an effect: it stays where the figure was for that many ticks, while `age` grows.
    """

    figure: str | None
    parts: Annotated[tuple[AnyPart, ...], Meta(max_length=128)]
    lasts: Annotated[int, Meta(ge=0, le=60)] = 0


class Gauge(Struct, frozen=True):
    """A column of `status` that the scoreboard shows as a bar."""

    column: str
    full: Number


class Drawing(Struct, frozen=True, kw_only=True):
    """The field reaches from (x, y) to (x + width, y + height). Layers are painted in order."""

    x: Number = 0
    y: Number = 0
    width: Number = 800
    height: Number = 600
    margin: Number = 0
    y_up: bool = True
    zero_angle: float = 0  # Where an angle of 0 points, in degrees clockwise from the screen's right.
    clockwise: bool = False
    ground: Paint = "#141b26"
    grid: Number = 0
    ticks_a_second: Annotated[float, Meta(ge=0.1, le=1000)] = 30
    # Between two ticks, these columns move evenly, and these take the short way round. Others jump.
    glides: tuple[str, ...] = ("x", "y")
    turns: tuple[str, ...] = ()
    gauge: Gauge | None = None
    layers: Annotated[tuple[Layer, ...], Meta(max_length=32)] = ()


def player_color(player: int) -> str:
    return PLAYER_COLORS[player % len(PLAYER_COLORS)]
