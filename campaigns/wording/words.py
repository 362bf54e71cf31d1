"""The shape of what a game's bundle says: each `campaigns/games/<folder>/words.py` has `WORDS`, by ruleset."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from rules.model.events import Rule

if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise

Texts: TypeAlias = Mapping[str, "StrOrPromise"]


class Labels(NamedTuple):
    """Names, by the keys that the rules use. A key reads the same in every game that has it."""

    conditions: Texts = {}
    damage_types: Texts = {}
    tags: Texts = {}
    traits: Texts = {}
    effects: Texts = {}
    spells: Texts = {}
    classes: Texts = {}
    rests: Texts = {}
    abilities: Texts = {}  # As a save is named.
    options: Texts = {}
    tracks: Texts = {}
    short_tracks: Texts = {}  # For a chip, where the full name is too long.
    skills: Texts = {}
    bonus_types: Texts = {}


class Words(NamedTuple):
    """All that depends on which game is played."""

    name: "StrOrPromise"
    labels: Labels  # Those that `wording.labels` lacks.
    conditions: Texts  # What each one does.
    presets: Texts = {}  # What each one does beyond its modifiers, which are told from the data.
    rules: Mapping[Rule, tuple["StrOrPromise", "StrOrPromise"]] = {}  # The name and the text of each of its own.
    traits: Texts = {}  # What each of its own does.
    options: Texts = {}  # Likewise.
    figures: Texts = {}  # Its own, and those that it has another name for.
    short_figures: Texts = {}
    preset_figures: Texts = {}  # What a preset's figure means, where "Hit points" would be wrong.
    condition_figures: Texts = {}  # The same for each condition that takes one.
