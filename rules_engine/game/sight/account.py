"""How one character stands now. Cards, digests, stops and `/status` all say it from here."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from rules_engine.core import Condition, Hazard, Penalty, Pool, RollTerms, Treatment
from rules_engine.core.condition import PASSES, Share
from rules_engine.core.events import Gravity
from rules_engine.game.sight.onlooker import Onlooker, Upcoming
from rules_engine.game.state.table import Character


@dataclass(frozen=True)
class Affliction:
    key: str
    tag: str
    name: str
    """In short, as `frostbite`."""
    label: str
    detail: str
    needs: str
    time_left: int | None
    gravity: Gravity
    secret: bool
    share: Share | None
    """The points that it stands for, if it is only a record of those."""


class Account:
    """It holds only what its onlooker may see, so an NPC's has no numbers for a player."""

    def __init__(self, onlooker: Onlooker, character: Character) -> None:
        self.onlooker = onlooker
        self.character = character
        self.c = onlooker.look(character)
        self.numbers = onlooker.sees_numbers(character)

    @cached_property
    def carried(self) -> list[Affliction]:
        """Everything with a name, gravest first."""
        seen = (f for f in self.onlooker.afflictions(self.c) if self.numbers or f.affliction)
        return sorted(map(self._affliction, seen), key=lambda found: -found.gravity)

    @cached_property
    def afflictions(self) -> list[Affliction]:
        """Each only once, however many causes it has. Two rulesets' namesakes stay apart."""
        named: dict[tuple[str, bool, str], Affliction] = {}
        tags = {found.tag for found in self.carried}
        for found in (found for found in self.carried if not found.share):
            name = found.tag.rpartition(".")[2]
            has_namesake = any(tag.endswith(f".{name}") for tag in tags - {found.tag})
            which = found.label, found.secret, found.tag * has_namesake
            first = named.setdefault(which, found)
            named[which] = replace(
                first, detail=first.detail or found.detail, needs=first.needs or found.needs
            )
        return list(named.values())

    @property
    def losses(self) -> list[Affliction]:
        return [found for found in self.carried if found.share]

    @property
    def worst(self) -> Affliction | None:
        """What they are dead, dying or unconscious of. The nearest death comes first."""
        grave = (found for found in self.afflictions if found.gravity)
        return min(
            grave, key=lambda a: (-a.gravity, a.time_left is None, a.time_left), default=None
        )

    @property
    def time_left(self) -> int | None:
        """The seconds until a certain death."""
        return min((a.time_left for a in self.carried if a.time_left is not None), default=None)

    @property
    def pools(self) -> list[Pool]:
        return self.onlooker.pools(self.c) if self.numbers else []

    @property
    def penalties(self) -> list[Penalty]:
        return self.onlooker.penalties(self.c) if self.numbers else []

    @cached_property
    def coming(self) -> list[Upcoming]:
        """Soonest first. Nothing comes to someone who is away."""
        coming = () if self.character.away else self.onlooker.upcoming(self.c)
        return [each for each in coming if not self._is_called_off(each)]

    @property
    def threats(self) -> list[Upcoming]:
        """What is coming that they should be warned of, other than a death that they are dying."""
        dying = {found.key for found in self.carried if found.gravity is Gravity.DYING}
        dire = (u for u in self.coming if u.spec.dire and self.numbers)
        return [u for u in dire if not (u.timer.is_deadline and u.rule.key in dying)]

    @property
    def under_way(self) -> list[Treatment]:
        return self.c.all(Treatment)

    def coming_in(self, hazard: Hazard) -> Iterator[Upcoming]:
        """What being in a hazard brings, or that one which has struck leads to."""
        for each in self.coming:
            rule = each.rule
            after_effect = hazard.lasting and isinstance(rule, Condition) and not rule.of_the_hazard
            slight = each.spec.quiet or each.title == PASSES
            if rule.hazard_id == hazard.hazard_id and not after_effect and not slight:
                yield each

    def terms(self, coming: Upcoming) -> RollTerms | None:
        """The roll that something will open with, as things stand."""
        if coming.spec.quiet or not self.numbers:
            return None
        return self.onlooker.terms(self.character, coming.timer)

    def _is_called_off(self, coming: Upcoming) -> bool:
        rule, is_death = coming.rule, coming.timer.is_deadline
        return is_death and isinstance(rule, Condition) and rule.time_left(self.c) is None

    def _affliction(self, found: Condition) -> Affliction:
        c, numbers = self.c, self.numbers
        return Affliction(
            found.key,
            found.tag,
            found.affliction,
            found.label(c),
            found.detail(c) if numbers else "",
            found.needs(c) if numbers and c.alive else "",
            found.time_left(c) if numbers and c.alive else None,
            found.gravity,
            found.hazard_id in c.world.secrets,
            found.share(),
        )
