"""What `fracas new` writes, in each language that has a client of its own."""

import pytest

from mock_arena import VECTORS, running
from support import fracas, fracas_json

LANGUAGES = ["c", "go", "java", "javascript", "rust", "typescript"]
EXAMPLES = {example["message"]["type"]: example["message"] for example in VECTORS["encodings"]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_tanks_starter_destroys_the_sitting_duck_in_every_round(starters, language):
    _, result = starters(language)
    mine, duck = result["players"]
    assert (mine["outcome"], mine["missed_ticks"], mine["wins"]) == ("ok", 0, result["rounds"])
    assert mine["stats"]["bullet_damage"] > 90 * result["rounds"]
    assert duck["outcome"] == "ok"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_for_a_new_game_joins_and_acts(sampler_bots, language, arena, tmp_path):
    with running(sampler_bots(language, False), tmp_path, arena.address) as bot:
        hello = arena.receive()
        assert (hello["games"], hello["seats"]) == (["sampler"], 64)
        arena.send(EXAMPLES["welcome"], EXAMPLES["start"] | {"notes": True}, EXAMPLES["tick"])
        log, act = arena.receive(), arena.receive()
        assert (log["type"], act["type"], act["seat"], act["tick"]) == ("log", "act", 1, 0)
        arena.send(EXAMPLES["round_end"], EXAMPLES["end"], EXAMPLES["error"])
        assert bot.ended().returncode == 0


def test_a_c_bot_builds_after_its_folder_is_renamed(tmp_path, warm_cache):
    fracas("new", "old", "--language", "c", cwd=tmp_path)
    fracas("match", "tanks", "old", "walls", "--rounds", 1, cwd=tmp_path)
    (tmp_path / "old").rename(tmp_path / "new")
    result = fracas_json("match", "tanks", "new", "walls", "--rounds", 1, cwd=tmp_path)
    assert result["players"][0]["outcome"] == "ok"
