"""A copy of the project, for rules that must not join the catalogue of the tests' own process."""

import shutil
import subprocess
import sys

from tools.manual import ROOT

UNWANTED = shutil.ignore_patterns("*.pyc.*", "*-pytest-*")
"""Bytecode is copied, unless it is half written, or pytest's, which keeps its source's path."""


class Project:
    def __init__(self, folder):
        self.folder = folder
        for package in ("bot", "rules_engine", "tests", "tools"):
            shutil.copytree(ROOT / package, folder / package, ignore=UNWANTED)
        shutil.copy(ROOT / "pyproject.toml", folder)

    def python(self, *arguments):
        """Run Python there, and return what it printed. It must succeed."""
        command = [sys.executable, *arguments]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout
