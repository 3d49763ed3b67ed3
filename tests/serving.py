"""The real `fracas serve`, on free ports, for tests."""

import contextlib
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

import httpx

from support import FRACAS, PATIENCE, RawBot, started


@dataclass
class Served:
    process: subprocess.Popen
    data: Path
    port: int
    url: str
    banner: str

    @property
    def address(self):
        return "127.0.0.1", self.port

    @property
    def join_code(self):
        return (self.data / "join-code").read_text().strip()

    @property
    def token(self):
        return (self.data / "organiser-token").read_text().strip()

    @property
    def admin(self):
        """The arguments that point a command at it, as its organiser."""
        return "--server", self.url, "--token", self.token

    def http(self, method, path, token=None, **settings):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.request(
            method, self.url + path, headers=headers, timeout=PATIENCE, trust_env=False, **settings
        )

    async def join(self, name, **hello):
        return await RawBot.join(self.address, name, **hello)

    async def refusal(self, name, **hello):
        bot = await RawBot.connect(self.address)
        bot.hello(name, **hello)
        error = await bot.expect("error", fatal=True)
        bot.close()
        return error


@contextlib.contextmanager
def serving(data, *arguments, port=0, env=None):
    """Its log goes to `data`.log."""
    command = (FRACAS, "serve", "--data", data, "--port", port, "--http-port", 0, *arguments)
    with (
        open(f"{data}.log", "a") as log,
        started(*command, stdout=subprocess.PIPE, stderr=log, env=env) as process,
    ):
        banner = "".join(process.stdout.readline() for _ in range(5))
        assert banner, Path(f"{data}.log").read_text()
        scheme, http_port = re.search(r"ready at (\w+)://\S+:(\d+)", banner).groups()
        port = int(re.search(r"--server \S+:(\d+)", banner)[1])
        yield Served(process, data, port, f"{scheme}://127.0.0.1:{http_port}", banner)
    assert "Traceback" not in Path(f"{data}.log").read_text()
