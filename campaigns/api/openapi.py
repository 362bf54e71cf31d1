"""The OpenAPI document, made from the same definitions that check each request."""

from functools import cache
from typing import Any

from msgspec.json import schema_components

from campaigns import __version__
from campaigns.api import shapes
from campaigns.play.submissions import COMMANDS, Envelope
from campaigns.seats.lifecycle import NewCampaign
from rules.engine import SHARED_COMMANDS
from rules.registry import RULESETS

Json = dict[str, Any]

CAMPAIGN = "/api/campaigns/{campaign}"
REFUSALS = {
    "400": "The request could not be read.",
    "401": "The token is unknown.",
    "403": "The token may not do this.",
    "404": "No such campaign or creature, or one that is hidden from the caller.",
    "409": "The rules forbid it now.",
    "413": "The body is too large.",
    "422": "A bad field.",
    "429": "Too many requests.",
    "503": "The database is locked or damaged, or its disk is full.",
}
FILE = {"type": "object", "description": "A campaign file, whose `version` names its format."}
CREATURE_SHAPES = (shapes.Whole, shapes.Commanded, shapes.Known, shapes.Seen)


def _ref(definition: type) -> Json:
    return {"$ref": f"#/components/schemas/{definition.__name__}"}


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}


def _call(summary: str, tokens: str, answer: Json, status: str = "200", body: Json | None = None) -> Json:
    refusals = {code: {"description": text, **_json(_ref(shapes.Refused))} for code, text in REFUSALS.items()}
    call = {
        "summary": summary,
        "description": f"Token: {tokens}.",
        "responses": {status: {"description": "Done.", **_json(answer)}, **refusals},
    }
    return call | ({"requestBody": {"required": True, **body}} if body else {})


def _by_game(command: str) -> str:
    """A command's definition is shared, so what differs between games is asked of them."""
    if command == "rest":
        return "".join(f" In {name}: {', '.join(rules.rests)}." for name, rules in RULESETS.items())
    games = [name for name, rules in RULESETS.items() if command in rules.commands]
    return f" In {', '.join(games)}." if games and command not in SHARED_COMMANDS else ""


def _schemas() -> Json:
    answers = (shapes.Created, shapes.Joined, shapes.Played, shapes.Refused, shapes.State, *CREATURE_SHAPES)
    definitions = [*COMMANDS.values(), Envelope, NewCampaign, shapes.Join, *answers]
    references, schemas = schema_components(definitions, ref_template="#/components/schemas/{name}")
    envelope = schemas.pop("Envelope")["properties"]
    # Commands nest in other commands, where they take no envelope.
    commands = [schemas[reference["$ref"].rpartition("/")[2]] for reference in references[: len(COMMANDS)]]
    for name, command in zip(COMMANDS, commands, strict=True):
        command["description"] = command.get("description", "") + _by_game(name)
    schemas["Command"] = {"oneOf": [command | {"properties": command["properties"] | envelope} for command in commands]}
    schemas["State"]["properties"]["creatures"]["items"] = {"anyOf": [_ref(shape) for shape in CREATURE_SHAPES]}
    return schemas


@cache
def document() -> Json:
    campaign = [{"name": "campaign", "in": "path", "required": True, "schema": {"type": "string"}}]
    filename = {"name": "filename", "in": "query", "schema": {"type": "string"}}
    upload = {"content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}}
    read = {"type": "object", "required": ["creatures"], "properties": {"creatures": {"type": "array"}}}
    created, command = _ref(shapes.Created), _json({"$ref": "#/components/schemas/Command"})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Bloodied", "version": __version__},
        "security": [{"token": []}],
        "components": {"securitySchemes": {"token": {"type": "http", "scheme": "bearer"}}, "schemas": _schemas()},
        "paths": {
            "/api/campaigns": {
                "post": _call("Create a campaign", "host key", created, "201", _json(_ref(NewCampaign))),
            },
            "/api/campaigns/import": {
                "post": _call("Import a campaign file", "host key", created, "201", _json(FILE)),
            },
            CAMPAIGN: {
                "parameters": campaign,
                "get": _call("The state, as the token may see it", "gm, player, screen, overlay", _ref(shapes.State)),
            },
            f"{CAMPAIGN}/commands": {
                "parameters": campaign,
                "post": _call("Play a command", "gm, player, join", _ref(shapes.Played), body=command),
            },
            f"{CAMPAIGN}/join": {
                "parameters": campaign,
                "post": _call("Claim a character", "join", _ref(shapes.Joined), body=_json(_ref(shapes.Join))),
            },
            f"{CAMPAIGN}/export": {"parameters": campaign, "get": _call("Export the campaign", "gm", FILE)},
            f"{CAMPAIGN}/read": {
                "parameters": [*campaign, filename],
                "post": _call("Read creatures from a file, changing nothing", "gm, player", read, body=upload),
            },
        },
    }
