"""`fracas match`, as a user runs it."""

import re

import pytest

from support import fracas, fracas_json
from venue import script

pytestmark = pytest.mark.usefixtures("warm_cache")

FAILING = """
    import sys, time, fracas.tanks

    def tick(view, memory, order):
        print({text!r})
        {failure}

    fracas.tanks.bot(tick).run()
"""


def test_json_has_the_promised_fields_and_its_seed_repeats_the_match():
    command = ["match", "Tanks", "walls", "Walls", "--rounds", 2, "--set", "width=400", "--deadline-ms", 0]
    first = fracas_json(*command)
    assert (first["game"], first["rounds"]) == ("tanks", 2)
    assert first["ticks"] > 0 < first["seconds"]
    assert [player["name"] for player in first["players"]] == ["walls", "walls (2)"]
    for player in first["players"]:
        assert (player["outcome"], player["missed_ticks"]) == ("ok", 0)
        assert {"score", "wins"} <= set(player)
        assert player["stats"]["shots"] >= player["stats"]["hits"]
    again = fracas_json(*command, "--seed", first["seed"])
    assert (again["ticks"], again["players"]) == (first["ticks"], first["players"])


def test_the_table_is_in_order_of_rank_and_quiet_bots_leave_nothing_else():
    done = fracas("match", "tanks", "sitting-duck", "track-fire", "--rounds", 1, "--seed", 1)
    assert re.findall(r"^ *(\d) +([a-z-]+) ", done.stdout, re.M) == [
        ("1", "track-fire"),
        ("2", "sitting-duck"),
    ]
    assert done.stderr == ""


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("tonks walls crazy", "Did you mean 'tanks'"),
        ("tanks wals crazy", "Did you mean 'walls'"),
        ("tanks mien.py crazy", "Did you mean 'mine.py'"),
        ("tanks mine crazy", "Did you mean 'mine.py'"),
        ("tanks nowhere/mine.py crazy", "There is no folder"),
        ("tanks walls crazy --set widht=500", "Did you mean 'width'"),
        ("tanks walls crazy --set width=5", "width"),
        ("tanks walls crazy --set gun_cooling=nan", "gun_cooling"),
        ("tanks walls crazy --set width", "RULE=VALUE"),
        ("tanks spinbot:phaze=veer crazy", "Did you mean 'phase'"),
        ("tanks walls crazy --round 2", "--rounds"),
        ("tanks walls crazy --deadline-ms -1", "deadline"),
        ("tanks walls", "2 to 32 bots"),
    ],
)
def test_a_mistake_is_named_with_the_nearest_valid_choice(tmp_path, arguments, words):
    (tmp_path / "mine.py").touch()
    done = fracas("match", *arguments.split(), "--json", code=2, cwd=tmp_path)
    assert words in done.stderr
    assert done.stdout == ""


def test_too_many_misses_forfeit_and_the_reason_is_shown(tmp_path):
    script(tmp_path, "slow", FAILING.format(text="thinking", failure="time.sleep(99)"))
    options = ["--deadline-ms", 60, "--max-missed", 2]
    shown = fracas("match", "tanks", "slow.py", "walls", *options, cwd=tmp_path).stdout
    assert "slow forfeited (timed_out). It missed 3 ticks; 2 may be missed, at a deadline of 60 ms." in shown
    assert "thinking" in shown


def test_a_bots_output_and_name_stay_text_in_a_terminal(tmp_path):
    text = "\x1b[2J\x1b]0;title\x07\x9b31m\u202e[bold]x[/nothing]:smile:"
    script(tmp_path, "[red]evil", FAILING.format(text=text, failure="sys.exit(1)"))
    done = fracas(
        "match", "tanks", "[red]evil.py", "walls", cwd=tmp_path, env={"FORCE_COLOR": 1, "TERM": "xterm"}
    )
    assert "[red]evil forfeited (crashed)" in done.stdout
    assert r"\x1b[2J\x1b]0;title\x07\x9b31m\u202e[bold]x[/nothing]:smile:" in done.stdout
    assert not any(raw in done.stdout + done.stderr for raw in ("\x1b[2J", "\x1b]", "\x07", "\x9b", "\u202e"))
