"""The import page as a browser uses it, without the browser."""

from html.parser import HTMLParser

from django.core.files.uploadedfile import SimpleUploadedFile

from tests.importers.samples import as_bytes


class Batches(HTMLParser):
    """What each of the preview's forms would send."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.select = [], None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        if tag == "form" and "data-batch" in given:
            self.forms.append({})
        elif tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.forms[-1][given["name"]] = given["value"]
        elif tag == "select":
            self.select = given["name"]
        elif tag == "option" and "selected" in given:
            self.forms[-1][self.select] = given["value"]


def preview(page, *samples):
    files = [SimpleUploadedFile(f"file{number}", as_bytes(sample)) for number, sample in enumerate(samples, 1)]
    return page.post("import/read", {"file": files})


def batches(page, sample):
    return Batches(preview(page, sample).text).forms


def import_all(page, sample, **changes):
    return [page.post("import", form | changes) for form in batches(page, sample)][-1]
