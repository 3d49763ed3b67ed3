"""`python -m fracas MODULE:NAME` runs the Bot of that name, as the server does for a built-in one."""

import pkgutil
import sys

pkgutil.resolve_name(sys.argv[1]).run()
