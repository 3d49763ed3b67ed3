"""Equal bots, beside one that wins everything, in every place that shows standings."""

import asyncio
import concurrent.futures
import csv
import re

from playwright.sync_api import expect

from made_up import Dice, directing, event_of
from serving import serving
from support import fracas, until

RANKS = [("1", "sweep"), ("2", "copy"), ("2", "twin"), ("4", "last")]


async def play(data):
    async with directing(data, Dice({"sweep": 3, "copy": 2, "twin": 2, "last": 1}, luck=0)) as director:
        await director.submit(*event_of(["last", "copy", "twin", "sweep"], repeats=10))
        await until(lambda: director.event(1).summary().state == "finished")


def test_the_terminal_the_export_and_the_page_share_ranks_and_show_no_nan(tmp_path, visit):
    data = tmp_path / "data"
    with concurrent.futures.ThreadPoolExecutor(1) as thread:  # Playwright has this thread's event loop.
        thread.submit(asyncio.run, play(data)).result()
    terminal = fracas("tournament", "standings", "Cup", "--data", data).stdout
    exported = fracas("tournament", "export", "Cup", "--data", data).stdout.removeprefix("\ufeff")
    rows = list(csv.DictReader(exported.splitlines()))
    assert (
        re.findall(r"^ *(\d) +([a-z]+) ", terminal, re.M)
        == [(row["rank"], row["name"]) for row in rows]
        == RANKS
    )
    assert [float(row["points"]) for row in rows] == [30, 15, 15, 0]
    assert all(float(row["low"]) < 0 < float(row["high"]) for row in rows[1:3])
    with serving(data, "--no-lobby") as server:
        table = visit(f"{server.url}/event/1").locator("table").first
        expect(table.locator("tbody tr .name")).to_have_text([name for _, name in RANKS])
        expect(table.locator("tbody tr > :first-child")).to_have_text([rank for rank, _ in RANKS])
        assert not re.search(r"(?i)\b(nan|inf|infinity)\b", terminal + exported + table.inner_text())
