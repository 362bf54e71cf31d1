"""The keys of Foundry's pf1 system, and what the rules call them."""

from rules.model.modifiers import ABILITIES

SKILLS = {
    "acr": "acrobatics", "apr": "appraise", "blf": "bluff", "clm": "climb", "dip": "diplomacy", "dev": "disable device",
    "dis": "disguise", "esc": "escape artist", "fly": "fly", "han": "handle animal", "hea": "heal", "int": "intimidate",
    "kar": "knowledge (arcana)", "kdu": "knowledge (dungeoneering)", "ken": "knowledge (engineering)",
    "kge": "knowledge (geography)", "khi": "knowledge (history)", "klo": "knowledge (local)",
    "kna": "knowledge (nature)", "kno": "knowledge (nobility)", "kpl": "knowledge (planes)",
    "kre": "knowledge (religion)", "lin": "linguistics", "per": "perception", "rid": "ride", "sen": "sense motive",
    "slt": "sleight of hand", "spl": "spellcraft", "ste": "stealth", "sur": "survival", "swm": "swim",
    "umd": "use magic device",
}  # fmt: skip
BONUS_TYPES = {"enh": "enhancement", "resist": "resistance"}
TARGETS = {
    **{name: name for name in ("ac", *ABILITIES)},
    "allSavingThrows": "saves",
    "fort": "con_save",
    "ref": "dex_save",
    "will": "wis_save",
}
