"""One action's text as an attack, a save or healing. Each sentence that is not played whole is left to the GM."""

import re

from campaigns.games.dnd5e.reading.outcomes import CONDITION, DAMAGE, SUBJECT, TYPE, Outcome, outcome_in, toggle
from campaigns.library.importers.actions import DICE, Fields, amount, leave
from campaigns.library.importers.block import ABILITIES

SENTENCE_END = re.compile(r"(?<=[.!])(?<!\bft\.)(?<!\bvs\.) (?=[A-Z(])|(?<=\bft\.) (?=[A-Z])")
ATTACK = re.compile(
    r"\b(?P<range>melee or ranged|melee|ranged?)(?: (?P<kind>weapon|spell|magical|magic)(?: or spell)?)?"
    r"(?: attack)?(?: roll)?"
    r"[:.,]* ?(?P<bonus>[+-] ?\d{1,2}|\d{1,2}(?= to hit))(?! ?[\dd])(?: to hit)?",
    re.I,
)
HIT = re.compile(r"\bHit[:.] ?|\bHit (?=\d)")
UNLABELLED_HIT = re.compile(
    rf"(?<=[\s.])(?=\d{{1,4}} ?\(\d{{1,3}}d|\d{{1,3}} (?i:{TYPE})\b)|(?<=\. )(?=(?:The |If the )?[tT]arget)"
)
ABILITY = rf"(?P<ability>{'|'.join([*ABILITIES.values(), *ABILITIES])})"
SAVE_2014 = re.compile(
    r"(?:\b(?:must (?:each |then |also |immediately )?(?:succeed|make)|makes?|succeeds?|fails?)(?: on| at)?"
    r"(?: an?)?(?: successful)? |(?<=: ))"
    rf"DC ?(?P<dc>\d{{1,2}}) {ABILITY}(?: saving throw| save| saving)(?: against [\w' -]{{1,30}}?(?=,|\.| or ))?",
    re.I,
)
ANY_SAVE = re.compile(
    rf"(?<!can, with a successful )\bDC ?(?P<dc>\d{{1,2}}) {ABILITY}(?: saving throw| save| half| negates)", re.I
)
HALVED = re.compile(
    r",? or half (?:as much |the |that )?"
    rf"(?:\w+ )?damage with a successful DC (?P<dc>\d{{1,2}}) {ABILITY} saving throw",
    re.I,
)
ITS_OWN = re.compile(r"regurgitate|at the end of that turn")  # The save is the swallower's.
SAVE_2024 = re.compile(rf"{ABILITY} Saving Throw: DC ?(?P<dc>\d{{1,2}})", re.I)
OR_ELSE = re.compile(r",? or (?:else )?|,? (?=taking|becoming|falling)")
FAILS = re.compile(
    r"(?:(?:First )?Failure(?::| (?=The))|On a fail(?:ure|ed sav(?:e|ing throw)),?"
    r"|If (?:it|the (?:target|creature|save|saving throw)|a creature) fails(?: the sav(?:e|ing throw))?,"
    r"|(?:(?:An?|Each|Any) )?(?:creature|target|those)s? (?:that|who) fails?(?: (?:the|this|its) sav(?:e"
    r"|ing throw))?) ?",
    re.I,
)
OTHERWISE = re.compile(
    r"(?:Second Failure|Failure by|Subsequent Fail|Success:|Failure or Success)|.*\bby \d+ or more", re.I
)
WORSENS = re.compile("Second Failure|Subsequent Fail")
HALF = re.compile(
    r"[, ]*(?:Success: |(?:or|and) |On a success(?:ful sav(?:e|ing throw))?, (?:(?:it|they|the \w+|a \w+) )?)?"
    r"(?:tak(?:es?|ing) )?(?:only )?"
    r"\bhalf(?: (?:as much|the|that|this|of th\w+))?(?: \w+(?: and \w+)?(?= damage))?(?: damage(?: only)?"
    r"|(?= on a succ)|(?<=as much))"
    r"(?: (?:on|with) a success(?:ful (?:one|sav(?:e|ing throw)))?)?",
    re.I,
)
REPEATS = re.compile(
    r"repeats? (?:the|this|its) sav(?:e|ing throw) at the (start|end) of each of (?:its|their) turns"
    r"(, ending the \w+(?: condition)?(?: on (?:itself|themselves))?(?: early)? on a success\.?$)?",
    re.I,
)
MEANWHILE = re.compile(
    rf"(?:Until (?:this|the) (grapple|poison) ends|While (grappled|poisoned)(?: in this way)?),? {SUBJECT} (?:is"
    r"|has|also has|is also) "
    rf"(?:the )?({CONDITION})(?: condition)?|(?:{SUBJECT}|The poisoned \w+) is "
    rf"(?:also )?({CONDITION}) while (poisoned|grappled)(?: in this way)?",
    re.I,
)
ALWAYS = re.compile(
    rf"[, ]*(?:and |then |In addition, )?(?:if the target is a creature,? )?(?:{SUBJECT} ?)?(?:also |then )?", re.I
)
# True of nearly every hero. The rider is played, and its sentence is left for the GM to overrule.
NEARLY_ALWAYS = re.compile(
    r"[, ]*(?:and )?if (?:the target|it)(?: is|'s) (?:an? )?(?:(?:medium|large|huge|gargantuan)"
    r"(?: creature)? or smaller(?: creature)?"
    r"|humanoid|living creature|creature other than [\w ,]{1,50}?|non-?\w+ creature|creature (?:that|and) "
    r"(?:isn't|is not) [\w ]{1,40}),?"
    rf" {SUBJECT} ",
    re.I,
)
EXTRA = re.compile(
    r"(If [^.]{1,250}?), (?:the|that) (?:target|attack|creature) (?:takes|deals) an (?:extra|additional) ", re.I
)
HEALS = re.compile(
    rf"\b(?:target|creature) (?:magically )?regains (?:\d{{1,4}} \(({DICE})\)|({DICE}|\d{{1,4}})) hit points", re.I
)
MORE_THAN_AIM = re.compile(
    rf"\b(?:if|when|unless|provided|until|can't|cannot|damage|non-\w+|isn't|other than|{CONDITION})\b|\dd\d", re.I
)


def sentences(text: str) -> list[str]:
    return [sentence for sentence in SENTENCE_END.split(text) if sentence.strip(" .")]


def plain(text: str) -> str:
    return " ".join(re.sub(r"[*_]", "", text).replace("\u2019", "'").split())


def read(name: str, text: str) -> Fields:
    """With `range` as printed, which may be "melee or ranged"."""
    action: Fields = {"name": name}
    attack = ATTACK.search(text)
    if attack and (hit := HIT.search(text, attack.end()) or UNLABELLED_HIT.search(text, attack.end())):
        _add_attack(action, text, attack, hit)
    elif attack and len(text) - attack.end() < 60 and not DAMAGE.search(text):
        leave(action, text)
    elif not _add_save(action, sentences(text)):
        _add_mentioned_save(action, text)
        if (heals := HEALS.search(text)) and not re.search(r"\bif\b|\bwhen", text[: heals.start()], re.I):
            action["heal"] = amount(heals[1] or heals[2])
        leave(action, text)
    return action


def _add_mentioned_save(action: Fields, text: str) -> None:
    """Older books name the save last: "takes 10 (3d6) fire damage, or half with a successful DC 13 … saving throw"."""
    if not (save := ANY_SAVE.search(text)) or ITS_OWN.search(text):
        return
    action["save"] = _save(save)
    damage = next((found for found in DAMAGE.finditer(text, 0, save.start()) if found["dice"]), None)
    outcome = outcome_in(text, damage.start()) if damage else Outcome()
    between = text[outcome.end : save.end() + 40]
    if (
        outcome.parts
        and re.search(r"\bhal(?:f|ves)\b", between)
        and not re.search(DICE, text[outcome.end : save.start()])
    ):
        action["parts"], action["save"]["success"] = outcome.parts, "half"


def _save(found: re.Match[str]) -> Fields:
    return {"ability": found["ability"][:3].lower(), "dc": int(found["dc"])}


def _is_spent(text: str, end: int) -> bool:
    return not text[end:].strip(" .,")


def _add_attack(action: Fields, text: str, attack: re.Match[str], hit: re.Match[str]) -> None:
    reach = attack["range"].lower()
    action |= {"attack": int(attack["bonus"].replace(" ", "")), "range": "ranged" if reach == "range" else reach}
    if (attack["kind"] or "").lower() == "spell":
        action |= {"ability": "none", "tags": ["spell", "magic"]}
    aim = text[attack.end() : hit.start()].strip(" ,")
    leave(
        action,
        text[: attack.start()].strip(),
        aim if re.search(r"to hit|advantage", aim, re.I) or MORE_THAN_AIM.search(aim) else "",
    )
    first, *rest = sentences(text[hit.end() :]) or [""]
    outcome = outcome_in(first)
    if outcome.parts and (halved := HALVED.match(first, outcome.end)):
        last, outcome.end = outcome.parts.pop(), halved.end()
        save = _save(halved) | {"success": "half"}
        action["then"] = [
            {"name": str(last.get("damage_type", action["name"])).capitalize(), "save": save, "parts": [last]}
        ]
    _give(action, outcome)
    if _is_spent(first, outcome.end):
        leave(action, "" if outcome.whole else first)
    elif outcome.whole:
        rest.insert(0, first[outcome.end :].lstrip(", "))
    elif not _add_rider(action, [first[outcome.end :], *rest], also_left=first):
        leave(action, first)
    else:
        return
    _add_riders(action, rest)


def _give(action: Fields, outcome: Outcome) -> None:
    """An action has one effect, so any more ride on it."""
    action.setdefault("parts", []).extend(outcome.parts)
    action.setdefault("toggles", []).extend(outcome.toggles)
    for effect in outcome.effects:
        held = action.get("effect")
        if held and held["name"] == "grappled" and effect == {"name": "restrained"}:
            held["conditions"] = ["grappled", "restrained"]
        elif held:
            action.setdefault("then", []).append({"name": effect["name"].capitalize(), "effect": effect})
        else:
            action["effect"] = effect


def _add_riders(action: Fields, rest: list[str]) -> None:
    for place, sentence in enumerate(rest):
        if _add_rider(action, rest[place:]):
            return
        gate = NEARLY_ALWAYS.match(sentence)
        lead = gate or ALWAYS.match(sentence)
        outcome = outcome_in(sentence, lead.end() if lead else 0)
        if outcome.effects and not outcome.parts and not place:
            _give(action, outcome)
            leave(action, "" if outcome.whole and not gate and _is_spent(sentence, outcome.end) else sentence)
        elif (extra := EXTRA.match(sentence)) and (outcome := outcome_in(sentence, extra.end())).parts:
            action["toggles"].append(toggle(f"i{extra[1][1:]}", outcome.parts))
            leave(action, sentence if outcome.effects or not _is_spent(sentence, outcome.end) else "")
        elif not _add_meanwhile(action, sentence):
            leave(action, sentence)


def _add_rider(action: Fields, rest: list[str], also_left: str = "") -> bool:
    """A save that every hit brings."""
    save = SAVE_2014.search(rest[0])
    lead = rest[0][: save.start()] if save else ""
    follows = len(rest) > 1 and "following effect" in rest[0] and SAVE_2024.match(rest[1])
    if follows:
        lead = rest[0].partition("is subjected")[0]
    gate = NEARLY_ALWAYS.fullmatch(lead)
    if not (save or follows or SAVE_2024.match(rest[0])) or not (gate or ALWAYS.fullmatch(lead)):
        return False
    rider: Fields = {}
    _add_save(rider, rest[1:] if follows else [rest[0][len(lead) :], *rest[1:]])
    left = rider.pop("left_to_you", "")
    if save and left.startswith(rest[0][len(lead) :]):
        left = lead.lstrip(", ") + left
    elif gate:
        left = f"{lead.strip(', ')}… {left}".strip()
    leave(action, also_left, left)
    harms = [each.get("damage_type") for each in rider.get("parts", ())] + [rider.get("effect", {}).get("name")]
    rider.pop("toggles", None)
    action.setdefault("then", []).append(
        {"name": str(next(filter(None, harms), "")).capitalize() or action["name"]} | rider
    )
    return True


def _add_save(action: Fields, text: list[str]) -> bool:
    found = ((place, SAVE_2024.search(each) or SAVE_2014.search(each)) for place, each in enumerate(text))
    place, save = next((pair for pair in found if pair[1]), (0, None))
    if save is None or ITS_OWN.search(text[place]):
        return False
    action["save"] = _save(save)
    leave(action, *filter(MORE_THAN_AIM.search, text[:place]))
    sentence = text[place]
    if save.re is SAVE_2024:
        leave(action, sentence if MORE_THAN_AIM.search(sentence) else "")
    else:
        joint = OR_ELSE.match(sentence, save.end())
        outcome = outcome_in(sentence, joint.end()) if joint else Outcome(end=save.end())
        whole = _add_failure(action, sentence, outcome) and not MORE_THAN_AIM.search(sentence[: save.start()])
        leave(action, "" if whole else sentence)
    _add_after_save(action, text[place + 1 :])
    return True


def _add_failure(action: Fields, sentence: str, outcome: Outcome) -> bool:
    """Whether that is all that the sentence says."""
    _give(action, outcome)
    end = outcome.end
    if outcome.parts and (half := HALF.search(sentence, end)):
        action["save"]["success"] = "half"
        end = half.end() if half.start() == end else end
    _add_repeat(action, sentence[end:])
    return outcome.whole and _is_spent(sentence, end)


def _add_after_save(action: Fields, rest: list[str]) -> None:
    failing = True  # The text is still about a plain failure of this save.
    worsens = False  # A further failure does more, so a repeated save is the GM's to play.
    for place, sentence in enumerate(rest):
        if SAVE_2024.search(sentence) or SAVE_2014.search(sentence):
            leave(action, *rest[place:])
            return
        fails = FAILS.match(sentence)
        outcome = outcome_in(sentence, fails.end() if fails else 0)
        said = fails or re.search("on a fail", sentence[: outcome.end], re.I)
        failing = failing and not OTHERWISE.match(sentence)
        worsens = worsens or bool(WORSENS.search(sentence))
        untouched = not (action.get("parts") or action.get("effect"))
        goes_on = place == 1 and rest[0].startswith("Failure") and not outcome.parts
        if (
            failing
            and outcome
            and (goes_on or (said and (untouched or not (outcome.parts or action.get("effect"))) and place < 2))
        ):
            whole = _add_failure(action, sentence, outcome)
        elif action.get("parts") and "succe" in sentence.lower() and (half := HALF.search(sentence)):
            action["save"]["success"] = "half"
            whole = not half.start() and _is_spent(sentence, half.end())
        else:
            whole = (not worsens and _add_repeat(action, sentence)) or (failing and _add_meanwhile(action, sentence))
        leave(action, "" if whole else sentence)


def _add_repeat(action: Fields, sentence: str) -> bool:
    effects = (each.get("effect") for each in (action, *action.get("then", ())))
    lasting = next((effect for effect in effects if effect and effect["name"] != "prone"), None)
    found = REPEATS.search(sentence)
    if not found or not lasting:
        return False
    when = f"{found[1].lower()}_of_turn"
    lasting["save"] = {
        "ability": action["save"]["ability"],
        "dc": action["save"]["dc"],
        "when": when,
        "secret_dc": True,
    }
    return bool(found[2])


def _add_meanwhile(action: Fields, sentence: str) -> bool:
    """Such as "Until this grapple ends, the target is restrained"."""
    found, effect = MEANWHILE.match(sentence), action.get("effect")
    if not found or not effect or not effect["name"].startswith((found[1] or found[2] or found[5]).lower()):
        return False
    effect["conditions"] = list(
        dict.fromkeys([*effect.get("conditions", [effect["name"]]), (found[3] or found[4]).lower()])
    )
    return _is_spent(sentence, found.end())
