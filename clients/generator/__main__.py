"""`python -m clients.generator`, from the top of the repository."""

import argparse
import json
import sys
from pathlib import Path

from fracas_protocol.declaration import Declaration, declarations
from fracas_protocol.schema import Schema, protocol_schema

from .languages import c, go, java, javascript, rust
from .model import read_games, read_messages
from .sampler import SAMPLER
from .vectors import vectors

LANGUAGES = {
    "c": c.files,
    "go": go.files,
    "java": java.files,
    "javascript": javascript.files,
    "rust": rust.files,
}


def client_files(schema: Schema, declared: list[Declaration]) -> dict[str, str]:
    messages, games = read_messages(schema), read_games(schema, declared)
    return {
        f"clients/{language}/{path}": text
        for language, files in LANGUAGES.items()
        for path, text in files(messages, games).items()
    }


def all_files(with_sampler: bool) -> dict[str, str]:
    games = [*declarations().values(), *[SAMPLER] * with_sampler]
    schema = protocol_schema(games)
    documents = {"protocol/schema.json": schema, "protocol/vectors.json": vectors()}
    return client_files(schema, games) | {
        path: json.dumps(document, indent=1, ensure_ascii=False) + "\n"
        for path, document in documents.items()
    }


def main() -> None:
    parser = argparse.ArgumentParser(description="Rewrite the schema, the vectors and the clients' types.")
    parser.add_argument("--check", action="store_true", help="change nothing, and fail if a file is stale")
    parser.add_argument("--into", type=Path, default=Path(__file__).parents[2], help="another checkout")
    parser.add_argument("--sampler", action="store_true", help="add the game that the test vectors play")
    arguments = parser.parse_args()
    stale = []
    for name, text in all_files(arguments.sampler).items():
        path = arguments.into / name
        if not path.exists() or path.read_text(encoding="utf-8") != text:
            stale.append(name)
            if not arguments.check:
                path.parent.mkdir(parents=True, exist_ok=True)
                path.write_text(text, encoding="utf-8", newline="\n")
                print("Wrote", name)
    if stale and arguments.check:
        sys.exit(f"Stale: {', '.join(stale)}. Run `python -m clients.generator`.")


main()
