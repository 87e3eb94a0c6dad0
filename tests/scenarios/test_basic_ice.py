"""A fall through ice, by the book. The comments work each step out from the rules."""


async def ana(game):
    facts = (await game.facts())["characters"]["Ana"]
    return facts["fp"], facts["hp"], facts["conscious"]


async def test_a_fall_through_ice(game):
    # Ana has HT 11, so 11 FP, and 10 HP. Swimming 12 with a light load is 10 (BASIC-29).
    # 0:00  She rolls 13 and swallows water: FP 10.
    # 0:05  12 fails too: FP 9.
    # 0:10  9 gets her head up, so her next Swimming roll is at 1:10.
    await game.play("""
        gm: /table start rules:gurps4 pace:manual
        ana: /character create name:Ana ht:11
        ana: /character set field:Swimming value:12
        ana: /character set field:encumbrance value:1
        ben: /character create name:Ben st:12 dx:12
        gm: /water immerse temperature:33F who:Ana
        ana: /roll result:13
        gm: /time advance duration:5s
        ana: /roll result:12
        gm: /time advance duration:5s
        ana: /roll result:9
    """)
    assert await ana(game) == (9, 10, True)

    # 1:00  Icy water, against HT 11 (BASIC-10). 10 succeeds, and still costs 1: FP 8.
    # 1:10  Swimming: 10 succeeds, so the next would be at 6:10.
    # 2:00  15 fails by 4: FP 4.
    # 3:00  17 fails by 6: FP -2, and the 2 below zero cost 2 HP. She stays awake (BASIC-01).
    await game.play("""
        gm: /time advance duration:50s
        ana: /roll result:10
        gm: /time advance duration:10s
        ana: /roll result:10
        gm: /time advance duration:50s
        ana: /roll result:15
        gm: /time advance duration:1m
        ana: /roll result:17
    """)
    assert await ana(game) == (-2, 8, True)

    # Ben throws a rope against DX 12. She catches it against DX 10 and hangs on against ST 10,
    # which is not reduced for a roll. He hauls against ST+4, 16 (WATER-24, WATER-27, WATER-28).
    said = await game.play("""
        ben: click Rescue
        dice 3 3 3
        ben: select Rescue "Ana: rescue by rope"
        ana: /roll result:9
        ana: /roll result:9
        ben: /roll result:12
    """)
    assert "Ana: out of the water. Soaked" in said.text

    # Half an hour's rest in the open gives back the 2 FP lost to swimming, at 1 in 10 minutes
    # (CORE-18), and none of the 11 lost to cold (BASIC-09): FP 0.
    await game.play("""
        ana: /character set field:activity value:resting
        gm: /time advance duration:30m
    """)
    assert await ana(game) == (0, 8, True)

    # In the warm those 11 come back in 110 minutes, with no roll.
    await game.play("gm: /camp shelter:warm", "gm: /time advance duration:109m")
    assert await ana(game) == (10, 8, True)
    await game.play("gm: /time advance duration:1m")
    assert await ana(game) == (11, 8, True)

    assert [(r["at_s"], r["character"], r["rule"], r["target"]) for r in game.rolls] == [
        (0, "Ana", "BASIC-29", 10),
        (5, "Ana", "BASIC-29", 10),
        (10, "Ana", "BASIC-29", 10),
        (60, "Ana", "BASIC-10", 11),
        (70, "Ana", "BASIC-29", 10),
        (120, "Ana", "BASIC-10", 11),
        (180, "Ana", "BASIC-10", 11),
        (180, "Ben", "WATER-24", 12),
        (180, "Ana", "WATER-27", 10),
        (180, "Ana", "WATER-27", 10),
        (180, "Ben", "WATER-28", 16),
    ]
