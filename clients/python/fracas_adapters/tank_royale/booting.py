"""The command and the environment that Tank Royale's booter would give a bot."""

import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

from fracas_adapters.tank_royale.folders import Details, Folder, head_of, uses_official_api
from fracas_protocol.errors import FracasError

_API = "robocode_tank_royale"
_HAS_API = f"import importlib.util, sys; sys.exit(not importlib.util.find_spec({_API!r}))"
_QUICK_START = Path(__file__).with_name("quick_start.py")
_OWN_SCRIPTS = {"win32": (".bat", ".cmd"), "darwin": (".command",)}.get(sys.platform, ())


def command_for(bot: Folder, stock_api: bool = False) -> list[str]:
    """To be run in the bot's folder. With `stock_api`, a Python bot does without `quick_start`."""
    for suffix in (*_OWN_SCRIPTS, ".sh"):
        if script := bot.find(bot.name + suffix):
            return _shell(script)
    base = bot.details.base or bot.name
    if script := bot.find(f"{bot.name}.py") or bot.find(f"{base}.py"):
        return [_python(bot, script), *([] if stock_api else [str(_QUICK_START)]), str(script)]
    for script in sorted(bot.path.iterdir()):
        is_named = f"{script.name}.".lower().startswith(f"{bot.name}.".lower()) and script.is_file()
        if is_named and (script.name.lower() == bot.name.lower() or head_of(script).startswith(b"#!")):
            return _executable(script)
    if program := bot.find(f"{base}.java") or bot.find(f"{base}.jar") or bot.find(f"{base}.class"):
        return _java(bot, program)
    if any(bot.path.glob("*.csproj")):
        return [_tool("dotnet", bot.name), "run", "-c", "Release"]
    raise FracasError(
        f"{bot.path} has nothing to start. It needs {bot.name}.sh ({bot.name}.cmd on Windows), "
        f"{base}.py, {base}.java or a C# project."
    )


def environment_for(bot: Details, team: Details | None, url: str, secret: str) -> dict[str, str]:
    settings = {
        "SERVER_URL": url,
        "SERVER_SECRET": secret,
        "BOT_BOOTED": "true",
        "BOT_NAME": bot.name,
        "BOT_VERSION": bot.version,
        "BOT_AUTHORS": ", ".join(bot.authors) or "unknown",
        "BOT_DESCRIPTION": bot.description,
        "BOT_HOMEPAGE": bot.homepage,
        "BOT_COUNTRY_CODES": ", ".join(bot.country_codes or ()),
        "BOT_GAME_TYPES": ", ".join(bot.game_types or ()),
        "BOT_PLATFORM": bot.platform,
        "BOT_PROG_LANG": bot.programming_lang,
        "BOT_INITIAL_POS": bot.initial_position,
        "TEAM_ID": team and "1",
        "TEAM_NAME": team and team.name,
        "TEAM_VERSION": team and team.version,
        # Or else the Python API would ask the machine's proxy for our port.
        "no_proxy": f"127.0.0.1,{os.environ.get('no_proxy') or os.environ.get('NO_PROXY', '')}".rstrip(","),
    }
    inherited = {name: value for name, value in os.environ.items() if name not in settings}
    return inherited | {name: value for name, value in settings.items() if value}


def _tool(name: str, needed_by: str) -> str:
    found = shutil.which(name)
    if found is None:
        raise FracasError(f"{needed_by} needs {name}, but it is not installed, or not on the PATH.")
    return found


def _shell(script: Path) -> list[str]:
    if script.suffix.lower() in (".bat", ".cmd"):
        return ["cmd.exe", "/c", str(script)]
    _check_line_endings(script)
    return [_tool("bash", script.name), str(script)]


def _executable(script: Path) -> list[str]:
    _check_line_endings(script)
    if not os.access(script, os.X_OK):
        raise FracasError(f"{script} is not executable. Make it so, with chmod +x.")
    return [str(script)]


def _check_line_endings(script: Path) -> None:
    if head_of(script).partition(b"\n")[0].endswith(b"\r"):
        raise FracasError(f"{script} has Windows line endings, which a shell cannot read. Save it with LF.")


def _python(bot: Folder, script: Path) -> str:
    """The one that Tank Royale's installer made, or else the first that has the API."""
    installed = bot.path.parent / "deps/venv" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if installed.exists():
        return str(installed)
    if importlib.util.find_spec(_API) or bot.find(_API):
        return sys.executable
    for python in filter(None, map(shutil.which, ("python", "python3"))):
        # Not in the bot's folder, whose modules `-c` would import.
        if not subprocess.run(
            [python, "-c", _HAS_API], cwd=Path(python).parent, capture_output=True
        ).returncode:
            return python
    if uses_official_api(script):
        raise FracasError(
            f"{bot.name} needs Tank Royale's Python API. "
            f"Install it with: {sys.executable} -m pip install robocode-tank-royale"
        )
    return sys.executable


def _java(bot: Folder, program: Path) -> list[str]:
    java, libraries = _tool("java", bot.name), bot.path.parent / "lib"
    if program.suffix.lower() != ".jar" and not any(libraries.glob("*.jar")):
        raise FracasError(
            f"{bot.name} needs Tank Royale's Java API. Put robocode-tankroyale-bot-api's jar in {libraries}."
        )
    if program.suffix.lower() == ".java":
        return [java, "-cp", "../lib/*", program.name]
    return [java, "-cp", os.pathsep.join(("../lib/*", "*", ".")), program.stem]
