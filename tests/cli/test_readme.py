import re

from champion import write_first_bot
from manual import ROOT
from support import fracas_json

AS_IN_THE_GUIDE = ("--rounds", 30, "--seed", 1, "--deadline-ms", 0)


def test_the_readmes_bot_destroys_a_sitting_duck(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    (tmp_path / "mine.py").write_text(source)
    result = fracas_json("match", "tanks", tmp_path / "mine.py", "sitting-duck", "--rounds", 5, "--seed", 1)
    assert [player["wins"] for player in result["players"]] == [5, 0]


def test_aiming_ahead_gives_the_figures_of_the_first_bots_guide(tmp_path):
    write_first_bot(tmp_path / "mine")
    players = fracas_json("match", "tanks", tmp_path / "mine", "walls", *AS_IN_THE_GUIDE)["players"]
    mine, share = players[0], players[0]["score"] / sum(one["score"] for one in players)
    hit_rate = mine["stats"]["hits"] / mine["stats"]["shots"]
    row = f"| Aiming ahead | {mine['wins']} | {share:.0%} | {hit_rate:.0%} |"
    assert row in (ROOT / "docs/first-bot.md").read_text("utf-8")
