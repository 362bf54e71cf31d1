"""The worked examples on the rules page of Pathfinder."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from campaigns.games.examples import Example, Hero
from rules.registry import RulesetName


def examples(game: RulesetName) -> Iterator[Example]:
    yield Example(
        _("Death"),
        _("With Constitution 13, Mira dies at −13. At 5 hit points come hits for 15 and for 3."),
        Hero(game, max_hp=30, hp=5, con=13).play("damage", amount=15).play("damage", amount=3).lines,
    )
    dying = Hero(game, max_hp=30, hp=-10, con=14)
    yield Example(
        _("While dying"),
        _("At −10 with Con +2, the check is at −8. Mira rolls a 15, and then a natural 20."),
        dying.play("answer", 15, prompt="stabilize").play("answer", 20, prompt="stabilize").lines,
    )
    abandoned = Hero(game, max_hp=30, hp=-3, con=12, level=4)
    abandoned.quietly("answer", 20, prompt="stabilize")
    yield Example(
        _("Stable and abandoned"),
        _("Mira lies alone at −3 with Con +1. The hourly checks show a 6 and a 17."),
        abandoned.play("pass_time", 6, hours=1).play("pass_time", 17, hours=1).lines,
    )
    abandoned.lines = []
    yield Example(
        _("Disabled and abandoned"),
        _("Awake at −4 and alone, Mira (level 4) sleeps three nights. The first two checks show a 5 and a 16."),
        abandoned.play("rest", 5, kind="night").play("rest", 16, kind="night").play("rest", kind="night").lines,
    )
    yield Example(
        _("Diehard"),
        _("With Diehard and Constitution 13, Mira fights on at −11."),
        Hero(game, max_hp=30, hp=-11, con=13, traits=["diehard"])
        .play("strenuous_action")
        .play("strenuous_action")
        .lines,
    )
    yield Example(
        _("Strenuous action"),
        _("At exactly 0, Mira is disabled, and attacks anyway."),
        Hero(game, max_hp=30, hp=0).play("strenuous_action").lines,
    )
    yield Example(
        _("Help"),
        _("Mira is dying at −5. Two cures bring 3 and 4 hit points."),
        Hero(game, max_hp=30, hp=-5).play("heal", amount=3).play("heal", amount=4).lines,
    )
    resting = Hero(game, max_hp=60, hp=10, level=6).play("rest", kind="night").play("rest", kind="day")
    resting.quietly("tend", total=15)
    yield Example(
        _("Natural healing"),
        _("At level 6, Mira sleeps a night, spends a day in bed, and then sleeps a night under long-term care."),
        resting.play("rest", kind="night").lines,
    )
