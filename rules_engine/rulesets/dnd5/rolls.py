"""Saves and checks (DND-01, DND-02).

Other rules reach a roll by its tags: `SAVE` or `CHECK`, and any that its own rule adds. Their
`modifiers` may yield an `advantage` or a `disadvantage` as well as a number.
"""

from collections.abc import Iterator

from msgspec.structs import replace

from rules_engine.core import Choice, Mod, Rolled, RollStyle, RollTerms, Subject
from rules_engine.rulesets.dnd5.ruleset import DND, SaveHazard
from rules_engine.rulesets.dnd5.sheet import SCORES, SKILLS, check_bonus, save_bonus

SAVE, CHECK = "save", "check"
ADVANTAGE, DISADVANTAGE = "advantage", "disadvantage"
_DICE = {(True, False): "2d20kh1", (False, True): "2d20kl1"}
_EDGES = {"2d20kh1": ADVANTAGE, "2d20kl1": DISADVANTAGE}

EDGE = DND.circumstance(
    Choice(
        "rolling with",
        "For every d20, until changed",
        "neither",
        ("neither", ADVANTAGE, DISADVANTAGE),
    )
)


def advantage(rule: str, cause: str) -> Mod:
    return Mod(rule, f"{ADVANTAGE}: {cause}", 0)


def disadvantage(rule: str, cause: str) -> Mod:
    return Mod(rule, f"{DISADVANTAGE}: {cause}", 0)


def _edge(mod: Mod) -> str:
    edge, _, cause = mod.label.partition(": ")
    return edge if cause and edge in (ADVANTAGE, DISADVANTAGE) else ""


def _dice(mods: tuple[Mod, ...]) -> str:
    edges = set(map(_edge, mods))
    return _DICE.get((ADVANTAGE in edges, DISADVANTAGE in edges), "")


class D20(RollStyle):
    dice = "1d20"
    entered = (1, 20)
    proper_titles = frozenset(
        [*(f"{name} save" for name in SCORES), *(f"{name} check" for name in (*SCORES, *SKILLS))]
    )

    def judge(self, terms: RollTerms, faces: tuple[int, ...], total: int) -> Rolled:
        rolled = super().judge(terms, faces, total + terms.bonus)
        return rolled if terms.pass_or_fail else replace(rolled, success=True)

    def goal(self, terms: RollTerms) -> str:
        return f"DC {terms.target}"

    def call(self, terms: RollTerms) -> str:
        title = "death save" if terms.title == "Death save" else terms.title
        title += f" against {terms.against}" if terms.against else ""
        return f"{self.goal(terms)} {title}" if terms.pass_or_fail else title

    def outcome(self, roll: Rolled) -> str:
        return "made it" if roll.success else "failed"

    def next_goal(self, target: int) -> str:
        return f"the next is DC {target}"

    def misentered(self, entered: int) -> str:
        if 1 <= entered <= 20:
            return ""
        return (
            f"A d20 shows 1 to 20, not {entered}. Give the d20 that you kept, not your total: "
            "the bot adds your bonus."
        )

    def working(self, terms: RollTerms) -> str:
        """Such as `+0, with disadvantage (+2 base, -2 exhaustion; disadvantage: armour)`."""
        edge = _EDGES.get(terms.dice, "")
        figures = [f"{mod.value:+} {mod.label}" for mod in terms.mods if mod.value]
        causes = list(dict.fromkeys(mod.label for mod in terms.mods if _edge(mod)))
        if _dice(terms.mods) != terms.dice:
            causes.append("circumstances")
        if not edge and causes:
            causes = [f"{', '.join(causes)}, which cancel"]
        elif edge:
            causes = [", ".join(cause.removeprefix(f"{edge}: ") for cause in causes)]
        notes = "; ".join([", ".join([f"{terms.score:+} base", *figures])] * bool(figures) + causes)
        text = f"{terms.bonus:+}, with {edge}" if edge else f"{terms.bonus:+}"
        return f"{text} ({notes})" if notes else text

    def sum_of(self, roll: Rolled) -> str:
        """Such as `d20 7, +2`, or `lower of 15 and 7, +2`."""
        dice = f"d20 {natural(roll)}"
        if len(roll.faces) > 1:
            kept = "higher" if _EDGES.get(roll.terms.dice) == ADVANTAGE else "lower"
            dice = f"{kept} of {' and '.join(map(str, roll.faces))}"
        if _dice(roll.terms.mods) != roll.terms.dice:
            dice += " for circumstances"
        return f"{dice}, {roll.terms.bonus:+}"

    def verdict(self, roll: Rolled) -> str:
        return "success" if roll.success else "failed"


STYLE = D20()


def natural(rolled: Rolled) -> int:
    """The d20 that counted."""
    return rolled.total - rolled.terms.bonus


def save(
    c: Subject, rule: str, ability: str, dc: int, *extra: Mod, tag: str = "", against: str = ""
) -> RollTerms:
    """The terms of a saving throw, for `roll`."""
    bonus, tags = save_bonus(c, ability), {SAVE, ability, tag}
    bare = terms(c, rule, f"{ability} save", dc, bonus, tags, *extra, *granted(c))
    return replace(bare, against=against)


def check(c: Subject, rule: str, name: str, dc: int, *extra: Mod, tag: str = "") -> RollTerms:
    """Likewise for a skill, or a bare ability."""
    bonus = check_bonus(c, name)
    return terms(c, rule, f"{name} check", dc, bonus, {CHECK, name, tag}, *extra, *granted(c))


def granted(c: Subject) -> Iterator[Mod]:
    """What the GM has given for the running hazard."""
    yield Mod("", "GM's modifier", c.context.modifier)
    if isinstance(hazard := c.world.hazards.get(c.context.hazard_id), SaveHazard):
        if hazard.advantage:
            yield advantage("DND-02", "the GM")
        if hazard.disadvantage:
            yield disadvantage("DND-02", "the GM")


def terms(
    c: Subject, rule: str, title: str, dc: int, bonus: int, tags: set[str], *extra: Mod
) -> RollTerms:
    every = (*extra, *c.modifiers(frozenset(tags)), Mod("DND-02", f"{c[EDGE]}: granted", 0))
    mods = tuple(mod for mod in every if mod.value or _edge(mod))
    return RollTerms(rule, title, STYLE.key, dc, title, bonus, mods, dice=_dice(mods))


def can_fail(terms: RollTerms) -> bool:
    return 1 + terms.bonus < terms.target


def roll(c: Subject, terms: RollTerms) -> Rolled:
    """One that cannot fail is not asked for, and uses no dice."""
    if can_fail(terms):
        return c.roll(STYLE, terms)
    c.tell(terms.rule, f"cannot fail the DC {terms.target} {terms.title}", aside=True)
    return STYLE.judge(terms, (), 1)
