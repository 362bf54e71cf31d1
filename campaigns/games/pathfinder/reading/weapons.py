"""The damage types of natural attacks and weapons, which a stat block leaves unsaid."""

import re

from campaigns.library.importers.actions import singular

LETTERS = {"B": "bludgeoning", "P": "piercing", "S": "slashing"}
# The first letter is the damage's type. The others also count against damage reduction.
NATURAL = {
    "PBS": "bite, jaw, mandible, beak, fang, maw",
    "SB": "claw, foreclaw",
    "S": "talon",
    "P": "gore, sting, stinger, horn, tusk, antler, quill, spine, spike, thorn, barb, spur, proboscis",
    "B": "slam, hoof, tentacle, wing, wing buffet, pincer, tail, tail slap, slap, stomp, kick, fist, tendril, vine, "
    "arm, trunk, tongue, pseudopod, unarmed strike, unarmed attack, unarmed, flurry of blow, head butt, branch",
}
MADE = {
    "B": "club, greatclub, mace, hammer, warhammer, quarterstaff, staff, sap, flail, sling, rock, boulder, stone, "
    "gauntlet, nunchaku, bola, maul, earth breaker, aklys, shield, shield bash, rod, sai, tetsubo, cestus, "
    "boomerang, brass knuckle, torch, flindbar, halfling sling staff",
    "P": "spear, shortspear, longspear, javelin, dart, trident, lance, rapier, pick, ranseur, short sword, shortsword, "
    "bow, longbow, shortbow, crossbow, blowgun, shuriken, starknife, harpoon, spiked chain, spiked gauntlet, "
    "armor spike, punching dagger, siangham, pilum, ballista, ogre hook, sword cane, pitchfork, spiked shield",
    "S": "longsword, greatsword, sword, scimitar, falchion, axe, battleaxe, greataxe, handaxe, waraxe, kukri, sickle, "
    "kama, glaive, guisarme, whip, katana, naginata, curve blade, dogslicer, falcata, khopesh, bardiche, "
    "sawtooth sabre, cutlass, machete, chakram, terbutje, cleaver",
    "PS": "dagger, knife, halberd, scythe, wakizashi, horsechopper, gladius, urgrosh",
    "BP": "morningstar, pistol, musket, rifle, blunderbuss, revolver, longrifle, lucerne hammer, hooked hammer",
}
FINESSE = re.compile(
    r"dagger|rapier|short ?sword|whip|kukri|spiked chain|curve blade|light |sickle|\bsap|kama|handaxe|knife"
)


def _by_name(table: dict[str, str]) -> dict[str, list[str]]:
    return {name: types(letters) for letters, names in table.items() for name in names.split(", ")}


def types(letters: str) -> list[str]:
    return [LETTERS[letter] for letter in letters if letter in LETTERS]


NATURAL_TYPES = _by_name(NATURAL)
TYPES = _by_name(MADE) | NATURAL_TYPES


def known_as(name: str) -> str | None:
    """The last weapon that a name holds, by its longest name: the short sword of "+1 keen short sword"."""
    words = [singular(word) for word in re.findall(r"[a-z]+", name.lower().partition(" of the ")[0])][:12]
    if "spiked" in words and "shield" in words:
        return "spiked shield"
    spans = (words[start:end] for end in range(len(words), 0, -1) for start in range(max(0, end - 3), end))
    named = [known for known in map(" ".join, spans) if known in TYPES]
    return next((known for known in named if known != "flurry of blow"), named[0] if named else None)
