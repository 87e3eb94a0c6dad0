"""Finding the best helper for each who needs one in camp.

It goes by what players believe, so that nobody is treated for a secret.
"""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from rules_engine.core import DYING, Subject, Treatment
from rules_engine.core.events import Gravity
from rules_engine.core.pool import vigour
from rules_engine.game.state.table import Bearer, Character
from rules_engine.game.ticking.helpers import Aptitude, Helpers, begin, give_up
from rules_engine.journey.camp import is_camped
from rules_engine.journey.care import Nursing
from rules_engine.journey.travel import Journey

if TYPE_CHECKING:
    from rules_engine.game.ticking.stage import Stage


def tend(stage: Stage, patient: Bearer) -> None:
    """The last call of an instant is answered for the whole camp, so the gravest come first."""
    if any(map(partial(_is_about_to_call, stage.table.now), stage.table.here())):
        return
    helpers = Helpers(stage.table, stage.company.look)
    needs = [
        (patient, treatment)
        for patient in stage.table.here()
        if is_camped(c := helpers.look(patient))
        for treatment in Nursing.wants(c)
        if treatment.hazard_id not in stage.world.secrets
    ]
    needs.sort(key=lambda need: _urgency(helpers.look(need[0]), need[1]))
    for patient, treatment in needs:
        is_wanted = treatment in Nursing.wants(helpers.look(patient))
        if is_wanted and (helper := _choose(helpers, patient, treatment)):
            dropped = helpers.conflicts(helper, patient, treatment)
            for other, deed in dropped:
                give_up(stage, other, deed)
            deed = replace(treatment, helper=0 if helper is patient else helper.id)
            stage.apply(patient, partial(Nursing.receive, treatment=deed))
            begin(stage, patient, helper, deed)
            helpers.refresh(patient, helper, *(other for other, _ in dropped))


def _is_about_to_call(now: int, character: Character) -> bool:
    due = (timer for timer in character.state.timers if character.at + timer.remaining <= now)
    return any(timer.tick == Journey.seek_care.__name__ for timer in due)


def _urgency(c: Subject, treatment: Treatment) -> tuple[bool, int, float]:
    """The least comes first."""
    gravity = max((found.gravity for found in c.conditions.values()), default=Gravity.SLIGHT)
    return not _saves_a_life(c, treatment), -gravity, vigour(c)


def _saves_a_life(c: Subject, treatment: Treatment) -> bool:
    return treatment.vital and c.marked(DYING)


def _choose(helpers: Helpers, patient: Character, treatment: Treatment) -> Character | None:
    """The best is worth waiting for. The dying wait for nobody, and come before lesser routine."""

    def is_free(helper: Character) -> bool:
        return not helpers.conflicts(helper, patient, treatment)

    def can_break_off(helper: Character) -> bool:
        deeds = helpers.conflicts(helper, patient, treatment)
        return all(deed.routine and not deed.vital for _, deed in deeds)

    def merit(helper: Character) -> tuple[Aptitude, bool, bool]:
        return helpers.aptitude(helper, patient, treatment), is_free(helper), helper is patient

    urgent = _saves_a_life(helpers.look(patient), treatment)
    among = helpers.shortlist(patient, treatment, can_break_off if urgent else lambda _: True)
    best = max(among, key=merit, default=None)
    return best if best and (urgent or is_free(best)) else None
