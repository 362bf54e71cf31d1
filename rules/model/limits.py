"""Every limit on input, and the annotated types that enforce them while a command is decoded."""

from typing import Annotated

from msgspec import Meta

NAME = 80
PHRASE = 200
NOTES = 10_000
STAT_BLOCK = 30_000

AMOUNT = 100_000
EXPERIENCE = 100_000_000
TOTAL = 10**12  # Of what hits add to, however many there are.
LEVEL = 200
SCORE = 200
BONUS = 200
CREATURES = 2_000
COPIES = 200
EFFECTS = 50
MODIFIERS = 40
SKILLS = 80
SPEED = 10_000
POOLS = 20
PROMPTS = 50
DEFENSES = 80
COUNTERS = 30
REMINDERS = 20
OFFERS_PER_SOURCE = 5
PARTS = 12
ACTIONS = 60
STEPS = 30  # Of one sequence.
RIDERS = 8  # Of one action, however they nest.
ROLLS_PER_ACTION = 2_000
ACTION_TEXT = 4_000

DICE = 200
DICE_PER_COMMAND = 100_000
DIE_FACES = 1_000

DAYS = 36_500
REST_DAYS = 30
EVENTFUL_ROUNDS = 10_000
EVENTFUL_TURNS = 50_000  # The same, summed over all creatures and their effects.

Id = Annotated[str, Meta(min_length=1, max_length=40, description="An id.")]
Ids = Annotated[tuple[Id, ...], Meta(max_length=CREATURES)]
Targets = Annotated[tuple[Id, ...], Meta(min_length=1, max_length=CREATURES, description="The creatures' ids.")]
Name = Annotated[str, Meta(min_length=1, max_length=NAME, pattern=r"\S")]
Label = Annotated[str, Meta(max_length=NAME)]
Phrase = Annotated[str, Meta(max_length=PHRASE)]
Notes = Annotated[str, Meta(max_length=NOTES, description="Seen by the GM alone.")]
Words = Annotated[tuple[Name, ...], Meta(max_length=40)]
Figure = Annotated[int, Meta(ge=0, le=AMOUNT)]
Positive = Annotated[int, Meta(ge=1, le=AMOUNT)]
Change = Annotated[int, Meta(ge=-AMOUNT, le=AMOUNT)]
Bonus = Annotated[int, Meta(ge=-BONUS, le=BONUS)]
Score = Annotated[int, Meta(ge=0, le=SCORE)]
Level = Annotated[int, Meta(ge=1, le=LEVEL)]
Faces = Annotated[int, Meta(ge=2, le=100)]
DiceText = Annotated[str, Meta(min_length=1, max_length=PHRASE, description='Dice, such as "2d6+3".')]
Amount = Figure | DiceText
