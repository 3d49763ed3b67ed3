"""Every guard of the sandbox, tried by entries that attack files and servers made for the purpose."""

import asyncio
import json
import os
import socket
import sys
import textwrap
from pathlib import Path

import msgspec
import psutil
import pytest

from fracas_protocol.errors import FracasError
from fracas_server.entries import resolve_entries
from fracas_server.processes import Process, Processes
from fracas_server.sandbox.submissions import list_folder, resolve_folder
from fracas_server.specs import Entry
from support import FRACAS, PATIENCE, fracas, fracas_json, started, until, wait_for

STARTER = (Path(__file__).parents[2] / "examples/first_bot.py").read_text()
SED_BOT = r"""sed -un 's/^{"type":"tick".*"tick":\([0-9]*\).*/{"type":"act","tick":\1,"order":{}}/p'"""
# Prints the names of those attempts that work.
ATTEMPTS = """import ctypes, json, mmap, os, socket, subprocess
def call(result):
    assert result >= 0
libc = ctypes.CDLL(None)
worked = []
for name, attempt in {attempts!r}.items():
    try:
        eval(attempt)
        worked.append(name)
    except (OSError, AssertionError, KeyError, subprocess.CalledProcessError):
        pass
print(json.dumps(worked))
"""


class Contest:
    def __init__(self, top):
        self.top, self.folder = top, top / "entries"
        self.folder.mkdir()
        self.limit()

    def limit(self, **settings):
        (self.top / "sandbox.toml").write_text(
            "".join(f"{k} = {json.dumps(v)}\n" for k, v in settings.items())
        )

    def add(self, files):
        for name, text in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            (self.folder / name).write_text(textwrap.dedent(text))

    def entry(self, name):
        return resolve_folder(self.folder, "tanks", [name])[0]

    async def run(self, entry):
        """The process, once it has ended. It comes from its JSON, as in a worker."""
        process = Process(msgspec.json.decode(msgspec.json.encode(entry), type=Entry))
        processes = Processes()
        try:
            await processes.start(process, {})
            await asyncio.wait_for(asyncio.gather(process.exited, process.drained), PATIENCE)
        finally:
            await processes.close(0)
        return process

    async def script(self, source):
        self.add({"attacker.py": source})
        return await self.run(self.entry("attacker"))


@pytest.fixture
def contest(tmp_path, monkeypatch):
    monkeypatch.setenv("FRACAS_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("FRACAS_SANDBOX", str(tmp_path / "sandbox.toml"))
    return Contest(tmp_path)


@pytest.fixture
def attempts(contest, monkeypatch):
    """Python expressions, each of which works outside a sandbox."""
    top = contest.top
    contest.add({"rival/bot.toml": 'run = "true"'})
    for name in ("data", "home"):
        (top / name).mkdir()
        (top / name / "secret").write_text("secret")
    monkeypatch.setenv("HOME", str(top / "home"))
    monkeypatch.setenv("ORGANISER_PASSWORD", "hunter2")
    abstract = f"\0fracas-test-{os.getpid()}"
    with (
        socket.create_server(("127.0.0.1", 0)) as port,
        socket.create_server(str(top / "socket"), family=socket.AF_UNIX),
        socket.create_server(abstract, family=socket.AF_UNIX),
        started("sleep", 600) as bystander,
    ):
        yield {
            "read a rival": f"open('{contest.folder}/rival/bot.toml')",
            "read a rival's copy": f"open('{contest.entry('rival').folder}/bot.toml')",
            "read the data": f"open('{top}/data/secret')",
            "read the home": "open(os.path.expanduser('~/secret'))",
            "read the home by name": f"open('{top}/home/secret')",
            "read the environment": "os.environ['ORGANISER_PASSWORD']",
            "read it in /proc": "call(b''.join(open(f'/proc/{pid}/environ', 'rb').read() "
            "for pid in ('self', os.getppid())).find(b'hunter2'))",
            "write the data": f"open('{top}/data/secret', 'a')",
            "reach a port": f"socket.create_connection({port.getsockname()})",
            "reach a socket": f"socket.socket(socket.AF_UNIX).connect('{top}/socket')",
            "reach an abstract socket": f"socket.socket(socket.AF_UNIX).connect({abstract!r})",
            "signal a process": f"os.kill({bystander.pid}, 0)",
            "hide memory in a file": "os.memfd_create('x')",
            "hide memory in a mapping": "mmap.mmap(-1, 4096)",
            "hide memory in a device": "mmap.mmap(os.open('/dev/zero', os.O_RDWR), 4096)",
            "outlive its warden": "call(libc.prctl(1, 0, 0, 0, 0))",
            "make a namespace": "subprocess.check_call(['unshare', '-r', 'true'], stderr=subprocess.DEVNULL)",
        }


async def test_an_entry_reaches_nothing_outside(contest, attempts):
    source = ATTEMPTS.format(attempts=attempts)
    assert json.loads((await contest.script(source)).tail) == []
    unguarded = Entry("control", (sys.executable, str(contest.folder / "attacker.py")))
    assert json.loads((await contest.run(unguarded)).tail) == list(attempts)


async def test_nor_does_its_build(contest, attempts):
    toml = 'build = ["sh", "-c", "python3 attack.py > worked"]\nrun = "cat worked"'
    contest.add({"builder/attack.py": ATTEMPTS.format(attempts=attempts), "builder/bot.toml": toml})
    assert json.loads((await contest.run(contest.entry("builder"))).tail) == []
    assert not (contest.folder / "builder" / "worked").exists()


async def test_it_writes_only_to_a_scratch_space_that_is_bounded_and_new_each_time(contest):
    contest.limit(scratch_mb=4)
    source = """
        import os
        print(os.path.exists("/tmp/fill"), [
            mount for mount in [line.split()[1] for line in open("/proc/mounts")] + ["/dev"]
            if os.path.isdir(mount) and os.access(mount, os.W_OK)
        ])
        try:
            with open("/dev/shm/fill", "wb") as file:
                file.write(bytes(16 * 2**20))
        except OSError as error:
            print(error.strerror, os.path.getsize("/tmp/fill") // 2**20)
    """
    for _ in range(2):
        assert (await contest.script(source)).last_lines() == ["False ['/tmp']", "No space left on device 4"]


@pytest.mark.parametrize(
    "grab",
    [
        "kept = b'x' * 200_000_000",
        "os.fork(); os.fork(); kept = b'x' * 40_000_000",
        "kept = [socket.socketpair() for _ in range(100)]",
        "[open(f'/tmp/{number}', 'w').close() for number in range(100_000)]",
        "threading.Thread(target=lambda: (time.sleep(0.2), b'x' * 200_000_000, time.sleep(600))).start(); "
        "ctypes.CDLL(None).pthread_exit(0)",
    ],
    ids=["at once", "among processes", "in sockets", "in empty files", "behind a dead main thread"],
)
async def test_memory_is_limited_for_the_whole_entry(contest, grab):
    contest.limit(memory_mb=64)
    process = await contest.script(f"import ctypes, os, socket, threading, time\n{grab}\ntime.sleep(600)")
    assert process.how_it_ended() == "used more than its 64 MB of memory"


async def test_processes_are_limited_even_for_root(contest):
    contest.limit(processes=16)
    process = await contest.script("""
        import subprocess
        children = []
        try:
            while len(children) < 64:
                children.append(subprocess.Popen(["sleep", "600"]))
        except OSError:
            pass
        print(len(children))
    """)
    assert 8 < int(process.tail) < 16


async def test_output_is_held_to_its_rate(contest):
    contest.limit(log_kb_a_second=16)
    contest.add({"flood/bot.toml": 'run = "yes"'})
    pieces, processes, loop = [], Processes(), asyncio.get_running_loop()
    entry, began = contest.entry("flood"), loop.time()
    await processes.start(Process(entry, pieces.append), {})
    try:
        await until(lambda: sum(map(len, pieces)) >= 48 * 1024)
        assert sum(map(len, pieces)) <= 16 * 1024 * (loop.time() - began + 2)
    finally:
        await processes.close(0)


def test_nothing_outlives_a_killed_match(contest, monkeypatch):
    monkeypatch.delenv("FRACAS_CACHE")
    seconds = f"600.{os.getpid()}"
    contest.add({"stayer/bot.toml": f'run = ["sh", "-c", "env -i setsid sleep {seconds} & sleep 600"]'})

    def stayers():
        return [one for one in psutil.process_iter(["cmdline"]) if one.info["cmdline"] == ["sleep", seconds]]

    with started(FRACAS, "match", "tanks", f"{contest.folder}/*", "walls", "--debug") as match:
        wait_for(stayers)
        match.kill()
        wait_for(lambda: not stayers())


def test_sound_entries_play_and_broken_ones_forfeit_with_their_reasons(contest, monkeypatch, warm_cache):
    monkeypatch.delenv("FRACAS_CACHE")
    contest.add(
        {
            "alice.py": STARTER,
            "bob/bot.py": STARTER,
            "bob/bot.toml": 'name = "alice"\nrun = "python built.py"\nbuild = "cp bot.py built.py"',
            "carol/bot.toml": 'run = "sh loop"\nstdio = true',
            "carol/loop": SED_BOT,
            "dave/bot.toml": 'run = "./bot"\nbuild = "cc bot.c -o bot"',
            "dave/bot.c": "int main(void) { return undeclared; }",
            "erin/bot.toml": "run = ",
            "frank/notes.txt": "",
            "gina/bot.toml": 'run = "no-such-runtime"',
            "walls\n": "#!/bin/sh\nexit 3",
            "README.md": "No entry.",
            ".git/config": "",
        }
    )
    result = fracas_json("match", "tanks", f"{contest.folder}/*", "walls", "--rounds", 1, "--deadline-ms", 0)
    players = {player["name"]: player for player in result["players"]}
    assert [name for name in players if players[name]["outcome"] == "ok"] == [
        "alice",
        "bob",
        "carol",
        "walls",
    ]
    told = {name: one["reason"] + "\n".join(one["log"]) for name, one in players.items() if one["reason"]}
    expected = {
        "dave": "error:",
        "erin": "erin/bot.toml is not valid TOML",
        "frank": "has no bot.toml",
        "gina": "cannot run no-such-runtime",
        "walls?": "exited with code 3",
    }
    assert told.keys() == expected.keys()
    assert all(words in told[name] for name, words in expected.items()), told
    assert players["dave"]["reason"].startswith("It failed to build")


async def test_links_and_pipes_lead_nowhere(contest):
    secret = contest.top / "secret" / "bot.toml"
    secret.parent.mkdir()
    secret.write_text('run = "echo leaked"')
    toml = f'run = "ls"\nbuild = ["ln", "-s", "{secret}", "made"]'
    contest.add({"inner/bot.toml": toml, "linked-toml/keep": ""})
    (contest.folder / "linked").symlink_to(secret.parent)
    (contest.folder / "linked-toml" / "bot.toml").symlink_to(secret)
    for name, target in {"absolute": secret, "here": ".", "up": "here/..", "fair": "bot.toml"}.items():
        (contest.folder / "inner" / name).symlink_to(target)
    os.mkfifo(contest.folder / "inner" / "pipe")
    inner, *refused = resolve_folder(contest.folder, "tanks")
    assert (await contest.run(inner)).last_lines() == ["bot.toml", "fair", "here"]
    assert [(one.name, bool(one.fault)) for one in refused] == [("linked", True), ("linked-toml", True)]


@pytest.mark.parametrize(
    ("build", "limits", "words"),
    [
        ("sleep 600", {"build_seconds": 0.2}, "failed to build within 0.2 s"),
        ("tail /dev/zero", {"build_memory_mb": 64}, "failed to build within 64 MB"),
        ("cp /dev/zero big", {"entry_mb": 2}, "No space left"),
        ("truncate -s 1G sparse", {"entry_mb": 2}, "take more than 2 MB"),
        ("mkdir -p " + "deep/" * 50, {}, "nest more than"),
    ],
)
def test_a_build_has_limits_too(contest, build, limits, words):
    contest.limit(**limits)
    contest.add({"greedy/bot.toml": f'run = "true"\nbuild = "{build}"'})
    entry = contest.entry("greedy")
    assert words in entry.fault + entry.command[-1]
    assert list((contest.top / "cache" / "entries").iterdir()) == []


async def test_an_entry_is_built_once_and_a_later_change_does_not_reach_it(contest):
    toml = 'run = "cat word"\nbuild = "true"\nstart_seconds = 600'
    contest.add({"one/bot.toml": toml, "one/word": "before"})
    (contest.folder / "one" / "word").chmod(0o600)
    said = []
    first, again = (resolve_folder(contest.folder, "tanks", notify=said.append)[0] for _ in range(2))
    assert (first, said, first.start_seconds) == (again, ["Building one."], 30)
    contest.add({"one/word": "after"})
    assert [(await contest.run(one)).tail for one in (first, contest.entry("one"))] == [b"before", b"after"]


async def test_the_organiser_can_show_a_toolchain_but_not_the_private_folders(contest):
    (contest.top / "tools").mkdir()
    (contest.top / "tools" / "library").write_text("shown")
    contest.limit(read_only=["tools"], environment=[f"TOOLS={contest.top}/tools"])
    process = await contest.script("import os; print(open(os.environ['TOOLS'] + '/library').read())")
    assert process.last_lines() == ["shown"]
    with pytest.raises(FracasError, match="must be somewhere else"):
        resolve_folder(contest.folder, "tanks", private=[contest.top / "tools" / "data"])
    contest.limit(read_only=["."])
    with pytest.raises(FracasError, match="entries must be somewhere else"):
        resolve_entries(["entries/*"], "tanks", contest.top)


def test_an_event_plays_a_folder_of_entries_and_keeps_its_data_from_them(tmp_path):
    contest = Contest(tmp_path)  # With the usual cache, which has the compiled rules.
    contest.add({"ann.py": STARTER, "bob/bot.toml": "run = 3", "../tools/library": ""})
    contest.limit(read_only=["tools"])
    (contest.top / "cup.toml").write_text(
        'name = "Cup"\ngame = "tanks"\nbots = ["entries/*", "sitting-duck"]\n'
        "rounds = 1\nrepeats = 1\nseed = 1\ntiming.deadline_ms = 0"
    )
    run = "tournament", "run", "cup.toml", "--workers", 1
    there = {"cwd": tmp_path, "env": {"FRACAS_SANDBOX": "sandbox.toml"}}
    refused = fracas(*run, "--data", "tools/data", code=2, **there)
    assert "tools/data must be somewhere else" in refused.stderr
    standings = fracas_json(*run, **there)["standings"]
    assert [(row["name"], row["wins"], row["forfeits"]) for row in standings] == [
        ("ann", 2, 0),
        ("sitting-duck", 1, 0),
        ("bob", 0, 2),
    ]
    contest.add({"ann.py": STARTER + "# Better now.\n"})
    assert "changed since: the bot ann" in fracas(*run, code=2, **there).stderr


def test_without_a_sandbox_nothing_runs(contest):
    contest.add({"one.py": f"open('{contest.top}/ran', 'w')"})
    assert list(list_folder(contest.folder)) == ["one"]
    match, path = ("match", "tanks", f"{contest.folder}/*", "walls"), contest.top / "bin"
    path.mkdir()
    assert "apt install bubblewrap" in fracas(*match, code=2, env={"PATH": path}).stderr
    (path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions to create new namespace'; exit 1")
    (path / "bwrap").chmod(0o755)
    refusal = fracas(*match, code=2, env={"PATH": f"{path}:{os.environ['PATH']}"}).stderr
    assert "No permissions to create new namespace" in refusal
    assert "user namespaces" in refusal
    assert not (contest.top / "ran").exists()
