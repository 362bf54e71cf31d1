import socket
import time

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from campaigns.hosting.limits import SOCKET_MESSAGE
from tests.servers import pushed


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "[fd00::20]:8000", "localhost:8000"])
def test_a_page_opens_its_socket_at_any_address_of_the_laptop(server, host):
    table = server.campaign()
    with table.watch(host=host) as page:
        table.add("Mira", max_hp=30)
        assert "Mira" in pushed(page, "Mira")


@pytest.mark.parametrize(
    ("host", "origin"),
    [
        ("192.168.1.20:8000", "http://other.test"),
        ("192.168.1.20:8000", "http://192.168.1.20:9000"),
        ("192.168.1.20:8000", "null"),
        ("192.168.1.20:8000", None),
        ("rebound.test", "http://rebound.test"),
    ],
)
def test_another_sites_page_cannot_open_one_even_with_the_cookie(server, host, origin):
    with pytest.raises(InvalidStatus, match=r"HTTP 40[03]"), server.campaign().watch(host=host, origin=origin):
        pass


def test_an_oversized_message_closes_that_socket_alone(server):
    table = server.campaign()
    with table.watch() as page, table.watch() as chatty:
        chatty.send("x" * (SOCKET_MESSAGE + 1))
        with pytest.raises(ConnectionClosedError):
            pushed(chatty, "never")
        table.add("Mira", max_hp=30)
        pushed(page, "Mira")


def test_a_socket_that_stops_reading_is_dropped_even_if_it_talks_and_the_others_play_on(server):
    table = server.campaign()
    handshake = [
        f"GET /c/{table.id}/gm/live HTTP/1.1",
        "Host: 127.0.0.1",
        "Origin: http://127.0.0.1",
        f"Cookie: bloodied_gm={table.tokens['gm']}",
        "Connection: Upgrade",
        "Upgrade: websocket",
        "Sec-WebSocket-Version: 13",
        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==",
    ]
    empty_message = b"\x81\x80\x00\x00\x00\x00"
    with socket.create_connection(("127.0.0.1", server.port)) as deaf, table.watch() as page:
        deaf.sendall("\r\n".join([*handshake, "", ""]).encode())
        assert deaf.recv(12) == b"HTTP/1.1 101"

        def play():
            for n in range(60):
                table.add(f"Hero {n}", max_hp=30)
                pushed(page, f"Hero {n}")
                deaf.sendall(empty_message)
                time.sleep(1)

        with pytest.raises((BrokenPipeError, ConnectionResetError)):
            play()
        table.add("Mira", max_hp=30)
        pushed(page, "Mira")


def test_an_address_with_no_socket_is_refused(server):
    table = server.campaign()
    table.id = "no-such-thing"
    with pytest.raises(InvalidStatus, match="HTTP 403"), table.watch():
        pass
