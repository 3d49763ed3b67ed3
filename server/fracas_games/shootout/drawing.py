"""How a shootout looks: the goal from behind the shooter, in metres on the goal line."""

from fracas_games.drawing import AnyPart, Circle, Drawing, Layer, Line, Rectangle, Text, mix
from fracas_games.shootout.flight import BAR, POST

WIDTH, BOTTOM, TOP = 14.0, -3.4, 5.0
SPOT = -2.1
WHITE, NET, GRASS, MOWN, BLACK, SKIN = "#f4f7fb", "#3a475c", "#17612f", "#14552a", "#080b10", "#d9b38c"
BANNER = TOP - 0.55

PITCH: tuple[AnyPart, ...] = (
    Rectangle(WIDTH, -BOTTOM, x=0, y=BOTTOM / 2, fill=GRASS),
    *(Rectangle(WIDTH, deep, x=0, y=y, fill=MOWN) for y, deep in ((-0.55, 0.4), (-1.6, 0.6), (-3.0, 0.8))),
    Line(WIDTH / 2, 0, x=-WIDTH / 2, y=0, stroke=WHITE, thickness=0.04),
    Rectangle(0.5, 0.08, x=0, y=SPOT - 0.25, fill=WHITE),
)
GOAL: tuple[AnyPart, ...] = (
    *(Line(POST * at / 12, BAR, x=POST * at / 12, y=0, stroke=NET, thickness=0.02) for at in range(-11, 12)),
    *(Line(POST, BAR * at / 8, x=-POST, y=BAR * at / 8, stroke=NET, thickness=0.02) for at in range(1, 8)),
    *(Rectangle(0.12, BAR, x=side * (POST + 0.06), y=BAR / 2, fill=WHITE) for side in (-1, 1)),
    Rectangle(2 * POST + 0.24, 0.12, x=0, y=BAR + 0.06, fill=WHITE),
)
BOARD = (
    Text("Learning: kick {kick}", size=0.36, x=-4.8, y=BANNER, fill="#9aa7bd", opacity=mix(1, playing=-1)),
    Text("Playing: kick {kick}", size=0.36, x=-4.8, y=BANNER, fill=WHITE, opacity="playing"),
    Text("Wind {breeze} m/s", size=0.36, x=5, y=BANNER, fill=WHITE, opacity="windy"),
    Line(
        mix(5, breeze=0.15), BANNER - 0.4, x=5, y=BANNER - 0.4, stroke=WHITE, thickness=0.06, opacity="windy"
    ),
    Circle(0.1, x=mix(5, breeze=0.15), y=BANNER - 0.4, fill=WHITE, opacity="windy"),
)
# A keeper's (x, y) is between its hands.
KEEPER: tuple[AnyPart, ...] = (
    *(Rectangle(0.85, 0.17, angle="lean", ahead=-1.68, aside=side, fill="dark") for side in (-0.14, 0.14)),
    *(Rectangle(0.65, 0.12, angle="lean", ahead=-0.35, aside=side, fill="player") for side in (-0.26, 0.26)),
    *(Circle(0.11, angle="lean", aside=side, fill="light") for side in (-0.26, 0.26)),
    Rectangle(0.72, 0.52, angle="lean", ahead=-0.95, fill="player"),
    Circle(0.16, angle="lean", ahead=-0.42, fill=SKIN),
    Text("{player}", size=0.32, x=0, y=-0.4, fill="light"),
)
SHOOTER: tuple[AnyPart, ...] = (
    *(Rectangle(0.22, 0.95, x=x, y=SPOT - 0.3, fill="dark") for x in (-1.75, -1.45)),
    *(Rectangle(0.14, 0.75, x=x, y=SPOT + 0.6, fill="light") for x in (-2.0, -1.2)),
    Rectangle(0.64, 0.9, x=-1.6, y=SPOT + 0.55, fill="player"),
    Circle(0.21, x=-1.6, y=SPOT + 1.24, fill=SKIN),
    Text("{player}", size=0.32, x=-1.6, y=SPOT - 1.02, fill="light"),
)
AIM = (Circle(0.28, stroke="player", thickness=0.05), Circle(0.05, fill="player"))
BALL = (Circle(mix(0.13, nearness=0.13), fill=WHITE, stroke=BLACK, thickness=0.03),)
RESULT: tuple[AnyPart, ...] = (
    Rectangle(mix(reach_across=2), mix(reach_up=2), fill="player", opacity=0.22),
    *(
        Text(word.upper(), size=0.6, x=0, y=BANNER, fill=paint, opacity=word)
        for word, paint in (("goal", "#f0e442"), ("save", "light"), ("miss", "#9aa7bd"))
    ),
)

DRAWING = Drawing(
    x=-WIDTH / 2,
    y=BOTTOM,
    width=WIDTH,
    height=TOP - BOTTOM,
    ticks_a_second=4,
    glides=("x", "y", "nearness"),
    turns=("lean",),
    layers=(
        Layer(None, PITCH),
        Layer(None, GOAL),
        Layer("board", BOARD),
        Layer("result", RESULT),
        Layer("keeper", KEEPER),
        Layer("aim", AIM),
        Layer("ball", BALL),
        Layer("shooter", SHOOTER),
    ),
)
