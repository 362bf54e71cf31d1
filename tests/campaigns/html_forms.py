"""A page's forms as a browser sees them, without the browser."""

import json
from html.parser import HTMLParser

EMPTY = {"input", "br", "img", "link", "meta", "hr"}


class Element:
    def __init__(self, tag, attributes, parent):
        self.tag, self.attributes, self.parent, self.children, self.text = tag, attributes, parent, [], ""

    def get(self, name, default=None):
        return self.attributes.get(name, default)

    def has(self, name):
        return name in self.attributes

    def all(self, *tags):
        for child in self.children:
            if not tags or child.tag in tags:
                yield child
            yield from child.all(*tags)

    def around(self):
        return [self.parent, *self.parent.around()] if self.parent else []

    @property
    def label(self):
        labels = [outer for outer in self.around() if outer.tag == "label"]
        if self.has("id"):
            labels += [label for label in self.around()[-1].all("label") if label.get("for") == self.get("id")]
        return self.get("aria-label") or (labels[0].text.strip() if labels else "")

    @property
    def value(self):
        if self.tag == "select":
            options = list(self.all("option"))
            chosen = [option for option in options if option.has("selected")] or options
            return chosen[0].get("value", chosen[0].text) if chosen else ""
        return self.text if self.tag == "textarea" else self.get("value") or ""

    def fields(self):
        return [field for field in self.all("input", "select", "textarea") if field.has("name")]

    def filled(self, showing=None):
        """What this form would send. The parts around the field `showing` count, even if they start switched off."""
        shown = showing.around() if showing else []
        sent = {name: [value] for name, value in json.loads(self.get("hx-vals", "{}")).items()}
        for field in self.fields():
            off = any((o.has("disabled") or o.tag == "template") and o not in shown for o in field.around())
            if not off and (field.get("type") not in ("checkbox", "radio") or field.has("checked")):
                sent.setdefault(field.get("name"), []).append(field.value)
        return sent


class _Parser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.root = self.open = Element("", {}, None)

    def handle_starttag(self, tag, attrs):
        element = Element(tag, dict(attrs), self.open)
        self.open.children.append(element)
        if tag not in EMPTY:
            self.open = element

    def handle_endtag(self, tag):
        self.open = next((e.parent for e in (self.open, *self.open.around()) if e.tag == tag), self.open)

    def handle_data(self, data):
        for element in (self.open, *self.open.around()[:2]):
            element.text += data


def parsed(html):
    parser = _Parser()
    parser.feed(html)
    return parser.root


def form_in(response):
    return next(parsed(response.text).all("form"))
