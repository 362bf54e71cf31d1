import socket
from ipaddress import ip_network

import pytest
from django.conf import settings

from campaigns.hosting.hosts import is_ours
from campaigns.hosting.proxy import seen_through_proxy


@pytest.fixture
def laptop(monkeypatch, settings):
    monkeypatch.setattr(socket, "gethostname", lambda: "Miras-Laptop")
    settings.PUBLIC_URL = "https://public.test:8443"
    settings.EXTRA_HOSTS = ["extra.test"]


@pytest.mark.parametrize(
    "host",
    [
        "192.168.1.20:8000",
        "[::1]:8000",
        "localhost",
        "miras-laptop:8000",
        "MIRAS-LAPTOP.local",
        "public.test",
        "extra.test",
    ],
)
def test_addresses_and_our_own_names_are_answered(laptop, host):
    assert is_ours(host)


@pytest.mark.parametrize(
    "host", ["", "other.test", "192.168.1.20.other.test", "miras-laptop.other.test", "x.extra.test", "a@localhost"]
)
def test_other_names_are_not(laptop, host):
    assert not is_ours(host)


def test_a_foreign_name_is_told_what_to_set(client):
    refused = client.get("/healthz", headers={"Host": "other.test"})
    assert refused.status_code == 400
    assert "BLOODIED_HOSTS" in refused.json()["message"]


@pytest.mark.django_db
@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/campaigns/none", f"{settings.STATIC_URL}app.js"])
def test_every_kind_of_answer_has_the_security_headers(client, path):
    response = client.get(path)
    response.getvalue()  # Reading a file closes it.
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "unsafe" not in response["Content-Security-Policy"]
    assert (response["Referrer-Policy"], response["X-Content-Type-Options"]) == ("same-origin", "nosniff")


@pytest.mark.parametrize(
    ("peer", "seen"), [("127.0.0.1", ("192.0.2.7", "https")), ("192.168.1.9", ("192.168.1.9", "http"))]
)
def test_only_the_proxy_is_believed_about_who_is_asking(settings, peer, seen):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    headers = [(b"x-forwarded-for", b"192.0.2.1, 192.0.2.7"), (b"x-forwarded-proto", b"https")]
    scope = seen_through_proxy({"type": "http", "scheme": "http", "client": [peer, 1], "headers": headers})
    assert (scope["client"][0], scope["scheme"]) == seen
