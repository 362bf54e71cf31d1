from campaigns.games.examples import Example, Hero


def examples(game):
    mira = Hero(game, max_hp=20, hp=4).play("damage", amount=6).play("heal", amount=3)
    yield Example("A first scar", "At 4 hit points, Mira is hit for 6 and then healed.", mira.lines)
