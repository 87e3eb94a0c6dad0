"""A moment under water, with no water hazard to stay in (CHEM-16)."""

from rules_engine.core import Subject
from rules_engine.rulesets.gurps.acid.eyes import AcidInEyes
from rules_engine.rulesets.gurps.acid.skin import AcidOnSkin


def wash_off_acid(c: Subject) -> None:
    for splash in c.all(AcidOnSkin):
        c.drop(splash)
    if c.conscious and (acid := c.find(AcidInEyes)):
        acid.flush(c)
