"""Other machines, as network namespaces that end with the process that made them. They need root."""

import contextlib
import os
import subprocess
import sys
from collections.abc import Iterator
from typing import Literal, NamedTuple

_ISOLATED = "BENCHMARK_ISOLATED"
_FAULTS = """
table ip faults {{
    set to_cut {{ type ipv4_addr; flags timeout; }}
    set to_reset {{ type ipv4_addr; flags timeout; }}
    {}
    {}
}}
"""
_CHAIN = """chain {hook} {{
    type filter hook {hook} priority 0
    ip {peer} @to_cut drop
    ip {peer} @to_reset tcp flags & rst == 0 reject with tcp reset
    numgen random mod 1000 < {lost} drop
}}"""


def isolate() -> None:
    """Starts this program again with a network, mounts and processes of its own, which all end with it."""
    if not os.environ.get(_ISOLATED):
        if os.geteuid():
            sys.exit("This needs root, to make namespaces.")
        # The shell stays as process 1, which adopts orphans.
        first = ["sh", "-c", 'ip link set lo up && "$@"; exit $?', "sh", sys.executable, *sys.argv]
        command = ["unshare", "--net", "--pid", "--fork", "--kill-child", "--mount-proc", *first]
        os.execvpe("unshare", command, os.environ | {_ISOLATED: "1"})


class Machine(NamedTuple):
    pid: int

    def command(self, *words: object) -> list[str]:
        return ["nsenter", f"--target={self.pid}", "--net", *map(str, words)]

    def ip(self, *commands: str) -> None:
        subprocess.run(self.command("ip", "-batch", "-"), input="\n".join(commands), text=True, check=True)

    def lose_packets(self, share: float) -> None:
        """Of those that come, and of those that go. It needs nftables."""
        ways = ("input", "saddr"), ("output", "daddr")
        chains = (_CHAIN.format(hook=hook, peer=peer, lost=round(1000 * share)) for hook, peer in ways)
        self._nft(_FAULTS.format(*chains))

    def part_from(self, address: str, how: Literal["cut", "reset"], seconds: float) -> None:
        """After `lose_packets`. A cut drops everything, and a reset ends connections. Both pass."""
        self._nft(f"add element ip faults to_{how} {{ {address} timeout {round(1000 * seconds)}ms }}")

    def _nft(self, script: str) -> None:
        subprocess.run(self.command("nft", "-f", "-"), input=script, text=True, check=True)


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
