"""The fifteen conditions, and exhaustion level by level."""

from rules.kernel.rulebook import Condition
from rules.model.modifiers import Modifier
from rules.model.values import replace

FATAL_EXHAUSTION = 6

STILL = Modifier("speed", times=0)
EXPOSED = Modifier("attacked", roll="advantage")
HAMPERED = Modifier("attack", roll="disadvantage")
POOR_CHECKS = Modifier("checks", roll="disadvantage")
RIGID = (EXPOSED, Modifier("str_save", roll="fail"), Modifier("dex_save", roll="fail"))
UNSEEN = (Modifier("attack", roll="advantage"), Modifier("attacked", roll="disadvantage"))
LYING = (replace(EXPOSED, only="melee"), Modifier("attacked", roll="disadvantage", only="ranged"), HAMPERED)

CONDITIONS_2014 = {
    "blinded": Condition(modifiers=(EXPOSED, HAMPERED)),
    "charmed": Condition(),
    "deafened": Condition(),
    "exhaustion": Condition(track="exhaustion"),
    "frightened": Condition(modifiers=(HAMPERED, POOR_CHECKS)),
    "grappled": Condition(modifiers=(STILL,)),
    "incapacitated": Condition(breaks_concentration=True),
    "invisible": Condition(modifiers=UNSEEN),
    "paralyzed": Condition(("incapacitated",), (*RIGID, STILL)),
    "petrified": Condition(("incapacitated",), (*RIGID, STILL)),
    "poisoned": Condition(modifiers=(HAMPERED, POOR_CHECKS)),
    "prone": Condition(modifiers=LYING),
    "restrained": Condition(modifiers=(EXPOSED, HAMPERED, STILL, Modifier("dex_save", roll="disadvantage"))),
    "stunned": Condition(("incapacitated",), (*RIGID, STILL)),
    "unconscious": Condition(("incapacitated", "prone"), (*RIGID, STILL)),
}
CONDITIONS_2024 = CONDITIONS_2014 | {
    "incapacitated": Condition(modifiers=(Modifier("initiative", roll="disadvantage"),), breaks_concentration=True),
    "invisible": Condition(modifiers=(*UNSEEN, Modifier("initiative", roll="advantage"))),
    "stunned": Condition(("incapacitated",), RIGID),
}

# Each level adds to those before it. The fourth halves the maximum.
_LEVELS_2014 = {
    1: (POOR_CHECKS,),
    2: (Modifier("speed", times=0.5),),
    3: (HAMPERED, Modifier("saves", roll="disadvantage")),
    5: (STILL,),
}


def exhaustion_2014(level: int) -> list[Modifier]:
    return [modifier for reached, modifiers in _LEVELS_2014.items() if level >= reached for modifier in modifiers]


def exhaustion_2024(level: int) -> list[Modifier]:
    return [*(Modifier(to, -2 * level) for to in ("attack", "saves", "checks")), Modifier("speed", -5 * level)]
