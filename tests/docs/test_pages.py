"""Every page of the manual is held to the product. `manual.py` says how to mark a block."""

import ast
import json
import pkgutil
import re
import shlex
import textwrap
import tomllib
from urllib.parse import unquote, urlsplit

import pytest
import typer

from fracas_cli.main import app
from fracas_games.game import find_game
from fracas_protocol.declaration import declarations
from manual import PAGES, ROOT, Page

FRACAS = typer.main.get_command(app)
OPTION = r"(?<![\w-])--[a-z][\w-]*"
FOLLOWED_ELSEWHERE = {"docs/add-a-game.md"}  # By `test_sumo.py`.


def options_of(command):
    return {"--help"}.union(*(one.opts + one.secondary_opts for one in command.params))


def all_options(command):
    return options_of(command).union(*map(all_options, getattr(command, "commands", {}).values()))


def fracas_lines(script):
    """The arguments of each `fracas` in a shell script, also after a prefix such as `docker compose exec`."""
    for line in script.replace("\\\n", " ").splitlines():
        if found := re.search(r"^[^#]*?(?:^|[\s/])fracas (.*?)(?:\s(?:\d?>|<|\||&|;).*)?$", line):
            yield shlex.split(found[1], comments=True)


def command_of(words):
    """The command that the words name, and those that are left for it."""
    command = FRACAS
    while hasattr(command, "commands") and words and re.fullmatch(r"[a-z][a-z-]*", words[0]):
        assert words[0] in command.commands, f"There is no command {words[0]!r}."
        command, words = command.commands[words[0]], words[1:]
    return command, words


def check_mention(words):
    """In a sentence or a synopsis, arguments may be left out or be placeholders."""
    command, rest = command_of(words)
    unknown = set(re.findall(OPTION, " ".join(rest))) - all_options(command)
    assert not unknown, f"fracas {shlex.join(words)}"


def check_line(words):
    if "--help" in words or any(word.startswith("[") for word in words):
        return check_mention(words)
    command, rest = command_of(words)
    given = command.make_context(command.name, rest).params
    if command.name == "match" and not (ROOT / "examples" / given["game"]).is_dir():
        rules = dict(rule.split("=", 1) for rule in given["rules"] or ())
        from_files = dict(declarations()[given["game"]].file_rules)
        find_game(given["game"]).make_rules({key: rules[key] for key in rules.keys() - from_files})


def check_python(source):
    """What it takes from our packages must be there."""
    nodes, ours = list(ast.walk(ast.parse(textwrap.dedent(source)))), {}
    for node in nodes:
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            ours |= {one.asname or one.name: prefix + one.name for one in node.names}
    ours = {name: path for name, path in ours.items() if path.startswith("fracas")}
    used = [
        f"{ours[node.value.id]}.{node.attr}"
        for node in nodes
        if isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in ours
    ]
    for path in [*ours.values(), *used]:
        pkgutil.resolve_name(path)


def check_commands(page):
    for block in page.blocks:
        for words in fracas_lines(block.text) if block.language == "sh" else ():
            check_line(words)
    for span in page.code_spans:
        if span.startswith("fracas "):
            check_mention(span.split()[1:])


def check_lone_options(page):
    """One that is not ours must be a benchmark's, or be shown in some other program's command."""
    others = [path.read_text() for path in ROOT.glob("benchmarks/**/*.py")]
    others += [block.text for block in page.blocks] + [one for one in page.code_spans if one[0] != "-"]
    known = all_options(FRACAS) | set(re.findall(OPTION, " ".join(others)))
    assert {found[0] for span in page.code_spans if (found := re.match(OPTION, span))} <= known


def check_samples(page):
    readers = {"python": check_python, "toml": tomllib.loads, "json": json.loads}
    for language, marks, text in page.blocks:
        assert marks.keys() <= {"run", "save", "file"}
        if "file" in marks:
            assert text == (ROOT / marks["file"]).read_text("utf-8"), f"It differs from {marks['file']}."
        elif language in readers:
            readers[language](text)


def check_links(page):
    for link in map(urlsplit, page.links):
        if not link.scheme:
            target = page.path.parent / unquote(link.path) if link.path else page.path
            assert target.exists(), f"There is no {link.path}."
            if link.fragment and target.suffix == ".md":
                assert unquote(link.fragment) in Page(target).anchors, f"There is no {link.geturl()}."


def check_paths(page):
    code = " ".join([*page.code_spans, *(block.text for block in page.blocks if block.language == "sh")])
    folders = r"\.ci|benchmarks|bots|clients|docker|docs|examples|protocol|server|tests"
    for path in re.findall(rf"(?<![\w/.-])(?:{folders})/[\w./-]*", code):
        if not re.search(r"\b[A-Z]+\b", path):  # A placeholder.
            assert (ROOT / path).exists(), f"There is no {path}."


@pytest.mark.parametrize(
    "check", [check_commands, check_lone_options, check_samples, check_links, check_paths]
)
@pytest.mark.parametrize("page", PAGES, ids=str)
def test_what_a_page_names_exists(page, check):
    check(page)


@pytest.mark.parametrize(
    "page",
    [
        one
        for one in PAGES
        if any("run" in block.marks for block in one.blocks) and str(one) not in FOLLOWED_ELSEWHERE
    ],
    ids=str,
)
def test_a_page_can_be_followed(page, tmp_path):
    page.follow(tmp_path)


def test_every_page_can_be_reached_from_the_readme():
    reached, waiting = set(), [ROOT / "README.md"]
    while waiting:
        if (path := waiting.pop().resolve()) not in reached and path.suffix == ".md":
            reached.add(path)
            waiting += [
                path.parent / link.path for link in map(urlsplit, Page(path).links) if not link.scheme
            ]
    assert not [
        str(page) for page in PAGES if page.path.parent != ROOT and page.path.resolve() not in reached
    ]


@pytest.mark.parametrize(
    ("check", "text", "complaint"),
    [
        (check_commands, "```sh\nfracas match tanks a b --round 3\n```", "--round"),
        (check_commands, "```sh\nfracas match tanks a b --rounds few  # A comment.\n```", "integer"),
        (check_commands, "```sh\nfracas match tanks a b --set widht=900\n```", "widht"),
        (check_commands, "```sh\ndocker compose exec server fracas admin code > out\n```", "code"),
        (check_commands, "Use `fracas tournament run --sever URL`.", "--sever"),
        (check_lone_options, "Add `--wach`.", "--wach"),
        (check_samples, "```python\nfrom fracas import tanks\ntanks.robot(1)\n```", "robot"),
        (check_samples, "```toml\nname = mine\n```", "Invalid value"),
        (check_samples, "```toml file=examples/demo.toml\nname = 'x'\n```", "differs"),
        (check_links, "# Top\n[a](#top), [b](#bottom)", "#bottom"),
        (check_links, "![a](gone.gif)", "gone.gif"),
        (check_paths, "Run `python benchmarks/gone.py`.", "gone.py"),
        (lambda page: page.follow(page.path.parent), "```sh run\nls gone\ntrue\n```", "gone"),
    ],
)
def test_a_stale_page_is_noticed(check, text, complaint, tmp_path):
    (tmp_path / "page.md").write_text(text)
    with pytest.raises(Exception, match=complaint):
        check(Page(tmp_path / "page.md"))
