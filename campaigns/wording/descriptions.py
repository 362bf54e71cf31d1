"""What the traits, ready-made effects and house rules that games have in common do, in a sentence or two."""

from django.utils.translation import gettext_lazy as _

TRAITS = {
    "evasion": _("A successful Dexterity or Reflex save means no damage."),
    "death_ward": _("Given by the death ward effect."),
    "summoned": _("Vanishes at 0 hit points."),
    "best_healing": _("Healing dice come up at their highest."),
    "no_healing": _("Regains no hit points while this lasts."),
}
PRESETS = {
    "burning": _("Fire damage as each turn starts, until it is put out."),
    "false life": _("Temporary hit points."),
    "fire shield (chill)": _("Half damage from fire."),
    "fire shield (warm)": _("Half damage from cold."),
    "hold person": _("Paralyzed, with a new save on each turn."),
}
OPTIONS = {
    "trust_players": _("A player's attack or spell on a foe lands at once, and does not wait for the GM to accept it."),
    "show_dcs": _("Tell players the DC of a save or a check that they are asked for, and the roll that they need."),
    "bloodied": _(
        "How low hit points must fall for a creature to be called bloodied. The table is told when it happens."
    ),
    "secret_death_saves": _(
        "Only the GM and the hero's player see the rolls. "
        "To others the hero is just down, until waking, the GM's word or the end of the fight."
    ),
    "public_odds": _("Show a dying hero's chance of death to the whole table, and not only to the GM and that player."),
}
