"""Declared types as records, and back."""

from typing import Annotated, Literal

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec import Meta, Struct, defstruct, inspect

from fracas_protocol.layout import Planner, dtype, leaves
from fracas_protocol.records import packer, reader, writer


class Point(Struct):
    x: float
    seen: bool


class Sample(Struct):
    flag: bool
    count: int
    at: Point
    colour: Literal["red", "green"]
    shade: Literal["green", "dark"] | None
    power: Annotated[float | None, Meta(description="Zero is a real value.")]
    target: Annotated[int, Meta(ge=0)] | None
    word: Annotated[str, Meta(max_length=3)]


class Kick(Struct, tag_field="kind", tag="kick"):
    player: int
    power: float


class Foul(Struct, tag_field="kind", tag="foul"):
    player: Annotated[int, Meta(description="A description makes no other type of it.")]


class Odd(Struct, tag_field="kind", tag="odd"):
    player: float


class Listing(Struct):
    events: list[Kick | Foul]
    turn: int
    ranges: list[float]


def plan(kind):
    declared = inspect.type_info(kind)
    return Planner({}).plan("it", declared), declared


def read(kind, data, *lists):
    layout, declared = plan(kind)
    return reader(layout, declared)(packer(layout).unpack(data), *lists)


numbers = st.floats(allow_nan=False)
samples = st.builds(
    Sample,
    st.booleans(),
    st.integers(-(2**63), 2**63 - 1),
    st.builds(Point, numbers, st.booleans()),
    st.sampled_from(["red", "green"]),
    st.sampled_from(["green", "dark", None]),
    st.none() | numbers,
    st.none() | st.integers(0, 2**63 - 1),
    st.text(st.characters(codec="utf-8", exclude_characters="\0"), max_size=3),
)


@given(samples)
def test_an_object_survives_its_record_and_numpy_reads_the_same(sample):
    layout, _ = plan(Sample)
    data = writer(layout)(sample)
    assert read(Sample, data) == sample
    (row,) = np.frombuffer(data, dtype(layout))
    assert (row["flag"], row["count"], row["at"]["x"]) == (sample.flag, sample.count, sample.at.x)
    assert row["word"].decode() == sample.word


def test_fields_lie_on_whole_words_and_absence_is_all_ones():
    layout, _ = plan(Sample)
    assert [offset for offset, _ in leaves(layout)] == list(range(0, 72, 8))
    data = writer(layout)(Sample(True, 0, Point(0.0, False), "green", None, None, None, ""))
    assert data == b"\x01" + bytes(39) + b"\xff" * 24 + bytes(16)


def test_a_word_has_one_code_in_every_enum():
    colour, shade = (field.values for field in plan(Sample)[0].fields if field.type == "enum")
    assert colour["green"] == shade["green"]
    assert len({*colour.values(), *shade.values()}) == 3


@pytest.mark.parametrize(("text", "expected"), [(b"far too long", "far"), (b"\xff" * 16, "\ufffd" * 3)])
def test_text_from_a_record_keeps_to_its_declared_length(text, expected):
    assert read(Sample, bytes(64) + text.ljust(16, b"\0")).word == expected


def test_kinds_of_event_share_one_record():
    layout, _ = plan(Kick | Foul)
    assert [field.name for field in layout.fields] == ["kind", "player", "power"]
    codes, pack = layout.fields[0].values, packer(layout).pack
    assert read(Kick | Foul, pack(codes["kick"], 4, 0.5)) == Kick(4, 0.5)
    assert read(Kick | Foul, pack(codes["foul"], 5, 0.0)) == Foul(5)


def test_a_list_is_a_start_and_a_count_into_rows_of_its_own():
    data = packer(plan(Listing)[0]).pack(1, 2, 9, 3, 0)
    assert read(Listing, data, list("abcd"), [0.5] * 3) == Listing(["b", "c"], 9, [])
    assert read(float, packer(plan(float)[0]).pack(0.5)) == 0.5


@pytest.mark.parametrize(
    "kind", [str, bytes, dict[str, int], int | None, bool | None, Point | None, int | str, Literal[1, 2]]
)
def test_a_type_that_no_record_can_hold_is_refused_by_name(kind):
    with pytest.raises(TypeError, match="'awkward'"):
        plan(defstruct("Holder", [("awkward", kind)]))


def test_kinds_of_event_must_agree_on_a_field_that_they_share():
    with pytest.raises(TypeError, match="'player' needs one type"):
        plan(Kick | Odd)
