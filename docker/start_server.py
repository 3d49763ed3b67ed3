"""Sets up the volume that the broker starts from, and then becomes the server."""

import os
import secrets
import shutil
import sys
from pathlib import Path

BROKER = Path("/broker")

usual = os.umask(0o077)
for name in ("mosquitto.conf", "mosquitto.acl"):
    shutil.copyfile(Path(__file__).with_name(name), BROKER / name)
account = BROKER / "account"
if not account.exists():
    draft = account.with_suffix(".new")
    draft.write_text(f"server:{secrets.token_hex(24)}\n")
    draft.replace(account)
os.umask(usual)

os.environ["FRACAS_MQTT"] = f"mqtt://{account.read_text().strip()}@mosquitto"
os.execvp("fracas", ["fracas", "serve", *sys.argv[1:]])
