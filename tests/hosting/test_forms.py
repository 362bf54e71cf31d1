"""A page's commands are taken only from our own pages: on a LAN address, and behind the manual's https proxy."""

import http.client
import re
import socket
import ssl
import subprocess
from contextlib import closing, suppress
from http.cookies import SimpleCookie
from urllib.parse import urlencode, urlsplit

import pytest
from websockets.sync.client import connect

from tests.servers import REPO, Answer, free_port, pushed, wait_for


class Browser:
    """Enough of one to sign in and post a form. It always connects to loopback, whatever the address says."""

    def __init__(self, origin, port, tls=None):
        self.origin, self.port, self.tls = origin, port, tls
        self.cookies = SimpleCookie()

    def wire(self):
        return socket.create_connection(("127.0.0.1", self.port), timeout=20)

    def cookie_header(self):
        return {"Cookie": "; ".join(f"{name}={cookie.value}" for name, cookie in self.cookies.items())}

    def request(self, path, body=None, **headers):
        address = urlsplit(self.origin)
        headers = {"Host": address.netloc, "Content-Type": "application/x-www-form-urlencoded", **headers}
        with closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.sock = self.tls.wrap_socket(self.wire(), server_hostname=address.hostname) if self.tls else None
            connection.request("POST" if body else "GET", path, body, headers | self.cookie_header())
            response = connection.getresponse()
            for cookie in response.headers.get_all("Set-Cookie", []):
                self.cookies.load(cookie)
            return Answer(response.status, response.headers, response.read())

    def sign_in(self, table):
        self.page = self.request(f"/link/{table.tokens['gm']}").headers["Location"]
        shown = self.request(self.page)
        assert shown.status == 200
        return shown

    def hit(self, target, origin, token=None):
        token = self.cookies["bloodied_csrf"].value if token is None else token
        form = {"type": "damage", "targets": target, "amount": 123, "csrfmiddlewaretoken": token}
        return self.request(f"{self.page}do", urlencode(form), Origin=origin).status


def only_our_page_may_post(browser, table):
    mira = table.add("Mira", max_hp=1000)
    assert browser.hit(mira, "http://other.test") == 403
    assert browser.hit(mira, f"{browser.origin.rpartition(':')[0]}:1") == 403
    assert browser.hit(mira, browser.origin, token="") == 403
    assert table.creature(mira)["hp"] == 1000
    assert browser.hit(mira, browser.origin) == 204
    assert table.creature(mira)["hp"] == 877


def test_on_a_lan_address(server):
    table, browser = server.campaign(), Browser("http://192.168.1.20:8000", server.port)
    assert "Strict-Transport-Security" not in browser.sign_in(table).headers
    only_our_page_may_post(browser, table)
    for name, cookie in browser.cookies.items():
        assert name.startswith("bloodied_")
        assert (cookie["secure"], cookie["httponly"], cookie["max-age"]) == ("", True, "31536000")


@pytest.fixture
def proxied(new_server, tmp_path):
    port, certificate, key = free_port(), tmp_path / "table.pem", tmp_path / "table.key"
    server = new_server(BLOODIED_URL=f"https://table.test:{port}").start()
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=table.test -addext subjectAltName=DNS:table.test"
    subprocess.run(["openssl", *request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    [site] = re.findall(r"```nginx\n(.*?)```", (REPO / "docs/hosting.md").read_text(encoding="utf-8"), re.DOTALL)
    ours = {
        "listen 443": f"listen 127.0.0.1:{port}",
        ":8000": f":{server.port}",
        "/etc/ssl/table.example": f"{tmp_path}/table",
    }
    for manuals, tests in ours.items():
        assert manuals in site
        site = site.replace(manuals, tests)
    folders = "".join(f"{use}_temp_path {use};" for use in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    process = "daemon off; master_process off; pid nginx.pid; events {}"
    (tmp_path / "nginx.conf").write_text(f"{process} http {{ access_log off; {folders} {site} }}")
    browser = Browser(f"https://table.test:{port}", port, ssl.create_default_context(cafile=certificate))

    def listening():
        with suppress(ConnectionRefusedError), browser.wire():
            return True

    with subprocess.Popen(["nginx", "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            wait_for(listening, "nginx")
            yield server, browser
        finally:
            nginx.terminate()


@pytest.mark.cluster
def test_behind_the_manuals_https_proxy(proxied):
    server, browser = proxied
    table = server.campaign()
    assert table.links["join"].startswith(f"{browser.origin}/link/")
    assert "Strict-Transport-Security" in browser.sign_in(table).headers
    assert all(cookie["secure"] for cookie in browser.cookies.values())
    address = f"wss://table.test:{browser.port}{browser.page}live"
    cookies = browser.cookie_header()
    with connect(
        address, sock=browser.wire(), ssl=browser.tls, origin=browser.origin, additional_headers=cookies
    ) as page:
        only_our_page_may_post(browser, table)
        pushed(page, "877")
    assert browser.request("/healthz", Host="other.test").status == 400
