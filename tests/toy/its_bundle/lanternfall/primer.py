from campaigns.wording.primers import AFFLICTIONS, DEAD, EFFECT_RULES, FALLING, Primer, Topic
from rules.model.events import Rule

PRIMERS = {
    "lanternfall": Primer(
        essentials=(Topic(FALLING, (Rule("scarred"), Rule("last_scar"))),),
        modifiers=(Topic("Being rattled", (Rule("rattled"),)),),
        details=(Topic(AFFLICTIONS, EFFECT_RULES),),
        states={"up": "1 hit point or more", "stable": "out cold, with one more scar", "dead": DEAD},
        fallen="stable",
        ways={("up", "stable"): "damage to 0", ("stable", "up"): "any healing", ("stable", "dead"): "the third scar"},
    )
}
