"""What the camera makes of another package's film."""

import dataclasses

import pytest

import toy_game
from fracas_games.batch import Batch
from fracas_games.camera import Camera
from fracas_games.drawing import Circle, Drawing, Layer
from fracas_games.film import FIRST_SEAT, TICK, Figure, Film, add_figure
from fracas_protocol.errors import FracasError

DOTS_A_TURN = 3000


def shoot(state, count, words):
    for dot in range(DOTS_A_TURN * state.clock.turn):
        add_figure(count, words, 1, 1, (float(dot),))
    return 0


def batch_of(fill):
    drawing = Drawing(layers=(Layer("dot", (Circle(1, fill=fill),)),))
    film = Film((Figure("dot", ("x",)),), (), 1, drawing)
    return Batch(dataclasses.replace(toy_game.GAME, film=film, shoot=shoot), toy_game.Rules(), 2)


def test_frames_of_any_size_are_recorded_whole():
    batch = batch_of("player")
    camera, seats = Camera(batch), len(batch.seating)
    start = FIRST_SEAT + seats * (1 + batch.orders.itemsize // 4)
    taped = {batch.open(seed, [1] * seats): [] for seed in range(3)}

    def empty(slots):
        for slot in slots:
            taped[slot] += list(camera.rows(slot))
            camera.rewind(slot)

    for tick in range(10):
        if tick == 1:  # The first slot starts again, so a later one outgrows its tape when this one is full.
            batch.close(0)
            batch.open(0, [1] * seats)
        for place in range(3 * seats):
            batch.skip(place)
        batch.advance()
        empty(camera.record().tolist())
    empty([slot for slot in taped if camera.count(slot)])

    assert [len(rows) for rows in taped.values()] == [10, 10, 10]
    for row in (row for rows in taped.values() for row in rows):
        dots = DOTS_A_TURN * row[TICK]
        assert row[start : start + 2 * dots].tolist() == [word for dot in range(dots) for word in (1, dot)]
        assert not row[start + 2 * dots :].any()


def test_a_drawing_that_no_replay_could_be_read_with_is_refused():
    with pytest.raises(FracasError, match=r"film of echo.*layers\[0\].parts\[0\].fill"):
        Camera(batch_of("red"))
