"""Pasted Pathfinder 1e stat blocks, from the books, the reference sites or Hero Lab."""

import re

from campaigns.games.pathfinder.reading.vocabulary import CREATURE_TYPES
from campaigns.library.importers.block import MAX_FIELD, Block, field_for
from campaigns.library.importers.words import as_name

TITLE = re.compile(r"(.{0,120}?) ?\(?\bCR:? ?(\d{1,2}(?:/\d)?|-)(?: ?/ ?MR ?\d{1,2})?\)?(?: \(?XP.{0,12})?", re.I)
SEVERAL = re.compile(r"(.+) \((\d{1,2})\)")  # As an adventure lists them: “Guards (3)”.
# Where a paste has lost a line break.
RUN_ON = re.compile(r"(?<=\)) (?=hp \d{1,4} \(|Fort [+-]\d)|(?<=DEFENSE) |(?<=OFFENSE) |(?<=STATISTICS) (?=Str)")
HIT_POINTS = re.compile(r"(?:hp|hit points):? ?\d", re.I)
SIGNS = re.compile(r"\b(?:AC|armou?r class):? ?-?\d{1,3}[,;]? \(?touch\b|^Fort(?:itude)?:? ?[+-]? ?\d", re.I)
HEADING = re.compile(r"(defen[cs]es?|offen[cs]e|tactics|statistics|ecology|special abilities|description):?", re.I)
KIND = re.compile(
    r"(?:(.{1,40}?) )?(fine|diminutive|tiny|small|medium|large|huge|gargantuan|colossal) "
    rf"({CREATURE_TYPES})(?: ?\(([^()]{{0,200}})\)?)?",
    re.I,
)
LABELS = (
    "xp|init|senses|aura|ac|armor class|hp|hit points|fort|fortitude|ref|will|defensive abilities|dr|immune"
    "|immunities|resist|sr|weakness(?:es)?|(?-i:Vulnerab(?:le|ility|ilities))|speed|spd|melee|ranged"
    "|space|reach|special attacks|base atk|cmb|cmd|feats|skills|languages|sq"
)
OTHER_LINES = (
    r"str(?= [\d-])|source|(?:\w+ )?spell-like abilities|(?:\w+ )?spells (?:known|prepared)|before combat|during combat"
    r"|morale|base statistics|(?:combat |other )?gear|environment|organization|treasure|constant|at will"
    r"|\d{1,2}/day|\d(?:st|nd|rd|th)|0(?= ?[(-])|[\w' -]{1,50} \((?:ex|su|sp)\)"
)
LINE_START = re.compile(rf"({LABELS}|{OTHER_LINES})(?::? |:|(?=-)|$)", re.I)
ABILITY = re.compile(r"([\w' -]{1,50}) \((?:ex|su|sp)\):? ?", re.I)
INLINE_LABEL = re.compile(rf"(?:^|[;,] )({LABELS})(?::? |:)", re.I)
DEFENSES = ("Defensive Abilities", "DR", "Immune", "Resist", "SR")
LOST_SEMICOLON = re.compile(r"(?<![;,]) (?=[DS]R \d|Immune [a-z]|Resist [a-z]+ \d|Weakness(?:es)? [a-z])")
SCORE = r":? ?(\d{1,3}|-{1,2})[^,;]{0,12}?[,;]? "
SCORES = re.compile(rf"\bStr{SCORE}Dex{SCORE}Con{SCORE}Int{SCORE}Wis{SCORE}Cha:? ?(\d{{1,3}}|-)", re.I)


def matches(lines: list[str]) -> bool:
    return any(SIGNS.search(line) for line in lines)


def read(lines: list[str]) -> list[Block]:
    """A block starts at the last title above its hit points. A character's block can lack the title's CR."""
    lines = [part for line in lines for part in RUN_ON.split(line)]
    starts: list[int] = []
    title: int | None = None
    for number, line in enumerate(lines):
        if found := TITLE.fullmatch(line):
            title = number if found[1] else max(0, number - 1)
        elif title is None and number and line[:3].upper() in ("XP ", "XP:"):
            title = number - 1
        elif HIT_POINTS.match(line) and (title is not None or not starts):
            starts.append(title or 0)
            title = None
    return [
        read_one(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)], strict=False) if start < end
    ]


def read_one(lines: list[str]) -> Block:
    block = Block("pf1")
    title = TITLE.fullmatch(lines[0])
    name = title[1] if title else "" if INLINE_LABEL.match(lines[0]) and re.search(r"\d", lines[0]) else lines[0]
    several = SEVERAL.fullmatch(name)
    block.put(name=as_name(several[1] if several else name), count=several and several[2])
    block.put(cr=next((found[2] for line in lines[:2] if (found := TITLE.fullmatch(line))), None))
    block.display = []
    section = ""
    for line in rejoined(lines[1:] if name else lines):
        start = LINE_START.match(line)
        if HEADING.fullmatch(line):
            section = line.rstrip(":").title()
            block.display.append(f"## {section}")
            continue
        block.display.append(f"**{start[1]}** {line[start.end() :]}" if start else line)
        if section == "Special Abilities":
            add_ability(block, line)
        # Tactics repeat the figures without their buffs, under Base Statistics.
        if section in ("Tactics", "Ecology", "Description", "Special Abilities") or line.lower().startswith(
            "base stat"
        ):
            continue
        if kind := KIND.fullmatch(line):
            block.put(alignment=kind[1], size=kind[2], type=kind[3], subtype=kind[4])
        elif scores := SCORES.search(line):
            block.put(abilities=scores[0])
        elif start and start[1].lower().endswith("gear"):
            block.put(gear=line[start.end() :])
        elif INLINE_LABEL.match(line):
            parts = INLINE_LABEL.split(LOST_SEMICOLON.sub("; ", line) if line.startswith(DEFENSES) else line)
            labelled = list(zip(map(field_for, parts[1::2]), parts[2::2], strict=True))
            block.put(dr="; ".join(value for name, value in labelled if name == "dr")).fill(labelled)
    return block


def add_ability(block: Block, line: str) -> None:
    if titled := ABILITY.match(line):
        block.add_feature("Special Abilities", titled[1], line[titled.end() :])
    elif block.features:
        last = block.features.pop()
        block.add_feature(last.section, last.name, f"{last.text} {line}")


def rejoined(lines: list[str]) -> list[str]:
    """Undo a PDF's line breaks: a line goes on from the last unless it opens with a label."""
    joined: list[list[str]] = []
    closed = True
    for line in lines:
        alone = bool(HEADING.fullmatch(line) or (KIND.fullmatch(line) and line.count("(") == line.count(")")))
        if closed or alone or LINE_START.match(line) or KIND.fullmatch(line):
            joined.append([line])
        else:
            joined[-1].append(line)
        closed = alone or line[:3].upper() in ("XP ", "XP:")
    return [" ".join(parts)[:MAX_FIELD] for parts in joined]
