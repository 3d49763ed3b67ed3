"""`fracas new`, from the checkout and from a wheel."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from fracas_cli import starters
from support import fracas, fracas_json

ROOT = Path(__file__).parents[2]


def contents(folder):
    return {name: file.read_bytes() for name, file in starters.files_under(folder).items()}


def test_what_it_says_to_type_next_works_and_the_starter_destroys_the_duck(tmp_path, warm_cache):
    assert fracas("new", "mine", cwd=tmp_path).stdout.endswith("  fracas match tanks mine walls\n")
    mine, _ = fracas_json("match", "tanks", "mine", "sitting-duck", "--seed", 1, cwd=tmp_path)["players"]
    assert (mine["name"], mine["outcome"], mine["wins"]) == ("mine", "ok", 10)
    assert mine["stats"]["bullet_damage"] > 900


def test_it_writes_nothing_if_any_file_is_in_the_way(tmp_path):
    (tmp_path / "bot.py").write_text("years of work")
    assert "bot.py exists already" in fracas("new", tmp_path, code=2).stderr
    assert contents(tmp_path) == {Path("bot.py"): b"years of work"}


def test_any_folder_name_gives_a_name_that_package_files_accept(tmp_path):
    fracas("new", tmp_path / '1 "Zoë"')
    assert (tmp_path / '1 "Zoë"' / "bot.py").read_text().startswith('"""bot-1-Zoe locks')


@pytest.mark.parametrize(
    ("option", "typo", "meant"), [("language", "jav", "java"), ("game", "tank", "tanks")]
)
def test_a_typo_is_named_with_the_nearest_choice(tmp_path, option, typo, meant):
    assert f"Did you mean '{meant}'" in fracas("new", tmp_path / "x", f"--{option}", typo, code=2).stderr
    assert not (tmp_path / "x").exists()


def test_a_folder_with_a_built_ins_name_is_never_silently_passed_over(tmp_path):
    assert "match tanks ./walls builtin:walls" in fracas("new", "walls", cwd=tmp_path).stdout
    refusal = fracas("match", "tanks", "walls", "crazy", cwd=tmp_path, code=2).stderr
    assert "Write ./walls for yours, or builtin:walls" in refusal


def test_a_wheel_holds_the_same_starters_and_no_build_output(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert not [name for name in wheel.namelist() if "node_modules" in name or "/target/" in name]
        wheel.extractall(tmp_path / "site")
    bundle = tmp_path / "site" / "fracas_cli" / starters.BUNDLE
    assert starters.languages(bundle) == ["c", "go", "java", "javascript", "python", "rust", "typescript"]
    for language in starters.languages(bundle):
        for listing in (starters.vendored_files, lambda client: starters.template_files(client, "tanks")):
            assert listing(bundle / language).keys() == listing(ROOT / "clients" / language).keys()
    (bundle / "typescript/starter/common/from-the-wheel").touch()
    fracas("new", tmp_path / "one", "--language", "typescript", env={"PYTHONPATH": tmp_path / "site"})
    fracas("new", tmp_path / "checkout" / "one", "--language", "typescript")
    os.remove(tmp_path / "one" / "from-the-wheel")
    assert contents(tmp_path / "one") == contents(tmp_path / "checkout" / "one")
