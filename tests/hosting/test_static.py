import gzip

import pytest
from django.templatetags.static import static

from campaigns.hosting.static import versioned_url


@pytest.mark.parametrize("name", ["django_htmx/htmx-4.min.js", "gm/keys.js"])
def test_a_file_is_sent_compressed_and_kept_for_a_year(server, name):
    plain = server.request(static(name))
    packed = server.request(static(name), headers={"Accept-Encoding": "gzip, deflate"})
    assert gzip.decompress(packed.body) == plain.body
    assert len(packed.body) < len(plain.body) / 2
    assert packed.headers["Cache-Control"] == "max-age=31536000, public"
    assert "javascript" in packed.headers["Content-Type"]


def test_a_changed_file_gets_a_new_address(tmp_path):
    (tmp_path / "sheet.css").write_text("old")
    before = versioned_url(tmp_path)
    assert versioned_url(tmp_path) == before
    (tmp_path / "sheet.css").write_text("new")
    assert versioned_url(tmp_path) != before


@pytest.mark.parametrize("name", ["../manage.py", "%2e%2e/manage.py", "", "%00"])
def test_nothing_else_is_served(server, settings, name):
    assert server.request(settings.STATIC_URL + name).status == 404
