"""Files that people write or edit, and a checkpoint whose parts disagree."""

from pathlib import Path

import msgpack
import pytest
import zstandard

from fracas.tokens import keep_token, kept_token
from fracas_bots.training.evolution.checkpoint import read_checkpoint
from fracas_protocol.address import Address
from fracas_protocol.errors import FracasError
from fracas_server.bot_files import folder_entry
from fracas_server.toml_files import read_toml
from made_up import event_of


@pytest.mark.parametrize(
    ("value", "cause"), [("9" * 5000, "not valid"), (r'"C:\Users"', "single quotes")], ids="12"
)
def test_bad_toml_is_explained(tmp_path, value, cause):
    (tmp_path / "a.toml").write_text(f"run = {value}")
    with pytest.raises(FracasError, match=cause):
        read_toml(tmp_path / "a.toml")


def test_an_events_name_is_the_same_however_its_accents_were_saved():
    assert event_of(2, name="Zoe\u0308")[0].name == "Zo\u00eb"


@pytest.mark.parametrize(("encoding", "token"), [("utf-8-sig", "ABCD"), ("utf-16", None)])
def test_a_token_may_be_saved_by_hand(tmp_path, monkeypatch, encoding, token):
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path))
    keep_token(address := Address("localhost", 1), "alice", "old")
    next(tmp_path.glob("tokens/*")).write_text("ABCD\r\n", encoding)
    assert kept_token(address, "alice") == token


@pytest.mark.parametrize("change", [{"fitness": []}, {"fitness": [], "population": []}, {"history": []}])
def test_a_checkpoint_whose_parts_disagree_is_damaged(tmp_path, change):
    sound = msgpack.unpackb(
        zstandard.decompress((Path(__file__).parents[1] / "formats/checkpoint-1").read_bytes()),
        strict_map_key=False,
    )
    (tmp_path / "checkpoint").write_bytes(zstandard.compress(msgpack.packb(sound | change)))
    with pytest.raises(FracasError, match="is damaged"):
        read_checkpoint(tmp_path / "checkpoint")


def test_a_windows_path_that_would_lose_its_backslash_is_refused(tmp_path):
    (tmp_path / "bot.toml").write_text(r"run = 'python src\bot.py'")
    with pytest.raises(FracasError, match="write paths with /"):
        folder_entry(tmp_path, "tanks")
