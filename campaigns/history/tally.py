"""Writes down each finished fight and each award, so that reading them never costs the whole log.

The log stays the authority, and playing writes nothing here. Whoever reads these rows first calls `catch_up`, which
works through what was played since the last time, and takes the write lock only to store the result.
"""

from collections.abc import Iterable, Iterator

import msgspec
from django.db.models import QuerySet
from msgspec import Raw

from campaigns.history.course import Course, Past, Step, course_of, refunds_of, steps_of
from campaigns.history.spoils import Spoils, spoils_of
from campaigns.models import Award, Campaign, Fight, LogEntry
from campaigns.state import log, storage
from campaigns.state.log import Entry
from campaigns.state.snapshots import Snapshot
from rules.model.commands import AwardExperience
from rules.model.creature import Creature
from rules.model.events import EventKind
from rules.registry import creature_class

# With nothing to store, this many entries are read again before that alone is worth a write.
SLACK = 200
BRINGING_IN = ("start_encounter", "reinforce")

_Judged = dict[str, tuple[Fight, Spoils]]


def catch_up(snapshot: Snapshot) -> int:
    """Returns the version that the rows tell of. Another request may have taken them past the snapshot's."""
    campaign = Campaign.objects.filter(id=snapshot.id)
    while (tallied := campaign.values_list("tallied", flat=True).first() or 0) < snapshot.version:
        news = _News(snapshot, tallied)
        if not (news.replayed or news.repaid or news.awarded) and snapshot.version - tallied < SLACK:
            break
        fights, awards = news.rows()
        with storage.transaction():
            if campaign.filter(tallied=tallied).update(tallied=snapshot.version):
                news.store(fights, awards)
            elif not campaign.exists():
                break
    return max(tallied, snapshot.version)


def course(snapshot: Snapshot, fight_id: str) -> Course | None:
    """Of a fight that is running or over. None if it never took place."""
    version = catch_up(snapshot)
    stored = Fight.objects.filter(campaign_id=snapshot.id, key=fight_id).values_list("opening", flat=True)
    text = None if fight_id == _running(snapshot) else stored.first()
    if text is None:
        version = snapshot.version
    steps = steps_of(snapshot.id, fight_id, version)
    if not steps:
        return None
    opening = Past(snapshot).opening(steps) if text is None else _decode_opening(snapshot.table.ruleset, text)
    return course_of(snapshot.table, opening, steps, refunds_of(snapshot.id, steps, version))


def paid_for(campaign_id: str, before: int) -> set[str]:
    """The foes who fell in the fights that began before a version."""
    earlier = Fight.objects.filter(campaign_id=campaign_id, version__lt=before)
    return set(" ".join(earlier.values_list("defeated", flat=True)).split())


def name_of(opening: Entry) -> str:
    started = (event for event in opening.record.events if event.kind is EventKind.ENCOUNTER_STARTED)
    return next((_storable(str(event.figures.get("encounter", ""))) for event in started), "")


def plans_of(entries: Iterable[Entry]) -> list[str]:
    """The prepared encounters that these started or brought in."""
    bringing = (entry.record.command for entry in entries if entry.record.type in BRINGING_IN)
    return [_storable(plan) for command in bringing if (plan := msgspec.json.decode(command, type=_Planned).plan)]


class _Planned(msgspec.Struct):
    plan: str | None = None


class _News:
    """What the entries after `tallied` played, undid or redid."""

    def __init__(self, snapshot: Snapshot, tallied: int) -> None:
        self.snapshot = snapshot
        self.log = LogEntry.objects.filter(campaign_id=snapshot.id)
        self.fights = Fight.objects.filter(campaign_id=snapshot.id)
        self.running = _running(snapshot)
        self.replayed: set[str] = set()  # Fights whose own commands have changed.
        self.repaid: set[str] = set()  # Fights whose hits were refunded, or no longer are.
        self.awarded: list[int] = []
        for version, kind, fight, hit in self._changed(tallied):
            self.replayed.add(fight)
            if hit:
                self.repaid.add(self._fight_of(hit))
            if kind == "award_experience":
                self.awarded.append(version)
        self.repaid -= {"", self.running}
        self.replayed.discard("")
        # The running fight needs no rows, but has some if its end was undone.
        if self.running in self.replayed and not self.fights.filter(key=self.running).exists():
            self.replayed.discard(self.running)

    def _changed(self, tallied: int) -> Iterator[tuple[int, str, str, int | None]]:
        new = self.log.filter(version__range=(tallied + 1, self.snapshot.version))
        yield from _facts(new).iterator()
        moves = log.entries(new.filter(type__in=("undo", "redo"))) if tallied else []
        for moved in {entry.record.moves or 0 for entry in moves}:
            if moved <= tallied:
                yield from _facts(self.log.filter(version=moved))

    def _fight_of(self, version: int) -> str:
        """A hit that was moved belongs where it first fell."""
        while found := _facts(self.log.filter(version=version)).first():
            _version, _type, fight, hit = found
            if hit is None:
                return fight
            version = hit
        return ""

    def rows(self) -> tuple[list[Fight], list[Award]]:
        fights, awards = [], list(self._story_awards())
        judged = self._judge_replayed()
        kept = self.fights.values_list("key", "version", "defeated")
        before = {key: (version, set(defeated.split())) for key, version, defeated in kept}
        versions = {key: version for key, (version, _) in before.items() if key not in self.replayed}
        versions |= {key: fight.version for key, (fight, _) in judged.items()}
        paid_for: set[str] = set()
        # Foes who fell in a fight that has changed: a later fight in which they fell too may be the one to pay now.
        disputed = {foe for key in self.replayed & before.keys() for foe in before[key][1]}
        for key in sorted(versions, key=versions.__getitem__):
            defeated = before[key][1] if key in before else set()
            if key not in judged and (key in self.repaid or not disputed.isdisjoint(defeated)):
                judged |= self._judge_again(key)
            if key in judged:
                fight, spoils = judged[key]
                fights.append(fight)
                awards.append(_share_of(fight, spoils, paid_for))
                disputed |= defeated ^ spoils.defeated.keys()
                defeated = set(spoils.defeated)
            paid_for |= defeated
        return fights, awards

    def _judge_replayed(self) -> _Judged:
        """Newest first, so that the table is wound back once for all."""
        past, judged = Past(self.snapshot), _Judged()
        for key in sorted(self.replayed - {self.running}, key=self._start, reverse=True):
            if steps := self._steps(key):
                judged[key] = self._judge(steps, past.opening(steps))
        return judged

    def _judge_again(self, key: str) -> _Judged:
        steps, stored = self._steps(key), self.fights.filter(key=key).first()
        # Either is missing only if another request has caught up meanwhile, and then this one stores nothing.
        return (
            {key: self._judge(steps, _decode_opening(self.snapshot.table.ruleset, stored.opening))}
            if steps and stored
            else {}
        )

    def _judge(self, steps: list[Step], opening: dict[str, Creature]) -> tuple[Fight, Spoils]:
        snapshot, first = self.snapshot, steps[0].entry
        fought = course_of(snapshot.table, opening, steps, refunds_of(snapshot.id, steps, snapshot.version))
        spoils = spoils_of(snapshot.table, fought, fought.fighters)
        fight = Fight(
            campaign_id=snapshot.id,
            key=first.fight,
            version=first.version,
            name=name_of(first),
            clock=first.record.clock,
            plans=" ".join(plans_of(fought.entries)),
            defeated=" ".join(spoils.defeated),
            opening=msgspec.json.encode(opening).decode(),
        )
        return fight, spoils

    def _start(self, key: str) -> int:
        return self.log.filter(fight=key).order_by("version").values_list("version", flat=True)[0]

    def _steps(self, key: str) -> list[Step]:
        return steps_of(self.snapshot.id, key, self.snapshot.version)

    def _story_awards(self) -> Iterator[Award]:
        for version in self.awarded:
            entry = log.first(self.log.filter(version=version))
            if entry and entry.stood(self.snapshot.version):
                award = msgspec.json.decode(entry.record.command, type=AwardExperience)
                yield Award(
                    campaign_id=self.snapshot.id,
                    version=version,
                    starting=award.starting,
                    name=_storable(award.name.strip()),
                    clock=entry.record.clock,
                    heroes=" ".join(key for key in entry.record.cast if key in award.targets),
                    each=award.amount,
                )

    def store(self, fights: list[Fight], awards: list[Award]) -> None:
        stored = Award.objects.filter(campaign_id=self.snapshot.id)
        outdated = self.replayed | {fight.key for fight in fights}
        self.fights.filter(key__in=outdated).delete()
        stored.filter(fight__in=outdated).delete()
        stored.filter(version__in=self.awarded).delete()
        Fight.objects.bulk_create(fights)
        Award.objects.bulk_create(awards)


def _share_of(fight: Fight, spoils: Spoils, paid_for: set[str]) -> Award:
    return Award(
        campaign_id=fight.campaign_id,
        version=fight.version,
        fight=fight.key,
        name=fight.name,
        clock=fight.clock,
        heroes=" ".join(spoils.heroes),
        each=spoils.experience(paid_for).each,
    )


def _facts(rows: QuerySet[LogEntry]) -> QuerySet[LogEntry, tuple[int, str, str, int | None]]:
    return rows.values_list("version", "type", "fight", "refund_of")


def _running(snapshot: Snapshot) -> str:
    return snapshot.table.encounter.id if snapshot.table.encounter else ""


def _storable(text: str) -> str:
    return text.replace("\0", "")  # PostgreSQL holds no NUL.


def _decode_opening(ruleset: str, text: str) -> dict[str, Creature]:
    opening = msgspec.json.decode(text, type=dict[str, Raw])
    return {key: msgspec.json.decode(fields, type=creature_class(ruleset)) for key, fields in opening.items()}
