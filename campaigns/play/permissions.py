"""Which commands each seat may send. Whatever is not listed here is the GM's."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec import UNSET, structs

from campaigns.audience.viewer import Viewer
from campaigns.models import Role
from campaigns.play.submissions import Redo, Undo
from campaigns.problems import Problem, joining_closed, no_such_creature
from campaigns.seats.access import not_allowed
from campaigns.state.snapshots import Snapshot
from rules.kernel.resolver import check_for
from rules.mechanics.actions.lines import SAVE_OUTCOMES
from rules.mechanics.actions.steps import is_one_blast, steps_of
from rules.model import commands as c
from rules.model.actions import SOURCE
from rules.model.amounts import formula
from rules.model.creature import Creature, without_secrets
from rules.model.effects import EffectTerms
from rules.model.refusals import Reason, Refusal
from rules.model.sheet import Kind, Sheet
from rules.model.table import Table
from rules.model.values import replace
from rules.queries.actions import only_helps
from rules.registry import RULESETS

PARTY = 100  # The join link cannot fill the table.

ON_ONE_OWN = (
    c.Answer, c.SpendHitDie, c.StrenuousAction, c.RemoveEffect, c.Afflict, c.SetInitiative, c.EditCreature, c.LevelUp,
    c.TakeForm, c.EndForm, c.EndConcentration, c.UseCounter, c.Delay, c.Ready, c.AcceptOffer,
)  # fmt: skip
ON_SEVERAL_OWN = (c.Damage, c.Heal, c.TempHp, c.AddEffect)
# These roll for everyone. Typed dice would decide others' saves, and a refused one would name a secret's die.
PASSING_THE_TURN = (c.NextTurn, c.Delay, c.Ready)
PLAYERS_FIELDS = {*Sheet.__struct_fields__, "name"}
GM_FIELDS = {field.name for field in structs.fields(c.EditCreature) if field.default is UNSET} - PLAYERS_FIELDS
NEWCOMER_FIELDS = {*PLAYERS_FIELDS, "hp", "temp_hp", "wear"}
FRIENDLY_OFFERS = ("heal", "temp_hp", "first_aid", "stabilize")


def authorize(snapshot: Snapshot, viewer: Viewer, command: c.Command | Undo | Redo, rolls: Sequence[int] = ()) -> None:
    if viewer.role is Role.PLAYER:
        _authorize_player(snapshot.table, viewer, command)
        if rolls and isinstance(command, PASSING_THE_TURN):
            raise Problem(403, "not_allowed", _("Roll your own dice first, then end the turn without any."))
    elif viewer.role is Role.JOIN:
        _authorize_newcomer(snapshot, command)
    elif viewer.role is not Role.GM:
        raise not_allowed()


def _authorize_newcomer(snapshot: Snapshot, command: c.Command | Undo | Redo) -> None:
    if not isinstance(command, c.AddCreature):
        raise not_allowed()
    if not snapshot.joining_open:
        raise joining_closed()
    if command != c.AddCreature(**{name: getattr(command, name) for name in NEWCOMER_FIELDS}):
        raise not_allowed()
    if sum(creature.kind is Kind.PC for creature in snapshot.table.creatures.values()) >= PARTY:
        raise Refusal(Reason.TOO_MANY, limit=PARTY)


def _authorize_player(table: Table, viewer: Viewer, command: c.Command | Undo | Redo) -> None:
    def visible(creature_id: str) -> Creature:
        creature = table.creatures.get(creature_id)
        if creature is None or not viewer.sees(table, creature):
            raise no_such_creature()
        return creature

    def own(creature_id: str) -> Creature:
        creature = visible(creature_id)
        if not viewer.commands(table, creature):
            raise Problem(403, "not_allowed", _("You can only change your own characters."))
        return creature

    match command:
        case Undo():
            return
        case c.NextTurn():
            # With `seen`, the rules say "stale" if the turn has moved on meanwhile.
            turn = command.seen or table.encounter
            acting = table.creatures.get(turn.turn or "") if turn else None
            if command.groups or acting is None or not viewer.commands(table, acting):
                raise Problem(403, "not_allowed", _("It is not your turn."))
            return
        case c.ActNow():
            _check_readied(table, viewer, own(command.target))
        case c.Act():
            if command.source is None:
                raise not_allowed()
            for key in (command.source, *command.group):
                own(key)
            for key in command.targets:
                visible(key)
            for effect in _effects_of(table, command):
                if effect.hidden:
                    raise not_allowed()
                if effect.duration and effect.duration.of not in (None, SOURCE):
                    visible(effect.duration.of)
            calls = zip(command.calls, steps_of(table.creatures, command), strict=False)
            judged = [(call.outcome, step.action) for call, step in calls if call and call.outcome]
            if command.roll_all or any(outcome in SAVE_OUTCOMES or each.attack is None for outcome, each in judged):
                raise not_allowed()
        case c.Offer():
            own(command.source)
            visible(command.target)
        case c.DeclineOffer():
            offer = next((offer for offer in visible(command.target).offers if offer.id == command.offer), None)
            withdrawn = offer and offer.terms.source in viewer.characters(table)
            if not withdrawn:
                _check_own_business(own(command.target), command)
        case _ if isinstance(command, ON_ONE_OWN):
            _check_own_business(own(command.target), command)
        case _ if isinstance(command, ON_SEVERAL_OWN):
            for target in command.targets:
                own(target)
        case _:
            raise not_allowed()
    if isinstance(command, c.AddEffect):
        if command.hidden:
            raise not_allowed()
        if command.source:
            # A preset may need concentration, which would end what its source was concentrating on.
            (own if command.concentration or command.preset else visible)(command.source)
    duration = getattr(command, "duration", None)
    for named in (getattr(command, "by", None), duration and duration.of, *getattr(command, "saved", ())):
        if named:
            visible(named)


def _effects_of(table: Table, command: c.Act) -> list[EffectTerms]:
    actions = (each for step in steps_of(table.creatures, command) for each in step.action.with_riders())
    return [action.effect for action in actions if action.effect]


def as_played(table: Table, viewer: Viewer, command: c.Command) -> c.Command:
    """A player's action waits for the GM, unless it only helps the party or touches their own characters alone."""
    if viewer.role is not Role.PLAYER or not isinstance(command, c.Act):
        return command
    others = [target for key in command.targets if not viewer.commands(table, target := table.creatures[key])]
    steps = steps_of(table.creatures, command)
    # Effects and later steps pass over the dead, so their dice or a refusal would tell a concealed hero's fate.
    probes = any(other.concealed for other in others) and not (is_one_blast(steps) and not steps[0].action.effect)
    if not others or (only_helps(table, command) and not probes):
        return command
    # A foe's save is not the player's to throw.
    if any(call and call.die and step.action.attack is None for call, step in zip(command.calls, steps, strict=False)):
        raise not_allowed()
    return replace(command, proposed=True)


def own_dice(table: Table, viewer: Viewer, command: c.Command, rolls: Sequence[int]) -> Sequence[int]:
    """Of a player's typed dice for a save, those that the save takes. Any more would be thrown for its attacker."""
    if viewer.is_gm or not isinstance(command, c.Answer):
        return rolls
    creature = without_secrets(table.creatures[command.target])
    prompt = next((p for p in creature.prompts if p.kind is command.prompt and command.seen in (None, p.id)), None)
    if prompt is None or prompt.threat is None:
        return rolls
    check = check_for(RULESETS[table.ruleset], creature, prompt)
    d20s = 1 + ((check.advantage or command.advantage) != (check.disadvantage or command.disadvantage))
    others = sum(term.number for dice in check.dice for term in formula(dice, signed=True) if term.faces)
    return () if command.outcome or check.fails else rolls[: d20s + others]


def _check_readied(table: Table, viewer: Viewer, creature: Creature) -> None:
    """A delayed turn would end someone else's, and acting ahead of a hidden creature would give away its initiative."""
    if fight := table.encounter:
        hold = fight.holds.get(creature.id)
        in_sight = all(viewer.sees(table, table.creatures[key]) for key in fight.acting[:1])
        if hold and not (hold.kind == "ready" and in_sight):
            raise Problem(403, "not_allowed", _("Tell the GM that you want to act now."))


def _check_own_business(creature: Creature, command: c.Command) -> None:
    """Even on its own character, some things are the GM's. A secret is refused as if it were not there."""
    known = without_secrets(creature)
    match command:
        case c.EditCreature():
            if any(getattr(command, name) is not UNSET for name in GM_FIELDS):
                raise not_allowed()
        case c.SetInitiative(group=True):
            raise not_allowed()
        case c.RemoveEffect(name=name, hidden=hidden) if hidden or not known.effect(name):
            raise Refusal(Reason.NO_SUCH_EFFECT)
        case c.EndConcentration() if not known.concentration:
            raise Refusal(Reason.NOT_CONCENTRATING)
        case c.Answer(prompt=kind, seen=seen):
            meant = (prompt for prompt in creature.prompts if prompt.kind is kind and seen in (None, prompt.id))
            if next((prompt.secret for prompt in meant), False):
                raise Refusal(Reason.NO_PROMPT)
        case c.AcceptOffer() | c.DeclineOffer():
            offer = next((offer for offer in creature.offers if offer.id == command.offer), None)
            if offer and offer.terms.kind not in FRIENDLY_OFFERS:
                raise not_allowed()
