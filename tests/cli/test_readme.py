import re
from pathlib import Path

from support import fracas_json

ROOT = Path(__file__).parents[2]


def test_the_readmes_bot_destroys_a_sitting_duck(tmp_path):
    (source,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    (tmp_path / "mine.py").write_text(source)
    result = fracas_json("match", "tanks", tmp_path / "mine.py", "sitting-duck", "--rounds", 5, "--seed", 1)
    assert [player["wins"] for player in result["players"]] == [5, 0]


def test_every_link_between_pages_leads_somewhere():
    for page in [*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md"), ROOT / "protocol/README.md"]:
        for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
