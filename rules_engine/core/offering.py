"""The treatments that a character's rules offer."""

from msgspec.structs import replace

from rules_engine.core.hazard import Hazard
from rules_engine.core.subject import Subject
from rules_engine.core.treatment import Treatment


def offered(c: Subject, *, routine: bool = False) -> list[Treatment]:
    """What could be started for them now, or only the routine part of that."""
    found: dict[str, Treatment] = {}
    if not c.alive:
        return []
    for rule in c.overriding("treatments") if routine else c.rules():
        ways_out = rule.ways_out(c) if not routine and isinstance(rule, Hazard) else ()
        for treatment in (*rule.treatments(c), *ways_out):
            if treatment.routine or not routine:
                treatment = replace(treatment, hazard_id=rule.hazard_id)
                if treatment.key not in c.conditions or c.timer(treatment.retry):
                    found.setdefault(treatment.key, treatment)
    return list(found.values())
