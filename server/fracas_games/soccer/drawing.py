"""How a pitch looks."""

from msgspec import structs

from fracas_games.drawing import AnyPart, Circle, Drawing, Layer, Line, Rectangle, Sector, Text, mix
from fracas_protocol.pitch import (
    GOAL_AREA_X,
    GOAL_AREA_Y,
    GOAL_Y,
    HALF_LENGTH,
    HALF_WIDTH,
    PENALTY_AREA_X,
    PENALTY_AREA_Y,
)

GRASS, MOWN, CHALK, BLACK, WHITE = "#17452b", "#1b4e31", "#b9d3c1", "#080b10", "#ffffff"
CHALK_LINE = 0.16
CAPTIONS = {
    "before_kick_off": "Waiting for the kick-off",
    "kick_off": "Kick-off: {player}",
    "kick_in": "Kick-in: {player}",
    "corner_kick": "Corner: {player}",
    "goal_kick": "Goal kick: {player}",
    "free_kick": "Free kick: {player}",
    "indirect_free_kick": "Indirect free kick: {player}",
    "goalie_catch_ball": "Caught by {player}",
    "goal": "Goal for {player}!",
    "offside": "Offside. Free kick: {player}",
    "free_kick_fault": "Second touch. Free kick: {player}",
    "catch_fault": "Handball. Free kick: {player}",
    "back_pass": "Back pass. Free kick: {player}",
    "foul_charge": "Foul. Free kick: {player}",
    "time_over": "Full time",
}


def _box(near: float, far: float, half_width: float, fill: str | None = None) -> Rectangle:
    x, length = (near + far) / 2, abs(far - near)
    return Rectangle(length, 2 * half_width, x=x, y=0, fill=fill, stroke=CHALK, thickness=CHALK_LINE)


def _end(sign: int) -> tuple[AnyPart, ...]:
    line = sign * HALF_LENGTH
    return (
        _box(sign * PENALTY_AREA_X, line, PENALTY_AREA_Y),
        _box(sign * GOAL_AREA_X, line, GOAL_AREA_Y),
        _box(line, line + sign * 2.44, GOAL_Y, fill="#0f2e1d"),
        Circle(0.2, x=line - sign * 11, y=0, fill=CHALK),
    )


def _play(size: float) -> tuple[Layer, ...]:
    """Bodies are drawn larger than life: a player with a radius of `size`."""
    cone = Sector(
        4 * size,
        "cone",
        fades=True,
        angle=mix(face=1, cone=-0.5),
        fill="player",
        opacity=mix(0.22, chosen=0.2),
    )
    player = (
        Rectangle(size, 0.6 * size, angle="body", ahead=size, fill="dark"),
        Circle(size, fill="player", stroke=BLACK, thickness=size / 9, opacity=mix(1, down=-0.55)),
        Text("{number}", 1.2 * size, fill=WHITE),
    )
    return (
        Layer("footballer", (cone,)),
        Layer(
            "ball",
            (Circle(mix(0.3 * size, age=-0.2 * size), fill=WHITE, opacity=mix(0.5, age=-0.5)),),
            lasts=6,
        ),
        Layer("footballer", player),
        Layer("ball", (Circle(0.45 * size, fill=WHITE, stroke=BLACK, thickness=size / 8),)),
    )


PITCH = (
    *(Rectangle(7.5, 2 * HALF_WIDTH, x=15 * stripe - 48.75, y=0, fill=MOWN) for stripe in range(7)),
    _box(-HALF_LENGTH, HALF_LENGTH, HALF_WIDTH),
    Line(0, HALF_WIDTH, x=0, y=-HALF_WIDTH, stroke=CHALK, thickness=CHALK_LINE),
    Circle(9.15, x=0, y=0, stroke=CHALK, thickness=CHALK_LINE),
    *_end(-1),
    *_end(1),
)
SOCCER_DRAWING = Drawing(
    x=-HALF_LENGTH,
    y=-HALF_WIDTH,
    width=2 * HALF_LENGTH,
    height=2 * HALF_WIDTH,
    margin=5.5,
    y_up=False,
    clockwise=True,
    ground=GRASS,
    ticks_a_second=10,
    turns=("body", "face"),
    layers=(
        Layer(None, PITCH),
        *_play(1.1),
        Layer("clock", (Text("Cycle {time}", 2, x=-44, y=36.7, fill=CHALK),)),
        *(Layer(mode, (Text(text, 2.2, x=0, y=36.7, fill=WHITE),)) for mode, text in CAPTIONS.items()),
    ),
)
KEEPAWAY_DRAWING = structs.replace(
    SOCCER_DRAWING,
    x=mix(size=-0.5),
    y=mix(size=-0.5),
    width="size",
    height="size",
    margin=2.5,
    layers=(
        Layer(None, (Rectangle("size", "size", x=0, y=0, fill=MOWN, stroke=CHALK, thickness=0.08),)),
        *_play(0.5),
        Layer("clock", (Text("{seconds} s", 0.9, x=0, y=mix(1.3, size=0.5), fill=CHALK),)),
    ),
)
