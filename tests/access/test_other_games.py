from serving import serving
from support import fracas, fracas_json


def test_a_server_gets_a_game_ready_when_it_is_first_played(tmp_path):
    with serving(tmp_path / "data") as server:
        match = ("match", "shootout", "shooter:model=none", "goalkeeper", "--rounds", 1)
        result = fracas_json(*match, *server.admin)
        assert [player["outcome"] for player in result["players"]] == ["ok", "ok"]
        for option in ("model=secret", "save=x", "dump=1"):
            refused = fracas("match", "shootout", f"shooter:{option}", "goalkeeper", *server.admin, code=2)
            assert "name no file" in refused.stderr
