"""Chromium, and bots that a test moves tick by tick."""

import contextlib
import json
import shutil
import socket
import subprocess

import pytest
from playwright.sync_api import expect, sync_playwright

from support import FRACAS, PATIENCE, started

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
expect.set_options(timeout=1000 * PATIENCE / 4)


@pytest.fixture(scope="module")  # Playwright holds an event loop, which other modules' tests must not find.
def browser():
    path = shutil.which("chromium")
    assert path, "These tests need `chromium` on the PATH."
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@pytest.fixture
def visit(browser):
    """Opens an address as a new visitor. A console error, or a request to another host, fails the test.

    `refusals` are the HTTP statuses that the test means to provoke, which Chromium logs as errors.
    """
    faults, contexts = [], []

    def open_page(address, size=(1280, 800), refusals=()):
        def logged(message):
            if message.type == "error" and not any(f"status of {one}" in message.text for one in refusals):
                faults.append(f"{message.text} {message.location['url']}")

        site = "/".join(address.split("/")[:3])
        viewport = dict(zip(("width", "height"), size, strict=True))
        contexts.append(
            browser.new_context(viewport=viewport, permissions=["clipboard-read", "clipboard-write"])
        )
        page = contexts[-1].new_page()
        page.on("console", logged)
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("request", lambda request: site in request.url or faults.append(request.url))
        page.on(
            "dialog", lambda dialog: dialog.accept() if dialog.type == "confirm" else faults.append("alert")
        )
        page.goto(address)
        return page

    yield open_page
    found = list(faults)
    for context in contexts:
        context.close()
    assert not found


@pytest.fixture(scope="module")
def showing():
    """Starts a command that shows pages until the module's end. Gives its link, and its process."""
    with contextlib.ExitStack() as stack:

        def start(*arguments, **settings):
            pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
            process = stack.enter_context(started(FRACAS, *arguments, **pipes, **settings))
            return next(line for line in process.stderr if "Watch at" in line).split()[-1], process

        yield start


class Puppet:
    """Without a deadline, its match stands still until the test answers."""

    def __init__(self, address, name, **hello):
        self.socket = socket.create_connection(address, PATIENCE)
        self.lines = self.socket.makefile("rb")
        self.send(type="hello", protocol=1, name=name, games=["tanks"], **hello)
        self.sign_in = self.skip_to("welcome")["sign_in"].replace("localhost", "127.0.0.1")
        self.key = self.sign_in.partition("#")[2]

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def skip_to(self, *kinds):
        return next(message for message in map(json.loads, self.lines) if message["type"] in kinds)

    def play(self, ticks=10**9, says=None, **order):
        """Answers that many ticks, or else up to the match's end. Gives the last message."""
        for _ in range(ticks):
            message = self.skip_to("tick", "end")
            if message["type"] == "end":
                break
            if says:
                self.send(type="log", tick=message["tick"], text=f"{says} {message['tick']}\n")
            self.send(type="act", tick=message["tick"], order=order)
        return message

    def close(self):
        self.lines.close()
        self.socket.close()


@pytest.fixture
def puppet():
    with contextlib.ExitStack() as stack:
        yield lambda *place, **hello: stack.enter_context(contextlib.closing(Puppet(*place, **hello)))
