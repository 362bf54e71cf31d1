"""What the table screen and the overlay may know of a hero, by the GM's choice of figures, bars or words."""

from math import ceil

from msgspec import Struct

from campaigns.audience.figures import Figures
from campaigns.models import HeroDisplay
from rules.model.creature import PromptKind
from rules.model.sheet import Status
from rules.queries.doom import Doom

BAR_STEPS = 20  # Coarse, so that a bar's length does not spell the figure out.
AGAINST_DEATH = (PromptKind.DEATH_SAVE, PromptKind.STABILIZE)


class Gauge(Struct, frozen=True):
    """All that a bar is drawn from: hit points, or steps of the bar where figures are off."""

    hp: int
    max_hp: int
    temp_hp: int
    nonlethal: int


class Tally(Struct, frozen=True):
    successes: int
    failures: int


class Glance(Struct, frozen=True, kw_only=True):
    status: Status
    gauge: Gauge | None
    tally: Tally | None
    rolling: bool  # Against death.
    asked: bool  # For a save or a check.
    needs: int | None
    death_odds: float | None
    doom: Doom | None


def glance_at(figures: Figures, display: HeroDisplay) -> Glance:
    roll = next((prompt for prompt in figures.prompts if prompt.kind in AGAINST_DEATH), None)
    # Where dying is counted in hit points, what the roll needs and the odds both spell them out.
    telling = display is HeroDisplay.FIGURES or figures.dies_at is None
    return Glance(
        status=figures.status,
        gauge=_gauge(figures, display),
        tally=Tally(figures.successes, figures.failures) if figures.death_saves else None,
        rolling=roll is not None,
        asked=any(prompt.kind in (PromptKind.SAVE, PromptKind.CHECK) for prompt in figures.prompts),
        needs=roll.needs if roll and telling and not roll.dice else None,  # With more dice, no one face decides.
        death_odds=figures.death_odds if telling else None,
        doom=figures.doom,
    )


def _gauge(figures: Figures, display: HeroDisplay) -> Gauge | None:
    exact = (figures.hp, figures.max_hp, figures.temp_hp, figures.nonlethal)
    if display is HeroDisplay.FIGURES:
        return Gauge(*exact)
    if display is HeroDisplay.BARS:
        # Rounded up: a hero with one hit point left still has a sliver.
        return Gauge(*(ceil(max(figure, 0) * BAR_STEPS / max(figures.max_hp, 1)) for figure in exact))
    return None
