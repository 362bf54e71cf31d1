"""The worked examples on the rules page of 5e."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.games.examples import Example, Hero
from rules.registry import RulesetName


def examples(game: RulesetName) -> Iterator[Example]:
    wizard = Hero(game, classes=[{"name": "wizard", "hit_die": 6}], con=12)
    yield Example(
        _("The maximum"),
        _("A first-level wizard with Con +1 has 6 + 1 = 7 hit points, gains three levels, and then raises Con to +2."),
        wizard.play("level_up").play("level_up").play("level_up").play("edit_creature", con=14).lines,
    )
    yield Example(
        _("Temporary hit points"),
        _("At 22 of 30, Mira gains 10 temporary hit points and is hit twice."),
        Hero(game, max_hp=30, hp=22, temp_hp=10).play("damage", amount=5).play("damage", amount=10).lines,
    )
    yield Example(
        _("Healing"),
        _("At 14 of 20, Mira receives 8 points of healing. Two are wasted."),
        Hero(game, max_hp=20, hp=14).play("heal", amount=8).lines,
    )
    yield Example(
        _("Instant death"),
        _("At 6 of 12, Mira is hit for 18. The 12 left over equal the maximum."),
        Hero(game, max_hp=12, hp=6).play("damage", amount=18).lines,
    )
    dying = Hero(game, max_hp=20, hp=0)
    for roll in (12, 1, 20):
        dying.play("answer", roll, prompt="death_save")
    yield Example(_("Death saves"), _("At 0 hit points, Mira rolls a 12, a 1 and a 20."), dying.lines)
    resting = Hero(game, classes=[{"name": "wizard", "hit_die": 6, "levels": 7}], con=12, hp=17)
    for roll in (5, 3, 5):
        resting.play("spend_hit_die", roll)
    yield Example(
        _("Hit Dice"),
        _("A wizard of level 7 with Con +1 is at 17 of 37. After a short rest the dice show 5, 3 and 5."),
        resting.play("rest", kind="long").lines,
    )
