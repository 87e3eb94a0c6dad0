"""What a person could do for someone: who would do it, against what, and at what risk."""

from collections.abc import Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from rules_engine.core import By, RollTerms, Treatment
from rules_engine.errors import Refusal
from rules_engine.game.sight import risk
from rules_engine.game.sight.account import Account
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.state import roster
from rules_engine.game.state.table import Character
from rules_engine.game.ticking.helpers import Aptitude, Helpers
from rules_engine.names import listing


@dataclass(frozen=True)
class Offer:
    patient: Character
    helper: Character | None
    """None for a GM's ruling."""
    treatment: Treatment
    label: str
    terms: RollTerms | None
    """Its first roll."""
    rolls_at_once: bool
    takes: int
    harm: float
    """The chance of the treatment's `risk`."""
    alternative: str
    time_left: int | None
    """What the patient has, if that is less than it takes."""
    gives_up: list[tuple[Character, Treatment, str]]
    """What the helper would have to stop doing, with its patient and label."""

    @property
    def has_a_catch(self) -> bool:
        """Whether it must be confirmed."""
        return bool(self.harm or self.gives_up) or self.time_left is not None


class _NotTheirs(Refusal):
    """Any other refusal is nearer to what they meant."""


class Offers:
    """The offers to one person, from what an onlooker can see."""

    def __init__(self, onlooker: Onlooker, user: int) -> None:
        self._onlooker = onlooker
        self._table = table = onlooker.table
        self._user = user
        self._own = table.characters if user in table.gms else roster.played_by(table, user)
        self._helpers = Helpers(table, onlooker.look)

    def behind(self, button: str) -> Iterator[Offer]:
        """All that a button could mean. If they can do none of it, the refusal says why."""
        table, refusals, found = self._table, [], False
        rulings = Onlooker(table, gm=True)
        for patient in table.here():
            c = self._helpers.look(patient)
            # A press names a treatment by its label, so two that share one are one choice.
            for treatment in {each.label(c): each for each in rulings.treatments(c)}.values():
                if treatment.button == button:
                    try:
                        yield self._afresh(patient, treatment)
                        found = True
                    except Refusal as refusal:
                        refusals.append(refusal)
        if refusals and not found:
            raise min(refusals, key=lambda refusal: isinstance(refusal, _NotTheirs))

    def _afresh(self, patient: Character, treatment: Treatment) -> Offer:
        c = self._helpers.look(patient)
        if treatment.by is By.SELF and patient not in self._own:
            open_to_all = self._onlooker.treatments(c)
            aid = dict.fromkeys(t.button for t in open_to_all if t.by is By.OTHER and t.button)
            hint = f" To help, press {listing(aid, 'or')}." if aid else ""
            raise _NotTheirs(f"Only {patient.name} can do that.{hint}")
        offer = self.make(patient, treatment)
        deed = c.conditions.get(treatment.key)
        if offer.helper and isinstance(deed, Treatment) and deed.helper == offer.helper.id:
            raise Refusal(f"{offer.helper.name} is already at it, and will keep trying.")
        return offer

    def make(
        self, patient: Character, treatment: Treatment, helper: Character | None = None
    ) -> Offer:
        """With no helper named, it is their own character, or else the best of theirs."""
        helper = self._helper(patient, treatment, helper)
        if helper and helper is not patient:
            treatment = replace(treatment, helper=helper.id)
        c, left = self._helpers.pair(patient, helper), Account(self._onlooker, patient).time_left
        terms, at_once = self._helpers.first_roll(patient, treatment, helper)
        takes, others = treatment.duration(c), self._helpers.conflicts(helper, patient, treatment)
        return Offer(
            patient,
            helper,
            treatment,
            treatment.label(c),
            terms,
            at_once,
            takes,
            alternative=treatment.alternative(c),
            time_left=left if left is not None and left < takes and not at_once else None,
            gives_up=[(who, deed, deed.label(self._helpers.look(who))) for who, deed in others],
            harm=risk.of_treatment(self._onlooker, c, treatment) if treatment.risk else 0,
        )

    def _helper(
        self, patient: Character, treatment: Treatment, named: Character | None
    ) -> Character | None:
        is_gm = self._user in self._table.gms
        if treatment.by is By.GM and not is_gm:
            raise _NotTheirs("That one is for the GM to press, as it takes their word.")
        if treatment.by is By.GM:
            return None
        otherwise = " You can also rule on it with /hazard leave or /adjust." * is_gm
        helper = patient if treatment.by is By.SELF else named or self._best(patient, treatment)
        if helper is None:
            mend = otherwise or " Make one with /character create."
            raise Refusal(f"That needs another character to do it.{mend}")
        if helper not in self._own:
            raise Refusal(f"{helper.name} is not your character. Their player or the GM can.")
        if why := self._helpers.why_not(helper, patient, treatment):
            raise Refusal(f"{helper.name} {why}.{otherwise}")
        return helper

    def _best(self, patient: Character, treatment: Treatment) -> Character | None:
        helpers, current = self._helpers, roster.current(self._table, self._user)
        able = [found for found in self._own if not helpers.why_not(found, patient, treatment)]
        free = [found for found in able if not helpers.conflicts(found, patient, treatment)] or able
        if current in free:
            return current
        friends = [found for found in free if bool(found.player) == bool(patient.player)]

        def aptitude(found: Character) -> tuple[Aptitude, bool]:
            return helpers.aptitude(found, patient, treatment), found is patient

        others = (found for found in self._own if found is not patient)
        return max(friends or free, key=aptitude, default=current or next(others, None))


def left_to_choose(onlooker: Onlooker) -> list[tuple[Character, str]]:
    """The risky treatments that someone here could give, each as its patient and its label."""
    helpers = Helpers(onlooker.table, onlooker.look)
    return [
        (patient, treatment.label(helpers.look(patient)))
        for patient in onlooker.table.here()
        for treatment in onlooker.treatments(helpers.look(patient))
        if treatment.risk and treatment.by is not By.GM and any(helpers.able(patient, treatment))
    ]
