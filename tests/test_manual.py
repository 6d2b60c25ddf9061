"""The manual's commands and examples work, and print what it says that they do."""

import re
import subprocess
import sys

import click
import pytest
from click.testing import CliRunner

from samples import ROOT
from snl_desktop.cli import main
from snl_desktop.files.loading import read_text

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.M | re.S)
    return [block for page in PAGES for block in pattern.findall(text_of(page))]


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("block", blocks("console"), ids=lambda block: block[2:40])
def test_commands(block, qapp):  # or `snl export` would start a lesser application
    for command in block.split("$ snl ")[1:]:
        line, *promised = command.splitlines()
        if "--time-limit" in line:  # these take minutes, and are the benchmark's to run whole
            line += " --time-limit 0.2"
        result = CliRunner().invoke(main, line, catch_exceptions=False)
        assert result.exit_code == 0, line
        printed = [row.split() for row in result.stdout.splitlines()]
        assert [row for row in promised if row.split() not in printed] == []


@pytest.mark.parametrize("block", blocks("python"), ids=lambda block: block[:20])
def test_python(block):
    assert subprocess.run([sys.executable, "-W", "error", "-c", block]).returncode == 0


def test_boards():
    assert read_text(*blocks("json")).board.name == "Rainy day"
    assert [read_text(block).board.jumps for block in blocks("text")] == [{3: 24, 77: 12}] * 3


def test_every_flag_is_described():
    page = text_of("docs/files.md").replace("[no-]", "")
    for command in main.commands.values():
        flags = [option.opts[0] for option in command.params if isinstance(option, click.Option)]
        assert [flag for flag in flags if f"`{flag}`" not in page] == []


def test_links_lead_somewhere():
    for page in PAGES:
        targets = re.findall(r"\]\(([^)#]+)", text_of(page))
        assert [target for target in targets if not (page.parent / target).exists()] == []
