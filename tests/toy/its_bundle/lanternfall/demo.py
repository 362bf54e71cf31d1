from campaigns.games.demo import Demo


def _marsh(gm):
    [wren] = gm.do("add_creature", name="Wren", max_hp=24, ac=15)
    [wisp] = gm.monsters("Marsh wisp", max_hp=30)
    gm.begin({wisp: 15, wren: 10})
    gm.hit(wren, 11, "fire")


DEMOS = {"lanternfall": Demo("Lights in the Marsh", _marsh)}
