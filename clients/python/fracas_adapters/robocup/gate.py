"""The UDP side: two ports to join at, and a port of its own for each who joins."""

import contextlib
import random
import selectors
import socket
import sys
import time
from collections.abc import Callable
from typing import NamedTuple

from fracas_adapters.robocup.commands import Request, read_request, text_of
from fracas_protocol.errors import FracasError

LOOPBACK, USUAL_PORT, COACH_OFFSET = "127.0.0.1", 6000, 2
LARGEST_DATAGRAM = 8192
MOST_PLAYERS = 11
OLDEST_VERSION, NEWEST_VERSION = 14, 19
_TRIES = 50


def say(text: str) -> None:
    print(f"fracas: {text}", file=sys.stderr)


def _bound(host: str, port: int) -> socket.socket:
    link = socket.socket(type=socket.SOCK_DGRAM)
    try:
        link.bind((host, port))
    except BaseException:
        link.close()
        raise
    link.setblocking(False)
    return link


class Peer:
    """Its socket is connected, so the system turns strangers away, and tells when its program has gone."""

    def __init__(self, gate: "Gate", address: tuple[str, int]) -> None:
        self.address, self.greeted, self.open = address, False, True
        self.on_text: Callable[[str], None] = lambda text: None
        self._gate, self._link = gate, _bound(gate.host, 0)
        self._link.connect(address)
        gate.selector.register(self._link, selectors.EVENT_READ, self._receive)
        gate.peers.append(self)

    def send(self, text: str) -> None:
        self.send_raw(text.encode("latin-1") + b"\0")

    def send_raw(self, datagram: bytes | memoryview) -> None:
        try:
            self._link.send(datagram)
        except ConnectionError:
            self.close()
        except OSError:  # It is closed, or the datagram is lost, as any may be.
            pass

    def _receive(self) -> None:
        try:
            datagram = self._link.recv(LARGEST_DATAGRAM + 1)
        except ConnectionError:
            return self.close()
        except OSError:
            return None
        return self.on_text(text_of(datagram) if len(datagram) <= LARGEST_DATAGRAM else "")

    def close(self) -> None:
        if self.open:
            self.open = False
            self._gate.selector.unregister(self._link)
            self._gate.peers.remove(self)
            self._link.close()


class Applicant(NamedTuple):
    peer: Peer
    request: Request
    coach: bool


class Gate:
    """Lets one team in. Its members are `waiting`, with no answer yet, until a match takes them."""

    def __init__(self, host: str, port: int, own_address: bool, keep_alive_seconds: float) -> None:
        """Port 0 is a free one. With `own_address`, it is the address on loopback that is chosen."""
        self.selector = selectors.DefaultSelector()
        self.peers: list[Peer] = []
        self.waiting: list[Applicant] = []
        self.team, self.players, self.has_goalie, self.has_coach = "", 0, False, False
        self.joined_at = self.spoke_at = time.monotonic()
        self.small_talk: Callable[[], str] = str  # For those who have been greeted.
        self._keep_alive_seconds = keep_alive_seconds
        self._doors = self._open(host, port, own_address)
        self.host, self.port = self._doors[0].getsockname()
        self.selector.register(self._doors[0], selectors.EVENT_READ, lambda: self._answer(coach=False))
        self.selector.register(self._doors[1], selectors.EVENT_READ, lambda: self._answer(coach=True))

    @staticmethod
    def _open(host: str, port: int, own_address: bool) -> tuple[socket.socket, socket.socket]:
        for _ in range(_TRIES):
            if own_address:
                host = ".".join(map(str, [127, *(random.randrange(1, 255) for _ in range(3))]))
            try:
                with contextlib.ExitStack() as stack:
                    first = stack.enter_context(_bound(host, port))
                    doors = first, _bound(host, first.getsockname()[1] + COACH_OFFSET)
                    stack.pop_all()
                    return doors
            except (OSError, OverflowError, TypeError) as error:
                cause = getattr(error, "strerror", None) or error
        raise FracasError(f"Cannot open the UDP ports {port} and {port + COACH_OFFSET} of {host}: {cause}.")

    def poll(self, seconds: float) -> None:
        """Deal with a datagram from each who has sent one, waiting that long at most for the first."""
        for key, _ in self.selector.select(seconds):
            key.data()

    def keep_alive(self, now: float) -> None:
        """librcsc quits after 5 s of silence. Before its `init` is answered, it can be told nothing."""
        if self._keep_alive_seconds and now - self.spoke_at >= self._keep_alive_seconds:
            self.spoke_at = now
            for peer in list(self.peers):
                peer.send(self.small_talk()) if peer.greeted else peer.send_raw(b"")

    def _answer(self, coach: bool) -> None:
        with contextlib.suppress(OSError):
            datagram, address = self._doors[coach].recvfrom(LARGEST_DATAGRAM)
            request = read_request(text_of(datagram))
            known = any(peer.address == address for peer in self.peers)
            if known and not isinstance(request, str):  # It has merely asked again.
                return
            if isinstance(request, str):
                error = "only_init_allowed_on_init_port" if known else request
            else:
                error = self._objection(request, coach)
            if error or isinstance(request, str):
                self._doors[coach].sendto(f"(error {error})\0".encode(), address)
                return
            self.waiting.append(Applicant(Peer(self, address), request, coach))
            self.team, self.joined_at = request.team, time.monotonic()
            self.players += not coach and not request.number
            self.has_goalie |= request.goalie
            self.has_coach |= coach

    def _objection(self, request: Request, coach: bool) -> str:
        if request.number:
            known = request.team == self.team and not coach and len(self.waiting) <= MOST_PLAYERS
            return "" if known else "no_such_team_or_player"
        if not OLDEST_VERSION <= request.version < NEWEST_VERSION + 1:
            say(f"{request.team} was refused: it must speak protocol {OLDEST_VERSION} to {NEWEST_VERSION}.")
            return "illegal_client_version"
        if self.team not in ("", request.team):
            return "no_such_team" if coach else "no_more_team"
        if coach:
            return "already_have_coach" if self.has_coach else ""
        full = self.players == MOST_PLAYERS or (request.goalie and self.has_goalie)
        return "no_more_player_or_goalie_or_illegal_client_version" if full else ""

    def close(self) -> None:
        for peer in list(self.peers):
            peer.close()
        for door in self._doors:
            door.close()
        self.selector.close()
