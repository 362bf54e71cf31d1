"""Who is looking, and which creatures are theirs."""

from msgspec import Struct, structs

from campaigns.models import HeroDisplay, Role
from rules.model.creature import Creature
from rules.model.table import Table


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
    display: HeroDisplay = HeroDisplay.FIGURES

    def under(self, display: HeroDisplay) -> "Viewer":
        """This viewer in a campaign that shows heroes so."""
        return structs.replace(self, display=display) if self.is_on_show else self

    @property
    def is_on_show(self) -> bool:
        """It is a table screen or an overlay."""
        return self.role is Role.SCREEN or self.role is Role.OVERLAY

    @property
    def reads_figures(self) -> bool:
        return self.display is HeroDisplay.FIGURES

    @property
    def is_gm(self) -> bool:
        return self.role is Role.GM

    def commands(self, table: Table, creature: Creature) -> bool:
        return self.is_gm or self.character in players_of(table, creature)

    def sees(self, table: Table, creature: Creature) -> bool:
        return not creature.hidden or self.commands(table, creature)

    def knows_face(self, table: Table, creature: Creature) -> bool:
        """A portrait would give away who is behind an alias."""
        return not (creature.hidden or creature.alias) or self.commands(table, creature)

    def characters(self, table: Table) -> set[str]:
        return {creature.id for creature in table.creatures.values() if self.commands(table, creature)}

    def name_of(self, table: Table, creature_id: str | None) -> str | None:
        """What this viewer calls a creature, if it knows of it at all."""
        creature = table.creatures.get(creature_id or "")
        if creature is None or not self.sees(table, creature):
            return None
        return creature.name if self.commands(table, creature) else creature.alias or creature.name
