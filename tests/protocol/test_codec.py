"""Cutting a byte stream into messages."""

import contextlib

import msgpack
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from fracas_protocol.codec import FramingError, JsonLines, MessagePack, codec_for

either_codec = pytest.mark.parametrize("codec", [JsonLines, MessagePack])
scalars = st.none() | st.booleans() | st.integers(-(2**63), 2**63 - 1) | st.text()
values = st.recursive(
    scalars | st.floats(allow_nan=False, allow_infinity=False),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=6,
)
sizes = st.lists(st.integers(1, 40), min_size=1)


def feed(codec, data, sizes):
    frames, turn = [], 0
    while data:
        size, turn = sizes[turn % len(sizes)], turn + 1
        frames += codec.split(data[:size])
        data = data[size:]
    return frames


@either_codec
@given(messages=st.lists(values.map(lambda value: {"value": value}), max_size=5), sizes=sizes)
def test_messages_come_out_whole_wherever_the_packets_end(codec, messages, sizes):
    frames = feed(codec(2**20), codec(0).encode(messages), sizes)
    assert list(map(codec.decoder(dict), frames)) == messages
    assert list(map(codec.decode_leniently, frames)) == messages


@either_codec
@given(data=st.binary(max_size=200), sizes=sizes)
def test_any_bytes_give_frames_within_the_limit_or_a_framing_error(codec, data, sizes):
    with contextlib.suppress(FramingError):
        frames = feed(codec(30), data, sizes)
        assert all(len(frame) <= 30 for frame in frames)
        assert data.startswith((b"\n" if codec is JsonLines else b"").join(frames))


@either_codec
@pytest.mark.parametrize("size", [1, 7, 1000])
def test_the_limit_is_exact_and_for_each_message(codec, size):
    message = codec(0).encode([{"text": "x" * 100}])
    limit = len(message.rstrip(b"\n"))
    assert len(feed(codec(limit), message * 50, [size])) == 50
    with pytest.raises(FramingError, match=f"at most {limit - 1} bytes"):
        feed(codec(limit - 1), message, [size])


@pytest.mark.parametrize(("codec", "opening"), [(JsonLines, b'{"'), (MessagePack, b"\xc6\xff\xff\xff\xff")])
def test_a_message_is_refused_as_soon_as_it_is_too_long(codec, opening):
    reader = codec(100)
    assert reader.split(opening.ljust(100, b"x")) == []
    with pytest.raises(FramingError) as refusal:
        reader.split(b"x")
    assert refusal.value.code == "too_large"


def test_the_first_byte_picks_the_encoding():
    assert isinstance(codec_for(ord("{"), 1), JsonLines)
    for entries in (0, 15, 16, 70_000):
        assert isinstance(codec_for(msgpack.packb(dict.fromkeys(range(entries)))[0], 1), MessagePack)
    for byte in b"G[\x16\x90\x00":
        with pytest.raises(FramingError, match="hello"):
            codec_for(byte, 1)


@either_codec
def test_numpy_scalars_are_sent_as_plain_ones(codec):
    sent = codec(0).encode([[np.float32(0.5), np.float64(0.1), np.int64(3), np.bool_(True)]])
    assert repr(codec.decode_leniently(sent)) == "[0.5, 0.1, 3, True]"
    with pytest.raises(TypeError, match="cannot send a complex"):
        codec(0).encode([1j])
