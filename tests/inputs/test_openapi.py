"""Answers fit the OpenAPI document. `benchmarks/fuzz_api.py` tries far more of them."""

import jsonschema
import pytest

from serving import serving
from support import wait_for
from venue import BRIEF


@pytest.fixture(scope="module")
def server(tmp_path_factory, warm_cache):
    with serving(tmp_path_factory.mktemp("api") / "data", "--no-lobby", "--workers", 1) as served:
        yield served


@pytest.fixture(scope="module")
def document(server):
    return server.http("GET", "/api/openapi.json").json()


def test_every_reading_of_a_played_event_fits(server, document):
    event = {
        "name": "Cup",
        "game": "tanks",
        "bots": ["fire", "walls"],
        "rounds": 1,
        "repeats": 1,
        "rules": BRIEF,
    }
    server.http("POST", "/api/events", server.token, json=event).raise_for_status()
    wait_for(lambda: server.http("GET", "/api/events/1").json()["state"] == "finished")
    codes = {}
    for path, operations in document["paths"].items():
        if "get" in operations:
            address = path.format(event=1, match_id="1-1", seat=0) + "?name=fire&start=0&count=2"
            answer = server.http("GET", address, server.token)
            codes[path], kind = answer.status_code, answer.headers["content-type"].partition(";")[0]
            described = operations["get"]["responses"][str(answer.status_code)]
            described = document["components"]["responses"].get(described.get("$ref", "")[-3:], described)
            schema = described["content"][kind]["schema"]
            if kind == "application/json":
                jsonschema.validate(answer.json(), schema | {"components": document["components"]})
    assert {path: code for path, code in codes.items() if code != 200} == {"/api/matches/{match_id}": 404}


def test_just_the_guarded_calls_are_said_to_need_a_token(server, document):
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            answer = server.http(method, path.format(event=9, match_id="none", seat=0))
            assert (answer.status_code == 401) == (operation.get("security") == [{"token": []}]), path
            assert (answer.status_code == 401) == (answer.headers.get("www-authenticate") == "Bearer")


@pytest.mark.parametrize("method", ["PUT", "OPTIONS"])
def test_a_wrong_method_is_told_the_right_ones(server, method):
    answer = server.http(method, "/api/events")
    assert (answer.status_code, answer.headers["allow"]) == (405, "GET, POST")


def test_an_event_that_does_not_exist_is_not_found_by_any_way(server):
    for path in ("/api/events/9", "/api/results?event=9", "/api/overview?event=9"):
        answer = server.http("GET", path)
        assert (answer.status_code, answer.json()) == (404, {"detail": "There is no event 9."})
