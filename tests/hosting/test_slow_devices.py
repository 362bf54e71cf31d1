"""A device that falls silent or reads slowly is dropped, and holds up nobody meanwhile."""

import asyncio
import socket
from contextlib import ExitStack
from threading import Event, Thread

import pytest

from campaigns.asgi import THREADS
from campaigns.hosting import addresses, limits, ports
from campaigns.hosting.intake import Intake
from campaigns.hosting.server import server_for
from campaigns.live.outbox import Outbox

UNFINISHED = b"POST /api/campaigns HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: 9\r\n\r\n{"


@pytest.fixture(scope="module")
def impatient():
    """The address of a server that bears little silence, and answers only once the event is set."""
    may_answer = Event()

    async def answer(scope, receive, send):
        await asyncio.to_thread(may_answer.wait, 20)
        await send({"type": "http.response.start", "status": 204})
        await send({"type": "http.response.body"})

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(ports, "listener", addresses.Listener())
        [wire] = ports.listen("127.0.0.1", 0)
        patch.setattr(limits, "IDLE_SECONDS", 0.2)
        server = server_for(Intake(answer))
        thread = Thread(target=server.run, args=[[wire]])
        thread.start()
        yield wire.getsockname(), may_answer
        server.should_exit = True
        thread.join()


@pytest.mark.parametrize("sent", [b"", b"GET / HT", UNFINISHED], ids=["nothing", "half a line", "half a body"])
def test_silence_ends_a_connection(impatient, sent):
    address, _may_answer = impatient
    with socket.create_connection(address, timeout=20) as silent:
        silent.sendall(sent)
        assert silent.recv(1) == b""


def test_waiting_for_a_long_answer_is_not_silence(impatient):
    address, may_answer = impatient
    with socket.create_connection(address, timeout=20) as waiting:
        waiting.sendall(b"GET / HTTP/1.1\r\nHost: 127.0.0.1\r\n\r\n")
        with socket.create_connection(address, timeout=20) as silent:
            assert silent.recv(1) == b""
        may_answer.set()
        assert waiting.recv(12) == b"HTTP/1.1 204"


def test_unfinished_requests_hold_no_thread(server):
    with ExitStack() as senders:
        for _ in range(THREADS * 2):
            senders.enter_context(socket.create_connection(("127.0.0.1", server.port))).sendall(UNFINISHED)
        assert server.campaign().state()["creatures"] == []


def test_a_push_never_waits_for_a_full_socket_which_is_given_up_on(monkeypatch):
    monkeypatch.setattr(limits, "PONG_SECONDS", 0.01)
    sent = []

    async def takes_two(message):
        if len(sent) == 2:
            await asyncio.Event().wait()
        sent.append(message)

    async def push():
        outbox = Outbox()
        for number in range(5):
            await outbox.put(number)
        await asyncio.wait_for(asyncio.shield(outbox.deliver(takes_two)), 20)

    asyncio.run(push())
    assert sent == [0, 1]
