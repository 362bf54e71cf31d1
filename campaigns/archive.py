"""A whole campaign as one JSON file. Seats and links stay behind, so the file lets nobody in."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import Any, Literal

import msgspec
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec import Raw, Struct, structs

from campaigns import changes, portraits, prepared, seating, snapshots, storage
from campaigns.audit import Row, audit, damaged
from campaigns.log import Record, encoded
from campaigns.models import Campaign, Character, Encounter, HeroDisplay, LogEntry, Portrait, new_id
from campaigns.prepared import Plan
from campaigns.problems import Problem
from campaigns.seating import CampaignName, NewCampaign
from campaigns.snapshots import Snapshot
from rules.commands import StartEncounter
from rules.soundness import is_id
from rules.table import Table

FORMAT = "bloodied-campaign"
VERSION = 1
BATCH = 500

# No figure in a game comes near 14 digits. Those that do are past what columns, floats and dates can hold.
LONG_NUMBER = re.compile(rb"[0-9]{14}")
JSON_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"')


class Label(Struct):
    """What every version of the format begins with."""

    format: Any = None
    version: Any = None


class Archive(Struct, kw_only=True, forbid_unknown_fields=True):
    format: str
    version: int
    name: CampaignName
    joining_open: bool = True
    hero_display: HeroDisplay = HeroDisplay.FIGURES
    table: Table
    encounters: tuple[Plan, ...] = ()
    portraits: dict[str, bytes] = {}
    log: list[Row] = []  # Oldest first.


def export_campaign(snapshot: Snapshot) -> bytes:
    """Takes no lock: what it reads of the log up to the snapshot's version never changes."""
    entries = LogEntry.objects.filter(campaign_id=snapshot.id, version__lte=snapshot.version).order_by("version")
    images = Portrait.objects.filter(campaign_id=snapshot.id).order_by("character").values_list("character", "image")
    plans = prepared.plans(snapshot.id)
    places = {plan_id: str(place) for place, plan_id in enumerate(plans)}
    archive = Archive(
        format=FORMAT,
        version=VERSION,
        name=snapshot.name,
        joining_open=snapshot.joining_open,
        hero_display=snapshot.hero_display,
        table=snapshot.table,
        encounters=tuple(plans.values()),
        portraits={character: bytes(image) for character, image in images},
        log=[
            Row(version, fight, Raw(_relinked(record, places)), Raw(change or "null"))
            for version, fight, record, change in entries.values_list("version", "fight", "record", "change").iterator()
        ],
    )
    return msgspec.json.encode(archive)


def import_campaign(data: bytes, library: Literal["shared", "own"] = "own") -> Snapshot:
    """A new campaign, with new links, that equals the one in the file. A file with any fault makes nothing."""
    archive = _read(data)
    table = changes.seated(archive.table, archive.table.creatures)
    entries = audit(table, archive.log)
    plans = [prepared.columns(plan) | {"id": new_id()} for plan in archive.encounters]
    ids = {str(place): plan["id"] for place, plan in enumerate(plans)}
    for entry in entries:
        entry["record"] = _relinked(entry["record"], ids)
    images = [_portrait(character, image) for character, image in archive.portraits.items()]

    campaign_id = seating.create_campaign(NewCampaign(archive.name, table.ruleset, library=library)).id
    # A long log goes in by batches, between which other tables can play. Until the last, the campaign is out of sight.
    seating.amend(campaign_id, deleted_at=timezone.now())
    try:
        _write_log(campaign_id, entries)
        with storage.transaction():
            _write_rest(Campaign.objects.get(id=campaign_id), archive, table, plans, images)
    except Exception:
        with storage.transaction():
            Campaign.objects.filter(id=campaign_id).delete()
        raise
    return snapshots.current(campaign_id)


def _read(data: bytes) -> Archive:
    data = data.removeprefix(b"\xef\xbb\xbf")
    try:
        label = msgspec.json.decode(data, type=Label)
    except msgspec.ValidationError:
        label = Label()
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        message = _("That file is not whole, or is not JSON in UTF-8 (%(cause)s). Export the campaign again.")
        raise Problem(422, "bad_json", message % {"cause": error}) from None
    if label.format != FORMAT:
        message = _("That file is not a Bloodied campaign. Characters and monsters go in a campaign's own import box.")
        raise Problem(422, "not_a_campaign", message)
    if isinstance(label.version, int) and label.version > VERSION:
        raise Problem(422, "newer_version", _("That campaign comes from a newer Bloodied. Update this one to read it."))
    if label.version != VERSION:
        raise damaged("version")
    if LONG_NUMBER.search(data) and (number := LONG_NUMBER.search(JSON_STRING.sub(b"", data))):
        raise damaged(f"{number[0].decode()}…")
    try:
        return msgspec.json.decode(data, type=Archive)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise damaged(str(error)) from None


def _relinked(text: str, links: dict[str, str]) -> str:
    """A fight names its prepared encounter by an id on a server, and by its place in the list in a file."""
    if '"start_encounter"' not in text or (record := msgspec.json.decode(text, type=Record)).type != "start_encounter":
        return text
    command = msgspec.json.decode(record.command, type=StartEncounter)
    if command.plan not in links:
        return text
    linked = encoded(structs.replace(command, plan=links[command.plan]))
    return msgspec.json.encode(structs.replace(record, command=linked)).decode()


def _portrait(character: str, image: bytes) -> Portrait:
    place = f"portraits.{character}"
    if not is_id(character):
        raise damaged(place)
    try:
        return Portrait(character=character, image=image, digest=portraits.checked(image))
    except Problem as problem:
        raise damaged(f"{place}: {problem.message}") from None


def _write_log(campaign_id: str, entries: Sequence[dict[str, Any]]) -> None:
    for start in range(0, len(entries), BATCH):
        rows = [LogEntry(campaign_id=campaign_id, **columns) for columns in entries[start : start + BATCH]]
        with storage.transaction():
            LogEntry.objects.bulk_create(rows)


def _write_rest(
    campaign: Campaign, archive: Archive, table: Table, plans: list[dict[str, Any]], images: list[Portrait]
) -> None:
    campaign.revision += 1
    campaign.version = archive.log[-1].version if archive.log else 0
    campaign.table = msgspec.json.encode(changes.without_creatures(table)).decode()
    campaign.joining_open, campaign.hero_display = archive.joining_open, archive.hero_display
    campaign.deleted_at = None
    campaign.save()
    Character.objects.bulk_create(
        Character(campaign=campaign, key=key, state=msgspec.json.encode(creature).decode(), revision=campaign.revision)
        for key, creature in table.creatures.items()
    )
    Encounter.objects.bulk_create(
        Encounter(campaign=campaign, created_at=campaign.created_at + place * timedelta.resolution, **columns)
        for place, columns in enumerate(plans)
    )
    for image in images:
        image.campaign = campaign
    Portrait.objects.bulk_create(images)
