"""Finding what a person meant by a name: any letter case, exact before prefix, never a guess."""

import re
import unicodedata
from collections.abc import Callable, Collection, Iterable
from functools import lru_cache
from typing import TypeVar

from rules_engine.errors import Refusal

T = TypeVar("T")

MAX_NAME = 64
_LISTED = 25
_SEPARATORS = re.compile(r"[\s_()]+|(?<=\w)-(?=\w)")
# The accents of European alphabets, and the letters that do not come apart into one and an accent.
_UNACCENTED = str.maketrans(
    dict.fromkeys(map(chr, range(0x300, 0x370)), "")
    | {"æ": "ae", "œ": "oe", "þ": "th", "ð": "d", "đ": "d", "ħ": "h", "ı": "i", "ł": "l", "ø": "o"}
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """The form in which names are compared. Some stored keys are in this form."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    return _SEPARATORS.sub(" ", plain).strip()


@lru_cache(maxsize=4096)
def loosen(text: str) -> str:
    """As `fold`, without accents: for finding a name, never for telling two apart."""
    parts = unicodedata.normalize("NFD", fold(text))
    return unicodedata.normalize("NFC", parts.translate(_UNACCENTED))


def clean(text: str, what: str = "name", limit: int = MAX_NAME) -> str:
    """A name as it is kept: on one line, not empty and not too long."""
    name = " ".join(text.split())
    if not any(unicodedata.category(letter)[0] not in "CZ" for letter in name):
        raise Refusal(f"The {what} is empty. Type at least one character.")
    if len(name) > limit:
        raise Refusal(f"A {what} can be at most {limit:,} characters; that one has {len(name):,}.")
    return name


def pick(text: str, items: Iterable[T], what: str, name: Callable[[T], str] = str) -> T:
    """The one item that `text` names. An exact match beats a prefix, which beats a later word.

    At each of those steps, a match with the accents as typed beats one without.
    """
    named = [(name(item), item) for item in items]
    matches = _best_matches(text, named)
    if len(matches) == 1:
        return matches[0]
    typed = text.strip()[:MAX_NAME]
    if matches:
        raise Refusal(f'"{typed}" could be {listing(map(name, matches), "or")}. Say which {what}.')
    if not named:
        raise Refusal(f'There is no {what} "{typed}", nor any other just now.')
    choices = listing((each for each, _ in named), "or")
    raise Refusal(f'There is no {what} "{typed}". Choose {choices}.')


def _best_matches(text: str, named: list[tuple[str, T]]) -> list[T]:
    for fits in (str.__eq__, _begins, _begins_a_word):
        for form in (fold, loosen):
            wanted = form(text)
            if matches := [item for name, item in named if fits(form(name), wanted)]:
                return matches
    return []


def _begins(name: str, wanted: str) -> bool:
    return bool(wanted) and name.startswith(wanted)


def _begins_a_word(name: str, wanted: str) -> bool:
    return bool(wanted) and f" {wanted}" in name


def only(names: Collection[str], option: str) -> str:
    """What an option that was left out must mean, since there is nothing else."""
    if len(names) > 1:
        raise Refusal(f"Say which with {option}: {listing(names, 'or')}.")
    return next(iter(names))


def listing(words: Iterable[str], conjunction: str = "and") -> str:
    """`a, b and c`, cut short when there are many."""
    every = list(words)
    if len(every) > _LISTED:
        every[_LISTED - 1 :] = [f"{len(every) - _LISTED + 1} more"]
    if len(every) <= 1:
        return "".join(every)
    return f"{', '.join(every[:-1])} {conjunction} {every[-1]}"
