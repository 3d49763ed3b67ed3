"""The schema and the specification say what the server really does."""

import json
import re
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest
from jsonschema import Draft202012Validator

from fracas_protocol import soccer, tanks
from fracas_protocol.messages import Color
from fracas_protocol.schema import CLIENT_MESSAGES, SERVER_MESSAGES
from support import fracas_json

ROOT = Path(__file__).parents[2]
SCHEMA = json.loads((ROOT / "protocol/schema.json").read_text(encoding="utf-8"))
SPECIFICATION = (ROOT / "protocol/README.md").read_text(encoding="utf-8")
RAW_BOT = re.search(r"```python\n(.*?)```", SPECIFICATION, re.DOTALL)[1]


def validator(reference):
    return Draft202012Validator(reference | {"$defs": SCHEMA["$defs"]})


def generate(*arguments):
    command = [sys.executable, "-m", "clients.generator", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_no_generated_file_is_stale():
    done = generate("--check")
    assert done.returncode == 0, done.stderr


def test_a_stale_file_is_named(tmp_path):
    assert generate("--into", tmp_path).returncode == 0
    (tmp_path / "clients/go/messages.go").write_text("package fracas\n")
    done = generate("--into", tmp_path, "--check")
    assert done.returncode == 1
    assert "Stale: clients/go/messages.go." in done.stderr


def test_it_is_a_json_schema():
    Draft202012Validator.check_schema(SCHEMA)


@pytest.mark.parametrize(
    "message",
    [
        {"type": "hello", "protocol": 1, "name": "", "games": ["tanks"]},
        {"type": "act", "order": {}},
        {"type": "draw", "shapes": [{"kind": "circle", "x": 0, "y": 0}]},
        {"type": "greeting"},
    ],
)
def test_bad_messages_do_not_fit(message):
    assert not Draft202012Validator(SCHEMA).is_valid(message)


@pytest.mark.parametrize(("order", "fits"), [({}, True), ({"fire": "3"}, False), ({"shoot": 3}, False)])
def test_orders_are_checked(order, fits):
    assert validator(SCHEMA["games"]["tanks"]["order"]).is_valid(order) == fits


@pytest.mark.parametrize("message", [*CLIENT_MESSAGES, *SERVER_MESSAGES], ids=lambda kind: kind.__name__)
def test_the_specification_has_every_field(message):
    section = SPECIFICATION.split(f"### `{message.__struct_config__.tag}`\n")[1].split("\n#")[0]
    first_cells = " ".join(re.findall(r"^\| (`.*?) \|", section.split("\n| Code")[0], re.MULTILINE))
    listed = dict(re.findall(r"`(\w+)`(\??)", first_cells))
    assert listed == {field.name: "" if field.required else "?" for field in msgspec.structs.fields(message)}


def test_the_specification_has_every_error_code():
    sources = [*(ROOT / "server").rglob("*.py"), *(ROOT / "protocol").rglob("*.py")]
    raising = re.compile(r'\b(?:Error|FramingError|Refused|drop|close)[(,]\s*"([a-z_]+)"')
    codes = {code for path in sources for code in raising.findall(path.read_text(encoding="utf-8"))}
    assert {"bad_order", "no_hello", "too_large"} <= codes
    assert not {code for code in codes if f"`{code}`" not in SPECIFICATION}


def test_the_ten_line_bot_wins_and_all_that_it_hears_fits_the_schema(tmp_path, warm_cache):
    assert len(RAW_BOT.splitlines()) == 10
    (tmp_path / "raw.py").write_text(RAW_BOT + '    print(json.dumps(message), file=open("heard", "a"))\n')
    match = ("match", "tanks", tmp_path / "raw.py", "sitting-duck", "--rounds", 2, "--seed", 1)
    raw, duck = fracas_json(*match, "--deadline-ms", 5000)["players"]
    assert (raw["outcome"], raw["missed_ticks"]) == ("ok", 0)
    assert raw["stats"]["hits"] > 0
    assert raw["score"] > duck["score"]

    heard = [json.loads(line) for line in (tmp_path / "heard").read_text().splitlines()]
    assert {"welcome", "start", "tick", "round_end"} <= {message["type"] for message in heard}
    tanks = {part: validator(SCHEMA["games"]["tanks"][part]) for part in ("view", "rules")}
    for message in heard:
        if message["type"] != "tick" or message["view"]["events"] or message["tick"] < 20:
            validator({"$ref": "#/$defs/ServerMessage"}).validate(message)
            for part in tanks.keys() & message.keys():
                tanks[part].validate(message[part])


@pytest.mark.parametrize(
    ("kind", "field", "text"),
    [(tanks.Rules, "teams", "5,1"), (soccer.Order, "say", "pass"), (Color, None, "#00ff00")],
)
def test_no_pattern_lets_a_last_newline_through(kind, field, text):
    msgspec.convert({field: text} if field else text, kind)
    with pytest.raises(msgspec.ValidationError, match="regex"):
        msgspec.convert({field: text + "\n"} if field else text + "\n", kind)
    assert r"\Z" not in json.dumps(SCHEMA)
