"""Counted in a real server whose collector never runs by itself, as between two of its rare whole collections."""

import signal
import sys

from campaigns.hosting.limits import MB
from tests.bench.kit import megabytes
from tests.servers import HOST_KEY, REPO, wait_for

CLOSED_SOCKETS = 20
COUNTING = f"""
import gc, os, signal, sys
sys.path.insert(0, {str(REPO)!r})
from campaigns.cli import manage
from campaigns.hosting import interpreter

def count(*_signal):
    from campaigns.hosting.server import PageSocket
    from twisted.internet.tcp import Connection

    kinds = (Connection, PageSocket)
    os.write(1, b"kept %d\\n" % sum(issubclass(type(thing), kinds) for thing in gc.get_objects()))

interpreter.CLOSED_SOCKETS = {CLOSED_SOCKETS}
gc.disable()
signal.signal(signal.SIGUSR1, count)
manage()
"""


def connections_in_memory(server):
    before = len(server.log)
    server.process.send_signal(signal.SIGUSR1)
    return int(wait_for(lambda: server.log[before:].partition("kept ")[2], "the count"))


def test_closed_sockets_do_not_pile_up(new_server):
    server = new_server((sys.executable, "-c", COUNTING)).start()
    table = server.campaign()
    with table.watch("screen"):
        assert connections_in_memory(server) > 0
        for _ in range(CLOSED_SOCKETS * 3 + 2):
            with table.watch() as page:
                page.recv(20)
        wait_for(lambda: connections_in_memory(server) < CLOSED_SOCKETS, "closed sockets to be collected")


def test_uploads_are_let_go_once_answered(new_server):
    server = new_server((sys.executable, "-c", COUNTING)).start()
    before = megabytes(server.process)
    for key, status in [("no key", 401), (HOST_KEY, 422)]:
        assert server.api("/campaigns/import", key, b"x" * 48 * MB).status == status
    wait_for(lambda: megabytes(server.process) < before + 40, "the uploads to be freed", seconds=10)
