"""A block's labelled fields as the body of an `add_creature` command."""

import re
from typing import Any

from django.utils.translation import gettext as _

from campaigns.library.importers import carried_over, challenge, defenses, features, figures, layout
from campaigns.library.importers.block import BLANK, Block
from campaigns.library.importers.checking import valid
from campaigns.library.importers.dialect import dialect_of, dialects
from campaigns.library.importers.reading import ReadCreature, Unreadable
from campaigns.library.importers.words import WHOLE, dice_count, dice_in, first_number
from rules.kernel.rulebook import Rulebook
from rules.model import limits
from rules.model.amounts import average
from rules.model.refusals import Refusal
from rules.model.sheet import Sheet

HIT_POINTS = re.compile(rf"(-?(?:{WHOLE}))(?:[.,]0+)?(?: ?/ ?({WHOLE}))?(?![\d.,]?\d| ?d ?\d| ?[/-]\w)", re.I)
FORMULA = re.compile(r" ?(?:\([^()]{0,80}\) ?)?(?:[+×]|(?:plus|times|x|or|per|for each)\b)", re.I)
CURRENTLY = re.compile(r"currently (-?\d{1,6})", re.I)
STATED_XP = re.compile(r"\((?:XP )?([\d,]{1,12})", re.I)
KINDS = {"pc": "pc", "player": "pc", "hero": "pc", "ally": "ally", "companion": "ally", "npc": "npc"}


def creature(block: Block, source: str, ruleset: str | None) -> ReadCreature:
    """Raises Unreadable for a block without a name or hit points. Any other bad field costs only a warning."""
    if not block["name"]:
        raise Unreadable("no_name", _("A creature has no name. Put its name on the first line, or in the Name column."))
    game = block.game or ruleset
    dialect = dialect_of(game) if game else next(each for each in dialects() if each.resembles(block))
    printed = figures.printed(block, dialect)
    dice = dice_in(block["hit_dice"]) or dice_in(block["hp"])
    lowest = lowest_hit_points(dialect.rules, Sheet(con=printed["con"] or 10, creature_type=block["type"]))
    health = hit_points(block, dice, lowest)
    kind = KINDS.get(block["kind"].lower()) or KINDS.get(block["type"].lower(), "monster")
    if lowest < 0 and not block["con"] and (block.game or kind != "monster"):
        block.warn(_("No Constitution score was found, so it is 10. It decides when the creature dies."))
    if not block["ac"]:
        block.warn(_("No armour class was found, so it is 10."))
    body: dict[str, Any] = {
        "name": block["name"][: limits.NAME].strip(),
        "kind": kind,
        **health,
        "hp_dice": dice,
        "level": block.figure("level") or (dice_count(dice) if dice else None) or None,
        "count": block.figure("count"),
        "ac": block.figure("ac"),
        **printed,
        **rating(block, dialect.rules),
        "initiative_bonus": block.figure("init"),
        "creature_type": block["type"].lower()[: limits.PHRASE] or None,
        "defenses": defenses.read(block, dialect.defenses(block)),
        **{name: value for name, value in block.sheet.items() if value is not None},
        **features.read(block, dialect, printed),
        "wear": carried_over.read(block, dialect, health["hp"]),
        "origin": f"{source}: {block['source']}"[: limits.PHRASE] if block["source"] else source,
        "stat_block": layout.stat_block(block, dialect.labels, health["max_hp"], dice),
    }
    return ReadCreature(valid(body, block), block.warnings, block.game, block.encounter)


def lowest_hit_points(rules: Rulebook, sheet: Sheet) -> int:
    return rules.dies_at(rules.creature(id="", added=0, name="", hp=0, sheet=sheet)) or 0


def usual_hit_points(dice: str) -> int:
    """0 for dice that the rules would not roll."""
    try:
        return max(1, average(dice))
    except Refusal:
        return 0


def hit_points(block: Block, dice: str | None, lowest: int) -> dict[str, Any]:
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
        maximum = usual_hit_points(dice)
        block.warn(_("Hit points are the average of %(dice)s.") % {"dice": dice})
    else:
        maximum = 0
    if not 1 <= maximum <= limits.AMOUNT:
        message = _("%(name)s has no usable hit points (“%(value)s”). They must be a whole number from 1 to %(limit)d.")
        raise Unreadable(
            "no_hit_points", message % {"name": block["name"][:80], "value": written[:40], "limit": limits.AMOUNT}
        )
    if current is not None and not lowest <= current <= maximum:
        possible = max(lowest, min(current, maximum))
        message = _("The file has %(stored)d current hit points, which is out of range, so %(used)d is used.")
        block.warn(message % {"stored": current, "used": possible})
        current = possible
    return {"max_hp": maximum, "hp": current, "temp_hp": block.figure("temp_hp")}


def rating(block: Block, rules: Rulebook) -> dict[str, Any]:
    cr = challenge.rating(block["cr"])
    if cr is None and block["cr"].lower() not in BLANK:
        message = _("The challenge rating “%(value)s” was not understood. In a spreadsheet, write 1/4 as 0.25.")
        block.warn(message % {"value": block["cr"][:40]})
    elif cr and "(" not in block["cr"]:
        block.fields["cr"] = cr
    stated = STATED_XP.search(block["cr"])
    xp = first_number(stated[1]) if stated else block.figure("xp")
    return {"cr": cr, "xp": rules.experience.get(cr or "") if xp is None else xp}
