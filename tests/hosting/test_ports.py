"""Which port the server takes. The other systems' sockets are imitated, so that nothing listens beyond loopback."""

import errno
import socket
from io import StringIO
from unittest.mock import MagicMock

import pytest

from campaigns.hosting import addresses, ports
from campaigns.hosting.environment import HostingError
from campaigns.management.commands.serve import Command


@pytest.fixture(autouse=True)
def own_folder(settings, tmp_path, monkeypatch):
    settings.DATA_DIR = tmp_path
    for field in ("host", "port"):
        monkeypatch.setattr(addresses.listener, field, getattr(addresses.listener, field))


@pytest.fixture(params=["darwin", "win32"])
def bound(request, monkeypatch):
    """What programs have bound, on a system where only the very same address and port clash."""
    taken = set()

    def listening(host, port):
        if (host, port) in taken:
            raise OSError(errno.EADDRINUSE, "Address already in use")
        taken.add((host, port))
        wire = MagicMock(getsockname=lambda: (host, port))
        wire.__enter__, wire.__exit__ = lambda _self: wire, lambda *_error: taken.remove((host, port))
        return wire

    monkeypatch.setattr(ports, "sys", MagicMock(platform=request.param))
    monkeypatch.setattr(ports, "_listening", listening)
    return taken


def start(port=None):
    """What `serve` prints as it takes its port."""
    printed = StringIO()
    Command(stdout=printed).listen("0.0.0.0", port)
    return printed.getvalue()


def test_loopback_is_held_so_that_no_later_program_gets_the_hosts_link(bound):
    assert start() == ""
    assert bound == {("0.0.0.0", 8000), ("127.0.0.1", 8000)}


@pytest.mark.parametrize("others", ["127.0.0.1", "0.0.0.0"])
def test_it_moves_away_from_another_program_and_stays_there(bound, others):
    bound.add((others, 8000))
    assert "Port 8000 is in use, so Bloodied has moved to 8001" in start()
    assert bound == {(others, 8000), ("0.0.0.0", 8001), ("127.0.0.1", 8001)}
    assert addresses.host_link("key") == "http://127.0.0.1:8001/host/key"
    bound.clear()
    assert (start(), addresses.listener.port) == ("", 8001)


def test_a_port_that_was_asked_for_is_neither_left_nor_remembered(bound):
    bound.add(("127.0.0.1", 8005))
    with pytest.raises(HostingError, match="Port 8005 is in use"):
        start(8005)
    start(8006)
    assert ports.preferred() == 8000


def test_it_never_moves_from_under_a_configured_address(bound, settings):
    settings.PUBLIC_URL = "https://table.test"
    bound.add(("127.0.0.1", 8000))
    with pytest.raises(HostingError, match="Port 8000 is in use"):
        start()


def test_with_every_port_taken_it_says_so(bound):
    bound.update(("127.0.0.1", port) for port in ports.SPARE)
    with pytest.raises(HostingError, match="Ports 8000 to 8099 are all in use"):
        start()


@pytest.mark.parametrize("text", ["", "eighty", "99999", "é"])
def test_a_spoilt_note_of_the_port_is_ignored(tmp_path, text):
    (tmp_path / ports.MOVED_FILE).write_text(text, encoding="utf-8")
    assert ports.preferred() == 8000


def test_real_sockets_move_too(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as other:
        busy = other.getsockname()[1]
        monkeypatch.setattr(ports, "USUAL", busy)
        monkeypatch.setattr(ports, "SPARE", range(busy, busy + 100))
        [wire] = ports.listen_where_free("127.0.0.1")
        with wire:
            assert busy < wire.getsockname()[1] == ports.preferred()
