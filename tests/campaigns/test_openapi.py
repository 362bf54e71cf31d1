"""Schemathesis, against the real server: no request gets a 500, or an answer outside the document."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from campaigns.api.openapi import CAMPAIGN, document
from tests.campaigns.tables import Party
from tests.servers import HOST_KEY

CHECKS = [not_a_server_error, status_code_conformance, content_type_conformance, response_schema_conformance]
OPERATIONS = [(path, verb) for path, item in document()["paths"].items() for verb in item if verb != "parameters"]
NAMING_CREATURES = ("target", "targets", "saved", "source", "by", "of", "owner", "before", "surprised")


def aimed(body, pick):
    """Made-up ids would all be refused with 404, before any rule ran."""
    if not isinstance(body, dict):
        return body
    body = {name: aimed(value, pick) for name, value in body.items()}
    for name in body.keys() & NAMING_CREATURES:
        if isinstance(body[name], str | list):
            body[name] = pick() if isinstance(body[name], str) else [pick() for _ in body[name]]
    return body


@pytest.mark.parametrize("mode", GenerationMode)
@pytest.mark.parametrize(("path", "verb"), OPERATIONS)
def test_every_answer_is_in_the_document(server, path, verb, mode):
    operation = schemathesis.openapi.from_dict(server.request("/api/openapi.json").json)[path][verb]
    commands = path.endswith("commands")
    if mode is GenerationMode.NEGATIVE and (verb == "get" or path.endswith("read")):
        mode = GenerationMode.POSITIVE  # These have no body that could be wrong.
    party = Party(server.campaign("pf1" if mode is GenerationMode.POSITIVE else "5e2024"))
    table = party.table
    ids = st.sampled_from([party.mira, party.tor, party.ogre, party.assassin])
    tokens = [table.tokens["gm"]] * 3 + [party.miras["token"], table.tokens["join"], table.tokens["screen"]]

    @seed(1)
    @settings(max_examples=120 if commands else 10, deadline=None, database=None, suppress_health_check=HealthCheck)
    @given(operation.as_strategy(generation_mode=mode), st.data())
    def check(case, data):
        token = HOST_KEY
        if path.startswith(CAMPAIGN):
            token = data.draw(st.sampled_from(tokens))
            case.path_parameters = {"campaign": table.id}
        case.body = aimed(case.body, lambda: data.draw(ids))
        case.headers = {"Authorization": f"Bearer {token}"}
        case.call_and_validate(f"http://127.0.0.1:{server.port}", checks=CHECKS)

    check()
