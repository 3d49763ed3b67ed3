"""The vectors agree with the schema and with the Python side. tests/clients plays their conversations."""

import json
import struct
from pathlib import Path

import msgpack
import msgspec
import pytest
from jsonschema import Draft202012Validator

from fracas_protocol.address import parse_address
from fracas_protocol.codec import codec_for
from fracas_protocol.errors import FracasError
from fracas_protocol.schema import CLIENT_MESSAGES, SERVER_MESSAGES
from mock_arena import VECTORS

SCHEMA = json.loads((Path(__file__).parents[2] / "protocol/schema.json").read_text(encoding="utf-8"))
SAMPLER = VECTORS["sampler"]
TYPES = {kind.__struct_config__.tag: kind for kind in (*CLIENT_MESSAGES, *SERVER_MESSAGES)}


def test_every_plain_message_has_an_example():
    assert {example["message"]["type"] for example in VECTORS["encodings"]} == set(TYPES) - {"ticks", "acts"}


@pytest.mark.parametrize("example", VECTORS["encodings"], ids=lambda one: one["message"]["type"])
def test_both_encodings_hold_the_message(example):
    message, line, packed = example["message"], example["json"].encode(), bytes.fromhex(example["msgpack"])
    assert json.loads(line) == msgpack.unpackb(packed) == message
    kind = TYPES[message["type"]]
    for data in (line, packed):
        codec = codec_for(data[0], 2**16)
        [frame] = codec.split(data)
        assert codec.decoder(kind)(frame) == msgspec.convert(message, kind)


@pytest.mark.parametrize("example", VECTORS["encodings"], ids=lambda one: one["message"]["type"])
def test_examples_fit_the_schemas(example):
    message = example["message"]
    Draft202012Validator(SCHEMA).validate(message)
    for part in {"view", "order", "rules"} & message.keys():
        schema = SAMPLER["games"]["sampler"][part] | {"$defs": SAMPLER["$defs"]}
        Draft202012Validator(schema).validate(message[part])


def test_addresses():
    for example in VECTORS["addresses"]:
        assert parse_address(example["text"]) == (example["host"], example["port"])
    for text in VECTORS["bad_addresses"]:
        with pytest.raises(FracasError, match="is not an address"):
            parse_address(text)


def read_record(field, data):
    """By the specification's table of layouts alone."""
    data = data[field.get("offset", 0) :][: field.get("size", 8)]
    if field.get("optional") and data == b"\xff" * 8:
        return None
    match field["type"]:
        case "record":
            return {inner["name"]: read_record(inner, data) for inner in field["fields"]}
        case "text":
            return data.rstrip(b"\0").decode()
        case "enum":
            return {code: word for word, code in field["values"].items()}[struct.unpack("<q", data)[0]]
    return struct.unpack({"f64": "<d", "i64": "<q", "bool": "?7x"}[field["type"]], data)[0]


def test_a_packed_order_reads_as_the_specification_says():
    example = VECTORS["packed"]
    record = read_record(example["layout"]["order"], bytes.fromhex("".join(example["order_words"])))
    left_out = {"ticks_seen": 0, "final_events": 0, "target": None}
    assert record | {"type": "act"} == example["act"] | {"order": left_out | example["act"]["order"]}
