"""What organisers and bot authors type, and the files that they write."""

from pathlib import Path

import msgspec

from fracas import load_bot
from fracas_games.film import Film
from fracas_games.game import find_game
from fracas_games.rtb.arena import built_in_arenas
from fracas_protocol.address import parse_address
from fracas_protocol.declaration import declarations
from fracas_protocol.errors import FracasError
from fracas_protocol.records import writer
from fracas_server.access.roster import read_roster
from fracas_server.bot_files import folder_entry
from fracas_server.entries import builtin_bots, resolve_entries
from fracas_server.mqtt import parse_broker
from fracas_server.option_files import anchored, names_file
from fracas_server.processes import bot_environment
from fracas_server.rule_files import with_files_read
from fracas_server.tournaments.formats import count_matches, make_draw
from fracas_server.tournaments.settings import read_event

from .mutations import words
from .target import ROOT, Target, saved, typed

_ERRORS = "fracas_protocol.errors"
_EVENT = 'name = "Cup"\ngame = "shootout"\nbots = ["shooter", "./mine.py", "@alice"]\nseed = 7\n'
_FORMATS = (
    'format = "swiss"\nstages = 2\nrepeats = 2\nat_once = 4\npatience_seconds = 5\n[rules]\nwind = 3\n',
    'format = "gauntlet"\nchallengers = 1\n[timing]\ndeadline_ms = 50\npace = 1.5\nmax_missed = 3\n',
    'format = "ladder"\ngroup_size = 2\nrest_seconds = 1\n[rules]\nsight = "rough"\npower = true\n',
    'format = "sprt"\nrounds = 2\n[sprt]\nelo0 = 0\nelo1 = 30\nalpha = 0.05\n',
)
_BOT_FILE = b"""name = "mine"\ngame = "tanks"\nrun = "python 'my bot.py'"\nstdio = true\nstart_seconds = 5
build = [["cc", "bot.c"], "make all"]\nsources = ["*.c"]\n"""


def _check_rules(name: str, settings: dict[str, object]) -> None:
    """Rules that are accepted can be given to kernels, sent to bots, and kept in a replay."""
    game = find_game(name)
    rules = game.make_rules(settings)
    if not game.constants:
        writer(game.declaration.rules_layout)(rules)
    assert game.make_rules(msgspec.json.decode(msgspec.json.encode(rules))) == rules
    msgspec.msgpack.decode(msgspec.msgpack.encode(game.film_for(rules)), type=Film)


def arena(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        _check_rules("rtb", with_files_read({"arena": saved(scratch / "own.arena", data).name}, scratch))

    others = "scale 2 boundary 0 0 9 9 arc 1 1 5 5 1 2 -1 1 poly_curve 1 1 1 0 0 1 0 L 2 T 90 A 1 1 C"
    seeds = [text.encode() for text in (*built_in_arenas().values(), others)]
    return Target(read, seeds, words, [f"fracas_games.rtb.{name}" for name in ("arena", "drawing")])


def rules(scratch: Path) -> Target:
    """A game's name, and then a line for each `--set`."""

    def read(data: bytes) -> None:
        game, *lines = typed(data).split("\n")
        _check_rules(game, dict(line.partition("=")[::2] for line in lines))

    seeds = [
        "\n".join([name, *(f"{rule}={value}" for rule, value in msgspec.to_builtins(game.rules()).items())])
        for name, game in declarations().items()
    ]
    return Target(read, [seed.encode() for seed in seeds], words, [_ERRORS])


def tournament(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        event = read_event(saved(scratch / "event.toml", data))
        assert msgspec.json.decode(msgspec.json.encode(event), type=type(event)) == event  # As it is stored.
        count_matches(make_draw(event, 2 if event.sprt else len(event.bots), 1))

    seeds = [(ROOT / "examples/demo.toml").read_bytes(), *((_EVENT + one).encode() for one in _FORMATS)]
    return Target(read, seeds, words, [_ERRORS, read_event.__module__, make_draw.__module__])


def bot_file(scratch: Path) -> Target:
    def read(data: bytes) -> None:
        saved(scratch / "bot.toml", data)
        entry = folder_entry(scratch, "")
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(entry), type=type(entry)) == entry
        assert "\0" not in "".join([*entry.command, *entry.sources, entry.game])

    return Target(read, [_BOT_FILE, b'run = ["./bot"]'], words, [_ERRORS, folder_entry.__module__])


def bot_options(scratch: Path) -> Target:
    """A game's name, a space and a BOT. No file that it names is opened, since a gun's would be run."""

    def read(data: bytes) -> None:
        game, _, bot = typed(data).partition(" ")
        (entry,) = resolve_entries([bot], find_game(game).name, None)
        anchored(entry.options, entry.builtin, scratch)
        assert "\0" not in "".join(bot_environment(entry, {}).values())
        if any(names_file(*option) for option in entry.options):
            raise FracasError("It names a file.")
        if entry.builtin:
            load_bot(entry.command[-1], dict(entry.options)).fresh_memory().check()

    seeds = [b"tanks @alice"]
    for game in declarations():
        for name, entry_point in builtin_bots(game).items():
            bot = load_bot(entry_point.value, {})
            if options := _usual_options(bot):
                seeds.append(f"{game} {name}:{options}".encode())
    return Target(read, seeds, words, [_ERRORS, "fracas_protocol.bot_options", anchored.__module__])


def _usual_options(bot: object) -> str:
    from fracas.bot import _option_names

    memory = bot.fresh_memory()
    usual = {name: getattr(memory, name) for name in sorted(_option_names(bot.memory))}
    plain = {name: str(value) for name, value in usual.items() if value is not None}
    return ",".join(f"{name}={value}" for name, value in plain.items() if not names_file(name, value))


def roster(scratch: Path) -> Target:
    seeds = ['name\nZoë\n"Lovelace, Ada"\n', "Class 7b;;\r\nNo;Bot;Mark\r\n1;Ada;1,5\r\n", "a\tname\n1\tAda"]
    return Target(read_roster, [seed.encode() for seed in seeds], words, [read_roster.__module__])


def address(scratch: Path) -> Target:
    """They are only parsed."""

    def read(data: bytes) -> None:
        found = parse_broker(typed(data)).address if b"//" in data else parse_address(typed(data))
        found.host.encode("idna")  # As sockets will, and not with an OSError.

    seeds = [b"localhost:7411", b"[::1]:7411", b"127.0.0.1", b"mqtt://user:word@localhost:1883"]
    return Target(read, seeds, words, [parse_address.__module__, parse_broker.__module__])
