"""Follows the architecture page's "Add a hazard" to the letter, in a copy of the project."""

import re
import shutil
import subprocess
import sys

from tools.lock import Lock
from tools.manual import DOCS, ROOT

STEP = re.compile(r"^(Create|Add this to the end of) `(.+?)`:\n\n```python\n(.*?)^```", re.M | re.S)
COMMAND = re.compile(r"^\.venv/bin/python (.+)", re.M)
BYSTANDERS = ("tests/fixtures", "tests/lock", "tests/bot/cogs/test_command_tree.py")
"""Tests that look at every hazard, and must not need editing for a new one."""


def test_the_worked_hazard_takes_a_module_a_cog_and_a_test_file_and_passes(tmp_path):
    page = (DOCS / "architecture.md").read_text(encoding="utf-8").partition("## Add a hazard")[2]
    for package in ("bot", "rules_engine", "tests", "tools"):
        shutil.copytree(ROOT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    shutil.copy(ROOT / "pyproject.toml", tmp_path)

    steps = STEP.findall(page)
    assert [name.split("/")[0] for _, name, _ in steps] == ["rules_engine", "bot", "tests"]
    for verb, name, code in steps:
        assert (tmp_path / name).exists() == (verb != "Create")
        with (tmp_path / name).open("a", encoding="utf-8") as file:
            file.write(code)

    def python(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    lock, test = map(str.split, COMMAND.findall(page))
    python(*lock)
    assert "Sandstorm.choke()" in (tmp_path / Lock().additions.relative_to(ROOT)).read_text("utf-8")
    said = python(*test, *BYSTANDERS, "-v")
    assert len(re.findall(r"test_sandstorm\.py::\w+ PASSED", said)) == 2
