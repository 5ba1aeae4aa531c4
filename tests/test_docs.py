"""The manual leads where it says, and its promises about the public surface hold."""

import csv
import re
import shutil
from pathlib import Path

import pytest

from pipelines.league.layout import BACKED_UP, DERIVED, PRIVATE, parts

ROOT = Path(__file__).parents[1]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")]:
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text(encoding="utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def test_the_python_example_runs(tmp_path, monkeypatch):
    shutil.copytree(ROOT / "data", tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"(?s)```python\n(.*?)```", REFERENCE)[1], names)
    with names["file"].open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file))
    assert (names["standings"].height, names["report"].refused) == (len(rows), [])
    assert names["ladder"]["events"].sum() == len(rows)


@pytest.mark.parametrize(
    "command",
    ["show", "results", "log", "season", "factions", "backtest", "names review", "labels list"],
)
def test_a_table_has_its_listed_columns(cli, demo_league, command):
    listed = re.search(rf"(?m)^\| `{command}`.*?\| `([\w,]+)`", REFERENCE)[1].split(",")
    rows = cli(*command.split(), "--csv", "--league", demo_league.root).rows
    assert set(listed) <= set(rows[0])


def test_the_list_of_a_leagues_folder_agrees_with_its_layout():
    section = REFERENCE.partition("## The league's folder")[2].partition("\n## ")[0]
    listed = {
        name: traits.strip()
        for names, traits in re.findall(r"(?m)^\| (`.*?) \|.*\|(.*)\|$", section)
        for name in re.findall("`(.*?)`", names)
    }
    words = {PRIVATE: "private", BACKED_UP: "backed up", DERIVED: "derived"}
    assert listed == {
        part.name: ", ".join(word for trait, word in words.items() if trait in part.traits)
        for part in parts()
    }
