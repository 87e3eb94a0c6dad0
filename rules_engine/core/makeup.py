"""Which of a character's rules have anything to say to each question.

That depends only on the rules' classes, and few line-ups of classes ever occur, so it is worked
out once for each. An answer is a mask for `itertools.compress`, and is empty if it picks nothing.
"""

from collections.abc import Callable
from functools import cache, lru_cache

from rules_engine.core.rule import Rule

Question = type | str | tuple[str, str]
"""A class, for its instances; the name of a member of `Rule`, for those that override it; or two
names, for those that override the first and not the second."""


class _Masks(dict[Question, bytes]):
    __slots__ = ("_kinds",)

    def __init__(self, kinds: tuple[type[Rule], ...]) -> None:
        self._kinds = kinds

    def __missing__(self, question: Question) -> bytes:
        mask = bytes(map(_test(question), self._kinds))
        self[question] = mask = mask.rstrip(b"\0")
        return mask


class Makeup:
    __slots__ = ("marks", "masks")

    def __init__(self, kinds: tuple[type[Rule], ...]) -> None:
        self.masks = _Masks(kinds)
        fixed = (kind for kind in set(kinds) if kind.bears is Rule.bears)
        self.marks = frozenset[str]().union(*(kind.marks for kind in fixed))
        """Those that are borne whatever the rules' fields hold."""


makeup_of = lru_cache(maxsize=2048)(Makeup)


@cache
def _test(question: Question) -> Callable[[type], bool]:
    if isinstance(question, tuple):
        has, also_has = map(_test, question)
        return cache(lambda kind: has(kind) and not also_has(kind))
    if isinstance(question, str):
        return cache(lambda kind: getattr(kind, question) is not getattr(Rule, question))
    return cache(lambda kind: issubclass(kind, question))
