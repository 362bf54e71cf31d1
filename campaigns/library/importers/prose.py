"""What pastes, trackers and spreadsheets write alike: a line of size and type, and paragraphs with names."""

import re

from campaigns.library.importers.block import Block

SIZE = r"(?:tiny|small|medium|large|huge|gargantuan)"
KIND = re.compile(
    rf"({SIZE}(?: or (?:{SIZE}|smaller|larger))?),? ([^,(]{{1,60}})(?:\(([^()]{{0,80}})\))?,? ?(.*)", re.I
)
HIT_POINTS = re.compile(r"(?:hit points|hp)[ :.]*(?:\d|$)", re.I)
HEADING = re.compile(
    r"(traits|(?:bonus |legendary |mythic |lair |villain )?actions|reactions|regional effects|description):?", re.I
)
CAPITALISED = r"[A-Z][\w'\u2019/-]{0,30}"
FEATURE = re.compile(
    rf"((?:{CAPITALISED},? (?:(?:of|the|and|or|in|to|a|from|with|on) ){{0,2}}){{0,5}}{CAPITALISED}"
    r"(?: \([^()]{1,80}\))?)[.:!](?: (.*)|$)"
)
NOT_A_NAME = re.compile(
    r"(?:Hit|Miss|Failure|Success|Trigger|Response|At Will|Cantrips|Hit Points?|DC)\b|.*(?:Attack|Roll|Throw|Uses):",
    re.I,
)
OPEN_BRACKET = re.compile(r"[A-Z][^.()]{1,60}\([^().]{0,70}")


def feature_start(line: str) -> tuple[str, str] | None:
    found = FEATURE.match(line)
    if not found or NOT_A_NAME.match(line[: found.end(1) + 1]):
        return None
    return found[1], found[2] or ""


def with_brackets_closed(lines: list[str]) -> list[str]:
    """A narrow column can break a name such as “Enlarge (Recharges after a Short or Long Rest)”."""
    joined: list[str] = []
    for line in lines:
        if joined and OPEN_BRACKET.fullmatch(joined[-1]):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def add_features(block: Block, lines: list[str]) -> None:
    """A PDF breaks lines anywhere, so a name opens a feature only after a sentence or a list has ended."""
    section = "Traits"
    features: list[tuple[str, str, list[str]]] = []
    fresh = True
    for line in with_brackets_closed(lines):
        start = feature_start(line)
        if HEADING.fullmatch(line) and (line[0].isupper() or fresh):
            section, fresh = line.rstrip(":").title(), True
            continue
        if start and (
            fresh
            or (start[1] and not features[-1][2][-1].endswith((",", " the", " a", " of")))
            or features[-1][2][-1].endswith(".")
        ):
            features.append((section, start[0], [start[1]]))
        elif fresh:
            features.append((section, "", [line]))
        else:
            features[-1][2].append(line)
        fresh = False
    for section, name, parts in features:
        block.add_feature(section, name, " ".join(parts))
