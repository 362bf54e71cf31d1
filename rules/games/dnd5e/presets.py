"""Ready-made effects for the common spells and features that touch hit points. `n` is the preset's figure."""

from rules.dnd5e.editions import EDITION_2014, EDITION_2024
from rules.effects import DamagePart, Duration, RepeatedSave
from rules.presets import effect, immune_to, resists
from rules.ruleset import Preset
from rules.sheet import Trait
from rules.terms import PHYSICAL

ROUND, MINUTE, TEN_MINUTES = Duration(rounds=1), Duration(minutes=1), Duration(minutes=10)
HOUR, EIGHT_HOURS, LONG_REST = Duration(hours=1), Duration(hours=8), Duration(until="long_rest")


def _held(duration: Duration, harmful: bool = False) -> Preset:
    """A spell that matters here only because damage can break it."""
    return Preset(lambda *_: effect(duration=duration, concentration=True), harmful=harmful)


_BOTH = {
    "aid": Preset(lambda n, _: effect(max_hp=n, duration=EIGHT_HOURS), lambda _: 5),
    "bane": _held(MINUTE, harmful=True),
    "bless": _held(MINUTE),
    "faerie fire": _held(MINUTE, harmful=True),
    "hunter's mark": _held(HOUR, harmful=True),
    "spirit guardians": _held(TEN_MINUTES),
    "beacon of hope": Preset(
        lambda *_: effect(traits=(Trait.DEATH_SAVE_ADVANTAGE,), duration=MINUTE, concentration=True)
    ),
    "burning": Preset(lambda *_: effect(ongoing=DamagePart("1d4", "fire"))),
    "chill touch": Preset(lambda *_: effect(traits=(Trait.NO_HEALING,), duration=ROUND)),
    "death ward": Preset(lambda *_: effect(traits=(Trait.DEATH_WARD,), duration=EIGHT_HOURS)),
    "fire shield (chill)": Preset(lambda *_: effect(defenses=resists("fire"), duration=TEN_MINUTES)),
    "fire shield (warm)": Preset(lambda *_: effect(defenses=resists("cold"), duration=TEN_MINUTES)),
    "haste": Preset(lambda *_: effect(ac=2, duration=MINUTE, concentration=True)),
    "heroism": Preset(
        lambda n, _: effect(temp_hp_each_turn=n, defenses=immune_to("frightened"), duration=MINUTE, concentration=True),
        lambda _: 3,
    ),
    "hold person": Preset(
        lambda n, _: effect(
            conditions=("paralyzed",), save=RepeatedSave("wis", n), duration=MINUTE, concentration=True
        ),
        lambda _: 13,
        harmful=True,
    ),
    "life drain": Preset(lambda n, _: effect(max_hp=-n, duration=LONG_REST), lambda _: 5),
    "shield": Preset(lambda *_: effect(ac=5, duration=ROUND)),
    "shield of faith": Preset(lambda *_: effect(ac=2, duration=TEN_MINUTES, concentration=True)),
    "warding bond": Preset(lambda *_: effect(ac=1, saves=1, defenses=resists("all"), duration=HOUR)),
}
_2014 = {
    "bear's endurance": Preset(lambda n, _: effect(temp_hp=n, duration=HOUR, concentration=True), lambda _: "2d6"),
    "false life": Preset(lambda n, _: effect(temp_hp=n, duration=HOUR), lambda _: "1d4+4"),
    "rage": Preset(lambda *_: effect(defenses=resists(*PHYSICAL), duration=MINUTE, ends_when_unconscious=True)),
    "stoneskin": Preset(
        lambda *_: effect(defenses=resists(*PHYSICAL, unless="magic"), duration=HOUR, concentration=True)
    ),
}
_2024 = {
    "false life": Preset(lambda n, _: effect(temp_hp=n, duration=LONG_REST), lambda _: "2d4+4"),
    "rage": Preset(lambda *_: effect(defenses=resists(*PHYSICAL), duration=TEN_MINUTES, ends_when_unconscious=True)),
    "stoneskin": Preset(lambda *_: effect(defenses=resists(*PHYSICAL), duration=HOUR, concentration=True)),
}
PRESETS = {
    EDITION_2014: dict(sorted((_BOTH | _2014).items())),
    EDITION_2024: dict(sorted((_BOTH | _2024).items())),
}
