"""Being treated in camp without asking."""

from rules_engine.core import Condition, Subject


class Nursing(Condition, frozen=True):
    @staticmethod
    def is_wanted(c: Subject) -> bool:
        return False

    @staticmethod
    def seek(c: Subject) -> None:
        pass
