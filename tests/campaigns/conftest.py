import pytest

from tests.campaigns.tables import InProcess, Party, new_client
from tests.servers import HOST_KEY


@pytest.fixture
def local(db, monkeypatch):
    """Stands in for a `Server`, through Django's test client."""
    monkeypatch.setenv("BLOODIED_HOST_KEY", HOST_KEY)
    return InProcess()


@pytest.fixture
def party(local):
    return Party(local.campaign("5e2024"))


@pytest.fixture
def host(local):
    """A browser that has opened the host's link."""
    client = new_client()
    client.get(f"/host/{HOST_KEY}")
    return client
