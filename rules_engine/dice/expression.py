"""Dice expressions as players spell them: `3d+2`, `6dx2`, `d%`, `4dF`, `5d4!`, `4d6dl1`, `1d6/2`.

An expression is a sum of terms, and a term is a number, a pool of dice or a bracketed sum, times
or divided by any whole numbers. Parsing multiplies the brackets out, so that rolling is one pass
over a flat tuple of pools. Only a division, which rounds down, keeps its own pools together. A `d`
with no sides is a d6, as in GURPS.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from rules_engine.dice.sources import D6, FUDGE, Dice
from rules_engine.errors import Refusal

MAX_DICE = 1_000
MAX_LENGTH = 200
MAX_SIDES = 1_000_000
MAX_NUMBER = 1_000_000_000

_EXAMPLES = "Write dice like 3d, 2d6+1, 6dx2, 1d6/2, d20, 5d4!, 4d6kh3 or 4d6dl1."
_TOKEN = re.compile(
    r"""( ([0-9]*) \s* d (?: \s* ([0-9]+|%|f) )? (?: \s* (!) )?
          (?: \s* (k[hl]?|d[hl]) \s* ([0-9]*) )? )
      | ([0-9]+)
      | (\S)""",
    re.VERBOSE,
)
_SIGNS = {"+": 1} | dict.fromkeys("-−‐‑‒–—－", -1)
_OPERATORS = dict.fromkeys("x×*", "×") | dict.fromkeys("/÷", "/")
_NAMED_DICE = {"": D6, "%": range(1, 101), "f": FUDGE}


class Roll(Struct, frozen=True, gc=False):
    total: int
    faces: tuple[int, ...]
    """Every face in the order drawn, dropped dice included."""


class Pool(Struct, frozen=True, gc=False):
    """Like dice, whose sum counts `factor` times."""

    count: int
    faces: range
    open_ended: bool
    keep: int
    """How many of the highest dice count; if negative, of the lowest; if zero, all."""
    factor: int = 1

    def roll(self, dice: Dice, drawn: list[int]) -> int:
        """The pool's share of the total. Its faces are added to `drawn`."""
        if self.open_ended:
            values = [self._roll_open_ended(dice, drawn) for _ in range(self.count)]
        else:
            values = dice.draw(self.count, self.faces)
            drawn += values
        return self.total(values)

    def total(self, values: Sequence[int]) -> int:
        if keep := self.keep:
            values = sorted(values, reverse=keep > 0)[: abs(keep)]
        return sum(values) * self.factor

    def _roll_open_ended(self, dice: Dice, drawn: list[int]) -> int:
        value = 0
        while True:
            [face] = dice.draw(1, self.faces)
            drawn.append(face)
            value += face
            if face != self.faces[-1]:
                return value


class Quotient(Struct, frozen=True, gc=False):
    """A sum that is divided and rounded down, and then counts `factor` times."""

    pools: "tuple[Pool | Quotient, ...]"
    constant: int
    divisor: int
    factor: int = 1

    @property
    def count(self) -> int:
        return sum(pool.count for pool in self.pools)

    def roll(self, dice: Dice, drawn: list[int]) -> int:
        total = self.constant + sum(pool.roll(dice, drawn) for pool in self.pools)
        return total // self.divisor * self.factor


Part = Pool | Quotient


class Expression(Struct, frozen=True, gc=False):
    text: str
    """The canonical spelling, which parses to an equal expression."""
    dice: int
    """How many dice are thrown, before any is rolled again."""
    pools: tuple[Part, ...]
    constant: int

    def roll(self, dice: Dice) -> Roll:
        total = self.constant
        drawn: list[int] = []
        for pool in self.pools:
            total += pool.roll(dice, drawn)
        return Roll(total, tuple(drawn))


@lru_cache(maxsize=1024)
def parse(text: str) -> Expression:
    """Read an expression, or raise `Refusal`. The total that it rolls may be negative."""
    if len(text) > MAX_LENGTH:
        raise Refusal(
            f"That is {len(text):,} characters of dice, and the limit is {MAX_LENGTH}. Shorten it."
        )
    tokens = _TOKEN.findall(text.lower())
    tokens.reverse()
    spelling, pools, constant = _read_sum(tokens, text, bracketed=False)
    count = 0
    for pool in pools:
        count += pool.count
    if count > MAX_DICE:
        raise _too_many(count)
    return Expression(spelling, count, tuple(pools), constant)


def _read_sum(
    tokens: list[tuple[str, ...]], text: str, *, bracketed: bool
) -> tuple[str, list[Part], int]:
    """Pop one sum off `tokens`, and give its spelling, its pools and its constant."""
    spelling = ""
    pools: list[Part] = []
    constant = 0
    while True:
        sign = 1
        while tokens and tokens[-1][-1] in _SIGNS:
            sign *= _SIGNS[tokens.pop()[-1]]
        term, term_pools, term_constant = _read_term(tokens, text, sign)
        spelling += f"-{term}" if sign < 0 else f"+{term}" if spelling else term
        pools += term_pools
        constant += term_constant
        if not tokens:
            if bracketed:
                raise _unreadable(text, "a bracket is not closed")
            return spelling, pools, constant
        symbol = tokens[-1][-1]
        if bracketed and symbol == ")":
            tokens.pop()
            return spelling, pools, constant
        if symbol not in _SIGNS:
            raise _unreadable(text, f'"{symbol}" is out of place' if symbol else "a + is missing")


def _read_term(tokens: list[tuple[str, ...]], text: str, sign: int) -> tuple[str, list[Part], int]:
    """Pop one product off `tokens`. At most one of its parts may hold dice."""
    spelling = operator = ""
    pools: list[Part] = []
    constant = factor = 1  # The first is of the part that holds dice; the rest make the second.
    while True:
        if not tokens:
            raise _unreadable(text, "it stops short" if text.strip() else "it is empty")
        pool, count, sides, bang, end, keep, number, symbol = tokens.pop()
        inner: list[Part] | None = None
        if number:
            part, value = number.lstrip("0") or "0", int(number)
        elif pool:
            part, made = _pool(count, sides, bang, end, keep)
            inner, value = [made], 0
        elif symbol == "(":
            part, inner, value = _read_sum(tokens, text, bracketed=True)
            part = f"({part})"
        else:
            raise _unreadable(text, f'"{symbol}" is out of place')
        spelling += part
        if operator == "/":
            if inner or value < 1:
                raise _unreadable(text, "it can be divided only by a number above 0")
            pools, constant = _divided(*_multiplied(pools, constant, factor), value, text)
            factor = 1
        elif not inner:
            factor *= value
        elif pools:
            raise _unreadable(text, "dice can be multiplied only by a number")
        else:
            pools, constant, factor = inner, value, factor * constant
        if not tokens or tokens[-1][-1] not in _OPERATORS:
            break
        operator = _OPERATORS[tokens.pop()[-1]]
        spelling += operator
    if factor != 1 or sign != 1:
        pools, constant = _multiplied(pools, constant, factor * sign)
    return spelling, pools, constant


def _multiplied(pools: list[Part], constant: int, factor: int) -> tuple[list[Part], int]:
    constant *= factor
    too_large = abs(constant) > MAX_NUMBER
    if pools:
        pools = [replace(each, factor=each.factor * factor) for each in pools]
        too_large |= any(abs(each.factor) > MAX_NUMBER for each in pools)
    if too_large:
        raise Refusal(f"Numbers in a dice roll go up to {MAX_NUMBER:,}. Use a smaller one.")
    return pools, constant


def _divided(pools: list[Part], constant: int, divisor: int, text: str) -> tuple[list[Part], int]:
    if pools:
        return [Quotient(tuple(pools), constant, divisor)], 0
    if constant % divisor:
        # Rounded down, the half in 1/2x1d6 would be nothing.
        raise _unreadable(text, f"{constant}/{divisor} is not whole, so divide the dice instead")
    return [], constant // divisor


@lru_cache(maxsize=1024)
def _pool(count: str, sides: str, bang: str, end: str, keep: str) -> tuple[str, Pool]:
    """A pool's spelling and meaning, from the parts of its token."""
    number = int(count or 1)
    if number > MAX_DICE:
        raise _too_many(number)
    faces = _NAMED_DICE.get(sides) or range(1, int(sides) + 1)
    if not 1 < faces.stop <= MAX_SIDES + 1:
        raise Refusal(f"A die has from 1 to {MAX_SIDES:,} sides, so there is no d{sides}.")
    if bang and len(faces) == 1:
        raise Refusal("An open-ended d1 would be rolled again for ever. Leave out the !.")
    spelling = f"{number}d{'F' if sides == 'f' else len(faces) if sides else ''}{bang}"
    kept = 0
    if end:
        chosen, end = int(keep or 1), end.ljust(2, "h")
        kept = _kept(spelling, number, end, chosen)
        spelling += f"{end}{chosen}"
    return spelling, Pool(number, faces, bool(bang), kept)


def _kept(spelling: str, number: int, end: str, chosen: int) -> int:
    """A pool's `keep`. To drop the lowest is to keep the highest of the rest."""
    if end in ("kh", "kl"):
        if not 1 <= chosen <= number:
            raise Refusal(f"{spelling} cannot keep {chosen:,}. Keep at least 1, and at most all.")
        return chosen if end == "kh" else -chosen
    if not 1 <= chosen < number:
        raise Refusal(f"{spelling} cannot drop {chosen:,}. Drop at least 1, and leave at least 1.")
    return number - chosen if end == "dl" else chosen - number


def _unreadable(text: str, cause: str) -> Refusal:
    return Refusal(f'"{text.strip()}" is not a dice roll: {cause}. {_EXAMPLES}')


def _too_many(count: int) -> Refusal:
    return Refusal(f"That is {count:,} dice, and the limit is {MAX_DICE:,}. Roll fewer.")
