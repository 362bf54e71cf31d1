"""Monsters with structured actions, written by hand."""


def attack(name, bonus, *parts, **more):
    return {"name": name, "attack": bonus, "parts": [{"amount": a, "damage_type": t} for a, t in parts], **more}


def legendary(amount):
    return {"timing": "legendary", "cost": {"counter": "Legendary Actions", "amount": amount}}


DRAGON = {
    "kind": "monster",
    "max_hp": 256,
    "ac": 19,
    "counters": [
        {"name": "Fire Breath", "refill": "recharge"},
        {"name": "Legendary Actions", "maximum": 3, "refill": "turn"},
        {"name": "Legendary Resistance", "maximum": 3, "refill": "long_rest"},
    ],
    "stat_block": "## Actions\n**Bite.** +14 to hit. Hit: 19 (2d10 + 8) piercing damage plus 7 (2d6) fire damage.\n"
    "**Fire Breath (Recharge 5–6).** DC 21 Dexterity save, 63 (18d6) fire damage.",
    "actions": [
        attack("Bite", 14, ("2d10+8", "piercing"), ("2d6", "fire"), left_to_you="It swallows for 3d6 acid a turn."),
        attack("Claw", 14, ("2d6+8", "slashing"), toggles=[{"name": "after a dive", "parts": [{"amount": 100}]}]),
        attack("Wing", 12, ("1d8+4", "bludgeoning")),
        attack("Tail", 12, ("2d8+8", "bludgeoning")),
        {"name": "Full attack", "sequence": ["Bite", "Claw", "Claw", "Wing", "Wing", "Tail"]},
        {
            "name": "Fire Breath",
            "save": {"ability": "dex", "dc": 21, "success": "half"},
            "parts": [{"amount": "18d6", "damage_type": "fire"}],
            "cost": {"counter": "Fire Breath"},
        },
        {"name": "Detect", "left_to_you": "It makes a Perception check.", **legendary(1)},
        {"name": "Tail Attack", "sequence": ["Tail"], **legendary(2)},
    ],
}
GOBLIN = {"kind": "monster", "max_hp": 7, "ac": 15, "actions": [attack("Scimitar", 4, ("1d6+2", "slashing"))]}


class Lair:
    """A dragon, whose turn it is, then four heroes, then four goblins who act together."""

    def __init__(self, table):
        self.table = table
        self.dragon = table.add("Red Dragon", **DRAGON)
        sword = [attack("Longsword", 7, ("1d8+4", "slashing"))]
        self.heroes = [
            table.add(name, max_hp=400, ac=ac, actions=sword)
            for name, ac in (("Kyra", 18), ("Seelah", 21), ("Ezren", 12), ("Merisiel", 16))
        ]
        self.goblins = table.do("add_creature", name="Goblin", count=4, **GOBLIN)["created"]
        order = {self.dragon: 20, **{hero: 15 - n for n, hero in enumerate(self.heroes)}}
        table.do("start_encounter", initiative=order | dict.fromkeys(self.goblins, 5), groups=True)

    def move_on(self, turns=1):
        for _ in range(turns):
            self.table.do("next_turn", groups=True)
