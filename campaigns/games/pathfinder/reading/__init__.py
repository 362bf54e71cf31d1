"""Reading Pathfinder's files and stat blocks."""

from xml.etree.ElementTree import Element

from campaigns.games.pathfinder.reading import (
    attacks,
    bonuses,
    combat_manager,
    defenses,
    foundry_actor,
    herolab,
    psrd,
    text,
)
from campaigns.games.pathfinder.reading.vocabulary import CONDITION_WORDS, LABELS, TRAITS
from campaigns.library.importers import layout
from campaigns.library.importers.block import Block, Found
from campaigns.library.importers.dialect import Dialect
from campaigns.library.importers.files import Archive


class Pathfinder(Dialect):
    title = "Pathfinder"
    readers = (foundry_actor, psrd)
    columns = frozenset({"touch_ac", "flat_footed_ac", "ref", "will", "cmb", "cmd", "ac_mods"})
    bestiary_columns = frozenset({"cr", "hit_dice", "melee"})
    labels = LABELS
    traits = TRAITS
    trait_lists = ("feats", "traits", "defensive_abilities", "sq", "subtype", "special_attacks")
    condition_words = CONDITION_WORDS
    actions = staticmethod(attacks.read)
    defenses = staticmethod(defenses.read)

    def in_archive(self, archive: Archive) -> Found | None:
        return herolab.read_portfolio(archive) if "index.xml" in archive.names else None

    def in_xml(self, document: Element) -> Found | None:
        if combat_manager.matches(document):
            return combat_manager.read(document)
        return herolab.read_export(document) if document.tag == "document" else None

    def in_lines(self, lines: list[str]) -> list[Block] | None:
        return text.read(lines) if text.matches(lines) else None

    def resembles(self, block: Block) -> bool:
        return bool(block["dr"]) or "touch" in block["ac"]

    def included(self, block: Block) -> list[dict[str, object]]:
        return bonuses.included(block, self.rules.bonus_types)

    def stored(self, lines: list[str]) -> Block:
        """A paste kept its own layout, in which a line holds several labels."""
        if not any(line.startswith("**HP**") for line in lines):
            return text.read_one(["?", *(line.replace("**", "").removeprefix("## ") for line in lines)])
        block = layout.block_in(lines)
        if kind := text.KIND.search(lines[0]):
            block.put(size=kind[2], type=kind[3], subtype=kind[4])
        return block


DIALECT = Pathfinder
