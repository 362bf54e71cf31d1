"""Pasted D&D 5e stat blocks, in the 2014 or the 2024 layout."""

import re
from collections import deque

from campaigns.library.importers.block import ABILITIES, Block, field_for
from campaigns.library.importers.prose import HEADING, HIT_POINTS, KIND, add_features, feature_start
from campaigns.library.importers.words import as_name

LABEL = re.compile(
    r"(armou?r class|ac|hit points|hp|hit dice|speed|initiative|saving throws|saves|skills|senses|languages|gear"
    r"|(?:damage |condition )?(?:vulnerabilit(?:y|ies)|resistances?|immunit(?:y|ies))|challenge(?: rating)?|cr|xp"
    r"|proficiency bonus)(?:[ :.]+|$|(?=\d))(.*)",
    re.I,
)
RUN_ON = re.compile(
    r"[,;]? (?=(?:initiative|hit points|hp|ac|armou?r class|speed|challenge|cr|proficiency bonus):? [+-]?\d)", re.I
)
ABILITY = "|".join([*ABILITIES.values(), *ABILITIES])
SCORES = re.compile(rf"(?:{ABILITY}|mod|save|stat|score|ability|[\d ()+,:/-])+", re.I)
MORE_SAVES = re.compile(rf"(?:{ABILITY}|[+-]\d\d?|[ ,]){{1,40}}", re.I)
SCORE_TOKEN = re.compile(rf"({ABILITY})|\([^()]{{0,9}}\)|([+-]?\d{{1,3}})", re.I)
BADGE = re.compile(r" ?\bLegacy$| ?(?:Legacy )?This doesn.t reflect the latest rules.*|^(?:Legacy )?Learn More$")
ARMOR = re.compile(r"(?:armou?r class|ac):? \d", re.I)
RATED_NAME = re.compile(r"(.{1,80}?) \(?CR (\d{1,2}(?:/\d)?)\b")
MAX_FLATTENED = 200_000  # Characters: splitting multiplies the lines, and only pastes come like this.
FLATTENED = re.compile(r".{1,200}? (?:AC|Armou?r Class):? \d.{0,100}? (?:HP|Hit Points):? \d")
LOST_BREAK = re.compile(
    r"[,;:]? (?=(?:Tiny|Small|Medium|Large|Huge|Gargantuan) [^,]{1,60}, [A-Za-z ]{1,30} (?:AC|Armou?r Class)\b"
    r"|(?:AC|Armou?r Class|HP|Hit Points|Speed|Challenge|CR):? \d"
    r"|(?:STR|MOD SAVE|Saving Throws|Skills|Senses|Languages) "
    r"|(?:Damage |Condition |(?<!Damage )(?<!Condition ))(?:Vulnerabilities|Resistances|Immunities) )"
    r"|(?<=XP\)) "
)


def read(pasted: list[str]) -> list[Block]:
    pasted = [kept for line in pasted if (kept := without_badge(line))]
    lines = [part for line in pasted for part in (RUN_ON.split(line) if LABEL.match(line) else [line])]
    starts: list[int] = []
    previous = -1
    for number in range(len(lines)):
        if states_hit_points(lines, number) and (start := name_line(lines, number, previous)) is not None:
            starts.append(start)
            previous = number
    return [read_one(lines[start:end]) for start, end in zip(starts, [*starts[1:], len(lines)], strict=False)]


def states_hit_points(lines: list[str], number: int) -> bool:
    """Below the armour class they may be in words, as a summoned creature's are."""
    in_words = number > 0 and lines[number].startswith(("Hit Points ", "HP ")) and ARMOR.match(lines[number - 1])
    return bool(in_words or HIT_POINTS.match(lines[number]))


def without_badge(line: str) -> str:
    """The pattern is tried at every letter, so it is spared the lines that cannot match."""
    return BADGE.sub("", line) if line.endswith(("Legacy", "Learn More")) or "latest rules" in line else line


def unflattened(lines: list[str]) -> list[str]:
    """A chat or a PDF can put a whole block on one line, and so do a GM's notes: “Wolf: AC 13, HP 11”."""
    # Beside whole blocks, such a line is about a web or a tentacle.
    if sum(map(len, lines)) > MAX_FLATTENED or any(map(HIT_POINTS.match, lines)):
        return lines
    flat = (LOST_BREAK.split(line) if FLATTENED.match(line) else [line] for line in lines)
    return [part for parts in flat for part in parts if part]


def name_line(lines: list[str], hit_points: int, previous: int) -> int | None:
    """The name stands above the size and type, or failing those above the first label."""
    nearby = range(max(previous + 1, hit_points - 8), hit_points + 1)
    kind = next((number for number in reversed(nearby) if is_kind(lines[number])), None)
    armor = any(
        field_for(found[1]) == "ac" for line in lines[nearby[0] : hit_points + 3] if (found := LABEL.match(line))
    )
    if not armor and previous >= 0:
        return None
    if kind is None:
        kind = hit_points
        while kind - 1 in nearby and (LABEL.match(lines[kind - 1]) or lines[kind - 1][0] in "+-0123456789"):
            kind -= 1
        if kind - 2 in nearby and KIND.match(lines[kind - 1]):
            kind -= 1
    return max(kind - 1, previous + 1)


def is_kind(line: str) -> bool:
    """The comma tells “Large undead, neutral evil” from a name such as “Large Spider”."""
    return "," in line and KIND.match(line) is not None


def read_one(lines: list[str]) -> Block:
    block = Block()
    labelled = LABEL.match(lines[0]) and re.search(r"\d", lines[0])
    if not labelled and not is_kind(lines[0]):
        rated = RATED_NAME.match(lines[0])
        block.put(name=as_name(rated[1] if rated else lines[0]), cr=rated and rated[2])
        lines = lines[1:]
    if lines and (kind := KIND.match(lines[0])):
        block.put(size=kind[1], type=kind[2], subtype=kind[3], alignment=kind[4])
    header: dict[str, list[str]] = {}
    scores: list[str] = []
    current: list[str] = []
    body = len(lines)
    for number, line in enumerate(lines):
        label = LABEL.match(line)
        name = label and field_for(label[1])
        if label and name and name not in header:
            current = header[name] = [label[2]]
        elif current is header.get("saves") and re.search(r"[+-]\d", line) and MORE_SAVES.fullmatch(line):
            current.append(line)
        elif len(line) < 300 and SCORES.fullmatch(line) and (scores or re.search("[a-z]", line, re.I)):
            scores.append(line)
            current = []
        elif "hp" in header and (HEADING.fullmatch(line) or feature_start(line) or current is header.get("cr")):
            body = number
            break
        else:
            current.append(line)
    block.fill((name, " ".join(parts)) for name, parts in header.items())
    add_scores(block, " ".join(scores))
    add_features(block, lines[body:])
    if "PB" in block["cr"].upper() or (block["init"] and block["con"]):
        block.game = "5e2024"
    elif block["con"] and block["size"]:
        block.game = "5e2014"
    return block


def add_scores(block: Block, text: str) -> None:
    """Labels and scores alternate, or six labels precede six scores. In 2024 a modifier and a save follow each."""
    waiting: deque[str] = deque()
    figures: dict[str, list[str]] = {}
    current: list[str] = []
    for label, figure in SCORE_TOKEN.findall(text):
        if label:
            waiting.append(label[:3].lower())
        elif figure.isdigit() and waiting:
            current = figures[waiting.popleft()] = [figure]
        elif figure:
            current.append(figure)
    if len(rows := figures.get("cha", ())) == 1 + 2 * len(figures) > 3:  # A row each of scores, modifiers and saves.
        for place, (ability, found) in enumerate(figures.items(), 1):
            figures[ability] = [found[0], rows[place], rows[place + len(figures)]]
    block.fill((ability, found[0]) for ability, found in figures.items())
    trained = [
        f"{ability.title()} {found[2]}" for ability, found in figures.items() if len(found) > 2 and found[2] != found[1]
    ]
    block.put(saves=", ".join(trained))
