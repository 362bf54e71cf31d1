"""Ready-made effects for the common spells and features that touch hit points. `n` is the preset's figure."""

from rules.effects import DamagePart, Duration, RepeatedSave
from rules.presets import effect, immune_to, resists
from rules.ruleset import Preset
from rules.sheet import Defense, Trait


def _resist_energy(energy: str) -> Preset:
    return Preset(
        lambda n, level: effect(defenses=resists(energy, amount=n), duration=Duration(minutes=10 * level)),
        lambda level: 30 if level >= 11 else 20 if level >= 7 else 10,
    )


PRESETS = {
    "aid": Preset(
        lambda n, level: effect(temp_hp=n, duration=Duration(minutes=level)), lambda level: f"1d8+{min(level, 10)}"
    ),
    "bear's endurance": Preset(lambda _, level: effect(con=4, duration=Duration(minutes=level))),
    "bleeding": Preset(lambda n, _: effect(bleed=n), lambda _: 1),
    "burning": Preset(lambda *_: effect(ongoing=DamagePart("1d6", "fire"))),
    "death ward": Preset(
        lambda _, level: effect(
            traits=(Trait.DEATH_WARD,),
            defenses=immune_to("negative", "energy drained"),
            duration=Duration(minutes=level),
        )
    ),
    "false life": Preset(
        lambda n, level: effect(temp_hp=n, duration=Duration(hours=level)), lambda level: f"1d10+{min(level, 10)}"
    ),
    "fire shield (chill)": Preset(lambda _, level: effect(defenses=resists("fire"), duration=Duration(rounds=level))),
    "fire shield (warm)": Preset(lambda _, level: effect(defenses=resists("cold"), duration=Duration(rounds=level))),
    "greater heroism": Preset(
        lambda _, level: effect(
            saves=4,
            temp_hp=min(level, 20),
            defenses=immune_to("shaken", "frightened", "panicked"),
            duration=Duration(minutes=level),
        )
    ),
    "heroism": Preset(lambda _, level: effect(saves=2, duration=Duration(minutes=10 * level))),
    "hold person": Preset(
        lambda n, level: effect(
            conditions=("paralyzed",), save=RepeatedSave("will", n), duration=Duration(rounds=level)
        ),
        lambda _: 14,
    ),
    "rage": Preset(lambda n, _: effect(con=n, ac=-2, ends_when_unconscious=True), lambda _: 4),
    **{f"resist {energy}": _resist_energy(energy) for energy in ("acid", "cold", "electricity", "fire", "sonic")},
    "stoneskin": Preset(
        lambda _, level: effect(
            defenses=(Defense("dr", None, 10, "adamantine"),),
            stops_up_to=min(10 * level, 150),
            duration=Duration(minutes=10 * level),
        )
    ),
    "virtue": Preset(lambda *_: effect(temp_hp=1, duration=Duration(minutes=1))),
}
