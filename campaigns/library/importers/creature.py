"""A block's labelled fields as the body of an `add_creature` command."""

import re
from typing import Any

import msgspec
from django.utils.translation import gettext as _

from campaigns.library.importers import challenge, defenses, features, layout, wear
from campaigns.library.importers.block import BLANK, Block
from campaigns.library.importers.reading import ReadCreature, Unreadable
from campaigns.library.importers.words import WHOLE, dice_average, dice_count, dice_in, first_number
from rules.model import limits
from rules.model.commands import AddCreature
from rules.registry import RULESETS

HIT_POINTS = re.compile(rf"(-?(?:{WHOLE}))(?:[.,]0+)?(?: ?/ ?({WHOLE}))?(?![\d.,]?\d| ?d ?\d| ?[/-]\w)", re.I)
FORMULA = re.compile(r" ?(?:\([^()]{0,80}\) ?)?(?:[+×]|(?:plus|times|x|or|per|for each)\b)", re.I)
CURRENTLY = re.compile(r"currently (-?\d{1,6})", re.I)
SCORE = re.compile(r"\b(Str|Dex|Con|Int|Wis|Cha):? ?(\d{1,3}|-)", re.I)
CON_SAVE = re.compile(r"\b(?:con|fort)[a-z]{0,10}:? ?([+-]? ?\d{1,3})", re.I)
STATED_XP = re.compile(r"\((?:XP )?([\d,]{1,12})", re.I)
LOOSE_AC = {
    "touch_ac": re.compile(r"touch:? (-?\d{1,3})", re.I),
    "flat_footed_ac": re.compile(r"flat[- ]{0,2}footed:? (-?\d{1,3})", re.I),
}
KINDS = {"pc": "pc", "player": "pc", "hero": "pc", "ally": "ally", "companion": "ally", "npc": "npc"}


def creature(block: Block, source: str, ruleset: str | None) -> ReadCreature:
    """Raises Unreadable for a block without a name or hit points. Any other bad field costs only a warning."""
    if not block["name"]:
        raise Unreadable("no_name", _("A creature has no name. Put its name on the first line, or in the Name column."))
    game = block.game or ruleset or ("pf1" if block["dr"] or "touch" in block["ac"] else None)
    block.fill((ability.lower(), score) for ability, score in SCORE.findall(block["abilities"]))
    dice = dice_in(block["hit_dice"]) or dice_in(block["hp"])
    health = hit_points(block, dice, game)
    kind = KINDS.get(block["kind"].lower()) or KINDS.get(block["type"].lower(), "monster")
    if game == "pf1" and not block["con"] and (block.game or kind != "monster"):
        block.warn(_("No Constitution score was found, so it is 10. It decides when the creature dies."))
    body: dict[str, Any] = {
        "name": block["name"][: limits.NAME].strip(),
        "kind": kind,
        **health,
        "hp_dice": dice,
        "level": block.figure("level") or (dice_count(dice) if dice else None) or None,
        "count": block.figure("count"),
        **{ability: block.figure(ability) for ability in ("con", "dex", "cha")},
        **armor_class(block),
        **rating(block, game),
        "con_save": first_number(found[1]) if (found := CON_SAVE.search(block["saves"])) else block.figure("fort"),
        "initiative_bonus": block.figure("init"),
        "creature_type": block["type"].lower()[: limits.PHRASE] or None,
        "defenses": defenses.read(block, game),
        **block.sheet,
        **features.read(block, game),
        "wear": wear.read(block, game, health["hp"]),
        "origin": f"{source}: {block['source']}"[: limits.PHRASE] if block["source"] else source,
        "stat_block": layout.stat_block(block, game, health["max_hp"], dice),
    }
    body = valid({name: value for name, value in body.items() if value is not None}, block)
    return ReadCreature(body, block.warnings, block.game, block.encounter)


def hit_points(block: Block, dice: str | None, game: str | None) -> dict[str, Any]:
    """Beside a column for the maximum, a plain HP column is the current figure, as is the 20 of "20/30"."""
    written = block["max_hp"] or block["hp"] or ("" if dice else block["current_hp"])
    current = block.figure("current_hp" if block["current_hp"] or not block["max_hp"] else "hp")
    if found := HIT_POINTS.match(written):
        maximum = first_number(found[2] or found[1]) or 0
        if stated := (found[2] and found) or CURRENTLY.search(written):
            current = first_number(stated[1])
        if FORMULA.match(written, found.end()):
            message = _("Hit points “%(value)s” are read as %(number)d. Correct the maximum.")
            block.warn(message % {"value": written[:80], "number": maximum})
    elif dice:
        maximum = max(1, dice_average(dice))
        block.warn(_("Hit points are the average of %(dice)s.") % {"dice": dice})
    else:
        maximum = 0
    if not 1 <= maximum <= limits.AMOUNT:
        message = _("%(name)s has no usable hit points (“%(value)s”). They must be a whole number from 1 to %(limit)d.")
        raise Unreadable(
            "no_hit_points", message % {"name": block["name"][:80], "value": written[:40], "limit": limits.AMOUNT}
        )
    if current is not None:
        lowest = -(block.figure("con") or 10) if game == "pf1" else 0
        if not lowest <= current <= maximum:
            possible = max(lowest, min(current, maximum))
            message = _("The file has %(stored)d current hit points, which is out of range, so %(used)d is used.")
            block.warn(message % {"stored": current, "used": possible})
            current = possible
    return {"max_hp": maximum, "hp": current, "temp_hp": block.figure("temp_hp")}


def armor_class(block: Block) -> dict[str, int | None]:
    if not block["ac"]:
        block.warn(_("No armour class was found, so it is 10."))
    for name, pattern in LOOSE_AC.items():  # The bestiaries let the last figure slip into the next column.
        if found := pattern.search(f"{block['ac']} {block['ac_mods']}"):
            block.sheet[name] = int(found[1])
    return {name: block.figure(name) for name in ("ac", *LOOSE_AC)}


def rating(block: Block, game: str | None) -> dict[str, Any]:
    cr = challenge.rating(block["cr"])
    if cr is None and block["cr"].lower() not in BLANK:
        message = _("The challenge rating “%(value)s” was not understood. In a spreadsheet, write 1/4 as 0.25.")
        block.warn(message % {"value": block["cr"][:40]})
    elif cr and "(" not in block["cr"]:
        block.fields["cr"] = cr
    stated = STATED_XP.search(block["cr"])
    xp = first_number(stated[1]) if stated else block.figure("xp")
    return {
        "cr": cr,
        "xp": RULESETS["5e2014"].experience.get(cr or "") if xp is None and game and game != "pf1" else xp,
    }


def valid(body: dict[str, Any], block: Block) -> dict[str, Any]:
    """The body without the fields that the rules would refuse."""
    while True:
        try:
            msgspec.convert(body, AddCreature)
        except msgspec.ValidationError as error:
            place = re.search(r"at `\$\.(\w+)", str(error))
            if place is None or place[1] in ("name", "max_hp"):
                raise Unreadable(
                    "bad_field", _("A creature is not valid: %(cause)s.") % {"cause": str(error)[:200]}
                ) from None
            block.not_understood(place[1], body.pop(place[1]))
        else:
            return body
