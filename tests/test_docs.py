"""The manual leads where it says, and its promises about the public surface hold."""

import csv
import re
import shutil
import tomllib
from pathlib import Path

import pytest
import typer

from ladder.rules import Rules
from pipelines.cli.program import program_for
from pipelines.league.layout import BACKED_UP, DERIVED, PRIVATE, parts

ROOT = Path(__file__).parents[1]
PAGES = [*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), *ROOT.glob("data/*.md")]
REFERENCE = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")


def anchors(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text(encoding="utf-8"))
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in PAGES:
        for link in re.findall(r'(?:\]\(|src=")(?!http)([^)"]+)', page.read_text(encoding="utf-8")):
            path, _, anchor = link.partition("#")
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {link}")
    assert broken == []


def shown(pattern):
    pages = (page for page in PAGES if page.stem not in ("benchmarks", "contributing"))
    found = [each for page in pages for each in re.findall(pattern, page.read_text("utf-8"))]
    assert found
    return found


def flags_of(command):
    return {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}


def test_every_command_that_is_shown_exists_with_its_flags():
    program = typer.main.get_command(program_for(""))
    table = REFERENCE.partition("## Commands")[2].partition("\n## ")[0]
    lines = shown(r"(?m)(?:^|^   |`)ladder ([a-z-][^`#|\n]*)") + re.findall(
        r"(?m)^\| `(.*?)`", table
    )
    for line in lines:
        command, words = program, line.split()
        while hasattr(command, "commands") and words and words[0][0].islower():
            assert words[0] in command.commands, line
            command = command.commands[words.pop(0)]
        assert set(re.findall(r"--[a-z-]+", line)) <= {"--help", *flags_of(command)}, line


def test_every_flag_that_is_named_alone_belongs_to_a_command():
    commands, flags = [typer.main.get_command(program_for(""))], {"--help", "--prefer-binary"}
    for command in commands:
        flags |= flags_of(command)
        commands += getattr(command, "commands", {}).values()
    assert set(shown(r"`(--[a-z-]+)")) - flags == set()


def test_every_setting_that_is_shown_is_taken():
    for example in map(tomllib.loads, shown(r"(?s)```toml\n(.*?)```")):
        if not example.keys() & {"auth", "based_on"}:  # secrets.toml, and a format's file
            Rules.model_validate(example)
    settings = Rules().model_dump()
    for table, name in shown(rf"`({'|'.join(settings)})\.(?!json|duckdb)(\w+)"):
        assert name in settings[table]


def test_the_version_is_the_changelogs_latest(cli):
    latest = re.search(r"(?m)^## (.*)", (ROOT / "CHANGELOG.md").read_text(encoding="utf-8"))[1]
    outcome = cli("--version")
    assert (outcome.code, outcome.out) == (0, f"ladder {latest}\n")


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
