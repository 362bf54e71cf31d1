from contextlib import ExitStack

import pytest

from tests.servers import POSTGRESQL, Server, install_wheel


def pytest_collection_modifyitems(config, items):
    """Without PostgreSQL, leave the cluster's tests to `make test-cluster`."""
    if not POSTGRESQL:
        config.hook.pytest_deselected(items=[item for item in items if item.get_closest_marker("cluster")])
        items[:] = [item for item in items if not item.get_closest_marker("cluster")]


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """A running server that other tests use too. Anything that it logs as a fault fails the test."""
    before = len(shared_server.log)
    yield shared_server
    assert "Traceback" not in shared_server.log[before:], shared_server.log[before:]


@pytest.fixture
def new_server(tmp_path_factory):
    """Makes servers of the test's own, not yet started, and stops them afterwards. Takes `Server`'s arguments."""
    with ExitStack() as stack:
        yield lambda *command, **environment: stack.push(
            Server(tmp_path_factory.mktemp("own"), *command, **environment)
        )


@pytest.fixture(scope="session")
def wheel(tmp_path_factory):
    """The `bloodied` command of the built wheel, installed outside the checkout: `new_server(wheel).start()`."""
    return install_wheel(tmp_path_factory.mktemp("wheel"))
