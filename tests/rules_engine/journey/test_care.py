"""Treatment in camp, unasked."""

import pytest

from rules_engine import catalogue
from rules_engine.core import By, Treatment
from rules_engine.forecast.together import Together
from rules_engine.game.actions import adjust, supplies, travel
from rules_engine.game.sight.offers import left_to_choose
from rules_engine.game.sight.onlooker import Onlooker
from rules_engine.game.turns import in_turns
from rules_engine.journey.care import Nursing
from rules_engine.rulesets.d10.frostbite import D10Frostbite
from rules_engine.rulesets.d10.heatstroke import D10Heatstroke
from rules_engine.rulesets.d10.hypothermia import start_cooling
from rules_engine.rulesets.dnd5.dying import Stabilise
from rules_engine.rulesets.gurps.cold.frostbite import Frostbite
from rules_engine.rulesets.gurps.cold.hypothermia import chill
from rules_engine.rulesets.gurps.conditions.cardiac import arrest
from rules_engine.rulesets.levels.wounds import hurt
from rules_engine.units import HOUR
from tests.support.tabletop import Tabletop

ROUTINE = """
    d10.CoolInCamp d10.ThawOut d10.WarmInCamp dnd5.ShakeAwake dnd5.Stabilise gurps.DrawOutPoison
    gurps.ExamineElectricalBurn gurps.GiveMedicalCare gurps.NurseEyes gurps.Resuscitate
    gurps.ReviveDrowned gurps.RewarmPartGently gurps.ShareWarmth gurps.TendElectricalBurn
    gurps.TreatHeatIllness gurps.TreatShock gurps.TreatSwallowedAcid
"""
CHOSEN_BY_A_PERSON = """
    gurps.ShakeAwake
    ClearHouseToll CureByName DragOut HouseRemedy Treatment WayToAir bodyfire.DiveIntoWater
    bodyfire.PutOutPart d10.CarryToShade d10.CoolTheBody d10.CoverThemUp d10.CoverUp
    d10.DrinkALitre d10.GoUnder d10.HaulOut d10.LeaveShade d10.SettleGangrene d10.TakeShade
    d10.Uncover d10.WarmThoroughly dnd5.Cure dnd5.DouseFire dnd5.Ointment dnd5.PutOutOwnFire
    dnd5.Quenching dnd5.ReachAir dnd5.SmotherFire dnd5.TakeAntitoxin dnd5.UseHealersKit
    gurps.AllowLastRoll gurps.BasicCutPower gurps.BasicDouse gurps.BasicLetGo gurps.BasicPlunge
    gurps.BasicRecompress gurps.Blanket gurps.BoatRescue gurps.BringUpPoison gurps.ByMethod
    gurps.ChangeFilter gurps.ClearDebris gurps.ClimbOut gurps.CoolOff gurps.CourseHelp
    gurps.CourseTreatment gurps.CutPower gurps.Debride gurps.DeclareCure gurps.Douse
    gurps.DrainLungs gurps.DullEyePain gurps.Dunk gurps.EndHeatCare gurps.EndSlide
    gurps.FightOwnFire gurps.FightOwnFireWith gurps.FindWayOut gurps.FireRescue gurps.FirstAid
    gurps.FlushEyes gurps.FrostbiteCare gurps.GiveAntibiotics gurps.GiveDrugs gurps.HealFirst
    gurps.KeepDrinking gurps.LetAirIn gurps.LetGo gurps.Neutralise gurps.Plunge gurps.PoleRescue
    gurps.PurgeDoses gurps.PutOutClothes gurps.PutOutOwnClothes gurps.QuenchThirst
    gurps.Quenching gurps.ReachAir gurps.ReachSafety gurps.ReachingRescue gurps.Recompress
    gurps.RepairCircuits gurps.ReplaceArmour gurps.Rewarm gurps.RewarmPart gurps.RinseEyes
    gurps.RopeRescue gurps.SmotherProne gurps.Stabilise gurps.StopShort gurps.SwimmingRescue
    gurps.TendFrostbite gurps.Transfuse gurps.WashAndDry gurps.WaterRescue levels.CureAilment
    levels.DeclareMortalDead levels.HealLevels
"""
TREATMENTS = [
    kind
    for kind in catalogue.CONDITIONS
    if issubclass(kind, Treatment) and kind.__module__.startswith("rules_engine")
]


def set_out(t, **plan):
    """With no hours of march, they are in camp at once."""
    t.act(travel.start, {"terrain": "road", "days": 30, "hours": 0, **plan})


def freeze(t, hero, part="hands", **more):
    t.apply(hero, lambda c: c.put(Frostbite(part, frozen=True, **more)))


def is_frozen(hero):
    return any(found.frozen for found in hero.c.all(Frostbite))


def deeds(t):
    return {
        who.name: t.table.character(deed.helper or who.id).name for who, deed in t.table.deeds()
    }


def with_a_medic(**options):
    t = Tabletop("gurps3", **options)
    return t, t.add("Ana"), t.add("Doc", {"First Aid": 14})


def test_every_treatment_is_either_routine_or_left_to_a_person():
    assert {kind.tag for kind in TREATMENTS if kind.routine} == set(ROUTINE.split())
    assert {kind.tag for kind in TREATMENTS if not kind.routine} == set(CHOSEN_BY_A_PERSON.split())


def test_no_routine_treatment_is_risky_or_a_ruling():
    assert not [kind for kind in TREATMENTS if kind.routine and (kind.risk or kind.by is By.GM)]


def test_cold_44_the_best_helper_rewarms_a_part_in_an_hour_even_an_npc():
    t, ana, _ = with_a_medic()
    t.add("Guide", {"First Aid": 15}, npc=True)
    freeze(t, ana)
    set_out(t)
    assert deeds(t) == {"Ana": "Guide"}
    t.totals(15)
    t.advance("1h")
    assert (t.targets("COLD-44"), is_frozen(ana), in_turns(t.table)) == ([15], False, False)


def test_cold_44_three_fumbles_do_no_harm_and_8_hours_in_camp_thaw_it():
    t, ana, _ = with_a_medic()
    freeze(t, ana)
    set_out(t)
    t.totals(18, 18, 18)
    t.advance(8 * HOUR - 1)
    assert t.times("COLD-44") == [HOUR, 2 * HOUR, 3 * HOUR]
    assert (ana.hp, is_frozen(ana)) == (10, True)
    t.advance(1)
    assert not is_frozen(ana)


def test_the_gravest_is_first_and_the_other_waits_for_the_best_helper():
    t, ana, _ = with_a_medic(seed=1)
    ben = t.add("Ben")
    freeze(t, ana)
    freeze(t, ben)
    t.apply(ben, lambda c: chill(c, 12))
    set_out(t)
    assert deeds(t) == {"Ben": "Doc"}
    t.totals(10)
    t.advance("1h")
    assert deeds(t) == {"Ana": "Doc"}


def test_in_a_crowd_the_best_who_are_able_are_shared_out_and_the_rest_wait_for_them():
    t, ana, _ = with_a_medic(seed=1)
    others = [t.add(f"Porter {number}") for number in range(9)]
    t.add("Nurse", {"First Aid": 14})
    t.act(adjust.adjust, t.add("Sleeper", {"First Aid": 18}).name, "conscious", "no")
    for hero in (ana, *others[:2]):
        freeze(t, hero)
    set_out(t)
    assert deeds(t) == {"Ana": "Doc", "Porter 0": "Nurse"}


def test_a_helper_leaves_routine_for_the_dying():
    t, ana, _ = with_a_medic(seed=1)
    ben = t.add("Ben")
    freeze(t, ana)
    set_out(t)
    t.apply(ben, arrest)
    assert deeds(t) == {"Ben": "Doc"}


def test_the_helper_is_asked_for_the_roll():
    t, ana, doc = with_a_medic(asking=True)
    freeze(t, ana)
    set_out(t)
    t.advance("1h")
    assert [(ask.player, ask.terms.target) for ask in t.table.asks] == [(doc.character.player, 14)]


def test_nobody_is_treated_on_the_march_and_striking_camp_forgets_all():
    t, ana, _ = with_a_medic()
    freeze(t, ana)
    set_out(t, hours=8)
    t.advance("7h")
    assert (deeds(t), ana.c.find(Nursing)) == ({}, None)
    t.totals(10)
    t.advance("2h")
    assert ana.c.find(Nursing).tried
    t.advance("15h")
    assert ana.c.find(Nursing) is None


def test_the_sound_cost_nothing():
    t, ana, _ = with_a_medic()
    set_out(t)
    assert not Nursing.is_wanted(ana.c)
    assert ana.c.find(Nursing) is None


def test_a_secret_is_neither_treated_nor_listed():
    t, ana, _ = with_a_medic(seed=1)
    t.start("cold weather", "Ana", secret=True, temperature="60F")
    freeze(t, ana, hazard_id=t.table.live()[0].number)
    set_out(t)
    t.advance("3h")
    assert (t.rolls("COLD-44"), left_to_choose(Onlooker(t.table, gm=False))) == ([], [])


def test_with_no_shelter_only_the_risky_way_is_left_and_it_is_listed():
    t, ana, _ = with_a_medic()
    freeze(t, ana)
    set_out(t, camp="none")
    t.advance("9h")
    left = left_to_choose(Onlooker(t.table, gm=False))
    assert [(who.name, label) for who, label in left] == [("Ana", "rewarm the hands")]


def test_cold_49_body_heat_ends_hypothermia_and_camp_restores_1_fp_an_hour():
    t, ana, _ = with_a_medic(seed=1)
    set_out(t)
    t.apply(ana, lambda c: chill(c, 20))
    assert "hypothermia" not in ana.afflictions
    t.advance("4h")
    assert (ana.fp, t.rolls("COLD-49")) == (4, [])


def test_dnd_09_the_best_at_medicine_tries_once_a_round():
    t = Tabletop("dnd5")
    ana, _, _ = t.add("Ana", HP=5), t.add("Ben", WIS=8), t.add("Cy", WIS=18)
    set_out(t)
    t.dice(5, 1)
    t.start("fall", "Ana", distance="10ft")
    checks = [roll for roll in t.rolls(Stabilise.rule) if "Medicine" in roll.terms.title]
    assert [roll.terms.bonus for roll in checks] == [4]
    t.dice(10, 10, 1)
    t.turn()
    assert "dying" not in ana.afflictions


@pytest.mark.parametrize(
    "ail",
    [start_cooling, lambda c: c.put(D10Frostbite("")), lambda c: c.put(D10Heatstroke())],
)
def test_d10_ills_are_seen_to_in_a_tent(ail):
    t = Tabletop("d10")
    ana, _ = t.add("Ana"), t.add("Ben")
    t.apply(ana, ail)
    (ill,) = ana.afflictions
    set_out(t)
    t.advance("30m")
    assert ill not in ana.afflictions


def test_d10_heatstroke_is_not_cooled_without_water():
    t = Tabletop("d10")
    ana, _ = t.add("Ana"), t.add("Ben")
    t.apply(ana, lambda c: c.put(D10Heatstroke()))
    t.act(supplies.restock, "water", 0)
    set_out(t)
    t.advance("30m")
    assert "heatstroke" in ana.afflictions


def test_lvl_27_nobody_waits_in_camp_for_what_rest_cannot_heal():
    t = Tabletop("levels")
    t.apply(t.add("Ana"), lambda c: hurt(c, 4, "cold"))
    set_out(t, hours=8)
    assert travel.under_way(t.table).phase == "march"


def test_a_forecast_treats_in_camp_too():
    t, ana, _ = with_a_medic()
    freeze(t, ana)
    set_out(t)
    crowd = Together(t.table, t.table.characters, 20, 1)
    crowd.play_until(t.table.now + 60, 10_000)
    seen = {found.tag for group in crowd._people for found in group.state.conditions}
    assert "gurps.RewarmPartGently" in seen


@pytest.mark.parametrize("seed", range(3))
def test_ten_days_of_cold_with_a_medic_need_no_button(seed):
    t = Tabletop("gurps3", seed=seed)
    party = [t.add(name, HT=12, clothing="arctic gear") for name in ("Ana", "Ben", "Cy")]
    party.append(t.add("Doc", {"Physician": 14}, HT=12, clothing="arctic gear"))
    t.start("cold weather", temperature="-15F")
    set_out(t, terrain="snow", days=10, hours=8)
    for _ in range(10):
        t.act(travel.go, 1)
        assert not in_turns(t.table)
        assert len(set(deeds(t).values())) == len(deeds(t))
    assert t.rolls("COLD-44")
    assert not t.thrown("COLD-46")
    assert not any("dead" in hero.afflictions for hero in party)
