"""Regeneration, and what cannot heal, as a 5e trait describes them."""

import re
from typing import Any

from campaigns.games.dnd5e.reading.vocabulary import METALS
from campaigns.library.importers.block import Block, Feature
from campaigns.library.importers.vocabulary import damage_types
from campaigns.library.importers.words import fold
from rules.model.qualities import Trait

REGAINS = re.compile(r"regains (\d{1,4})(?: \([^()]{1,20}\))? (?:hit points?|hp)([^.]*)", re.I)
STOPPED = re.compile(
    r"\btakes ([^.]{1,120}?),? (?:th(?:is|e) trait|it|its regeneration) (?:doesn|does not)"
    r"|\b(?:unless it (?:took|has taken)|if it (?:has|did)(?:n.?t| not) taken?) ([^.]{1,120})",
    re.I,
)
WHILE_UP = re.compile(r"(?:if|as long as|while) [\w ]{1,40}? at least (?:1|one) (?:hit(?: point)?|hp)(?: and)?", re.I)
PROVISO = re.compile(r"\b(?:if|while|unless|as long as|is|isn.?t)\b.*", re.I)
AT_ZERO = re.compile(r"(?:dies|destroyed) only if it starts its turn with 0", re.I)
UNHEALABLE = re.compile(r"swarm (?:can.?t|cannot) regain (?:hit points|hp)", re.I)


def add_described(block: Block, sheet: dict[str, Any]) -> None:
    for feature in block.features:
        name = fold(feature.name).partition(" (")[0]
        if name.startswith("regenera") and (regains := REGAINS.search(feature.text)) and int(regains[1]):
            sheet["regeneration"] = {"amount": int(regains[1]), "stopped_by": described_stoppers(block, feature)}
            if proviso := PROVISO.search(WHILE_UP.sub("", STOPPED.sub("", regains[2]))):
                block.not_applied(f"{feature.name}: {proviso[0]}")
            if AT_ZERO.search(feature.text):
                sheet["traits"].append(Trait.REGENERATES_AT_ZERO.value)
        elif name.startswith("regenera") or name == "relentless" or name.endswith(" absorption"):
            block.not_applied(feature.name)
        elif name == "swarm" and UNHEALABLE.search(feature.text):
            sheet["traits"].append(Trait.NO_HEALING.value)


def described_stoppers(block: Block, feature: Feature) -> list[str]:
    stopped = STOPPED.search(feature.text)
    causes = (stopped[1] or stopped[2]).lower() if stopped else ""
    found = damage_types(causes) + [name for name in (*METALS, "holy water") if name in causes]
    if not found and (stopped or "function" in feature.text):
        block.not_applied(next((part for part in feature.text.split(". ") if "function" in part), causes))
    return found
