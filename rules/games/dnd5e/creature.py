"""What 5e keeps of a creature."""

from rules.model.creature import Creature
from rules.model.qualities import Defense
from rules.model.values import Value


class Form(Value, frozen=True, kw_only=True):
    """A borrowed shape. If it has hit points, the creature's `hp` are the form's and `own_hp` wait for its return."""

    name: str
    ac: int
    con: int
    defenses: tuple[Defense, ...] = ()
    max_hp: int | None = None
    own_hp: int | None = None

    def __post_init__(self) -> None:
        if (self.max_hp is None) != (self.own_hp is None):
            raise ValueError("A form has both `max_hp` and `own_hp`, or neither")


class FifthCreature(Creature, frozen=True, kw_only=True):
    successes: int = 0
    failures: int = 0
    wakes_at: int | None = None
    exhaustion: int = 0
    hit_dice_spent: dict[str, int] = {}
    short_rested: bool = False  # From a short rest until time passes or a fight starts.
    form: Form | None = None

    @property
    def own_hp(self) -> int:
        return self.hp if self.form is None or self.form.own_hp is None else self.form.own_hp

    @property
    def shape(self) -> str | None:
        return self.form.name if self.form else None

    @property
    def natural_defenses(self) -> tuple[Defense, ...]:
        return (self.form or self.sheet).defenses
