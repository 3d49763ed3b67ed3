"""Other machines, as network namespaces that end with the process that made them. They need root."""

import contextlib
import subprocess
from collections.abc import Iterator
from typing import NamedTuple


class Machine(NamedTuple):
    pid: int

    def command(self, *words: object) -> list[str]:
        return ["nsenter", f"--target={self.pid}", "--net", *map(str, words)]

    def ip(self, *commands: str) -> None:
        subprocess.run(self.command("ip", "-batch", "-"), input="\n".join(commands), text=True, check=True)


@contextlib.contextmanager
def new_machine() -> Iterator[Machine]:
    """It has loopback, and no way to anywhere else."""
    holder = ["unshare", "--net", "sh", "-c", "ip link set lo up && echo && exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        if not (process.stdout and process.stdout.readline()):
            raise PermissionError("Making a network namespace needs root, and iproute2.")
        yield Machine(process.pid)


def join_by_cable(one: Machine, address: str, other: Machine, other_address: str) -> None:
    name = f"cable{other.pid}"
    one.ip(f"link add {name} type veth peer name {name} netns {other.pid}")
    for machine, own in ((one, address), (other, other_address)):
        machine.ip(f"address add {own}/24 dev {name}", f"link set {name} up")
