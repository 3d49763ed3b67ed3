"""Who gets in, on a real server that listens beyond loopback."""

import asyncio
import csv
import io
import json
import ssl
import stat
import subprocess
import sys

import pytest

from fracas_protocol.messages import Hello
from fracas_server.access import attempts
from fracas_server.access.door import Door
from fracas_server.connection import Refused
from fracas_server.store.database import open_database
from serving import serving
from support import RawBot, fracas, fracas_json, started, wait_for
from venue import DUCK


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("guarded") / "data", "--host", "0.0.0.0", "--no-lobby") as served:
        yield served


def connected(server):
    return {bot["name"] for bot in server.http("GET", "/api/bots").json() if bot["connected"]}


async def test_nobody_gets_in_without_a_token(server):
    for token in (None, "", "-", "guess", server.token):
        assert (await server.refusal("mallory", token=token))["code"] == "bad_token"


async def test_a_join_code_claims_a_name_once(server):
    first = await server.join("Alice", token=server.join_code.lower().replace("-", " "))
    own = first.welcome["token"]
    for name in ("Alice", "alice", " ALICE "):
        assert (await server.refusal(name, token=server.join_code))["code"] == "name_taken"
    second = await server.join("alice", token=server.join_code, kept_token=own)
    third = await server.join("alice", token=own)
    assert [(bot.welcome["name"], bot.welcome.get("token")) for bot in (second, third)] == [
        ("Alice", None)
    ] * 2
    assert (await server.refusal("bob", token=own))["code"] == "bad_token"
    (alice,) = [bot for bot in server.http("GET", "/api/bots").json() if bot["name"] == "Alice"]
    assert alice["seats"] == 3
    stored = b"".join(path.read_bytes() for path in server.data.glob("fracas.db*"))
    assert b"Alice" in stored
    assert own.encode() not in stored
    assert own.replace("-", "").encode() not in stored


async def test_a_guest_cannot_pass_for_a_house_bot(server):
    house = await server.join("walls", token=(server.data / "house" / "token").read_text())
    guest = await server.join("walls", token=server.join_code)
    assert (house.welcome["name"], guest.welcome["name"]) == ("walls", "walls (guest)")


async def test_a_name_holds_nothing_invisible(server):
    for name in ("a\x1b[2J", "a\nb", "\u202eevil", " "):
        assert (await server.refusal(name, token=server.join_code))["code"] == "bad_name"


def test_secrets_are_private_and_never_printed(server):
    for name in ("join-code", "organiser-token", "house/token", "fracas.db"):
        assert stat.S_IMODE((server.data / name).stat().st_mode) == 0o600
    shown = (
        server.banner + server.data.with_suffix(".log").read_text() + server.http("GET", "/api/about").text
    )
    assert server.token not in shown
    assert server.join_code not in shown
    assert "0.0.0.0" not in server.banner
    codes = fracas_json("admin", "codes", "--data", server.data)
    assert codes == {"join_code": server.join_code, "organiser_token": server.token}


def test_the_sdk_keeps_its_token(server, tmp_path):
    (tmp_path / "keeper.py").write_text(DUCK)
    env = {"FRACAS_SERVER": f"127.0.0.1:{server.port}", "FRACAS_HOME": tmp_path / "home"}
    for token in (server.join_code, server.join_code, ""):
        with started(sys.executable, tmp_path / "keeper.py", env={**env, "FRACAS_TOKEN": token}):
            wait_for(lambda: "keeper" in connected(server) and list(tmp_path.glob("home/tokens/*")))
        wait_for(lambda: "keeper" not in connected(server))
    env |= {"FRACAS_HOME": tmp_path / "elsewhere", "FRACAS_TOKEN": server.join_code}
    with started(sys.executable, tmp_path / "keeper.py", env=env, stderr=subprocess.PIPE) as thief:
        assert "is taken" in thief.stderr.read()
        assert thief.wait() == 2


async def test_a_roster_gives_personal_codes(server, tmp_path):
    (tmp_path / "class.csv").write_bytes("\ufeffName;Group\r\nZoë;1\r\n=1+1;2\r\n".encode())
    printed = fracas("admin", "roster", tmp_path / "class.csv", *server.admin).stdout
    zoe, formula = csv.DictReader(io.StringIO(printed.lstrip("\ufeff")))
    assert (zoe["name"], formula["name"]) == ("Zoë", "'=1+1")
    assert (await server.refusal("zoë", token=server.join_code))["code"] == "name_taken"
    assert (await server.join("zoë", token=zoe["token"])).welcome["name"] == "Zoë"
    assert (await server.join("=1+1", token=formula["token"])).welcome["name"] == "=1+1"
    again = fracas_json("admin", "roster", tmp_path / "class.csv", *server.admin)
    assert [one["token"] for one in again] == [None, None]


async def test_the_organiser_can_kick_revoke_and_reissue(server):
    carol = await server.join("carol", token=server.join_code)
    own, resume = carol.welcome["token"], carol.welcome["resume"]
    key = carol.welcome["sign_in"].partition("#")[2]
    assert server.http("GET", "/api/about", key).json()["owner_of"] == "carol"
    fracas("admin", "kick", "Carol", *server.admin)
    await carol.expect("error", code="kicked", fatal=True)
    carol = await server.join("carol", token=own)

    fracas("admin", "revoke", "carol", *server.admin)
    await carol.expect("error", code="kicked")
    for hello in ({"token": own}, {"token": server.join_code}, {"resume": resume}):
        assert (await server.refusal("carol", **hello))["code"] == "revoked"
    assert server.http("GET", "/api/about", key).status_code == 401
    assert "revoked" in fracas("admin", "list", *server.admin).stdout

    (issued,) = fracas_json("admin", "reissue", "carol", *server.admin)
    assert (await server.refusal("carol", token=own))["code"] == "name_taken"
    await server.join("carol", token=issued["token"], kept_token=own)
    assert "'carol'" in fracas("admin", "kick", "carl", *server.admin, code=2).stderr


async def test_a_new_join_code_ends_the_old(server):
    old = server.join_code
    new = fracas("admin", "new-join-code", *server.admin).stdout.strip()
    assert (await server.refusal("dave", token=old))["code"] == "bad_token"
    await server.join("dave", token=new)


async def test_200_students_behind_one_address_all_get_in(server):
    async def student(number):
        for typo in ("wrong", "also wrong", None):
            await server.refusal(f"student {number}", token=typo)
        return await server.join(f"student {number}", token=server.join_code, seats=32)

    students = await asyncio.gather(*map(student, range(200)))
    assert len({one.welcome["token"] for one in students}) == 200


def test_guessing_is_cut_off_without_locking_out_those_with_tokens(tmp_path):
    def refusal(name, token, peer="guesser"):
        with pytest.raises(Refused) as refused:
            door.admit(Hello(1, name, ["tanks"], token=token), peer)
        return refused.value.code

    with open_database(tmp_path) as database:
        door = Door(database, open_to_all=False)
        own = door.admit(Hello(1, "alice", ["tanks"], token=door.join_code.code), "guesser").token
        codes = [refusal("eve", str(number)) for number in range(2 * attempts.FAILURES)]
        assert (codes[attempts.FAILURES - 1], codes[-1]) == ("bad_token", "too_many_attempts")
        assert door.admit(Hello(1, "alice", ["tanks"], token=own), "guesser").name == "alice"
        assert refusal("eve", "wrong", peer="another") == "bad_token"


async def test_names_and_codes_outlast_a_restart(tmp_path):
    with serving(tmp_path / "data", "--no-lobby") as first:
        code, own = first.join_code, (await first.join("alice", token=first.join_code)).welcome["token"]
        assert "Another Fracas" in fracas("serve", "--data", first.data, "--port", 0, code=2).stderr
        assert (
            "Cannot listen"
            in fracas(
                "serve", "--data", tmp_path / "b", "--port", first.port, "--http-port", 0, code=2
            ).stderr
        )
        first.process.kill()
    with serving(tmp_path / "data", "--no-lobby") as second:
        assert second.join_code == code
        assert (await second.refusal("alice"))["code"] == "name_taken"
        await second.join("alice", token=own)
        # On loopback a free name needs no token, but only the same token shares it.
        bob = await second.join("bob", token="mine")
        assert (await second.refusal("bob", token="yours"))["code"] == "name_taken"
        assert "token" not in bob.welcome


async def test_both_ports_speak_tls(tmp_path):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    subprocess.run(  # noqa: ASYNC221
        [
            *("openssl", "req", "-x509", "-newkey", "rsa:2048", "-nodes", "-days", "2"),
            *(
                "-subj",
                "/CN=test",
                "-addext",
                "subjectAltName=IP:127.0.0.1",
                "-out",
                certificate,
                "-keyout",
                key,
            ),
        ],
        check=True,
        capture_output=True,
    )
    with serving(tmp_path / "data", "--tls-cert", certificate, "--tls-key", key, "--rounds", 1) as server:
        assert "tls://" in server.banner
        trusting = ssl.create_default_context(cafile=certificate)
        bot = RawBot(*await asyncio.open_connection(*server.address, ssl=trusting), "json")
        bot.hello("alice")
        assert [player["outcome"] for player in (await bot.play())["players"]] == ["ok", "ok"]
        plain = await RawBot.connect(server.address)
        plain.hello("bob")
        assert b"welcome" not in await plain.reader.read()
        listed = fracas("admin", "list", "--json", *server.admin, env={"SSL_CERT_FILE": certificate}).stdout
        assert [one["name"] for one in json.loads(listed)] == ["alice"]
        assert "CERTIFICATE_VERIFY_FAILED" in fracas("admin", "list", *server.admin, code=2).stderr
