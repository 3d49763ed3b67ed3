"""`python -m fracas MODULE:NAME` runs the Bot of that name, as the server does for a built-in one."""

import sys

from fracas.bot import run_bot

run_bot(sys.argv[1])
