"""Carries IP packets between tun devices, late, so that TCP itself sees the delay."""

import contextlib
import fcntl
import multiprocessing
import os
import random
import select
import socket
import struct
import time
from collections import deque

import psutil

from namespaces import Machine, new_machine

SERVER = "198.18.0.1"  # From the range that is set aside for benchmarks.
ROUND_TRIP, JITTER, STALL = 0.020, 0.015, 0.5
SECONDS_BETWEEN_STALLS = 30.0  # On each link, on average.
_STEADY_SECONDS = 0.1  # Packets keep their order, so a delay drawn for each would always be the longest.
_STEP_SECONDS = 0.001
_TUNSETIFF, _IFF_TUN, _IFF_NO_PI = 0x400454CA, 0x0001, 0x1000


def open_tun(name: str) -> int:
    device = os.open("/dev/net/tun", os.O_RDWR | os.O_NONBLOCK)
    fcntl.ioctl(device, _TUNSETIFF, struct.pack("16sH22x", name.encode(), _IFF_TUN | _IFF_NO_PI))
    return device


class _Link:
    def __init__(self, device: int) -> None:
        self.device = device
        self.up: deque[tuple[float, bytes]] = deque()
        self.down: deque[tuple[float, bytes]] = deque()
        self.delay = ROUND_TRIP / 2
        self._chance = random.Random(device)
        self._changes_at = self._stalled_until = 0.0

    def deliver(self, hub: int, now: float) -> None:
        if now >= self._changes_at:
            self._changes_at = now + _STEADY_SECONDS
            self.delay = (ROUND_TRIP + self._chance.uniform(-JITTER, JITTER)) / 2
            if self._chance.random() < _STEADY_SECONDS / SECONDS_BETWEEN_STALLS:
                self._stalled_until = now + STALL
        if now >= self._stalled_until:
            for packets, device in ((self.up, hub), (self.down, self.device)):
                while packets and packets[0][0] <= now:
                    os.write(device, packets.popleft()[1])


def carry(hub: int, devices: dict[str, int]) -> None:
    """Between `hub` and each of the `devices`, by their IPv4 addresses, until the parent process ends."""
    by_address = {socket.inet_aton(address): _Link(device) for address, device in devices.items()}
    by_device = {link.device: link for link in by_address.values()}
    readable, parent = select.epoll(), os.getppid()
    for device in (hub, *by_device):
        readable.register(device, select.EPOLLIN)
    while os.getppid() == parent:
        time.sleep(_STEP_SECONDS)
        now = time.monotonic()
        arrived = now - _STEP_SECONDS  # A packet waits half a step on its way in, and again on its way out.
        for device, _ in readable.poll(0):
            with contextlib.suppress(BlockingIOError):
                while packet := os.read(device, 2048):
                    if link := by_address.get(packet[16:20]) if device == hub else by_device[device]:
                        (link.down if device == hub else link.up).append((arrived + link.delay, packet))
        for link in by_device.values():
            link.deliver(hub, now)


def _plug_in(machine: Machine, address: str) -> int:
    name = f"tun{machine.pid}"
    device = open_tun(name)
    Machine(os.getpid()).ip(f"link set {name} netns {machine.pid}")
    machine.ip(f"address add {address}/16 dev {name}", f"link set {name} txqueuelen 20000 up")
    return device


def start_network(stack: contextlib.ExitStack, count: int) -> tuple[list[Machine], psutil.Process]:
    """Machines that reach this one at SERVER, and the process that carries their packets."""
    here = Machine(os.getpid())
    machines = {
        f"198.18.{1 + n // 250}.{1 + n % 250}": stack.enter_context(new_machine()) for n in range(count)
    }
    devices = {address: _plug_in(machine, address) for address, machine in machines.items()}
    carrier = multiprocessing.get_context("fork").Process(
        target=carry, args=(_plug_in(here, SERVER), devices)
    )
    carrier.start()
    stack.callback(carrier.kill)
    return list(machines.values()), psutil.Process(carrier.pid)
