"""A replay's drawing may come from anywhere, so the painter for GIFs must survive any that decodes."""

from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_games import drawing
from fracas_server.replays.painter import Painter

names = st.sampled_from(["x", "player", "age", "width", "unknown"])
numbers = st.floats() | st.floats(-50, 50) | names | st.builds(drawing.mix, st.floats(), x=st.floats())
paints = st.sampled_from([None, "player", "dark", "#102030"])
common = dict.fromkeys(("x", "y", "angle", "ahead", "thickness"), numbers) | {
    "fill": paints,
    "stroke": paints,
}
parts = st.one_of(
    st.builds(drawing.Rectangle, numbers, numbers, **common),
    st.builds(drawing.Circle, numbers, **common),
    st.builds(drawing.Line, numbers, numbers, **common),
    st.builds(drawing.Sector, numbers, numbers, numbers, st.booleans(), **common),
    st.builds(drawing.Text, st.text(max_size=9) | st.just("{player} {x}"), numbers, **common),
    st.builds(drawing.Bar, numbers, numbers, numbers, **common),
)
layers = st.builds(
    drawing.Layer, st.sampled_from([None, "thing"]), st.tuples(parts, parts), st.integers(0, 2)
)
field = dict.fromkeys(("x", "width", "height", "margin", "grid"), numbers)


@settings(max_examples=150)
@given(
    st.builds(drawing.Drawing, zero_angle=st.floats(), layers=st.tuples(layers), **field),
    st.text(max_size=20),
)
def test_any_drawing_gives_a_picture_of_the_size_asked_for(look, name):
    painter = Painter(look, {"width": float("nan"), "arena": ["not a number"]}, [name], 160)
    picture = painter.paint([[("thing", {"player": -3.0, "x": 5.0}), ("thing", {"player": 0.0})]])
    assert max(picture.size) == 160
