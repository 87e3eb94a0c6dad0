"""Buttons past the fifth fall into a menu, whose choices are those buttons and nothing more."""

from dataclasses import replace

import pytest

from bot.render.message import MORE, Button, Item, Look, Menu, Message, Press
from bot.transport import controls
from tests.bot.trust.setting import COLD, GAME, TABLE
from tests.support.controls import on_screen, press

DEAD = "no longer does anything"


@pytest.fixture
def no_room(monkeypatch):
    monkeypatch.setattr(controls, "MAX_BUTTONS", 0)


def rows(buttons, menus=0):
    made = [Button(f"b{n}", Press("b", 1, (n,))) for n in range(buttons)]
    made[-1] = replace(made[-1], look=Look.MAIN)
    others = [Menu("m", Press("m", 1, (n,)), [Item("i", "i")]) for n in range(menus)]
    view = controls.view(Message(["words"], made, others))
    return [row["components"] for row in view.to_components()]


def test_five_buttons_need_no_menu_and_the_main_one_leads():
    (row,) = rows(5)
    assert [button["label"] for button in row] == ["b4", "b0", "b1", "b2", "b3"]


@pytest.mark.parametrize(("buttons", "menus"), [(6, 0), (60, 0), (30, 3), (5, 4), (9, 4)])
def test_every_button_is_offered_once(buttons, menus):
    parts = [part for row in rows(buttons, menus)[menus:] for part in row]
    shown = [part["label"] for part in parts if "label" in part]
    folded = [option["label"] for part in parts for option in part.get("options", ())]
    assert len(shown) <= 5 and sorted(shown + folded) == sorted(f"b{n}" for n in range(buttons))


async def test_a_script_clicks_a_button_in_the_menu_and_sees_it_there(game, no_room):
    await game.play(GAME)
    (post,) = await game.play("wait 30m")
    assert not post.buttons and f"{MORE} ▾ Roll" in post.text
    (edit,) = await game.play("dice 1 1 1", "ana: click Roll")
    assert edit.edited and len(game.rolls) == 1
    await game.play("ana: repeat")
    assert len(game.rolls) == 1


async def test_a_choice_opens_a_form(game, no_room):
    await game.play("gm: /table start rules:dnd5", COLD)
    assert "Constitution" in (await game.play("ana: click Join")).to("ana").text


async def test_a_choice_is_checked_as_its_button_would_be(game, no_room):
    await game.play(GAME, "wait 30m")
    said = await game.play("ben: click Roll")
    assert said.to("ben") and not said.public and not game.rolls


@pytest.mark.parametrize(
    "values",
    [[], [""], ["hz:more:0:0"], ["hz:none:0"], ["xx:{rest}"], ["hz:{rest}", "hz:{rest}"]],
)
async def test_a_value_that_is_not_one_button_does_nothing(game, no_room, values):
    await game.play(GAME, "wait 30m")
    roll = next(control for control in on_screen(game) if control.label == "Roll")
    forged = [value.format(rest=roll.id.removeprefix("hz:")) for value in values]
    said = await press(game, "ana", replace(roll, id=roll.within), forged)
    assert DEAD in said.to("ana").text and not game.rolls


async def test_a_value_that_names_a_menu_brings_it_no_choice(game):
    await game.play(COLD)
    (menu,) = (control for control in on_screen(game) if control.values)
    said = await press(game, "gm", replace(menu, id="hz:more:0:0"), [menu.id])
    assert DEAD in said.to("gm").text
    assert (await game.play(TABLE)).public
