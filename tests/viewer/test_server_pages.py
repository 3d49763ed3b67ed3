"""The pages of `fracas serve` and `tournament run --watch`, and who may see what on them."""

import json
import os
import pty
import re
import signal
import socket
import struct

import httpx
import pytest
from playwright.sync_api import expect

from fracas_server.replays.replay import open_replay
from serving import serving
from support import FRACAS, PATIENCE, fracas, started, wait_for
from venue import BRIEF

MARKUP = "<img src=x onerror=alert(1)>"
CUP = """name = "Cup <b>"
game = "tanks"
bots = ["walls", "spinbot", "sitting-duck"]
rounds = 1
[timing]
deadline_ms = 0
"""
PARTS = ("/frames?start=0&count=1", "/outline", "/feed", "/file", "/eye/0?start=0&count=1")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Its first event was played by the command line, with no terminal to keep the pages open for."""
    folder = tmp_path_factory.mktemp("pages")
    (folder / "cup.toml").write_text(CUP)
    done = fracas("tournament", "run", folder / "cup.toml", "--data", folder / "data", "--watch", "--json")
    assert json.loads(done.stdout)["matches"] == 6
    assert f"serve --data {folder / 'data'}" in done.stderr.splitlines()[-1]
    with serving(folder / "data", "--no-lobby", "--workers", 1) as served:
        yield served


def start(server, path, **request):
    request = {"game": "tanks", "rounds": 1, "rules": BRIEF, "timing": {"deadline_ms": 0}, **request}
    return server.http("POST", path, server.token, json=request).raise_for_status().json()["id"]


def replay(server, match, part="", token=None):
    return server.http("GET", f"/api/replays/{match}{part}", token)


def signed_in(server, visit, **settings):
    page = visit(f"{server.url}/sign-in#{server.token}", **settings)
    expect(page.get_by_role("heading", name="Organiser")).to_be_visible()
    return page


def expect_playing(page):
    expect(page.locator(".stage canvas")).to_have_attribute("data-row", re.compile("[1-9]"))


def test_an_events_page_leads_to_its_replays_and_its_bots(server, visit):
    page = visit(server.url)
    expect(page.locator(".command").last).to_contain_text(f"fracas run mine --server localhost:{server.port}")
    page.get_by_role("link", name="Cup <b>").click()
    standings = server.http("GET", "/api/events/1/standings").json()["standings"]
    lines = page.locator("table").first.locator("tbody tr")
    expect(lines.locator(".name")).to_have_text([row["name"] for row in standings])
    expect(lines.first).to_contain_text(f"{standings[0]['rating']['high']:+,.0f}")
    page.get_by_title("walls v sitting-duck").click()
    expect(page.locator("a.row")).to_have_count(2)
    page.locator("a.row").first.click()
    expect_playing(page)
    assert sorted(page.locator(".scoreboard .name").all_inner_texts()) == ["sitting-duck", "walls"]
    expect(page.get_by_label("Whose eye")).to_have_count(0)
    page.get_by_role("link", name="its event").click()
    page.get_by_role("link", name="spinbot", exact=True).first.click()
    expect(page.locator("tbody .name")).to_have_count(2)
    expect(page.locator(".chart circle").last).to_be_visible()


def test_every_page_fits_a_phone(server, visit):
    page = signed_in(server, visit, size=(360, 740))
    for path in (
        "/",
        "/event/1",
        "/bot?name=walls",
        "/matches?event=1",
        "/organiser",
        "/projector",
        "/sign-in",
    ):
        page.goto(server.url + path)
        expect(page.locator("main .card").first).to_be_visible()
        assert "cannot be shown" not in page.inner_text("main")
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path


def test_the_projector_moves_on_by_itself(server, visit):
    page = visit(f"{server.url}/projector?event=1")
    expect_playing(page)
    expect(page.locator("aside tbody tr")).to_have_count(3)
    page.get_by_label("Timeline").fill(page.get_by_label("Timeline").get_attribute("max"))
    expect(page.locator(".banner")).to_contain_text(re.compile("wins|draw"))
    expect(page.locator(".banner")).to_be_hidden()
    expect_playing(page)


def test_a_pruned_replay_says_so_and_keeps_its_result(server, visit):
    (server.data / "replays/ranked/1-6.fracas").rename(aside := server.data / "aside")
    page = visit(f"{server.url}/match/1-6", refusals=[404])
    expect(page.locator("main")).to_contain_text("There is no replay of this match")
    expect(page.locator("tbody tr")).to_have_count(2)
    aside.rename(server.data / "replays/ranked/1-6.fracas")
    page.goto(f"{server.url}/match/nothing")
    expect(page.get_by_role("alert")).to_contain_text("There is no such match")


def test_an_unranked_match_is_live_for_all_but_its_seed_and_notes_are_not(server, visit, puppet, tmp_path):
    bot = puppet(server.address, MARKUP, practice={"vs": ["spinbot"], "rounds": 1, "debug": True})
    match = bot.skip_to("start")["match"]
    bot.play(5, says="secret")
    stranger = visit(server.url)
    stranger.get_by_role("link", name=f"{MARKUP} v spinbot").click()
    expect(stranger.locator(".clock")).to_contain_text("tick 5")
    bot.play(10, says="secret")
    expect(stranger.locator(".clock")).to_contain_text("tick 15")
    assert replay(server, match).json()["footage"]["seed"] is None
    assert replay(server, match, "/file", server.token).status_code == 403
    for seat, token, status in [(0, None, 403), (0, bot.key, 200), (1, bot.key, 403), (1, server.token, 200)]:
        assert replay(server, match, f"/eye/{seat}?start=0&count=9", token).status_code == status

    owner = visit(bot.sign_in)
    owner.get_by_role("link", name=f"{MARKUP} v spinbot").click()
    expect(owner.get_by_label("Whose eye").locator("option")).to_have_text(["Choose a bot…", f"1 {MARKUP}"])
    owner.get_by_label("Whose eye").select_option("0")
    expect(owner.locator(".printed li").last).to_contain_text("secret 14")

    server.http("POST", "/api/bots/kick", server.token, json={"name": MARKUP}).raise_for_status()
    stranger.get_by_label("Speed").select_option("32")
    expect(stranger.locator(".banner")).to_contain_text("spinbot", timeout=1000 * PATIENCE)
    expect(owner.locator("#result")).to_contain_text(f"Why {MARKUP} forfeited")
    assert "Why " not in stranger.inner_text("main")
    with stranger.expect_download() as download:
        stranger.get_by_role("button", name="Download").click()
    download.value.save_as(tmp_path / "a.fracas")
    expect(stranger.locator(".below code")).to_have_text(str(open_replay(tmp_path / "a.fracas").header.seed))
    assert (tmp_path / "a.fracas").read_bytes() == (
        server.data / f"replays/unranked/{match}.fracas"
    ).read_bytes()


def test_a_ranked_match_is_the_organisers_until_its_seed_is_spent(server, visit, puppet):
    bot = puppet(server.address, "carol")
    event = start(server, "/api/events", name="Secret", bots=["@carol", "sitting-duck"], at_once=1)
    first = bot.skip_to("start")["match"]

    def statuses(token):
        return {replay(server, first, part, token).status_code for part in PARTS}

    bot.play(3)
    assert statuses(None) == statuses(bot.key) == {403}
    assert replay(server, first, "", bot.key).json()["footage"] is None
    assert replay(server, first, PARTS[0], server.token).status_code == 200
    projector = signed_in(server, visit)
    projector.goto(f"{server.url}/projector?event={event}")
    expect(projector.locator(".interlude")).to_be_visible()

    bot.play(fire=3, gun_turn=7)
    bot.skip_to("start")  # The same places, with the seats swapped.
    wait_for(lambda: replay(server, first).json()["result"])
    assert statuses(None) == statuses(bot.key) == {403}
    assert statuses(server.token) == {200}
    page = visit(f"{server.url}/match/{first}")
    expect(page.locator("main")).to_contain_text("withheld until")

    bot.play(fire=3, gun_turn=7)
    expect_playing(page)
    expect_playing(projector)
    assert replay(server, first, "/file").status_code == 200


def test_a_stalled_spectator_holds_up_nobody_and_a_reader_gets_the_recorded_rows(server):
    timing = {"deadline_ms": 0, "pace": 150}
    match = start(server, "/api/matches", bots=["track-fire", "sitting-duck"], seed=1, timing=timing)
    wait_for(lambda: replay(server, match, "", server.token).json()["state"] == "live")
    with socket.create_connection(("127.0.0.1", httpx.URL(server.url).port)) as stalled:
        request = f"GET /api/replays/{match}/feed HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {server.token}"
        stalled.sendall(f"{request}\r\n\r\n".encode())
        fed = replay(server, match, "/feed", server.token).content
    wait_for(lambda: replay(server, match).json()["state"] == "finished")
    recorded, compared = open_replay(server.data / f"replays/ranked/{match}.fracas"), 0
    while fed:
        length, first, count, width = struct.unpack_from("<4i", fed)
        words, fed = struct.unpack_from(f"<{count * width}i", fed, 16), fed[16 + 4 * count * width :]
        for index, row in enumerate(recorded.rows(first, count).tolist() if count else ()):
            public = row[:3] + row[recorded.header.frame_start :] + [0] * width
            assert list(words[index * width : (index + 1) * width]) == public[:width]
            compared += 1
    assert compared
    assert length == len(recorded)


def test_the_organiser_signs_in_and_starts_and_stops_a_match(server, visit):
    page = visit(f"{server.url}/organiser", refusals=[400, 401])
    for token in ("wrong", server.token.lower()):
        page.get_by_label("The organiser's token").fill(token)
        page.get_by_role("button", name="Sign in").click()
        expect(page.locator("main")).to_contain_text("not valid here" if token == "wrong" else "A match")
    form = page.locator("form").first
    form.get_by_role("button", name="walls").click()
    form.get_by_role("button", name="Start the match").click()
    expect(form.get_by_role("alert")).to_contain_text("takes 2 to 32 bots")
    form.get_by_role("button", name="walls").click()
    form.get_by_role("button", name="Start the match").click()
    expect(page.get_by_role("button", name="Live")).to_have_attribute("aria-pressed", "true")
    expect_playing(page)
    assert sorted(page.locator(".scoreboard .name").all_inner_texts()) == ["walls", "walls (2)"]
    page.goto(f"{server.url}/organiser")
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("button", name="Stop")).to_have_count(0)


def test_the_organiser_steers_an_event_and_sees_its_bracket(server, visit):
    page = signed_in(server, visit)
    form = page.locator("form").nth(1)
    form.get_by_label("Name").fill("Knock-out")
    form.get_by_label("Format").select_option("single-elimination")
    form.get_by_label("Bots, one a line").fill("@away\n\n walls \ncrazy")
    form.get_by_role("button", name="Start the event").click()
    expect(page.locator(".bracket")).to_contain_text("bye")
    for order, state in [("Pause", "paused"), ("Resume", "running"), ("Cancel", "cancelled")]:
        page.get_by_role("button", name=order).click()
        expect(page.locator("header .badge")).to_have_text(state)


def test_the_organiser_manages_bots(server, visit, puppet, tmp_path):
    page = signed_in(server, visit)
    (tmp_path / "class.csv").write_text("name\ndave\n=erin\n")
    page.get_by_label("A roster").set_input_files(tmp_path / "class.csv")
    page.get_by_role("button", name="Upload").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Save as CSV").click()
    _, dave, erin = download.value.path().read_text("utf-8-sig").splitlines()
    assert erin.startswith('"\'=erin",')
    bot = puppet(server.address, "dave", token=dave.split(",")[1])
    line = page.locator("tr", has_text="dave").last
    line.get_by_role("button", name="Kick").click()
    assert bot.skip_to("error")["code"] == "kicked"
    line.get_by_role("button", name="Revoke").click()
    expect(line).to_contain_text("revoked")
    line.get_by_role("button", name="Reissue").click()
    expect(line).to_contain_text("away")
    puppet(server.address, "dave", token=page.locator("td code").inner_text())
    page.get_by_label("One name").fill(MARKUP)
    page.get_by_role("button", name="Add").click()
    expect(page.locator("tr:has(code)")).to_contain_text(MARKUP)
    before = server.join_code
    page.get_by_role("button", name="Replace").click()
    expect(page.locator(".command code")).not_to_have_text(before)
    expect(page.locator(".command code")).to_have_text(server.join_code)


def test_on_a_terminal_a_watched_tournament_stays_open(visit, tmp_path):
    (tmp_path / "cup.toml").write_text(CUP)
    ours, theirs = pty.openpty()
    command = (FRACAS, "tournament", "run", "cup.toml", "--watch")
    with started(
        *command, cwd=tmp_path, stdin=theirs, stdout=theirs, stderr=theirs, env={"BROWSER": "true"}
    ) as run:
        os.close(theirs)
        seen = b""
        while not (link := re.search(rb"Still showing (\S+) until", seen)):
            seen += os.read(ours, 4096)
        page = visit(link[1].decode())
        page.locator("a.row").first.click()
        page.get_by_label("Whose eye").select_option("0")
        expect(page.locator(".sensed")).to_be_visible()
        page.close()
        run.send_signal(signal.SIGINT)
        assert run.wait(PATIENCE) == 0
    os.close(ours)
