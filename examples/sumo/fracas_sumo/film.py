"""What a replay keeps of each tick, and how that looks."""

from fracas_games.drawing import Circle, Drawing, Layer, Text, mix
from fracas_games.film import Figure, Film, add_figure
from fracas_jit import Record, Records
from fracas_sumo.kernels import GIRTH
from fracas_sumo.state import Bout

CLAY = Circle("size", x=0, y=0, fill="#5c4326", stroke="#e8d9a8", thickness=0.25)
BODY = Circle(GIRTH, fill="player", stroke="dark", thickness=0.15)
NAME = Text("{player}", size=0.7, aside=-1.6, fill="light")
SPLASH = Circle(mix(GIRTH, age=2), stroke="player", thickness=0.2, opacity=mix(1, age=-1))
DRAWING = Drawing(
    x=mix(radius=-1),
    y=mix(radius=-1),
    width=mix(radius=2),
    height=mix(radius=2),
    margin=2,
    layers=(
        Layer("ring", (CLAY,)),
        Layer("wrestler", (BODY, NAME)),
        Layer("fall", (SPLASH,), lasts=20),
    ),
)

SCALE = 100
RING, STATUS, WRESTLER, FALL = range(1, 5)
FIGURES = (
    Figure("ring", ("size",)),
    Figure("status", ("player", "score"), key=1),
    Figure("wrestler", ("player", "x", "y"), key=1),
    Figure("fall", ("player", "x", "y")),
)
FILM = Film(FIGURES, marks=("fall",), scale=SCALE, drawing=DRAWING)


def shoot(bout: Bout, count: Record, words: Records) -> int:
    add_figure(count, words, RING, SCALE, (bout.ring.radius,))
    marks = 0
    for seat in range(len(bout.wrestlers)):
        one = bout.wrestlers[seat]
        add_figure(count, words, STATUS, SCALE, (float(seat), float(one.score)))
        if one.standing or one.fell:
            add_figure(count, words, FALL if one.fell else WRESTLER, SCALE, (float(seat), one.x, one.y))
        marks |= one.fell
    return marks
