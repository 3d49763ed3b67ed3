"""A match's first sightings, and training on them afterwards."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from fracas import Floats, Ints, floats, ints
from fracas.memory_record import MemoryRecord
from fracas_bots.tanks.common.enemies import Enemy
from fracas_bots.tanks.nemesis.bipolar import INPUTS, Network, train
from fracas_bots.tanks.nemesis.neural_gun import move_of
from fracas_jit import Records, compile_function

LINES = 4096


@dataclass
class Logbook:
    count: int = 0
    round: Ints = ints(LINES)
    turn: Ints = ints(LINES)
    player: Ints = ints(LINES)
    x: Floats = floats(LINES)
    y: Floats = floats(LINES)
    heading: Floats = floats(LINES)
    speed: Floats = floats(LINES)
    direction: Floats = floats(LINES)
    radar: Floats = floats(LINES)  # Its heading in each of the first round's ticks.


def write(log: Logbook, round: int, player: int, enemy: Enemy) -> None:
    line = log.count
    if line < LINES:
        log.round[line], log.turn[line], log.player[line] = round, enemy.seen, player
        log.x[line], log.y[line] = enemy.x, enemy.y
        log.heading[line], log.speed[line] = enemy.heading, enemy.speed
        log.direction[line] = enemy.direction
        log.count += 1


def lines_of(log: Logbook, player: int, round: int) -> Ints:
    return np.flatnonzero(((log.player == player) & (log.round == round))[: log.count])


def moves_in(log: Logbook, lines: Ints) -> Floats:
    """A row of (right, ahead) from each of those lines to the next."""
    steps = zip(np.diff(log.x[lines]), np.diff(log.y[lines]), log.heading[lines], strict=False)
    return np.array([move_of(*step) for step in steps]).reshape(-1, 2)


def examples(log: Logbook, every: int = 1) -> Floats:
    """Rows of six moves and the one that followed. `every` thins the sightings out."""
    rows = []
    for round, player in sorted(set(zip(log.round.tolist(), log.player.tolist(), strict=True))):
        moves = moves_in(log, lines_of(log, player, round)[::every]).ravel()
        rows += [moves[at : at + INPUTS + 2] for at in range(0, len(moves) - INPUTS, 2)]
    return np.array(rows).reshape(-1, INPUTS + 2)


def _train_epochs(networks: Records, rows: Floats, rate: float, errors: Floats) -> None:
    for epoch in range(len(errors)):
        for index in range(len(rows)):
            error = train(networks[0], rows[index], rows[index, INPUTS], rows[index, INPUTS + 1], rate)
            errors[epoch] += error / len(rows)


@functools.cache
def _trainer() -> tuple[MemoryRecord, Callable[..., Any]]:
    record = MemoryRecord(Network(), {})
    example = (np.zeros(1, record.dtype), np.zeros((1, INPUTS + 2)), 0.0, np.zeros(1))
    return record, compile_function(_train_epochs, example, subject="offline training")


def train_offline(network: Network, rows: Floats, rate: float, epochs: int) -> Floats:
    """Update after each example, in their order. Gives each epoch's mean squared error."""
    record, train_epochs = _trainer()
    networks, errors = np.array([record.pack(network)], record.dtype), np.zeros(epochs)
    train_epochs(networks, rows, float(rate), errors)
    record.unpack(networks[0], network)
    return errors
