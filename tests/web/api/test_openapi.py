"""Schemathesis holds the real server to the document that it serves."""

import json
import re
from urllib.parse import parse_qsl

import pytest
import requests
import schemathesis
from hypothesis import HealthCheck, Phase, given, seed, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    response_schema_conformance,
    status_code_conformance,
)

from tests.clients import Club, body
from tests.formats.files import as_csv, rows_of, send
from tests.server import UNLIMITED, Server
from tests.table import G
from tests.web.cast import TIE
from tests.web.routes import ROUTES

CHECKS = [
    not_a_server_error,
    status_code_conformance,
    content_type_conformance,
    response_schema_conformance,
]
OPERATIONS = {re.sub(r"<(\w+)>", r"{\1}", name): name for name in ROUTES if " /api/" in name}
STREAM = "GET /api/games/{game_id}/events"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    data = tmp_path_factory.mktemp("openapi") / "data"
    with Server(data, env=UNLIMITED) as running:
        yield running


@pytest.fixture(scope="module")
def schema(server):
    return schemathesis.openapi.from_dict(body(server.request("GET", "/api/openapi.json")))


def test_the_document_is_valid_and_has_every_operation(schema):
    schema.validate()
    paths = schema.raw_schema["paths"]
    assert {f"{method.upper()} {path}" for path in paths for method in paths[path]} == set(
        OPERATIONS
    )


@pytest.mark.parametrize("name", OPERATIONS)
def test_every_answer_is_as_described(server, schema, name):
    method, path = name.split()
    operation, route, club = schema[path][method], ROUTES[OPERATIONS[name]], Club(server)
    games = [club.play(TIE, ties="ask"), club.play(G), club.play(players=["Robert", "Ann"])]
    bob, robert = games[0]["players"][1]["id"], games[2]["players"][0]["id"]
    real = {"game_id": [game["id"] for game in games], "player_id": [bob, robert]}
    real["import_id"] = [body(send(club, as_csv(rows_of("2 3 4 | 5 6 7"))))["import"]]
    real["date"] = ["tonight"]
    named = re.findall(r"{(\w+)}", path)

    def check(case):
        with requests.Session() as session:
            session.trust_env = False
            key = {"Authorization": f"Bearer {club.owner_key}"}
            response = case.call(base_url=server.url, session=session, headers=key, timeout=30)
        case.validate_response(response, checks=CHECKS)
        return response.status_code

    # Chance alone seldom makes a request that succeeds, and a stream that succeeds never ends.
    if name != STREAM:
        sound = {"path_parameters": {each: real[each][0] for each in named}}
        if route.fields:
            sound["body"] = json.loads(json.dumps(route.fields).replace("<into>", robert))
            sound["media_type"] = (
                "text/csv" if isinstance(route.fields, str) else "application/json"
            )
        assert check(operation.Case(query=dict(parse_qsl(route.query)), **sound)) in (200, 201)

    cases = operation.as_strategy()
    if operation.body or operation.query:
        cases |= operation.as_strategy(generation_mode=GenerationMode.NEGATIVE)

    @seed(5)
    @settings(
        max_examples=40,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=HealthCheck,
    )
    @given(cases, st.data())
    def generated(case, data):
        for each in named * (name != STREAM):
            choices = [*real[each], case.path_parameters[each]]
            case.path_parameters[each] = data.draw(st.sampled_from(choices))
        check(case)

    generated()
