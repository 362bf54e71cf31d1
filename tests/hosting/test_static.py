import gzip
import os

import pytest
from django.templatetags.static import static

from campaigns.hosting import static as assets

HTMX = "django_htmx/htmx-4.min.js"


def test_a_file_is_sent_compressed_and_kept_for_a_year(client):
    plain = client.get(static(HTMX))
    packed = client.get(static(HTMX), headers={"Accept-Encoding": "gzip, deflate"})
    assert gzip.decompress(packed.content) == plain.content
    assert len(packed.content) < len(plain.content) / 2
    assert packed["Cache-Control"] == "max-age=31536000, immutable"
    assert "javascript" in packed["Content-Type"]


@pytest.mark.parametrize("query", ["", "?v=older"])
def test_a_file_named_without_its_version_is_checked_on_each_use(client, query):
    first = client.get(f"/static/{HTMX}{query}")
    again = client.get(f"/static/{HTMX}{query}", headers={"If-None-Match": first["ETag"]})
    assert (first["Cache-Control"], again.status_code) == ("no-cache", 304)


def test_a_changed_file_gets_a_new_address(client, monkeypatch, tmp_path):
    sheet = tmp_path / "sheet.css"
    monkeypatch.setattr(assets, "_index", lambda: {"sheet.css": sheet})
    sheet.write_text("old")
    os.utime(sheet, (0, 0))
    before = static("sheet.css")
    sheet.write_text("new")
    assert static("sheet.css") != before
    assert client.get(static("sheet.css")).content == b"new"


@pytest.mark.parametrize("path", ["/static/../manage.py", "/static/%2e%2e/manage.py", "/static/", "/static/%00"])
def test_nothing_else_is_served(client, path):
    assert client.get(path).status_code == 404
