"""What is stored. Columns hold what is queried; the rules' own values are JSON text, shaped by `rules`."""

import secrets
from enum import StrEnum

from django.db import models
from django.utils import timezone

HOST_LIBRARY = "host"


def new_id() -> str:
    return secrets.token_hex(6)


def new_token() -> str:
    return secrets.token_urlsafe(18)


class Role(StrEnum):
    GM = "gm"
    PLAYER = "player"
    JOIN = "join"
    SCREEN = "screen"
    OVERLAY = "overlay"


class HeroDisplay(StrEnum):
    """What the table screen and the overlay show of a hero's hit points."""

    FIGURES = "figures"
    BARS = "bars"
    WORDS = "words"


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    name = models.CharField(max_length=100)
    ruleset = models.CharField(max_length=16)
    table = models.TextField(help_text="The rules' Table, without its creatures.")
    version = models.IntegerField(default=0, help_text="The number of the newest log entry.")
    revision = models.IntegerField(default=0, help_text="Rises with the version, and when seats or settings change.")
    joining_open = models.BooleanField(default=True)
    hero_display = models.CharField(max_length=8, default=HeroDisplay.FIGURES.value)
    library = models.CharField(max_length=12, default=HOST_LIBRARY, help_text="Whose creatures its GM may use.")
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)
    deleted_at = models.DateTimeField(null=True)
    importing_at = models.DateTimeField(null=True, help_text="When its unfinished import last wrote anything.")
    tallied = models.IntegerField(db_default=0, help_text="The version up to which its fights and awards are written.")

    def __str__(self) -> str:
        return self.name


class Character(models.Model):
    """One creature at a table. A removed one keeps its row, so that other processes learn that it went."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters", db_index=False)
    key = models.CharField(max_length=32, help_text="The creature's id.")
    state = models.TextField(help_text="The rules' Creature, or empty once removed.")
    revision = models.IntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_row_per_creature"),)

    def __str__(self) -> str:
        return self.key


class Seat(models.Model):
    """One link into a campaign. Undo never touches seats, so a player's names its creature by id alone."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats", db_index=False)
    role = models.CharField(max_length=8)
    character = models.CharField(max_length=32, default="")
    token = models.CharField(max_length=32, unique=True, default=new_token)
    claimed = models.BooleanField(default=True, help_text="False while nobody has come by its link yet.")
    connected_until = models.DateTimeField(null=True, help_text="Renewed while a page of this seat is open.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "role", "character"], name="one_seat_each"),)

    def __str__(self) -> str:
        return f"{self.role} {self.character}".strip()


class Applicant(models.Model):
    """A browser that waits for a GM to let it in: a TV showing a code, or a player whose seat is taken."""

    secret = models.CharField(primary_key=True, max_length=32, default=new_token)
    code = models.CharField(max_length=8, unique=True)
    campaign = models.ForeignKey(Campaign, models.CASCADE, null=True, related_name="applicants")
    character = models.CharField(max_length=32, default="")
    granted = models.CharField(max_length=32, default="", help_text="The seat's token, once the GM agrees.")
    expires_at = models.DateTimeField()

    class Meta:
        db_table = "campaigns_knock"  # A restore reads backups of every release.

    def __str__(self) -> str:
        return self.code


class LogEntry(models.Model):
    """`log.columns` gives those of its columns that repeat a part of the record, so that it can be queried."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="log", db_index=False)
    version = models.IntegerField()
    seat = models.CharField(max_length=12, help_text="The id of the seat that sent the command.")
    key = models.CharField(max_length=64, default="", help_text="The sender's name for this action.")
    fight = models.CharField(max_length=32, default="", help_text="The id of the encounter that it belongs to.")
    creatures = models.TextField(default="", help_text="The ids of those in its events, for searching.")
    names = models.TextField(db_default="", help_text="What they were called, as `log.folded` writes it.")
    type = models.CharField(max_length=32, db_default="", help_text="The command's.")
    at = models.DateTimeField(null=True, help_text="When it was played.")
    refund_of = models.IntegerField(null=True, help_text="The version of the entry whose hit it gives back.")
    record = models.TextField(help_text="A log.Record: the command and what happened.")
    change = models.TextField(help_text="A changes.Change; empty for undo and redo, which cannot be undone.")
    undone_at = models.IntegerField(null=True, help_text="The version of the undo that took it back.")

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "version"], name="one_entry_per_version"),
            models.UniqueConstraint(fields=["seat", "key"], condition=~models.Q(key=""), name="one_entry_per_key"),
        )
        indexes = (
            models.Index(fields=["campaign", "undone_at"], condition=models.Q(undone_at__isnull=False), name="undone"),
            models.Index(fields=["campaign", "fight", "version"], name="by_fight"),
            models.Index(fields=["campaign", "refund_of"], condition=models.Q(refund_of__isnull=False), name="refunds"),
        )

    def __str__(self) -> str:
        return f"entry {self.version}"


class Chapter(models.Model):
    """Who is named in one stretch of the log, so that a search can skip the rest. `search.py` writes these."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="chapters", db_index=False)
    last = models.IntegerField(help_text="The version that it ends with.")
    creatures = models.TextField()
    names = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "last"], name="one_chapter_per_stretch"),)

    def __str__(self) -> str:
        return f"up to entry {self.last}"


class Fight(models.Model):
    """A finished fight. `tally.py` writes these from the log, and does so anew once `Campaign.tallied` is set to 0."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="fights", db_index=False)
    key = models.CharField(max_length=32, help_text="The encounter's id.")
    version = models.IntegerField(help_text="Of its first entry.")
    name = models.TextField()
    clock = models.BigIntegerField()
    plans = models.TextField(help_text="The ids of the prepared encounters that were played in it.")
    defeated = models.TextField(help_text="The ids of the foes who fell in it.")
    opening = models.TextField(help_text="The fields of its creatures as it found them, by id.")

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_row_per_fight"),)
        indexes = (models.Index(fields=["campaign", "version"], name="fights_in_order"),)

    def __str__(self) -> str:
        return self.key


class Award(models.Model):
    """Experience from a fight or for the story, or a starting total. Written from the log, as fights are."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="awards", db_index=False)
    version = models.IntegerField(help_text="Of the entry that gave it, or of its fight's first.")
    fight = models.CharField(max_length=32, default="")
    starting = models.BooleanField(default=False)
    name = models.TextField()
    clock = models.BigIntegerField()
    heroes = models.TextField(help_text="The ids of those who get it.")
    each = models.BigIntegerField()

    class Meta:
        indexes = (models.Index(fields=["campaign", "version"], name="awards_in_order"),)

    def __str__(self) -> str:
        return f"{self.each} XP"


class PreparedEncounter(models.Model):
    """An encounter prepared ahead of the game. The one being fought is part of the campaign's table."""

    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=100)
    creatures = models.JSONField(default=list, help_text="Bodies of add_creature.")
    reminders = models.JSONField(default=list, help_text="Lair actions and the like, as start_encounter takes them.")
    notes = models.TextField(default="")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "campaigns_encounter"  # The check for damage reads backups of every release.

    def __str__(self) -> str:
        return self.name


class LibraryEntry(models.Model):
    id = models.CharField(primary_key=True, max_length=12, default=new_id)
    library = models.CharField(max_length=12)
    ruleset = models.CharField(max_length=16)
    name = models.CharField(max_length=200)
    cr = models.CharField(max_length=16, default="")
    creature_type = models.CharField(max_length=200, default="")
    origin = models.CharField(max_length=200, default="")
    max_hp = models.IntegerField(null=True)
    ac = models.IntegerField(null=True)
    xp = models.IntegerField(null=True)
    body = models.JSONField(help_text="A body of add_creature.")
    changed_at = models.DateTimeField(auto_now=True)

    class Meta:
        indexes = (models.Index(fields=["library", "changed_at"], name="by_library"),)

    def __str__(self) -> str:
        return self.name


class Portrait(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="portraits", db_index=False)
    character = models.CharField(max_length=32)
    digest = models.CharField(max_length=16, help_text="Goes in the address, so that browsers may keep the image.")
    image = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "character"], name="one_portrait_each"),)

    def __str__(self) -> str:
        return self.character


class Secret(models.Model):
    """Generated keys live here, so that every process on one database agrees on them."""

    name = models.CharField(primary_key=True, max_length=32)
    value = models.CharField(max_length=64, default=new_token)

    def __str__(self) -> str:
        return self.name
