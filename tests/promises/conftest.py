import pytest

from campaigns.seats import rates
from tests.campaigns.conftest import local, party

__all__ = ["local", "party"]


@pytest.fixture(autouse=True)
def unhurried(monkeypatch):
    """These tests ask more of one seat than any player would. The real server's rates are not touched."""
    for name in ("SEATS", "STRANGERS", "WORK"):
        monkeypatch.setattr(rates, name, rates.Rate(burst=10**9, per_second=0))
