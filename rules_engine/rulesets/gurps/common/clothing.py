"""What a character wears. Several fields hold suits, and a rule that names one asks here."""

from rules_engine.core import Choice, Subject, Switch
from rules_engine.core.subject import steady
from rules_engine.rulesets.gurps.common.ruleset import GURPS
from rules_engine.rulesets.gurps.common.traits import SEALED

_AIRTIGHT = ("airtight suit", "vacc suit", "heated vacc suit")
_HARD = ("hard suit", "heated hard suit")

CLOTHING = GURPS.circumstance(
    Choice(
        "clothing",
        "What they wear against the cold",
        "winter",
        ("none", "light", "winter", "medieval armour", "arctic gear", *_AIRTIGHT),
    )
)
DIVING_SUIT = GURPS.circumstance(
    Choice(
        "diving suit",
        "What they wear against cold water",
        "none",
        ("none", "wetsuit", "dry suit", "survival suit", "heated wetsuit", *_HARD),
    )
)
COOLED_SUIT = GURPS.circumstance(
    Switch("cooled suit", "An airtight battlesuit or vacc suit with cooling: no heat rolls")
)
REFLEC = GURPS.circumstance(Switch("reflec", "Wearing reflec armour"))


@steady
def airtight(c: Subject) -> bool:
    return c[CLOTHING] in _AIRTIGHT or c[DIVING_SUIT] in _HARD or c[COOLED_SUIT]


def sealed(c: Subject) -> bool:
    """Whether nothing seeps in, thanks to a suit or to their own skin (TRAIT-06)."""
    return c[SEALED] or airtight(c)


def suited(c: Subject) -> bool:
    """Whether they wear a suit of any kind."""
    return airtight(c) or c[DIVING_SUIT] != "none"


def naked(c: Subject) -> bool:
    return c[CLOTHING] == "none" and not suited(c)
