"""`.arena` files, and the ways in which one reaches a match."""

import contextlib
import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fracas_games.rtb.arena import CIRCLE, INNER_CIRCLE, LINE, MAX_WALLS, built_in_arenas, load_arena
from fracas_games.rtb.game import GAME
from fracas_protocol.errors import FracasError
from fracas_server.tournaments.settings import parse_event, read_event
from support import fracas, fracas_json

BOX = "boundary -5 -5 5 5\n"
RING = f"scale 2\n{BOX}circle 1 1 0 0 1\ninner_circle 0.9 1 0 0 5\n"
EVENT = {"name": "cup", "game": "rtb", "bots": ["a", "b"]}


def test_lengths_are_scaled_twice_and_an_inner_circle_comes_first():
    arena = load_arena(RING, 1.5)
    assert arena.boundary == (-15 - 15j, 15 + 15j)
    assert [(wall.shape, wall.radius) for wall in arena.walls] == [(INNER_CIRCLE, 15), (CIRCLE, 3)]


def test_a_pen_turns_clockwise_in_degrees_and_a_line_of_no_length_is_left_out():
    walls = load_arena(f"{BOX}poly_curve 1 1 0.2 0 0 3 0 L2 T 90 L 1 C line 1 1 1 2 2 2 2", 1).walls
    lines = [(wall.x, wall.y, wall.length) for wall in walls if wall.shape == LINE]
    assert lines == [(0, 0, 2), (2, 0, 1), pytest.approx((2, -1, math.sqrt(5)))]


def test_a_file_as_people_save_it_is_the_same_arena():
    untidy = "\ufeff\r\n" + RING.upper().replace("\n", " \r\n\r\n").replace(" 0 0", "\t0\r0")
    assert load_arena(untidy, 1) == load_arena(RING, 1)


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("circle 1 1 0 0 1", 1, "`boundary` must come before `circle`"),
        ("scale 1\nangle_unit degrees", 2, "without a `boundary`"),
        (f"{BOX}scale 2", 2, "`scale` must come first"),
        (f"{BOX}\n{BOX}", 3, "given twice"),
        ("boundary 5 5 -5 -5", 1, "lower left corner"),
        (f"{BOX}cirle 1 1 0 0 1", 2, "Did you mean 'circle'"),
        (f"{BOX}circle 1 1 0 0\n\nline 1 1 1 0 0 1 1", 2, "a number for the radius, not 'line'"),
        (f"{BOX}circle 1 1 0 0 1 7", 2, "one number too many for `circle`"),
        (f"{BOX}circle 1 1 0 0\n1,5", 3, "not '1,5'"),
        (f"{BOX}circle 1 1 0 nan 1", 2, "not 'nan'"),
        (f"{BOX}circle 1 1 0 0 -1", 2, "the radius must be from 0"),
        (f"{BOX}arc 1 1 0 0 1 2 0 90", 2, "the end angle must be from -3.15 to 3.15"),
        (f"{BOX}arc 1 1 0 0 2 1 0 1", 2, "inner radius, and then its outer"),
        (f"{BOX}polygon 1 1 1 3\n0 0\n1 1", 4, "ends where `polygon` needs an x"),
        (f"{BOX}polygon 1 1 1 2.5 0 0 1 1", 2, "must be whole"),
        (f"{BOX}poly_curve 1 1 1 0 0 0 0 Q", 2, "cannot be 0 0"),
        (f"{BOX}poly_curve 1 1 1 0 0 1 0\nX 1", 3, "not 'x'"),
        (f"angle_unit grads\n{BOX}", 1, "radians or degrees"),
        (f"{BOX}poly_curve 1 1 1 0 0 1 0 {'L1 ' * MAX_WALLS} Q", 2, f"{MAX_WALLS} walls at most"),
    ],
    ids=lambda value: str(value)[-24:],
)
def test_a_fault_is_refused_with_its_line_and_cause(text, line, cause):
    with pytest.raises(FracasError, match=f"line {line}: ") as refusal:
        GAME.make_rules({"arena": text})
    assert cause in str(refusal.value)


STATEMENTS = ["line", "arc", "circle", "inner_circle", "closed_polygon", "poly_curve", "exclusion_point"]
WORDS = st.sampled_from(["0", "1", "2", "-1", "1e6", "1e-320"] * 4 + ["A", "L", "T", "C", "Q"])


@settings(max_examples=150)
@given(st.sampled_from(STATEMENTS), st.lists(WORDS, min_size=2, max_size=12))
def test_any_words_make_an_arena_that_can_be_drawn_or_a_clear_error(statement, words):
    for count in range(2, len(words) + 1):
        with contextlib.suppress(FracasError):
            rules = GAME.make_rules({"arena": f"{BOX}{statement} {' '.join(words[:count])}"})
            assert 10 <= GAME.film_for(rules).drawing.width < math.inf


@pytest.mark.parametrize("name", sorted(built_in_arenas()))
def test_every_built_in_arena_has_room_for_a_crowd(name):
    assert GAME.state_bytes(GAME.make_rules({"arena": name.upper()}), 120) > 0


@pytest.mark.parametrize("arena", [f"{BOX}exclusion_point 9 9", "boundary 0 0 0.5 0.5"])
def test_an_arena_without_room_is_refused(arena):
    with pytest.raises(FracasError, match="no room for 2 robots"):
        GAME.create_state(GAME.make_rules({"arena": arena}), 2, 1)


def test_a_tournament_file_brings_its_arena_but_a_request_cannot_name_one(tmp_path):
    (tmp_path / "ring.arena").write_text(RING, encoding="utf-8-sig")
    (tmp_path / "cup.toml").write_text('name="cup"\ngame="rtb"\nbots=["a","b"]\n[Rules]\nArena="ring.arena"')
    assert read_event(tmp_path / "cup.toml").rules == {"arena": RING}
    with pytest.raises(FracasError, match="not the path of a file"):
        parse_event({**EVENT, "rules": {"arena": str(tmp_path / "ring.arena")}})
    with pytest.raises(FracasError, match="Unknown arena"):
        parse_event({**EVENT, "rules": {"arena": "../arenas/square"}})


def test_a_replay_needs_no_arena_file_and_a_faulty_file_is_named(tmp_path):
    arena = tmp_path / "ring.arena"
    fracas("new", "mine", "--game", "rtb", cwd=tmp_path)
    match = ["match", "rtb", "mine", "mine", "--set", "arena=ring.arena", "--deadline-ms", 0]
    arena.write_text(f"{RING}circle 1")
    assert "ring.arena: The arena has a fault in line 5" in fracas(*match, code=2, cwd=tmp_path).stderr
    arena.write_text(RING)
    result = fracas_json(*match, "--rounds", 2, "--seed", 1, "--replay", "duel.fracas", cwd=tmp_path)
    assert all(player["stats"]["hits"] for player in result["players"])
    arena.unlink()
    assert fracas_json("replay", "verify", "duel.fracas", cwd=tmp_path)["ok"]
