"""Starts the command, so that Ctrl-C ends it quietly from the first moment."""

import signal
import sys


def start() -> None:
    # An import may swallow a KeyboardInterrupt, or turn it into another error. Nothing needs tidying yet.
    usual = signal.getsignal(signal.SIGINT)
    signal.signal(signal.SIGINT, signal.SIG_DFL if usual is signal.default_int_handler else usual)
    from fracas_cli.main import main

    try:
        signal.signal(signal.SIGINT, usual)
        main()
    except KeyboardInterrupt:
        sys.exit(130)


if __name__ == "__main__":
    start()
