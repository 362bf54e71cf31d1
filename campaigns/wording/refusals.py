"""Each refusal as a message: what was wrong, and what to do."""

from django.utils.translation import gettext_lazy as _

from campaigns.wording.text import isolate, listed, number
from rules.model.refusals import Reason, Refusal

MESSAGES = {
    Reason.NO_SUCH_CREATURE: _("That creature is not at the table. It may just have been removed."),
    Reason.BAD_AMOUNT: _(
        "“%(found)s” does not fit at position %(position)s of “%(text)s”. Write an amount like 7 or 2d6+3."
    ),
    Reason.UNKNOWN_WORD: _("“%(found)s” is not a damage type or a tag. Check its spelling, or leave it out."),
    Reason.AMBIGUOUS_WORD: _("“%(found)s” could mean several things: %(choices)s. Type more of it."),
    Reason.NO_AMOUNT: _("Give an amount, such as 7 or 2d6+3."),
    Reason.AMOUNT_AND_PARTS: _("Give either an amount with its type, or a list of parts, but not both."),
    Reason.AMOUNT_TOO_LARGE: _("That amount is too large. The most is %(limit)s."),
    Reason.NEGATIVE_AMOUNT: _("An amount cannot be negative. To give hit points back, heal."),
    Reason.TOO_MANY_DICE: _("Those dice are too many or too large. The most is %(limit)s dice of %(faces)s faces."),
    Reason.NOT_ON_DIE: _("A d%(die)s cannot show %(result)s. Enter the number on the die, without any bonus."),
    Reason.BLANK_NAME: _("Give it a name."),
    Reason.NO_HIT_POINTS: _("A creature needs at least 1 hit point. Give its maximum, or its class and level."),
    Reason.HP_OUT_OF_RANGE: _("This creature's hit points must be from %(low)s to %(high)s."),
    Reason.STATUS_MISMATCH: _("That status does not fit those hit points. Change both together."),
    Reason.UNKNOWN_DAMAGE_TYPE: _("“%(found)s” is not a damage type. Leave it out, or choose from: %(choices)s."),
    Reason.UNKNOWN_CONDITION: _("“%(found)s” is not a condition to put on in this game. Choose from: %(choices)s."),
    Reason.UNKNOWN_PRESET: _("“%(found)s” is not a ready-made effect in this game. Choose from: %(choices)s."),
    Reason.UNKNOWN_REST: _("“%(found)s” is not a rest in this game. Choose from: %(choices)s."),
    Reason.UNKNOWN_SPELL: _("“%(found)s” does not raise the dead in this game. Choose from: %(choices)s."),
    Reason.UNKNOWN_ACTION: _("“%(found)s” is not one of this creature's actions. Add it to the sheet first."),
    Reason.UNKNOWN_TOGGLE: _("That action has nothing called “%(found)s” to switch on."),
    Reason.TWO_ROLLS: _("“%(action)s” can be an attack, a save or a check, but only one. Make the other a rider."),
    Reason.BAD_SEQUENCE: _(
        "“%(action)s” does not fit together: a sequence only names single actions, and a rider has no cost."
    ),
    Reason.BAD_CHECK: _("The check of “%(action)s” needs either a skill or an ability."),
    Reason.TARGETS_MISMATCH: _("Choose one target for all the steps, or one for each. Steps: %(count)s."),
    Reason.WRONG_OUTCOME: _("An attack hits, misses or is critical. A save or a check is passed or failed."),
    Reason.NEEDS_HIT_DIE: _("Say which Hit Die this class has."),
    Reason.NEEDS_SOURCE: _("That needs a source. Choose who is concentrating, or who acts."),
    Reason.NEEDS_TOTAL: _("Enter the total of the check."),
    Reason.NEEDS_DC: _("Enter the DC of the save."),
    Reason.BAD_DURATION: _(
        "A duration is a length of time, or until a long rest, or until one creature's turn. Give one."
    ),
    Reason.BAD_TIME: _("Give a time from one round to %(limit)s days."),
    Reason.UNKNOWN_FIGURE: _("“%(found)s” is not a figure to modify. Choose from: %(choices)s."),
    Reason.BAD_MODIFIER: _(
        "A modifier is a number, dice on something that is rolled, advantage, disadvantage or failing on a d20, "
        "or a factor of 0, 0.5 or 2 on speed. Give one of these."
    ),
    Reason.TOTAL_OUT_OF_RANGE: _("“%(track)s” goes from 0 to %(high)s."),
    Reason.BAD_OWNER: _("Only another player's hero can be in charge of a creature. Choose a hero."),
    Reason.SAVED_NOT_TARGET: _("Someone who saved is not among the targets. Add them, or clear the save."),
    Reason.NOTHING_GIVEN: _("There is nothing to change. Fill in at least one field."),
    Reason.NOT_IN_THIS_GAME: _("This campaign's game has no such rule."),
    Reason.TOO_MANY: _("That would pass the limit of %(limit)s. Remove some first."),
    Reason.STALE: _("Someone else got there first. Look at the table as it is now."),
    Reason.DEAD: _("That creature is dead. It has to be revived first."),
    Reason.NOT_DEAD: _("That creature is not dead. Heal it instead."),
    Reason.NOT_DYING: _("That creature is not dying, so there is nothing to stabilise."),
    Reason.NOT_STABLE: _("Only a stable creature can be made to start dying again."),
    Reason.NOT_DISABLED: _("An action is strenuous only for a disabled creature, and this one is not."),
    Reason.NOT_HELPLESS: _("A coup de grace needs a helpless target. Deal ordinary damage instead."),
    Reason.NOT_CONSCIOUS: _("An unconscious creature cannot do that."),
    Reason.NOT_CONCENTRATING: _("That creature is not concentrating on anything."),
    Reason.NOT_CONCEALED: _("The table already knows how that creature fares."),
    Reason.NO_AID_NEEDED: _("First aid can do nothing for that creature now. Heal it instead."),
    Reason.NO_PROMPT: _("That roll is not open. It may have been made already."),
    Reason.NO_SUCH_EFFECT: _("That effect is not on the creature. It may have ended already."),
    Reason.NO_SUCH_COUNTER: _("That creature has no such counter. Add it first."),
    Reason.NO_SUCH_ENTRY: _("There is no such line in the log."),
    Reason.NO_SUCH_HIT: _("That hit was undone, or its target has left the table."),
    Reason.REFUNDED: _("That hit has been given back already."),
    Reason.NO_SUCH_LINE: _("That roll is no longer part of the action."),
    Reason.CHANGED_SINCE: _("Something else has happened to that creature since. Undo it first, or refund the hit."),
    Reason.NOT_REMOVED: _("That creature is back at the table already, or did not leave it there."),
    Reason.NO_SUCH_OFFER: _("That offer is no longer open."),
    Reason.NO_SUCH_REMINDER: _("This fight has no such reminder."),
    Reason.NO_USES_LEFT: _("That counter has too few uses left. Refill it first."),
    Reason.NO_HIT_DIE: _("There is no such Hit Die left to spend. They come back with a long rest."),
    Reason.NO_FORM: _("That creature is in its own shape already."),
    Reason.NO_NEGATIVE_LEVELS: _("That creature has no temporary negative levels to save against."),
    Reason.AT_ZERO: _("Spending a Hit Die takes at least 1 hit point. Wait for healing, or to wake."),
    Reason.IMMUNE: _("That has no effect on this kind of creature."),
    Reason.TREATED_TODAY: _("Deadly wounds can be treated once a day. Let a day pass first."),
    Reason.WOUNDS_TOO_OLD: _("Those wounds are more than a day old. Only rest or magic heals them now."),
    Reason.WOULD_DIE_AGAIN: _(
        "That creature would die again at once. Use more healing, or first remove what killed it."
    ),
    Reason.TOO_EVENTFUL: _("Too much would happen in that time. Pass less of it, or end the ongoing effects first."),
    Reason.IN_ENCOUNTER: _("That cannot be done during a fight. End the fight first."),
    Reason.NO_ENCOUNTER: _("No fight is running. Start one first."),
    Reason.NOT_IN_ENCOUNTER: _("That creature has no place in the order. Give it an initiative first."),
    Reason.NOBODY_TO_FIGHT: _("A fight needs at least one living creature. Choose who takes part."),
    Reason.GATHERING: _("Initiative is still being gathered. Begin the fight first."),
    Reason.NOT_GATHERING: _("The fight has begun already."),
    Reason.NOT_ITS_TURN: _("A creature can do that only on its own turn."),
    Reason.NOT_HOLDING: _("That creature is not delaying, and has no action ready."),
}
_WITH_SUGGESTION = _("“%(found)s” is not a damage type or a tag. Did you mean “%(suggestion)s”?")
_TABLE_FULL = _(
    "A campaign holds up to %(limit)s creatures, and the dead count too. "
    "Open “Put away” under the list, and remove the dead of earlier fights."
)


def message(refusal: Refusal) -> str:
    template = _WITH_SUGGESTION if refusal.figures.get("suggestion") else MESSAGES[refusal.reason]
    template = _TABLE_FULL if refusal.figures.get("of") == "creatures" else template
    return str(template) % {name: _shown(figure) for name, figure in refusal.figures.items()}


def _shown(figure: int | str | list[str]) -> str:
    if isinstance(figure, int):
        return number(figure)
    return isolate(figure) if isinstance(figure, str) else listed(map(isolate, figure))
