"""The lock on the stored format. `make lock` adds to it, and a test holds the code to it."""

from collections.abc import Set
from dataclasses import dataclass
from pathlib import Path

import rules_engine.format
from tools.lock import facts
from tools.lock.facts import Fact

FOLDER = Path(rules_engine.format.__file__).parent


class Broken(Exception):
    """The code and the lock disagree. The message says how, and what to do."""


@dataclass(frozen=True)
class Lock:
    version: int = rules_engine.format.VERSION
    folder: Path = FOLDER

    @property
    def original(self) -> Path:
        return self.folder / f"version-{self.version}.lock"

    @property
    def additions(self) -> Path:
        return self.original.with_suffix(".additions")

    def check(self, today: Set[Fact]) -> None:
        """Require that today's format has only added to the lock, and that the lock has it all."""
        if new := self._unrecorded(today):
            lines = "\n".join(map(str, sorted(new)))
            raise Broken(
                f"These are not in the lock of format version {self.version}. Run `make lock`, and "
                f"commit the result.\n{lines}"
            )

    def record(self, today: Set[Fact]) -> Set[Fact]:
        """Write down what is new, and return it. No line is ever taken out."""
        new = self._unrecorded(today)
        if not self.original.exists():
            facts.write(self.original, new)
        elif new:
            facts.write(self.additions, {*_read(self.additions), *new})
        return new

    def _unrecorded(self, today: Set[Fact]) -> Set[Fact]:
        locked = _read(self.original) | _read(self.additions)
        if breaches := facts.breaches(locked, today):
            lines = "\n".join(breaches)
            raise Broken(
                f"What format version {self.version} saved would be unreadable, or would change "
                "its meaning. Take these changes back, or else raise VERSION in "
                f"rules_engine/format, upgrade the old data, and run `make lock`.\n{lines}"
            )
        return today - locked


def _read(path: Path) -> set[Fact]:
    return facts.read(path) if path.exists() else set()
