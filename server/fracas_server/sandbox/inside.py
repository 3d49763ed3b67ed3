"""The first program in a sandbox. It hands the warden its handles, sets limits, and becomes the bot.

It runs as a script, with the standard library alone.
"""

import json
import os
import resource
import shutil
import socket
import subprocess
import sys

assert sys.platform == "linux"


def main(channel: int, limits: dict[str, int], commands: list[list[str]]) -> None:
    # The warden accepts on this socket from outside, which is the only way out of this network.
    with socket.create_server(("127.0.0.1", 0)) as listener, socket.socket(fileno=channel) as warden:
        folders = [os.open(path, os.O_RDONLY) for path in ("/proc", "/tmp", "/bot")]
        socket.send_fds(warden, [b"."], [listener.fileno(), *folders])
        os.environ["FRACAS_SERVER"] = f"127.0.0.1:{listener.getsockname()[1]}"
    if os.path.isdir("/source"):
        shutil.copytree("/source", "/bot", symlinks=True, dirs_exist_ok=True)
    for name, limit in limits.items():
        kind = getattr(resource, name)
        most = resource.getrlimit(kind)[1]
        resource.setrlimit(kind, (limit if most == resource.RLIM_INFINITY else min(limit, most),) * 2)
    os.nice(10)  # The arena and the warden come first.
    for command in commands:
        try:
            if command is commands[-1]:
                os.execvp(command[0], command)
            if subprocess.call(command):
                sys.exit(1)
        except OSError as error:
            sys.exit(f"fracas: cannot run {command[0]} in the sandbox: {error.strerror}.")


if __name__ == "__main__":
    main(*json.loads(sys.argv[1]))
