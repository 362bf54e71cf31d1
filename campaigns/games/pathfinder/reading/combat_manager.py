"""Combat Manager's Pathfinder bestiary: XML with the community spreadsheet's columns as elements."""

from functools import lru_cache
from xml.etree.ElementTree import Element

from campaigns.library.importers.block import Block, Found, field_for

SOURCE = "Combat Manager"
field_for_tag = lru_cache(maxsize=512)(field_for)


def matches(document: Element) -> bool:
    return next(document.iter("Monster"), None) is not None


def read(document: Element) -> Found:
    monsters = [monster for monster in document.iter("Monster") if len(monster)]
    blocks = (Block("pf1").fill((field_for_tag(part.tag[:60]), part.text) for part in monster) for monster in monsters)
    return Found(SOURCE, blocks, len(monsters))
