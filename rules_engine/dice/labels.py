"""Words after dice: the `stealth` of `1d20+5 stealth`, and the `(2) burn` of `3d(2) burn`.

A label never changes a roll, so one that looks meant to is refused.
"""

import re
from contextlib import suppress

from rules_engine.dice.expression import MAX_LENGTH, Expression, parse
from rules_engine.errors import Refusal

_DIVISOR = r"\((?:[0-9]*[.,/]?[0-9]+|∞)\)"
_START = re.compile(
    rf"""(?<=[0-9d)]) \s* (?={_DIVISOR})
      | \s* (?= [#\["“] )
      | \s+ (?! (?:x|df?|k[hl]?|d[hl])\b(?!-[a-z]{{2}}) | [dfhklx]+[0-9%] )  # These are still dice.
            (?= [^\W\d_] | \([^\W\d_]{{3}} )""",
    re.VERBOSE | re.IGNORECASE,
)
_MEANT_TO_COUNT = [
    (re.compile(pattern, re.IGNORECASE), mend)
    for pattern, mend in [
        (r"\b(?:dis)?adv(?:antage)?\b|^dis$", "Write 2d20kh1 for the higher of two, or 2d20kl1"),
        (
            r"\b(?:drop|keep) (?:the )?(?:low|high|best|worst|[0-9])",
            "Write it like 4d6dl1 or 4d6kh3",
        ),
        (r"\bexplod(?:e|ing)\b", "Write open-ended dice like 5d4!"),
        (r"\bre-?roll|^[a-z]{1,2}[<>=]?[0-9]", "The bot knows only !, kh, kl, dh and dl"),
        (
            r"(?<!\w)[0-9]*d[0-9]+\b|\b[0-9]+d\b|[+−×*] ?[0-9]|(?<!\w)[-x/] ?[0-9]|[a-z]-[0-9]+$"
            r"|^(?:plus|minus|times|halved?|doubled?)\b",
            "Put all the dice and figures before the words, like 2d6+1d4+3 fire",
        ),
    ]
]
_DAMAGE_TYPES = (
    r"acid|bludgeoning|blunt|burn(?:ing|s)?|cold|cor(?:rosion|rosive)?|cr(?:ush(?:ing)?)?"
    r"|cut(?:ting)?|electric(?:al|ity)?|ex(?:p|plosive)?|fire|flame|force|frost|heat"
    r"|imp(?:aling)?|inc(?:endiary)?|lightning|necrotic|pi(?:ercing|-|\+\+?)?|poison|psychic"
    r"|radiant|slashing|thunder|tox(?:ic)?|damage|dmg"
)
_DAMAGE = re.compile(
    rf"(?:{_DIVISOR} ?)?(?:(?:{_DAMAGE_TYPES})(?:$|/|,? (?:and )?))*", re.IGNORECASE
)


def parse_labelled(text: str) -> tuple[Expression, str]:
    """The dice, and whatever label follows them."""
    with suppress(Refusal):
        return parse(text), ""
    text = text.strip()
    start = _START.search(text, 1) if len(text) <= MAX_LENGTH else None
    if start is None:
        return parse(text), ""
    expression, label = parse(text[: start.start()]), " ".join(text[start.end() :].split())
    for pattern, mend in _MEANT_TO_COUNT:
        if pattern.search(label):
            raise Refusal(
                f'"{label}" would be only a label, and would not change the roll. {mend}.'
            )
    return expression, label


def parse_damage(text: str) -> tuple[Expression, str]:
    """As `parse_labelled`, where the label can be only an armour divisor and a type of damage."""
    expression, label = parse_labelled(text)
    if not describes_damage(label):
        raise Refusal(f'"{label}" is not a type of damage. Give only the dice, like 2d+1 or 5.')
    return expression, label


def describes_damage(label: str) -> bool:
    """Whether it is such as `cut`, `fire damage` or `(2) burn`."""
    return bool(_DAMAGE.fullmatch(label))
