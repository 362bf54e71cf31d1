"""A creature from PSRD-Data, the Pathfinder reference document as JSON. Every value is a stat block's text."""

from campaigns.library.importers.block import Block, field_for
from campaigns.library.importers.node import Node
from campaigns.library.importers.words import without_html

SOURCE = "PSRD"


def matches(record: Node) -> bool:
    return "hp" in record and ("fortitude" in record or record["url"].text.startswith("pfsrd:"))


def read(record: Node) -> Block:
    # `type` is the kind of record, and `level` a line such as "Goblin warrior 1".
    block = Block("pf1").fill([("class", record["level"].text)])
    block.fill(
        (field_for(key), without_html(value.text)) for key, value in record.pairs() if key not in ("type", "level")
    )
    for spells in record["spells"].each():
        for title, listed in spells.pairs():  # Such as "sorcerer spells known".
            block.add_feature("Spells", title.title(), without_html(listed.text))
    for section in record["sections"]:
        for ability in section["sections"] if section["subtype"].text == "special_abilities" else ():
            text = " ".join([ability["body"].text, *map(affliction, ability["sections"])])
            block.add_feature("Special Abilities", ability["name"].text, without_html(text))
    return block


def affliction(section: Node) -> str:
    """A poison or a disease is a section of its own, which the books print as one line."""
    course = [f"{key} {section[key].text}" for key in ("save", "onset", "frequency", "effect", "cure") if section[key]]
    return f"{section['name'].text}, {'; '.join([section['contracted'].text, *course])}." if course else ""
