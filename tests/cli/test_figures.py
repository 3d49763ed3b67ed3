"""How numbers are printed."""

import re

from fracas_cli.scoreboard import print_players
from fracas_protocol.messages import PlayerResult
from support import fracas


def test_a_result_keeps_shared_points_and_every_digit_of_a_count(capsys):
    stats = {"kicks": 1_234_500, "mean_seconds": 5.0333}
    players = [PlayerResult(name, score, 0, "ok", 0, stats) for name, score in (("a", 14.5), ("b", 15.4))]
    print_players("", players)
    assert [line.split()[1:7] for line in capsys.readouterr().out.splitlines()[1:]] == [
        ["a", "14.5", "48%", "0", "1,234,500", "5.03"],
        ["b", "15", "52%", "0", "1,234,500", "5.03"],
    ]


def test_games_are_listed_with_their_rules_as_they_are_typed():
    listing = fracas("games").stdout
    assert re.search(r"^soccer: .*\. 2 bots\.$", listing, re.M)
    assert re.search(r"^rtb: .*\. 2 to 120 bots\.$", listing, re.M)
    assert re.search(r"^coaches +false +true, false ", listing, re.M)
    assert re.search(r"^start_energy +100 +0.001 to 1000000 ", listing, re.M)
