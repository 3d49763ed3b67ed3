"""`python -m fracas_adapters.rtb COMMAND...` plays rtb with the old robot that the command starts."""

import sys

if sys.platform == "win32":
    sys.exit("Old robots need the pipes and signals of Linux or macOS.")

from fracas_adapters.rtb.adapter import Adapter
from fracas_protocol.errors import FracasError

try:
    if len(sys.argv) < 2:
        raise FracasError(__doc__)
    Adapter(sys.argv[1:]).run()
except FracasError as error:
    print(error, file=sys.stderr)
    sys.exit(2)
