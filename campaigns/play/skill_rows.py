"""The skills in a sheet's form. They are rows, since a skill's name may be any text, which a field's name may not."""

from collections.abc import Iterable
from typing import Annotated

from django.utils.translation import gettext as _
from msgspec import Meta

from campaigns.problems import bad_field
from rules.model import limits
from rules.model.limits import Bonus, Name
from rules.model.terms import term
from rules.model.values import Value


class SkillRow(Value, frozen=True):
    name: Name
    bonus: Bonus


class SkillRows(Value, frozen=True):
    skills: Annotated[tuple[SkillRow, ...], Meta(max_length=limits.SKILLS)]

    def by_name(self, keys: Iterable[str]) -> dict[str, int]:
        """`keys` are the form's numbers for the rows."""
        listed = set()
        for key, row in zip(keys, self.skills, strict=True):
            if term(row.name) in listed:
                raise bad_field(_("This is listed twice. Remove one."), f"skills.{key}.name")
            listed.add(term(row.name))
        return {row.name: row.bonus for row in self.skills}
