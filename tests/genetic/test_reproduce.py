"""`fracas reproduce genetic`, with its smallest experiment."""

from fracas_bots.rtb.experiments.published import RIVALS
from support import fracas_json


def test_it_evolves_tests_over_tcp_and_plots(tmp_path):
    command = ("reproduce", "genetic", "--quick", "--set", "sets=2", "--workers=1", "--out", tmp_path)
    rows = {row["measure"]: row for row in fracas_json(*command, timeout=600)["rows"]}
    assert all(row["low"] <= row["ours"] <= row["high"] for row in rows.values())
    assert rows["set 2 vs chimpokomon"]["published"] == 0.5
    assert rows["set 2 battles"]["ours"] == 80 * 4 * 2
    assert all(rows[f"evolved vs {rival}"]["ours"] > 0.8 for rival in RIVALS)
    assert rows["melee place of evolved"]["ours"] < 3.5
    assert {path.name for path in tmp_path.glob("*.png")} == {"set-2-fitness.png", "evolved-melee.png"}
