"""Files whose checksums are sound, and whose contents are not."""

import zipfile
from pathlib import Path

import msgpack
import msgspec
import numpy as np
import pytest

from fracas.learning import read_model
from fracas_bots.rtb.genetic import machine
from fracas_bots.rtb.genetic.instructions import SETS
from fracas_bots.rtb.genetic.tree import Tree, decode
from fracas_protocol.errors import FracasError
from fracas_protocol.messages import LOG_CHARACTERS, MOST_SHAPES, Circle, Draw, Log
from fracas_server.replays import chunks
from fracas_server.replays.notes import NoteTaker
from fracas_server.replays.replay import WIDEST_ROW, encode_rows, open_replay
from fracas_server.web.showing import Showing

SOUND = open_replay(Path(__file__).parents[1] / "replays/format-1.fracas")
NARROWEST = SOUND.header.frame_start


def crafted(path, shapes=((1, NARROWEST),), **changes):
    """A replay of blocks of those shapes, with those fields of its header replaced."""
    writer, ending = chunks.ChunkWriter(path), msgspec.structs.replace(SOUND.ending, rows=0)
    writer.append(chunks.HEADER, msgpack.packb(msgspec.to_builtins(SOUND.header) | changes))
    for shape in shapes:
        ending.rows += writer.append(chunks.ROWS, encode_rows(np.zeros(shape, np.int32)), shape[0]).rows
    writer.append(chunks.RESULT, msgspec.msgpack.encode(ending))
    writer.finish()
    return open_replay(path)


def nested(depth):
    return (
        {"name": "a", "type": "record", "fields": [nested(depth - 1)]}
        if depth
        else {"name": "a", "type": "i64"}
    )


@pytest.mark.parametrize(
    "changes",
    [
        {"rules": {"width": msgpack.ExtType(5, b"x")}},
        {"rules": {"player": float("nan")}},
        {"rules": {"width": {1.5: 2}}},
        {"players": ["alone"]},
        {"seating": [[0, None, None], [-1, None, None]]},
        {"order": {"name": "order", "type": "span"}},
        {
            "order": {
                "name": "order",
                "type": "record",
                "fields": [{"name": "a", "type": "text", "size": 2**62}],
            }
        },
        {"order": nested(100)},
    ],
)
def test_a_header_that_makes_no_sense_is_refused_on_opening(tmp_path, changes):
    with pytest.raises(FracasError, match="makes no sense"):
        crafted(tmp_path / "r", **changes)


async def test_a_small_replay_cannot_take_much_memory(tmp_path):
    with pytest.raises(FracasError, match="more than 4 MiB"):
        crafted(tmp_path / "r", match="x" * 2**22)
    with pytest.raises(FracasError, match="whole rows"):
        crafted(tmp_path / "r", [(1, WIDEST_ROW + 1)])
    replay = crafted(tmp_path / "r", [(100, NARROWEST), (1, WIDEST_ROW)])
    assert [replay.rows(start, 1000).shape for start in (0, 100)] == [(100, NARROWEST), (1, WIDEST_ROW)]
    assert len(await Showing(replay).window(0, 1000)) < 2000


def test_notes_that_a_client_may_have_cut_say_so(tmp_path):
    taker, shapes = NoteTaker(tmp_path / "r", seats=1), [Circle(0, 0, 1)] * MOST_SHAPES
    for message in (
        Log("x" * LOG_CHARACTERS),
        Draw(shapes),
        Log("x" * (LOG_CHARACTERS - 1)),
        Draw(shapes[1:]),
    ):
        taker.add(0, 0, message, size=1)
    assert ["more were left out" in note.text for note in taker.unwritten] == [True, True, False, False]


def test_a_model_whose_array_has_a_broken_heading_is_refused(tmp_path):
    with zipfile.ZipFile(tmp_path / "m.npz", "w") as archive:
        archive.writestr("weights.npy", b"\x93NUMPY\x01\x00\x04\x00{'a\n")
    with pytest.raises(FracasError, match="is not a model, or is damaged"):
        read_model(tmp_path / "m.npz", "learner")


def test_a_program_that_would_overrun_its_machine_is_not_decoded():
    instructions = SETS[1]
    both, stop = (instructions.statement(instructions.functions[name], ()) for name in ("conc2", "rstopall"))
    tall = wide = Tree(stop)
    for _ in range(machine.GREATEST_HEIGHT + 1):
        tall = Tree(both, [tall, Tree(stop)])
    while wide.size <= machine.MOST_STATEMENTS:
        wide = Tree(both, [wide, wide])
    for tree in (tall, wide):
        assert decode(tree.branches[0].code, instructions).size == tree.branches[0].size
        with pytest.raises(ValueError, match="not a program"):
            decode(tree.code, instructions)


@pytest.mark.parametrize("kind", ["<U2", [("text", "<U2")]])
def test_a_model_whose_text_is_past_the_end_of_unicode_is_refused(tmp_path, kind):
    np.savez(
        tmp_path / "m.npz", _format=np.array([65, 0x150000], "<u4").view(kind).reshape(()), _kind="learner"
    )
    with pytest.raises(FracasError, match="is not a model"):
        read_model(tmp_path / "m.npz", "learner")
