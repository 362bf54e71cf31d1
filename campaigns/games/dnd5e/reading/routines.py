"""Multiattack, and any other action that only names the creature's other actions."""

import re
from collections.abc import Iterator, Sequence

from campaigns.games.dnd5e.reading.rolls import sentences
from campaigns.library.importers.actions import NUMBERS, Fields, amount, free_name, singular
from rules.model.terms import term

NUMBER = rf"(?:{'|'.join(NUMBERS)}|\d{{1,2}})"
NAME = r"(?P<name>[\w' -]{1,40}?)"
OWN = r"(?:its|his|her|their|the|an?) "
MAKES = re.compile(
    rf"(?=(?:{NUMBER})(?<!\bA)(?<!\bAn) )|(?!If|When|While)[\w' ,-]{{1,80}}?(?: makes?| then(?= {NUMBER} )"
    r"| (?=attacks |uses ))(?: either)? ?",
    re.I,
)
TOTAL = re.compile(
    rf"(?P<count>{NUMBER}) (?:(?P<range>melee|ranged) )?(?:weapon |spell )?attacks?"
    r"(?: ?[:;-]+ ?(?:either )?|, (?=(?:one|two|three) with)|(?=$|,| or | and ))",
    re.I,
)
END = r"(?=$|[,;(]| (?:and|or|if|against|in|at|as|on|but|while|instead|when|then)\b| \()"
STEPS = [
    re.compile(pattern, re.I)
    for pattern in (
        rf"(?:attacks )?(?P<count>{NUMBER})(?: times)? "
        rf"(?:(?:melee |ranged )?(?:weapon )?attacks?,? )?(?:with|using|to) (?:{OWN})?{NAME}{END}",
        rf"(?P<count>{NUMBER}) {NAME}(?: or [\w' -]{{1,40}}?)? attacks?\b",
        rf"(?:uses|attacks with) (?:{OWN})?{NAME}(?: (?P<count>once|twice|three|four)(?: times)?)?{END}",
        rf"(?P<count>{NUMBER}) {NAME}{END}",
    )
]
ASIDE = re.compile(r"uses [\w' ]{1,40}?(?:,? and |,? then )(?:makes )?", re.I)  # Something with no roll.
CHOICES = re.compile(r", (?:(?!and )[^,]{1,60}, ){1,4}or ")  # "Two slams, two stomps, or one of each".
USING = re.compile(rf",? using (?:{OWN})?{NAME}{END}", re.I)
AND = re.compile(r"(?: \([^()]{1,60}\))?(?:,? and |, |,? then )(?:then )?(?:it )?(?:makes )?", re.I)
OR = re.compile(r"(?: \([^()]{1,60}\))?[,-]* ?or (?:it )?(?:can )?(?:makes? )?", re.I)


def sequences(action: Fields, text: str, others: Sequence[Fields]) -> Iterator[Fields]:
    """One for each way that it can be taken. Whatever else the text allows stays left to the GM."""
    said = sentences(text)
    attacks = {each["name"] for each in others if "attack" in each}
    read = [(sentence, *_ways(sentence.rstrip(". "), others)) for sentence in said]
    usable = [(sentence, ways, whole) for sentence, ways, whole in read if ways]
    if not usable:
        return
    sentence, ways, whole = min(usable, key=lambda found: attacks.isdisjoint(found[1][0]))
    left = " ".join(each for each in said if each != sentence or not whole)
    taken: set[str] = set()
    for way in ways:
        name = free_name(action["name"], taken, way[0].partition(" (")[0])
        taken.add(term(name))
        yield action | {"name": name, "sequence": way, "left_to_you": left}


def _ways(text: str, others: Sequence[Fields]) -> tuple[list[list[str]], bool]:
    """With whether they are all that the sentence says."""
    if not (makes := MAKES.match(text)):
        return [], False
    start = makes.end()
    ways: list[list[str]] = []
    expected, whole = None, "form" not in text
    while True:
        total = TOTAL.match(text, start)
        expected = int(amount(total["count"])) if total else expected
        steps, end, exact = _steps(text, total.end() if total else start, others)
        if total and not steps:
            reach = (total["range"] or "").lower()
            fitting = [
                each["name"] for each in others if "attack" in each and reach in each["range"] and "cost" not in each
            ]
            if (using := USING.match(text, total.end())) and (first := _named(using["name"], others)):
                fitting.insert(0, first["name"])
            unsure = re.search("different|only one|[:;]", text[start:])
            steps, end, exact = [] if unsure else fitting[:1] * int(expected or 0), total.end(), len(fitting) == 1
        attacks = sum("attack" in each and steps.count(each["name"]) for each in others)
        # In "a bite and two claws or two spears", the last may stand for the claws alone.
        unclear = ways and expected is None and len(set(ways[0])) > 1 and "makes" not in text[start - 7 : start]
        if not steps or unclear or expected not in (None, attacks, len(steps)):
            return ways, False
        ways.append(steps)
        whole = whole and exact
        if not (other := OR.match(text, end)):
            return ways, whole and end == len(text)
        start = other.end()


def _steps(text: str, start: int, others: Sequence[Fields]) -> tuple[list[str], int, bool]:
    """With where they end, and whether no choice was made for the GM."""
    steps: list[str] = []
    end, exact = start, True
    while True:
        found = ((match, _named(match["name"], others)) for pattern in STEPS if (match := pattern.match(text, start)))
        match, step = next((pair for pair in found if pair[1]), (None, None))
        if not match or not step:
            if not (aside := ASIDE.match(text, start)):
                return steps, end, exact
            start, exact = aside.end(), False
            continue
        # A breath has targets of its own, and may not be ready.
        if "attack" in step or ("cost" not in step and not (steps and "area" in step.get("tags", ()))):
            steps += [step["name"]] * int(amount(match["count"] or "1"))
        else:
            exact = False
        end, exact = match.end(), exact and " or " not in match[0]
        if not (joint := AND.match(text, end)) or CHOICES.match(text, end):
            return steps, end, exact
        start = joint.end()


def _words(name: str) -> list[str]:
    return [singular(word) for word in re.findall(r"[\w']+", name.partition("(")[0].lower())]


def _named(name: str, others: Sequence[Fields]) -> Fields | None:
    """A text says "claws" for Claw, and "fist" for Rotting Fist."""
    wanted = _words(name)
    same = [each for each in others if _words(each["name"]) == wanted]
    alike = [each for each in others if wanted and set(wanted) <= set(_words(each["name"]))]
    if not same and len({tuple(_words(each["name"])) for each in alike}) != 1:
        return None
    return (same or alike)[0]
