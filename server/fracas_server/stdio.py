"""Plays for a program that reads and writes JSON lines on its standard streams.

`python -m fracas_server.stdio GAME COMMAND...` says the hello, and then passes lines both ways. With
an empty GAME it offers to play them all. The program's standard error is ours, and so its log.
"""

import contextlib
import os
import socket
import subprocess
import sys
import threading
from typing import IO

import msgspec

from fracas_protocol.address import parse_address
from fracas_protocol.declaration import declarations
from fracas_protocol.messages import PROTOCOL, Hello
from fracas_server.programs import located

_PIECE = 2**16


def _to_program(connection: socket.socket, pipe: IO[bytes]) -> None:
    with contextlib.suppress(OSError), pipe:  # The end of its input tells the program to go.
        while data := connection.recv(_PIECE):
            pipe.write(data)
            pipe.flush()


def _to_server(pipe: IO[bytes], connection: socket.socket) -> None:
    """A line that is no JSON object was meant for people, so it goes to the log."""
    is_new_line, is_message = True, False
    while piece := pipe.readline(_PIECE):
        if is_new_line:
            piece = piece.removeprefix(b"\xef\xbb\xbf")
            is_message = piece.lstrip().startswith(b"{")
        is_new_line = piece.endswith(b"\n")
        with contextlib.suppress(OSError):
            if is_message:
                connection.sendall(piece)
            else:
                os.write(sys.stderr.fileno(), piece)


def main(game: str, *command: str) -> int:
    try:
        program = subprocess.Popen(located(command, None), stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        connection = socket.create_connection(parse_address(os.environ["FRACAS_SERVER"]))
    except OSError as error:
        sys.exit(f"fracas: cannot run {command[0]}: {error.strerror}.")
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    games = [game] if game else list(declarations())
    hello = Hello(PROTOCOL, os.environ["FRACAS_NAME"], games, token=os.environ.get("FRACAS_TOKEN") or None)
    connection.sendall(msgspec.json.encode(hello) + b"\n")
    threading.Thread(target=_to_program, args=(connection, program.stdin), daemon=True).start()
    answering = threading.Thread(target=_to_server, args=(program.stdout, connection), daemon=True)
    answering.start()
    code = program.wait()
    answering.join(0.2)  # A child of the program may be holding its output open.
    return code if code >= 0 else 128 - code


if __name__ == "__main__":
    os._exit(main(*sys.argv[1:]))  # The threads may be blocked in reads.
