"""The match page, as `fracas replay view` and `fracas match --watch` serve it."""

import io
import json
import os
import pty
import re
import signal
import subprocess
import sys

import httpx
import msgspec
import numpy as np
import pytest
from PIL import Image, ImageColor, ImageSequence
from playwright.sync_api import expect

from fracas_games import drawing
from fracas_games.film import MARKS, ROUND, TICK
from fracas_games.tanks.drawing import MARGIN
from fracas_games.tanks.film import DEATH
from fracas_protocol.errors import FracasError
from fracas_server.numerals import points
from fracas_server.replays import chunks
from fracas_server.replays.gif import write_gif
from fracas_server.replays.painter import Painter
from fracas_server.replays.replay import open_replay
from support import FRACAS, PATIENCE, fracas, fracas_json, started

MARKUP = "<img src=x onerror=alert(1)>"
TALKER = f"""
from fracas import notes, tanks

def tactics(view, memory, order):
    order.speed, order.turn, order.fire = 5, view.turn % 7, 3
    notes.log(memory, f"{MARKUP} turn {{view.turn}}")
    if view.turn == 40:
        notes.line(memory, 0, 300, 800, 300, "#ff00ff")

tanks.bot(tactics).run()
"""
SETTINGS = ("--seed", 3, "--deadline-ms", 0)


class Recording:
    def __init__(self, folder, showing):
        (folder / "talker.py").write_text(TALKER)
        self.path, bots = folder / "a.fracas", (folder / "talker.py", "spinbot", "spinbot")
        self.result = fracas_json("match", "tanks", *bots, "--rounds", 3, *SETTINGS, "--replay", self.path)
        self.replay = open_replay(self.path)
        self.rows = self.replay.rows(0, len(self.replay))
        self.link, _ = showing("replay", "view", self.path)

    def at(self, query):
        return self.link.replace("#", f"?{query}#")

    def figures(self, row, kind):
        return [values for name, values in self.replay.figures(self.rows[row]) if name == kind]

    def rewritten(self, path, change):
        """A copy whose header, as plain maps, has been through `change`."""
        writer = chunks.ChunkWriter(path)
        with self.path.open("rb") as file:
            for chunk in list(chunks.scan(self.path, file)):
                data = chunks.unpack(self.path, file, chunk)
                if chunk.kind == chunks.HEADER:
                    change(header := msgspec.msgpack.decode(data))
                    data = msgspec.msgpack.encode(header)
                writer.append(chunk.kind, data, chunk.rows)
        writer.finish()
        return path


@pytest.fixture(scope="module")
def recording(tmp_path_factory, showing):
    return Recording(tmp_path_factory.mktemp("recording"), showing)


def expect_row(page, row):
    expect(page.locator(".stage canvas")).to_have_attribute("data-row", str(row))


def arena(page):
    return Image.open(io.BytesIO(page.locator(".stage canvas").screenshot())).convert("RGB")


def around(picture, x, y, reach=1):
    """The colours near a point of a tanks field."""
    scale = picture.width / (800 + 2 * MARGIN)
    left, top = round((x + MARGIN) * scale), round((600 + MARGIN - y) * scale)
    return np.asarray(
        picture.crop((left - reach, top - reach, left + reach + 1, top + reach + 1)), int
    ).reshape(-1, 3)


def shows(colors, color):
    return np.abs(colors - ImageColor.getrgb(color)).max(axis=1).min() < 24


def test_seeking_stepping_and_jumping_to_a_death(recording, visit):
    deaths = np.flatnonzero(recording.rows[:, MARKS] & DEATH)
    second_round = int(np.argmax(recording.rows[:, ROUND] == 1))
    page = visit(recording.at(f"tick={second_round + 20}"))
    expect_row(page, second_round + 21)
    expect(page.locator(".clock")).to_have_text(f"Round 2 of 3 · tick {second_round + 20:,}")
    for key, row in [
        ("ArrowLeft", second_round + 20),
        ("Shift+ArrowRight", second_round + 50),
        ("[", 0),
        ("n", deaths[0]),
        ("n", deaths[1]),
        ("p", deaths[0]),
        ("]", second_round),
    ]:
        page.keyboard.press(key)
        expect_row(page, row)
    page.get_by_role("button", name="Step back").click()
    expect(page.locator(".clock")).to_have_text(f"Round 1 of 3 · tick {second_round - 1:,}")
    page.get_by_role("button", name="Copy link").click()
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "key=" not in copied + page.url
    expect_row(visit(copied), second_round - 1)

    page.get_by_label("Timeline").click()
    middle = int(page.get_by_label("Timeline").input_value())
    assert middle == pytest.approx(len(recording.rows) / 2, rel=0.02)
    expect_row(page, middle)


def test_played_to_its_end_it_shows_the_final_blow_and_the_result(recording, visit):
    last, players = len(recording.rows) - 1, recording.result["players"]
    page = visit(recording.at(f"round=3&tick={recording.result['ticks'] - 20}"))
    expect_row(page, last - 20)
    page.keyboard.press("Space")
    (winner,) = (index for index, player in enumerate(players) if player["rank"] == 1)
    expect(page.locator(".banner")).to_have_text(f"{winner + 1}{players[winner]['name']}wins")
    expect_row(page, last)
    (blow,) = recording.figures(last, "explosion")
    assert shows(around(arena(page), blow["x"], blow["y"]), drawing.player_color(int(blow["player"])))
    by_rank = sorted(players, key=lambda player: player["rank"])
    expect(page.locator(".scoreboard .name")).to_have_text([player["name"] for player in by_rank])
    scores = [points(player["score"]) for player in by_rank]
    expect(page.locator(".scoreboard .score")).to_have_text(scores)
    expect(page.locator(".scoreboard .place")).to_have_text(["1st", "2nd", "3rd"])


def test_a_shared_point_and_a_mean_keep_their_fractions(recording, visit):
    script = """async () => {
        const main = document.querySelector("script[src]").src;
        const { scored, decimal } = await import(new URL("dom.js", main));
        return [scored(1.5), scored(1234.6), decimal(5.0333), decimal(1234567)];
    }"""
    assert visit(recording.at("round=1")).evaluate(script) == ["1.5", "1,235", "5.03", "1,234,567"]


def test_bots_of_one_name_keep_their_numbers_and_colours_everywhere(recording, visit, showing, tmp_path):
    twins = recording.rewritten(tmp_path / "a", lambda header: header.update(players=[MARKUP] * 3))
    page = visit(showing("replay", "view", twins)[0].replace("#", "?tick=0#"))
    expect_row(page, 0)
    picture = arena(page)
    for tank in recording.figures(0, "tank"):
        player = int(tank["player"])
        line = page.locator(f".scoreboard [data-player='{player}']")
        expect(line.locator(".chip")).to_have_text(str(player + 1))
        expect(line.locator(".name")).to_have_text(MARKUP)
        color = drawing.player_color(player)
        expect(line.locator(".chip")).to_have_css("background-color", f"rgb{ImageColor.getrgb(color)}")
        assert shows(around(picture, tank["x"], tank["y"], 12), color)
    page.keyboard.press("End")
    ranks = [player["rank"] for player in recording.result["players"]]
    expect(page.locator(".banner .chip")).to_have_text(str(ranks.index(1) + 1))
    assert not page.locator("main img").count()


def test_motion_is_smooth_between_ticks(recording, visit):
    page = visit(recording.at("tick=30"))
    expect_row(page, 30)
    page.get_by_label("Speed").select_option("0.25")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 60)
    page.get_by_role("button", name="Play").dispatch_event("click")
    pictures = set()
    for _ in range(4):
        page.clock.run_for(20)
        pictures.add(page.evaluate("document.querySelector('.stage canvas').toDataURL()"))
    expect_row(page, 30)
    assert len(pictures) >= 3


def test_the_bots_eye_shows_one_tick_to_the_links_holder(recording, visit):
    page = visit(recording.at("tick=40&eye=0"))
    expect(page.locator(".printed .now samp")).to_have_text(f"{MARKUP} turn 40")
    expect(page.locator(".ordered dd")).to_have_text(
        ["5", str(40 % 7), "0", "0", "3", "false", "false", "0", "0", "0"]
    )
    sensed_x = page.locator(".sensed div:has(> dt:text-is('x')) > dd").first
    assert float(sensed_x.inner_text()) == pytest.approx(recording.figures(40, "tank")[0]["x"], abs=0.06)
    assert around(arena(page), 10, 300)[:, 0].max() > 180  # Its magenta line.
    page.keyboard.press("ArrowLeft")
    expect(page.locator(".printed .now samp")).to_have_text(f"{MARKUP} turn 39")
    assert around(arena(page), 10, 300)[:, 0].max() < 100

    page.keyboard.press("]")  # Far ahead, and then back before what is held.
    expect(page.locator(".printed .now samp")).to_contain_text(f"{MARKUP} turn 0")
    page.get_by_label("Whose eye").select_option("1")
    page.get_by_role("button", name="Step back").click()
    page.keyboard.press("Home")
    expect(page.locator(".sensed dd").first).to_have_text("0")
    expect(page.locator(".printed")).to_have_text("Nothing so far.")

    stranger = visit(recording.link.partition("#")[0] + "?tick=40&eye=0")
    expect_row(stranger, 40)
    assert "turn 40" not in stranger.content()
    eye = recording.link.partition("#")[0] + "api/replays/match/eye/0?start=0&count=1"
    assert httpx.get(eye, trust_env=False).status_code == 403


def test_it_fits_a_phone_and_a_paused_page_asks_for_no_frames(recording, visit):
    page = visit(recording.at("tick=40&eye=0"), size=(360, 740))
    expect(page.locator(".sensed")).to_be_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    assert page.locator(".stage canvas").bounding_box()["width"] > 320
    expect(page.get_by_role("button", name="Play")).to_be_in_viewport()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.clock.install()
    page.clock.run_for(3000)
    assert not [address for address in asked if "/replays/" in address]


def pitch():
    """Another game's conventions, and every kind of part. Its players are the recording's tanks."""
    markings = (
        drawing.Rectangle(700, 500, x=400, y=300, stroke="#ffffff", thickness=8),
        drawing.Line(400, 550, x=400, y=50, stroke="#ffffff", thickness=8),
        drawing.Circle(80, x=400, y=300, stroke="#ffffff", thickness=8),
        drawing.Sector(150, 100, inner_radius=110, x=50, y=300, angle=-70, fill="#ff0000"),
        drawing.Sector(200, -60, fades=True, x=750, y=300, angle=200, fill="#0000ff"),
        drawing.Text("{width}", size=20, x=400, y=25, fill="#ffffff"),
    )
    player = (
        drawing.Rectangle(90, 30, angle="heading", ahead=45, aside=20, fill="player"),
        drawing.Bar(120, 20, drawing.mix(energy=0.005), aside=-40, fill="light"),
    )
    layers = (drawing.Layer(None, markings), drawing.Layer("tank", player))
    return drawing.Drawing(
        width="width", height=600, y_up=False, clockwise=True, ground="#14532d", layers=layers
    )


@pytest.mark.parametrize("look", [None, pitch()], ids=["tanks", "pitch"])
def test_both_painters_draw_what_the_replay_carries(recording, visit, showing, tmp_path, look):
    link, row = recording.link, int(np.flatnonzero(recording.rows[:, MARKS] & DEATH)[0]) + 5
    if look:

        def change(header):
            header.update(game="no-longer-installed")
            header["film"]["drawing"] = msgspec.to_builtins(look)

        link, _ = showing("replay", "view", recording.rewritten(tmp_path / "a", change))
    page = visit(link.replace("#", f"?tick={recording.rows[row, TICK]}#"))
    expect_row(page, row)
    theirs, header = arena(page), recording.replay.header
    painter = Painter(look or header.film.drawing, header.rules, header.players, theirs.width)

    def cells_that_differ(at):
        frames = [list(recording.replay.figures(one)) for one in recording.rows[at - painter.memory : at + 1]]
        small = (
            np.asarray(one.resize((60, 45), Image.Resampling.BOX), int)
            for one in (theirs, painter.paint(frames))
        )
        return np.count_nonzero(np.abs(np.subtract(*small)).max(axis=2) > 45)

    assert cells_that_differ(row) <= 10 < cells_that_differ(row + 12)  # Their fonts are not the same.
    if look:
        page.get_by_label("Whose eye").select_option("0")
        expect(page.locator(".eye .problem")).to_contain_text("no-longer-installed")


def test_a_header_cannot_smuggle_a_style_in(recording, tmp_path):
    def change(header):
        header["film"]["drawing"]["ground"] = "url(//example.com)"

    assert (
        "is damaged" in fracas("replay", "view", recording.rewritten(tmp_path / "a", change), code=2).stderr
    )


def test_a_gif_shows_the_ticks_asked_for(recording, tmp_path):
    assert write_gif(recording.replay, tmp_path / "a.gif", start=10, stop=50, step=10, width=424) == 5
    with Image.open(tmp_path / "a.gif") as gif:
        for row, picture in zip(range(10, 51, 10), ImageSequence.Iterator(gif), strict=True):
            for tank in recording.figures(row, "tank"):
                colors = around(picture.convert("RGB"), tank["x"], tank["y"], 6)
                assert shows(colors, drawing.player_color(int(tank["player"])))


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"width": 10}, "160 to 1920 pixels"),
        ({"start": 10**6}, "no such ticks"),
        ({"step": 0}, "1 tick or more"),
        ({"step": 1, "width": 1920}, "Choose fewer ticks"),
    ],
)
def test_a_gif_beyond_the_limits_is_refused(recording, tmp_path, settings, cause):
    with pytest.raises(FracasError, match=cause):
        write_gif(recording.replay, tmp_path / "a.gif", **settings)
    assert not (tmp_path / "a.gif").exists()


def test_watch_shows_the_match_and_why_a_bot_forfeited(visit, showing, tmp_path):
    (tmp_path / "broken.py").write_text(f"print({MARKUP!r})\nraise SystemExit(3)\n")
    link, process = showing("match", "tanks", tmp_path / "broken.py", "walls", *SETTINGS, "--watch", "--json")
    page = visit(link)
    assert json.loads(process.stdout.readline())["players"][0]["outcome"] == "crashed"
    expect(page.locator("#result")).to_contain_text("Why broken forfeited")
    expect(page.locator("#result pre")).to_have_text(MARKUP)
    page.keyboard.press("End")
    expect(page.locator(".banner")).to_contain_text("walls")


def test_watch_ends_by_itself_without_a_terminal():
    hurried = "from fracas_cli import main, watch; watch.LINGER_SECONDS = 0.2; main.main()"
    command = (sys.executable, "-c", hurried, "match", "tanks", "walls", "crazy", "--rounds", 1, "--watch")
    with started(*command, stdout=subprocess.PIPE) as process:
        assert "Rank" in process.communicate(timeout=PATIENCE)[0]
    assert process.returncode == 0


def test_on_a_terminal_watch_opens_a_browser_and_ends_with_ctrl_c(tmp_path):
    opener, (ours, theirs) = tmp_path / "opener", pty.openpty()
    opener.write_text('#!/bin/sh\necho "opened $1"\n')
    opener.chmod(0o755)
    command = (FRACAS, "match", "tanks", "walls", "crazy", "--rounds", 1, "--watch")
    settings = {"BROWSER": opener, "TMPDIR": tmp_path}
    with started(*command, stdin=theirs, stdout=theirs, stderr=theirs, env=settings) as process:
        os.close(theirs)
        seen = b""
        while b"Ctrl-C" not in seen or not (opened := re.search(rb"opened (\S+)\s", seen)):
            seen += os.read(ours, 4096)
        assert httpx.get(opened[1].decode(), trust_env=False).status_code == 200
        process.send_signal(signal.SIGINT)
        assert process.wait(PATIENCE) == 0
    os.close(ours)
    assert list(tmp_path.iterdir()) == [opener]
