"""A server's events: steering them, keeping them, and what they give away."""

import asyncio
import sqlite3
from collections import Counter

import msgspec
import pytest

from fracas_protocol.errors import FracasError
from fracas_server.news import News
from fracas_server.specs import Entry
from fracas_server.store.database import open_database
from fracas_server.tournaments.catalogue import Catalogue
from made_up import Dice, directing, event_of
from support import until

FORMATS = [
    {"format": "round-robin", "repeats": 3},
    {"format": "gauntlet", "repeats": 6},
    {"format": "melee", "group_size": 3},
    {"format": "swiss"},
    {"format": "single-elimination"},
    {"format": "double-elimination"},
]


def progress(director, event=1):
    return director.event(event).summary()


async def finished(director, event=1):
    await until(lambda: progress(director, event).state == "finished")
    return await director.standings(event)


def names(spec):
    return [entry.name for entry in spec.entries]


def number(spec):
    return int(spec.id.split("-")[1])


async def play_locally(folder, dice, event, stop_at=None):
    with open_database(folder) as database:
        event = await Catalogue(database).enter(*event, [], local=True, restart=False)
        await event.books.set_state("running")
        playing = asyncio.create_task(event.play(dice, lambda game: [], News()))
        await until(lambda: playing.done() or (stop_at and len(dice.ended) >= stop_at))
        playing.cancel()
        await asyncio.wait([playing])
        assert playing.cancelled() or not playing.exception()
        return await event.standings()


@pytest.mark.parametrize("keys", [*FORMATS, {"format": "sprt"}], ids=lambda keys: keys["format"])
async def test_an_interrupted_event_ends_as_an_undisturbed_one_and_plays_nothing_twice(tmp_path, keys):
    event = event_of(2 if keys["format"] == "sprt" else 11, seed=7, **keys)
    undisturbed, dice = await play_locally(tmp_path / "a", Dice(), event), Dice()
    last = undisturbed.event.played
    for held in ({1, 2, last}, {1, last}, {last}):  # Later matches end before these, and are kept.
        dice.holds = lambda spec, held=held: number(spec) in held
        stop_at = last - 1 if held == {last} else len(dice.ended) + 1
        broken = await play_locally(tmp_path / "b", dice, event, stop_at)
        assert broken.event.played == len(dice.ended) < last
    dice.holds = lambda spec: False
    resumed = await play_locally(tmp_path / "b", dice, event)
    assert (resumed.standings, resumed.verdict) == (undisturbed.standings, undisturbed.verdict)
    assert sorted(map(number, dice.ended)) == list(range(1, last + 1))
    assert resumed.event.total == resumed.event.played


async def test_a_result_is_on_disk_before_it_is_announced_and_news_holds_nothing_private(tmp_path):
    dice, stored = Dice(), []
    dice.outcomes["b2"] = "crashed"

    class Heard(list):
        def append(self, item):
            super().append(item)
            if item.topic[0] == "matches":
                with sqlite3.connect(tmp_path / "fracas.db") as other:
                    stored.append(
                        item.topic[1] in dict(other.execute("SELECT result ->> 'id', 1 FROM results"))
                    )

    async with directing(tmp_path, dice, heard=(heard := Heard())) as director:
        await director.submit(*event_of(4))
        await until(lambda: heard and heard[-1].retain and heard[-1].payload.event.state == "finished")
        assert heard[-1].topic == ("events", "1", "standings")
        assert stored == [True] * 12
        news = msgspec.json.encode([item.payload for item in heard]).decode()
        assert not any(str(spec.seed) in news for spec in dice.ended)
        pages = msgspec.json.encode([await director.matches(1), await director.recent()]).decode()
        assert "private" not in news + pages
        assert (await director.forfeits(1, 10))[0].log == ["a private line"]


async def test_no_seed_on_a_server_follows_from_the_file_or_from_an_earlier_event(tmp_path):
    event, dice = event_of(3, seed=7), Dice()
    await play_locally(tmp_path, dice, event)
    async with directing(tmp_path, dice) as director:
        for restart in (False, True):
            await finished(director, (await director.submit(*event, restart)).id)
    assert set(Counter(spec.seed for spec in dice.ended).values()) == {2}
    assert len({spec.id for spec in dice.ended}) == 18
    assert max(spec.seed for spec in dice.ended).bit_length() in range(58, 64)


async def test_a_seed_is_published_once_no_match_can_use_it(tmp_path):
    dice = Dice()
    dice.holds = lambda spec: spec.id == "1-2"
    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(2, repeats=4))
        await until(lambda: progress(director).played == 3)
        ids = ["1-1", "1-2", "1-3", "1-4", "1-5", "1-0", "2-1", "lobby-1", "1-" + "9" * 5000]
        assert [one for one in ids if await director.is_published(one)] == ["1-3", "1-4"]
        assert [match.seed is None for match in (await director.matches(1)).items] == [True, False, False]
        dice.outcomes["b1"], dice.holds = "no_show", lambda spec: False
        await finished(director)
        assert not await director.is_published("1-1")  # The absentee may yet play 1-2.
        assert (await director.cancel(1)).state == "finished"
        assert (await director.match("1-1")).seed == dice.begun[0].seed
        with pytest.raises(FracasError, match="cancelled"):
            await director.play_absentee(1, "b1")


async def test_a_chosen_seed_withholds_a_whole_local_event_until_it_is_over(tmp_path):
    dice = Dice()
    dice.holds = lambda spec: spec.id == "1-4"
    await play_locally(tmp_path, dice, event_of(2, repeats=4, seed=7), stop_at=3)
    async with directing(tmp_path, dice) as director:
        assert not await director.is_published("1-1")
        assert progress(director).state == "paused"  # A server leaves it alone.
        with pytest.raises(FracasError, match="without a server"):
            await director.resume(1)


async def test_pausing_and_cancelling_outlast_a_restart_and_a_running_event_resumes(tmp_path):
    dice = Dice()
    dice.holds = lambda spec: number(spec) > 2
    async with directing(tmp_path, dice) as director:
        for name in "abc":
            await director.submit(*event_of(3, name=name))
        await until(lambda: all(progress(director, event).played == 2 for event in (1, 2, 3)))
        await until(lambda: progress(director).seconds_left is not None)
        await director.pause(2)
        await director.cancel(3)
    async with directing(tmp_path, Dice()) as director:
        await finished(director)
        listed = (await director.events()).items
        assert [(one.state, one.played) for one in listed] == [
            ("cancelled", 2),
            ("paused", 2),
            ("finished", 6),
        ]
        await director.resume(2)
        assert (await finished(director, 2)).event.played == 6
        with pytest.raises(FracasError, match="cancelled"):
            await director.resume(3)


async def test_the_same_event_is_not_played_twice_and_a_changed_one_is_refused(tmp_path):
    async with directing(tmp_path, dice := Dice()) as director:
        first, second = await asyncio.gather(director.submit(*event_of(3)), director.submit(*event_of(3)))
        await finished(director)
        assert (first.id, second.id, len(dice.begun)) == (1, 1, 6)
        with pytest.raises(FracasError, match=r"changed since: `rounds`.*--restart"):
            await director.submit(*event_of(3, rounds=3))
        assert (await director.submit(*event_of(3, rounds=3), restart=True)).id == 2
        assert (await director.matches(1)).total == 6


async def test_a_program_that_changes_while_the_server_is_down_pauses_its_event(tmp_path):
    script, dice = tmp_path / "mine.py", Dice()
    script.write_text("# one")
    settings, entries = event_of(2)
    dice.holds = lambda spec: True
    async with directing(tmp_path / "data", dice) as director:
        await director.submit(settings, [Entry("mine", (str(script),), str(tmp_path)), entries[1]])
    script.write_text("# two")
    async with directing(tmp_path / "data", Dice()) as director:
        await until(lambda: progress(director).state == "paused")
        assert "the bot mine" in progress(director).problem
        script.write_text("# one")
        await director.resume(1)
        assert (await finished(director)).event.problem is None


async def test_a_failure_pauses_its_own_event_only_and_names_no_path(tmp_path):
    def break_the_first(spec):
        if spec.id == "1-3":
            raise FracasError("Cannot run /srv/private/bot.")

    dice = Dice()
    dice.holds = break_the_first
    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(3))
        await director.submit(*event_of(3, name="Other"))
        await finished(director, 2)
        await until(lambda: progress(director).state == "paused")
        assert "private" not in progress(director).problem
        dice.holds = lambda spec: False
        await director.resume(1)
        assert (await finished(director)).event.played == 6


async def test_a_full_disk_pauses_an_event_which_then_resumes(tmp_path):
    def allow(pages):
        pragma = f"PRAGMA max_page_count = {pages}"
        return director.database.in_background(
            lambda database: database.connection.execute(pragma).fetchall()
        )

    async with directing(tmp_path, dice := Dice(), heard=(heard := [])) as director:
        dice.holds = lambda spec: number(spec) > 10
        await director.submit(*event_of(20))
        await until(lambda: progress(director).played == 10)
        await allow(1)  # No more than it has.
        dice.holds = lambda spec: False
        await until(lambda: progress(director).state == "paused")
        assert "disk is full" in progress(director).problem
        assert str(tmp_path) not in progress(director).problem
        announced = [item.payload.id for item in heard if item.topic[0] == "matches"]
        assert 10 <= len(announced) == (await director.matches(1)).total < len(dice.ended)
        await allow(10_000)
        await director.resume(1)
        assert {row.played for row in (await finished(director)).standings} == {38}
        assert sum(spec.id in announced for spec in dice.begun) == len(announced)


async def test_an_absentee_plays_later_on_the_same_seeds_even_across_a_restart(tmp_path):
    dice = Dice({"b0": 10})
    dice.outcomes["b0"] = "no_show"
    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(4))
        assert (await finished(director)).standings[-1].no_shows == 6
        with pytest.raises(FracasError, match="b1 has missed no match"):
            await director.play_absentee(1, "b1")
        dice.holds = lambda spec: True
        recalled = await director.play_absentee(1, "@B0")
        assert (recalled.state, recalled.to_replay) == ("running", 6)
    async with directing(tmp_path, later := Dice({"b0": 10})) as director:
        event, (top, *_) = msgspec.structs.astuple(await finished(director))[:2]
        assert (top.name, top.wins, top.forfeits, event.played, event.to_replay) == ("b0", 6, 0, 12, 0)
        assert sorted(later.ended, key=number) == sorted(
            (one for one in dice.ended if "b0" in names(one)), key=number
        )
        assert all(match.seed for match in (await director.matches(1, "b0")).items)


async def test_a_bot_that_came_on_the_day_loses_nothing_by_missing_an_absentee_s_match(tmp_path):
    dice = Dice({"b0": 10})
    dice.outcomes = {"b0": "no_show"}

    async def records():
        return {row.name: (row.wins, row.no_shows) for row in (await finished(director)).standings}

    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(3, format="gauntlet"))
        assert await records() == {"b0": (0, 4), "b1": (2, 0), "b2": (2, 0)}
        dice.outcomes = {"b1": "no_show"}
        await director.play_absentee(1, "b0")
        assert await records() == {"b0": (2, 2), "b1": (2, 0), "b2": (0, 0)}
        matches = (await director.matches(1, "b1")).items
        assert {one.name for match in matches for one in match.players if one.outcome != "ok"} == {"b0"}
        dice.outcomes = {}
        await director.play_absentee(1, "b0")
        assert await records() == {"b0": (4, 0), "b1": (0, 0), "b2": (0, 0)}


async def test_in_swiss_an_absentee_s_results_count_but_redraw_nothing(tmp_path):
    dice = Dice({f"b{index}": 10 - index for index in range(8)})
    dice.outcomes["b0"], dice.holds = "no_show", lambda spec: number(spec) == 16
    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(8, format="swiss"))
        await until(lambda: progress(director).played == 15)
        drawn = [[one.players for one in stage.pairings] for stage in await director.bracket(1)]
        dice.outcomes.clear()
        await director.play_absentee(1, "b0")
        await until(lambda: not progress(director).to_replay)
    async with directing(tmp_path, dice) as director:
        dice.holds = lambda spec: False
        assert (await finished(director)).standings[0].name == "b0"
        bracket = await director.bracket(1)
        assert [[one.players for one in stage.pairings] for stage in bracket[:2]] == drawn
        for pairing in (one for stage in bracket for one in stage.pairings):
            played = await director.matches(1, *pairing.players)
            assert [match.id for match in played.items] == pairing.matches


async def test_in_elimination_a_no_show_is_final(tmp_path):
    dice = Dice()
    dice.outcomes["b0"] = "no_show"
    async with directing(tmp_path, dice) as director:
        await director.submit(*event_of(4, format="single-elimination"))
        await finished(director)
        assert await director.is_published("1-1")
        with pytest.raises(FracasError, match="final"):
            await director.play_absentee(1, "b0")


async def test_everyone_connected_is_entered_once(tmp_path):
    settings, entries = event_of(["bob", "*"])
    entries.append(Entry("ann", ("a-program",)))
    async with directing(tmp_path, Dice(), connected := ["zoe", "Bob", "Ann"]) as director:
        await director.submit(settings, entries)
        connected.append("late")
        await finished(director)
        assert (await director.submit(settings, entries)).id == 1
        assert director.event(1).books.plan.names == ["bob", "Ann", "zoe", "ann (2)"]


async def test_a_ladder_pairs_whoever_is_there_and_the_least_certain_first(tmp_path):
    dice, connected = Dice({"ann": 2, "bob": 1}), []
    event = event_of(["*"], format="ladder", rest_seconds=0.05)
    async with directing(tmp_path, dice, connected) as director:
        await director.submit(*event)
        assert (await director.standings(1)).standings == []
        connected += ["ann", "bob", "cy"]
        await until(lambda: progress(director).played >= 90)
    before = len(dice.begun)
    connected[:] = ["ann", "bob", "newcomer"]
    async with directing(tmp_path, dice, connected) as director:
        await until(lambda: len(dice.ended) >= before + 12)
        await director.cancel(1)
        assert names(dice.begun[before])[0] == "newcomer"
        assert not any("cy" in names(spec) for spec in dice.begun[before:])
        standings = await director.standings(1)
        assert (standings.standings[0].name, len(standings.standings)) == ("ann", 4)
        assert standings.event.played == len({spec.id for spec in dice.ended}) == len(dice.ended)


async def test_a_ladder_withholds_a_seed_that_is_in_play_and_does_not_pile_matches_up(tmp_path):
    dice = Dice()
    dice.holds = lambda spec: spec.id == "1-2"
    async with directing(tmp_path, dice, ["ann", "bob"]) as director:
        await director.submit(*event_of(["*"], format="ladder", rest_seconds=0.05))
        await until(lambda: progress(director).played >= 9)
        assert [await director.is_published(one) for one in ("1-1", "1-3")] == [False, True]
        assert {names(spec)[0] for spec in dice.begun[2::2]} == {"bob"}  # Ann's challenge is still open.


async def test_matches_can_be_held_to_one_at_a_time_in_order(tmp_path):
    async with directing(tmp_path, dice := Dice()) as director:
        dice.holds = lambda spec: len(dice.begun) > len(dice.ended) + 1
        await director.submit(*event_of(4, at_once=1))
        await finished(director)
        assert list(map(number, dice.ended)) == list(range(1, 13))


async def test_the_pages_agree_with_each_other(tmp_path):
    async with directing(tmp_path, Dice({"b3": 0.2})) as director:
        await director.submit(*event_of(5, repeats=10))
        rows = (await finished(director)).standings
        table = await director.cross_table(1)
        assert table.columns == [row.name for row in table.rows] == [row.name for row in rows]
        for row, across in zip(rows, table.rows, strict=True):
            report = await director.bot(1, row.name)
            assert report.rivals == [cell for cell in across.cells if cell]
            assert (report.history[-1].matches, report.history[-1].rating) == (100, row.rating)
            assert sum(record.wins for record in report.rivals) == row.wins
        record = table.rows[0].cells[1]
        played = (await director.matches(1, rows[0].name, record.rival)).items
        winners = [[one.name for one in match.players if one.rank == 1] for match in played]
        assert (winners.count([rows[0].name]), winners.count([record.rival])) == (record.wins, record.losses)
        assert (await director.cross_table(1, 1, 3, 2)).rows[1].cells == table.rows[2].cells[3:]
        page = await director.matches(1, offset=98, limit=5)
        assert ([match.id for match in page.items], page.total) == (["1-99", "1-100"], 100)


def test_a_key_in_the_wrong_table_is_told_where_it_belongs():
    with pytest.raises(FracasError, match=r"`seed` is under \[rules\], and belongs above"):
        event_of(2, rules={"width": 800, "Seed": 7})
    with pytest.raises(FracasError, match=r"`deadline_ms` belongs under a line that says \[timing\]"):
        event_of(2, deadline_ms=50)


def test_a_pasted_name_is_the_one_that_people_type():
    assert event_of(2, name="Friday\xa0 cup")[0].name == "Friday cup"


async def test_an_event_whose_every_match_fails_is_not_finished(tmp_path):
    class Broken:
        async def play(self, spec):
            raise FracasError("No room in this arena.")

    with open_database(tmp_path) as database:
        event = await Catalogue(database).enter(*event_of(2, seed=7), [], local=True, restart=False)
        await event.books.set_state("running")
        with pytest.raises(FracasError, match="No room"):
            await event.play(Broken(), lambda game: [], News())
        assert event.books.progress.state != "finished"
