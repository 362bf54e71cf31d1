import http.client
import json
import socket
from contextlib import closing

import pytest

from campaigns.hosting.limits import BODY, MB, UPLOADS
from tests.servers import HOST_KEY, wait_for


def announce(server, path, length, *headers):
    """Send a request's headers and none of its body."""
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=20)
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", f"Content-Length: {length}", *headers, "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return connection


def answer_on(connection):
    with http.client.HTTPResponse(connection) as response:
        response.begin()
        return response.status, json.load(response)


@pytest.mark.parametrize(
    ("path", "megabytes"),
    [
        ("/api/campaigns", 1),
        ("/api/campaigns?next=/import", 1),
        ("/api/campaigns/any/read?filename=a/b", 32),
        ("/api/campaigns/import", 64),
        ("/any/portrait", 8),
    ],
)
def test_too_much_is_refused_before_any_of_it_is_sent(server, path, megabytes):
    with announce(server, path, megabytes * MB + 1, "Expect: 100-continue") as connection:
        status, body = answer_on(connection)
    assert (status, body["error"]) == (413, "too_large")
    assert f"{megabytes} MB" in body["message"]


def test_each_request_on_a_connection_has_its_own_limit(server):
    with closing(http.client.HTTPConnection("127.0.0.1", server.port, timeout=20)) as connection:
        for path, status in [("/api/campaigns/import", 401), ("/api/campaigns", 413)]:
            connection.request("POST", path, b" " * (BODY + 1))
            response = connection.getresponse()
            response.read()
            assert response.status == status


def test_a_body_of_exactly_the_limit_is_read(server):
    body = b'{"name": "Padded", "ruleset": "pf1"}'.ljust(BODY)
    assert server.api("/campaigns", HOST_KEY, body).status == 201
    assert server.api("/campaigns", HOST_KEY, body + b" ").status == 413


def test_a_body_of_no_stated_length_is_read_up_to_the_limit(server):
    headers = {"Authorization": f"Bearer {HOST_KEY}", "Content-Type": "application/json"}
    pieces = [b'{"name": "In pieces",', b'"ruleset": "pf1"}']
    assert server.request("/api/campaigns", iter(pieces), headers).status == 201
    assert server.request("/api/campaigns", iter([*pieces, b" " * BODY]), headers).status == 413


def test_a_huge_body_is_never_held_and_other_tables_play_on(new_server):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux")
    server = new_server().start()
    table = server.campaign()
    resource.prlimit(server.process.pid, resource.RLIMIT_DATA, (400 * MB, 400 * MB))
    assert server.request("/api/campaigns", (b" " * MB for _ in range(500))).status == 413
    assert table.creature(table.add("Mira", max_hp=30))["hp"] == 30


def test_large_uploads_share_one_allowance_and_give_it_back(server):
    def second_upload():
        return server.api("/campaigns/import", "no key", b" " * 48 * MB).status

    with announce(server, "/api/campaigns/import", UPLOADS["import"]) as unfinished:
        unfinished.sendall(b" " * 63 * MB)
        assert second_upload() == 429
        assert server.campaign().state()["creatures"] == []
    wait_for(lambda: second_upload() == 401, "the allowance to be given back")
    assert [second_upload(), second_upload()] == [401, 401]
