"""House-made hazards at a fifth-edition table."""

import pytest

from rules_engine.errors import Refusal
from rules_engine.game.actions import house
from rules_engine.house.form import from_form
from rules_engine.house.reading import from_file, from_toml, to_toml
from rules_engine.rulesets.dnd5 import rolls
from rules_engine.rulesets.dnd5.exhaustion import level
from rules_engine.rulesets.dnd5.hit_points import hp
from tests.support.process import ROOT
from tests.support.tabletop import Tabletop

FROST = from_file((ROOT / "docs/examples/5e/killing-frost.toml").read_bytes())
both = pytest.mark.parametrize("rules", ["dnd5", "dnd5-2014"])


def begun(definition, rules="dnd5", **sheet):
    t = Tabletop(rules)
    ana = t.add("Ana", **sheet)
    t.act(house.start, {"it": to_toml(definition)}, "it", {}, "all")
    return t, ana


def hour(t, *faces):
    t.dice(*faces)
    t.advance("1h")


@pytest.mark.parametrize(
    ("typed", "roll", "fields"),
    [
        ("Con save DC 12 every hour", "DC 12 Constitution save", {}),
        ("DC 12 Constitution saving throw at the end of each hour", "DC 12 Constitution save", {}),
        ("Every hour, DC 15 Wisdom (Survival)", "DC 15 Survival check", {}),
        ("Strength check (DC 9) hourly", "DC 9 Strength check", {}),
        ("DC 12 Dex save for half every hour", "DC 12 Dexterity save", {"half": True}),
        ("Fort save DC 15, +1 per hour", "DC 15 Constitution save", {"rises": 1}),
        ("DC 5 Con save every hour (DC rises by 2)", "DC 5 Constitution save", {"rises": 2}),
        (
            "DC 5 Con hourly, disadvantage in medium or heavy armor, advantage with arctic gear",
            "DC 5 Constitution save",
            {"advantage": ["arctic gear"], "disadvantage": ["medium armour", "heavy armour"]},
        ),
        ("DC 5 Con with advantage hourly", "DC 5 Constitution save", {"advantage": ["always"]}),
        (
            "DC 5 Con hourly, heavy armour gives disadvantage",
            "DC 5 Constitution save",
            {"disadvantage": ["heavy armour"]},
        ),
        ("no save every hour", "none", {}),
    ],
)
def test_a_save_reads_as_people_type_it(typed, roll, fields):
    kept = from_toml(to_toml(from_form("frost", typed, "10 (2d6 + 3) cold damage")))
    usual = {"name": "frost", "interval": "1 h", "roll": roll, "harm": ["2d6+3 HP [cold]"]}
    assert kept.model_dump(exclude_defaults=True) == usual | fields


def test_a_rise_that_is_out_of_step_with_the_rolls_is_refused():
    with pytest.raises(Refusal, match="rises with each roll"):
        from_form("frost", "DC 10 Con save every 10 minutes, +1 per hour", "1 exhaustion")


@both
def test_the_example_rises_halves_and_exhausts(rules):
    t, ana = begun(FROST, rules, HP=40)
    hour(t, 12, 3, 4)
    assert (hp(ana.c), level(ana.c)) == (37, 0)
    ana.set(armour="heavy", cold_resistance="yes")
    hour(t, 20, 12, 5, 4)
    assert (hp(ana.c), level(ana.c), t.targets()) == (33, 1, [12, 13])
    ana.set(shelter="warm").set(shelter="none")
    assert ana.terms("endure").target == 12


@both
def test_damage_with_no_save_spares_the_immune(rules):
    t, ana = begun(from_form("frost", "no save every hour", "1d6 cold"), rules, HP=10)
    hour(t, 4)
    assert (hp(ana.c), t.rolls()) == (6, [])
    assert "endure" not in ana.set(cold_resistance="immune").timers


def test_no_clock_runs_for_a_save_that_cannot_fail():
    roll = "DC 5 Con save every hour, automatic success with cold resistance"
    _, ana = begun(from_form("frost", roll, "exhaustion"), Con=16)
    assert "endure" in ana.timers
    assert "endure" not in ana.set(Con=18).timers
    assert "endure" not in ana.set(Con=10, cold_resistance="yes").timers


@both
def test_stages_apply_and_a_check_ends_them(rules):
    stages = "queasy: poisoned, -2 to saves"
    t, ana = begun(from_form("gas", "DC 12 Con hourly", "", stages, "DC 11 Medicine"), rules)
    hour(t, 11)
    assert rolls.check(ana.c, "", "Stealth", 10).dice == "2d20kl1"
    assert rolls.save(ana.c, "", "Wisdom", 10).bonus == -2
    bo = t.add("Bo", Medicine=3)
    t.dice(8)
    t.treat(ana, "DC 11 Medicine", bo)
    assert (t.roll().total, ana.afflictions) == (11, [])


def test_each_games_terms_at_the_others_table():
    t, _ = begun(from_form("gas", "HT-2 every hour", "1 HP"), Con=16)
    hour(t, 9)
    assert (t.roll().terms.title, t.roll().total, t.targets()) == ("Constitution save", 10, [10])
    with pytest.raises(Refusal, match="is for a 5E table"):
        begun(FROST, "gurps4")


async def test_the_form_speaks_5e(game):
    await game.play("gm: /table start rules:dnd5 pace:manual", "ana: /character create name:Ana")
    fill = 'gm: fill "Name" "frost" "Roll, and how often" "{}" "Harm on a failure" "{}"'
    refused = await game.play("gm: /hazard define", fill.format("DC 12 every hour", "ouch"))
    assert (
        "DC 12 Con save" in refused.text
        and "like 2d6 cold, 3 damage or 1 exhaustion." in refused.text
    )
    said = await game.play(
        "gm: /hazard define",
        fill.format(
            "DC 12 Con save every hour, +1 each time, disadvantage in heavy armour",
            "2d6 cold, half on a success, 1 exhaustion",
        ),
        "gm: /hazard start name:frost",
        "gm: /time advance duration:1h",
        "ana: /roll result:3",
        "ana: /status",
    )
    assert "a failure costs 2d6 cold damage, 1 level of exhaustion" in said.text
    assert "exhaustion 0 → 1" in said.text
    assert not {"HT", "FP", "GURPS"} & {*said.text.split(), *refused.text.split()}


@pytest.mark.parametrize(("kind", "rolls_for_it"), [("poison", False), ("fire", True)])
def test_a_hazard_that_only_poisons_passes_over_the_immune(kind, rolls_for_it):
    spores = from_file(
        f'name = "spores"\ninterval = "1h"\nroll = "DC 12 Con save"\nharm = "1d6 {kind}"\n'
        '[[stage]]\nname = "poisoned"\nfailures = 1'.encode()
    )
    _, ana = begun(spores, poison_resistance="immune")
    assert bool(ana.timers) == rolls_for_it
