"""Reading 5e's files and stat blocks."""

from typing import Any

from django.utils.translation import gettext as _

from campaigns.games.dnd5e.reading import (
    actions,
    defenses,
    dndbeyond,
    fivebits,
    foundry_actor,
    healing,
    legendary,
    open5e,
    text,
)
from campaigns.games.dnd5e.reading.vocabulary import CONDITION_WORDS
from campaigns.library.importers.block import Block
from campaigns.library.importers.dialect import Dialect
from rules.model.qualities import Trait

TRAITS = {
    "undead fortitude": Trait.UNDEAD_FORTITUDE,
    "relentless endurance": Trait.RELENTLESS_ENDURANCE,
    "evasion": Trait.EVASION,
    "war caster": Trait.CONCENTRATION_ADVANTAGE,
    "eldritch mind": Trait.CONCENTRATION_ADVANTAGE,
}


class FifthEdition(Dialect):
    title = "D&D 5e"
    lenient = True
    readers = (dndbeyond, foundry_actor, fivebits, open5e)
    traits = TRAITS
    condition_words = CONDITION_WORDS
    actions = staticmethod(actions.read)
    defenses = staticmethod(defenses.read)

    def in_lines(self, lines: list[str]) -> list[Block]:
        return text.read(text.unflattened(lines))

    def other_edition(self, edition: str) -> str | None:
        return {
            "5e2014": _("This is a 2014 version, and the campaign plays the 2024 rules."),
            "5e2024": _("This is a 2024 version, and the campaign plays the 2014 rules."),
        }.get(edition)

    def add_described(self, block: Block, sheet: dict[str, Any]) -> None:
        healing.add_described(block, sheet)
        sheet["counters"][:0] = legendary.counters(block)


DIALECT = FifthEdition
