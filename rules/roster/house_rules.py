"""Changing the table's options."""

from rules.kernel.scene import Scene
from rules.mechanics.death import reveal_fate
from rules.model import commands, facts
from rules.model.sheet import Status
from rules.model.values import replace
from rules.roster.adding import given_fields


def set_options(scene: Scene, command: commands.SetOptions) -> None:
    before = scene.options
    scene.options = replace(before, **given_fields(command, before.__struct_fields__))
    for option in before.__struct_fields__:
        if (value := getattr(scene.options, option)) != getattr(before, option):
            scene.tell(facts.OptionsSet(option=option, value=scene.rules.bloodied if value is None else value))
    if scene.options.secret_death_saves != before.secret_death_saves:
        for who in scene.each([c.id for c in scene.creatures.values() if c.in_party]):
            if who.now.concealed:
                reveal_fate(who)
            elif scene.options.secret_death_saves and who.now.status is Status.DYING:
                who.now = replace(who.now, concealed=True)
