"""Joining from another network namespace."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from namespaces import join_by_cable, new_machine
from support import FRACAS, PATIENCE, environment, started


@pytest.mark.skipif(os.geteuid() != 0 or not shutil.which("ip"), reason="Needs root and iproute2.")
def test_a_laptop_joins_at_the_address_shown_and_only_with_the_code(tmp_path, warm_cache):
    def on_laptop(*command):
        settings = {"capture_output": True, "text": True, "env": environment({"FRACAS_HOME": tmp_path})}
        return subprocess.run(laptop.command(*command), timeout=PATIENCE, **settings)

    with new_machine() as desk, new_machine() as laptop:
        join_by_cable(desk, "198.18.0.1", laptop, "198.18.0.2")
        serve = desk.command(FRACAS, "serve", "--host", "0.0.0.0", "--data", tmp_path / "data")
        with started(*serve, stdout=subprocess.PIPE) as server:
            site = re.search(r"ready at (\S+)", server.stdout.readline())[1]
            address = re.search(r"--server (\S+)", server.stdout.readline())[1]
            assert (site, address) == ("http://198.18.0.1:7412", "198.18.0.1:7411")
            health = f"import httpx; print(httpx.get('{site}/api/health', trust_env=False).status_code)"
            assert on_laptop(sys.executable, "-c", health).stdout == "200\n"

            practise = (
                FRACAS,
                "run",
                "fire",
                "--name",
                "ada",
                "--server",
                address,
                "--rounds=1",
                "--vs=walls",
            )
            refused = on_laptop(*practise)
            assert refused.returncode
            assert "needs its join code" in refused.stderr
            played = on_laptop(*practise, "--token", (tmp_path / "data/join-code").read_text().strip())
            assert played.returncode == 0, played.stderr
            assert "walls" in played.stdout
