"""Fills in a page's forms as a browser would, by the words on their buttons."""

from html.parser import HTMLParser
from urllib.parse import urljoin


class Controls(HTMLParser):
    """`buttons` are (words, attributes, form); each form is its attributes with its `fields`."""

    def __init__(self, html):
        super().__init__()
        self.forms, self.buttons = [], []
        self.form = self.open = None
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        if tag == "form":
            self.form = attrs | {"fields": {}}
            self.forms.append(self.form)
        elif tag in ("button", "a"):
            self.open = ["", attrs, self.form]
            self.buttons.append(self.open)
        elif tag == "input" and self.form:
            is_choice = attrs.get("type") in ("radio", "checkbox")
            if "checked" in attrs or not is_choice:
                self.form["fields"][attrs["name"]] = attrs.get("value", "on" * is_choice)

    def handle_endtag(self, tag):
        if tag == "form":
            self.form = None
        elif tag in ("button", "a"):
            self.open = None

    def handle_data(self, data):
        if self.open:
            self.open[0] = " ".join(f"{self.open[0]}{data}".split()) + " " * data[-1].isspace()


def press(phone, page, words, typed=None):
    """The page that the first button or link starting with these words leads to."""
    controls = Controls(page.text.partition("<main")[2])
    _, attrs, form = next(each for each in controls.buttons if each[0].strip().startswith(words))
    if "href" in attrs:
        return phone.get(urljoin(page.request.url, attrs["href"]), follow_redirects=True)
    if "form" in attrs:
        form = next(each for each in controls.forms if each.get("id") == attrs["form"])
    fields = form["fields"] | (typed or {})
    if "name" in attrs:
        fields[attrs["name"]] = attrs.get("value", "")
    address = urljoin(page.request.url, form.get("action", ""))
    if form.get("method") == "get":
        return phone.get(address, query_string=fields, follow_redirects=True)
    return phone.client.post(address, data=fields, follow_redirects=True)
