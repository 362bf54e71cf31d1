"""Who is looking, and which creatures are theirs."""

from msgspec import Struct

from campaigns.models import Role
from rules.creature import Creature
from rules.table import Table


def players_of(table: Table, creature: Creature) -> tuple[str, ...]:
    """The pcs whose players command a creature: itself, its owner, and whoever that owner is lent to."""
    if not creature.in_party:
        return ()
    if creature.owner is None:
        return (creature.id,)
    owner = table.creatures.get(creature.owner)
    return (creature.id, creature.owner, *([owner.owner] if owner and owner.owner else []))


class Viewer(Struct, frozen=True):
    role: Role
    character: str = ""
    seat: str = ""

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    def commands(self, table: Table, creature: Creature) -> bool:
        return self.is_gm or self.character in players_of(table, creature)

    def sees(self, table: Table, creature: Creature) -> bool:
        return not creature.hidden or self.commands(table, creature)

    def characters(self, table: Table) -> set[str]:
        return {creature.id for creature in table.creatures.values() if self.commands(table, creature)}

    def name_of(self, table: Table, creature_id: str | None) -> str | None:
        """What this viewer calls a creature, if it knows of it at all."""
        creature = table.creatures.get(creature_id or "")
        if creature is None or not self.sees(table, creature):
            return None
        return creature.name if self.commands(table, creature) else creature.alias or creature.name
