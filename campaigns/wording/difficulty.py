"""How each game grades an encounter."""

from django.utils.translation import pgettext_lazy

from rules.model.ratings import Grade

GRADES = {
    Grade.TRIVIAL: pgettext_lazy("encounter difficulty", "Trivial"),
    Grade.EASY: pgettext_lazy("encounter difficulty", "Easy"),
    Grade.MEDIUM: pgettext_lazy("encounter difficulty", "Medium"),
    Grade.HARD: pgettext_lazy("encounter difficulty", "Hard"),
    Grade.DEADLY: pgettext_lazy("encounter difficulty", "Deadly"),
    Grade.LOW: pgettext_lazy("encounter difficulty", "Low"),
    Grade.MODERATE: pgettext_lazy("encounter difficulty", "Moderate"),
    Grade.HIGH: pgettext_lazy("encounter difficulty", "High"),
    Grade.BEYOND_HIGH: pgettext_lazy("encounter difficulty", "Beyond high"),
    Grade.AVERAGE: pgettext_lazy("encounter difficulty", "Average"),
    Grade.CHALLENGING: pgettext_lazy("encounter difficulty", "Challenging"),
    Grade.EPIC: pgettext_lazy("encounter difficulty", "Epic"),
    Grade.BEYOND_EPIC: pgettext_lazy("encounter difficulty", "Beyond epic"),
}


def grade_name(grade: Grade) -> str:
    return str(GRADES[grade])
