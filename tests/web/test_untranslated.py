"""A browser that translates a page must not turn Rose into a flower, or a card's A into a word."""

import re
from html.parser import HTMLParser

from tests.web.cast import Cast
from tests.web.routes import walk

NAMES = [f"Zq{letter}" for letter in "abcde"]
NO_END_TAG = {"br", "col", "hr", "img", "input", "link", "meta"}
NOT_TEXT = {"script", "textarea"}


class OpenToTranslation(HTMLParser):
    """`found` holds the texts with a name, and the cards, that no translate="no" covers."""

    def __init__(self, html):
        super().__init__()
        self.covered, self.found = [False], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        covered = self.covered[-1] or given.get("translate") == "no" or tag in NOT_TEXT
        if "card" in given.get("class", "").split() and not covered:
            self.found.append(self.get_starttag_text())
        if tag not in NO_END_TAG:
            self.covered.append(covered)

    def handle_endtag(self, tag):
        if tag not in NO_END_TAG:
            self.covered.pop()

    def handle_data(self, data):
        if re.search(r"\bZq\w\b|[♠♥♦♣]", data) and not self.covered[-1]:
            self.found.append(data.strip())


def test_names_and_cards_stay_as_they_are_on_every_page(app):
    cast = Cast(app, NAMES, club_name="Zqz")
    found, pages = {}, 0
    for game in (cast.tied, cast.finished, cast.running):
        for route, _, response in walk(cast, ["owner"], game_id=game["id"]):
            if response.mimetype == "text/html":
                pages += "Zq" in response.text
                if texts := OpenToTranslation(response.text).found:
                    found[route] = texts
    assert pages > 30
    assert not found, "\n".join(f"{route}: {sorted(set(texts))}" for route, texts in found.items())
