"""The names of what only 5e has."""

from django.utils.translation import pgettext_lazy

from campaigns.wording.words import Labels

LABELS = Labels(
    conditions={
        "charmed": pgettext_lazy("condition", "charmed"),
        "exhaustion": pgettext_lazy("condition", "exhaustion"),
        "incapacitated": pgettext_lazy("condition", "incapacitated"),
        "poisoned": pgettext_lazy("condition", "poisoned"),
        "restrained": pgettext_lazy("condition", "restrained"),
    },
    damage_types={
        "lightning": pgettext_lazy("damage type", "lightning"),
        "necrotic": pgettext_lazy("damage type", "necrotic"),
        "poison": pgettext_lazy("damage type", "poison"),
        "psychic": pgettext_lazy("damage type", "psychic"),
        "radiant": pgettext_lazy("damage type", "radiant"),
        "thunder": pgettext_lazy("damage type", "thunder"),
    },
    traits={
        "relentless_endurance": pgettext_lazy("trait", "Relentless endurance"),
        "undead_fortitude": pgettext_lazy("trait", "Undead fortitude"),
        "death_saves": pgettext_lazy("trait", "Makes death saves"),
        "death_save_advantage": pgettext_lazy("trait", "Advantage on death saves"),
        "concentration_advantage": pgettext_lazy("trait", "Advantage on concentration"),
        "regenerates_at_zero": pgettext_lazy("trait", "Regenerates at 0"),
    },
    effects={
        "beacon of hope": pgettext_lazy("effect", "beacon of hope"),
        "chill touch": pgettext_lazy("effect", "chill touch"),
        "haste": pgettext_lazy("effect", "haste"),
        "knocked out": pgettext_lazy("effect", "knocked out"),
        "life drain": pgettext_lazy("effect", "life drain"),
        "shield": pgettext_lazy("effect", "shield"),
        "shield of faith": pgettext_lazy("effect", "shield of faith"),
        "bane": pgettext_lazy("effect", "bane"),
        "bless": pgettext_lazy("effect", "bless"),
        "faerie fire": pgettext_lazy("effect", "faerie fire"),
        "hunter's mark": pgettext_lazy("effect", "hunter's mark"),
        "spirit guardians": pgettext_lazy("effect", "spirit guardians"),
        "warding bond": pgettext_lazy("effect", "warding bond"),
    },
    spells={
        "revivify": pgettext_lazy("spell", "revivify"),
    },
    classes={
        "warlock": pgettext_lazy("class", "Warlock"),
    },
    rests={
        "short": pgettext_lazy("rest", "Short rest"),
        "long": pgettext_lazy("rest", "Long rest"),
    },
    tracks={
        "exhaustion": pgettext_lazy("affliction", "Exhaustion"),
        "successes": pgettext_lazy("track", "Death saves passed"),
        "failures": pgettext_lazy("track", "Death saves failed"),
    },
    skills={
        "animal handling": pgettext_lazy("skill", "Animal Handling"),
        "arcana": pgettext_lazy("skill", "Arcana"),
        "athletics": pgettext_lazy("skill", "Athletics"),
        "deception": pgettext_lazy("skill", "Deception"),
        "history": pgettext_lazy("skill", "History"),
        "insight": pgettext_lazy("skill", "Insight"),
        "intimidation": pgettext_lazy("skill", "Intimidation"),
        "investigation": pgettext_lazy("skill", "Investigation"),
        "medicine": pgettext_lazy("skill", "Medicine"),
        "nature": pgettext_lazy("skill", "Nature"),
        "performance": pgettext_lazy("skill", "Performance"),
        "persuasion": pgettext_lazy("skill", "Persuasion"),
        "religion": pgettext_lazy("skill", "Religion"),
    },
    short_tracks={
        "successes": pgettext_lazy("track, on a chip", "Passed"),
        "failures": pgettext_lazy("track, on a chip", "Failed"),
    },
)
