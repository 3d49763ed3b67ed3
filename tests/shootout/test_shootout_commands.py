"""The shootout as a user meets it."""

from PIL import Image

from fracas_bots.training.contest import Contest
from fracas_bots.training.course import builtin
from support import fracas, fracas_json


def test_a_match_over_tcp_is_the_one_in_process_and_can_be_replayed(tmp_path):
    rules = {"learn_kicks": 60, "play_kicks": 40, "wind": 5, "power": "true", "sight": "rough", "gravity": 3}
    bots, replay = ("shooter", "goalkeeper"), tmp_path / "a.fracas"
    settings = [f"--set={name}={value}" for name, value in rules.items()]
    result = fracas_json(
        "match", "shootout", *bots, *settings, "--seed=4", "--deadline-ms=0", "--replay", replay
    )
    [compiled] = Contest([builtin(bot, "shootout") for bot in bots], [4], 2, rules).play()
    assert [one["stats"] for one in result["players"]] == [one.stats for one in compiled.players]
    verified = fracas_json("replay", "verify", replay)
    assert (verified["ok"], verified["ticks"]) == (True, 400)
    fracas(
        "replay", "export", replay, tmp_path / "a.gif", "--start=120", "--stop=126", "--step=1", "--width=200"
    )
    with Image.open(tmp_path / "a.gif") as gif:
        assert gif.n_frames > 4


def test_the_starter_beats_the_first_rival_from_either_end(tmp_path):
    fracas("new", tmp_path / "mine", "--game", "shootout")
    (tmp_path / "cup.toml").write_text(
        'name = "Cup"\ngame = "shootout"\nbots = ["./mine", "goalkeeper"]\n'
        "[timing]\ndeadline_ms = 0\n[rules]\nlearn_kicks = 100\n"
    )
    result = fracas_json("tournament", "run", tmp_path / "cup.toml", "--data", tmp_path / "data")
    assert [(row["name"], row["wins"]) for row in result["standings"]] == [("mine", 2), ("goalkeeper", 0)]
