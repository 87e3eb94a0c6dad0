"""Where die faces come from. A die is the `range` of its faces."""

from collections.abc import Iterable
from functools import cache
from random import Random
from typing import Protocol

D4 = range(1, 5)
D6 = range(1, 7)
D10 = range(1, 11)
FUDGE = range(-1, 2)

_BATCH = 256


class Dice(Protocol):
    def draw(self, count: int, faces: range) -> list[int]:
        """Roll `count` dice that have these faces."""


class SeededDice:
    """Fair dice. The same seed and the same calls give the same faces.

    Small dice are rolled ahead in batches, by translating random bytes to faces, so that a draw
    is little more than a list slice.
    """

    __slots__ = ("_random", "_stocks")

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)
        self._stocks: dict[range, list[int]] = {}

    def draw(self, count: int, faces: range) -> list[int]:
        stock = self._stocks.get(faces)
        if stock is None:
            if not (faces[0] >= -128 and faces[-1] < 128):  # A face must fit a signed byte.
                return [self._random.choice(faces) for _ in range(count)]
            stock = self._stocks[faces] = []
        while len(stock) < count:
            batch = self._random.randbytes(_BATCH).translate(*_byte_table(faces))
            stock += memoryview(batch).cast("b").tolist()
        drawn = stock[:count]
        del stock[:count]
        return drawn

    def toss(self, coins: int) -> int:
        """So many fair coins, as the bits of one number."""
        return self._random.getrandbits(coins)


@cache
def _byte_table(faces: range) -> tuple[bytes, bytes]:
    """Each byte's face, and the leftover bytes to discard because they would favour low faces."""
    sides = len(faces)
    table = bytes(faces[byte % sides] % 256 for byte in range(256))
    return table, bytes(range(256 - 256 % sides, 256))


class ScriptError(Exception):
    """The scripted faces do not fit the dice that were rolled."""


class ScriptedDice:
    """The given faces in order, and after them the dice of `then`."""

    __slots__ = ("_then", "remaining")

    def __init__(self, faces: Iterable[int] = (), then: Dice | None = None) -> None:
        self.remaining = list(faces)
        self._then = then

    def push(self, *faces: int) -> None:
        """Add faces to the end of the script."""
        self.remaining += faces

    def draw(self, count: int, faces: range) -> list[int]:
        drawn = self.remaining[:count]
        for face in drawn:
            if face not in faces:
                raise ScriptError(f"The script's next face is {face}, but {_name(faces)} lacks it.")
        if missing := count - len(drawn):
            if self._then is None:
                raise ScriptError(f"The script ran out, {missing} short of {count}{_name(faces)}.")
            drawn += self._then.draw(missing, faces)
        del self.remaining[:count]
        return drawn


def _name(faces: range) -> str:
    return "dF" if faces == FUDGE else f"d{len(faces)}"


class RecordedDice:
    """Another source's dice, with every face drawn so far kept in `faces`."""

    __slots__ = ("_source", "faces")

    def __init__(self, source: Dice) -> None:
        self._source = source
        self.faces: list[int] = []

    def draw(self, count: int, faces: range) -> list[int]:
        drawn = self._source.draw(count, faces)
        self.faces += drawn
        return drawn
