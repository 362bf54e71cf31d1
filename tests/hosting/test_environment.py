import pytest

from campaigns.hosting import environment
from campaigns.hosting.environment import HostingError


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        ("HTTPS://Table.test/", "https://table.test"),
        ("https://table.test:443", "https://table.test"),
        ("http://table.test:80", "http://table.test"),
        ("http://[::1]:8080", "http://[::1]:8080"),
    ],
)
def test_the_public_address_is_written_as_browsers_write_an_origin(monkeypatch, given, origin):
    monkeypatch.setenv("BLOODIED_URL", given)
    assert environment.public_url() == origin


@pytest.mark.parametrize("given", ["table.test", "ftp://table.test", "https://table.test/bloodied"])
def test_a_public_address_that_cannot_work_is_refused(monkeypatch, given):
    monkeypatch.setenv("BLOODIED_URL", given)
    with pytest.raises(HostingError, match="BLOODIED_URL"):
        environment.public_url()


@pytest.mark.parametrize("given", ["mysql://me:hunter2@127.0.0.1/db", "postgresql://me:hunter2@127.0.0.1:port/db"])
def test_a_wrong_database_address_is_refused_without_repeating_its_password(monkeypatch, tmp_path, given):
    monkeypatch.setenv("DATABASE_URL", given)
    with pytest.raises(HostingError, match="DATABASE_URL") as refusal:
        environment.database(tmp_path)
    assert "hunter2" not in str(refusal.value)


def test_a_missing_driver_names_the_extra(monkeypatch):
    monkeypatch.setenv("REDIS_URL", "redis://127.0.0.1")
    monkeypatch.setattr(environment, "find_spec", lambda name: None)
    with pytest.raises(HostingError, match=r"\[cluster\]"):
        environment.channel_layer()
