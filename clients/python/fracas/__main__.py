"""`python -m fracas MODULE:NAME` runs the Bot of that name, as the server does for a built-in one."""

import sys

from fracas.bot import load_bot, options_given
from fracas_protocol.errors import FracasError

try:
    load_bot(sys.argv[1], options_given()).run()
except FracasError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
