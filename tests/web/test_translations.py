"""Every catalog, and the pages in its language."""

import html
import re
import shlex
import subprocess
import sys
from datetime import date

import pytest
from babel.dates import format_date
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from scorekeeper.game.cards import RANKS
from scorekeeper.game.notation import read_cards, read_hand
from scorekeeper.languages import CATALOGS, LANGUAGES, catalog
from tests.clients import body
from tests.server import ROOT
from tests.table import G1
from tests.web.cast import Cast
from tests.web.routes import walk

each_catalog = pytest.mark.parametrize("code", CATALOGS)
ALSO_READ = {"also_read": None}
# What a browser's own translation is told to leave: names, cards, addresses and the languages.
NOT_TRANSLATED = r'(?s)<(\w+) [^>]*translate="no".*?</\1>'


@pytest.fixture(scope="module")
def texts_in_the_code(tmp_path_factory):
    """What the manual's command extracts."""
    manual = (ROOT / "docs/architecture.md").read_text("utf-8")
    arguments = shlex.split(re.search("^pybabel (extract .+)", manual, re.MULTILINE)[1])
    template = tmp_path_factory.mktemp("texts") / "messages.pot"
    command = [sys.executable, "-m", "babel.messages.frontend", "-q", *arguments, "-o", template]
    subprocess.run(command, cwd=ROOT, check=True)
    with template.open("rb") as source:
        return read_po(source)


def read_catalog(code):
    with CATALOGS[code].open("rb") as source:
        return read_po(source, locale=code)


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def blanks(text):
    return set(re.findall(r"%\(\w+\)s", text))


def keys(texts):
    """Each text, and whether the scripts are sent it."""
    return {
        (text.context, text.id, any(path.startswith("static/") for path, _ in text.locations))
        for text in texts
        if text.id
    }


def test_the_languages_are_those_with_a_catalog():
    named = {"en": "English", "de": "Deutsch", "es": "Español", "ru": "Русский"}
    assert LANGUAGES.items() >= named.items()


@each_catalog
def test_the_catalog_has_every_text_and_no_other(texts_in_the_code, code):
    texts = read_catalog(code)
    assert keys(texts) == keys(texts_in_the_code), "see Changing a text in docs/architecture.md"
    assert [each.id for each in texts if each.fuzzy or not all(forms(each.string))] == []


@each_catalog
def test_every_form_of_a_text_has_its_blanks(code):
    texts = read_catalog(code)
    for text in filter(lambda each: each.id and all(forms(each.string)), texts):
        assert len(forms(text.string)) == (texts.num_plurals if text.pluralizable else 1), text.id
        for string in forms(text.string):
            assert blanks(string) == blanks(forms(text.id)[-1]), string
            assert "%" not in re.sub(r"%\(\w+\)s|%%", "", string), string


@each_catalog
def test_no_sentence_is_copied_from_the_english(code):
    copied = [text.id for text in read_catalog(code) if forms(text.id) == forms(text.string)]
    assert [text for text in copied if len(words_in(re.sub(r"%\(\w+\)s", "", text))) > 1] == []


def test_a_message_inside_another_is_extracted(texts_in_the_code):
    assert "%(name)s in round %(round)s" in texts_in_the_code


@each_catalog
def test_what_the_pad_shows_can_be_typed(code):
    texts = catalog(code)
    letters = [texts.pgettext("on a card", rank) for rank in RANKS[-4:]]
    assert [card.rank for card in read_cards(" ".join(letters))] == list(RANKS[-4:])
    assert str(*read_cards(texts.gettext("joker=%(points)s") % {"points": 5})) == "JOKER=5"
    assert read_hand(texts.gettext("7h 10s k"))


def words_in(text):
    return set(re.findall(r"[^\W\d_]{2,}", text.lower()))


def words_on(page):
    """The words that a reader or a screen reader would meet."""
    page = re.sub(NOT_TRANSLATED, " ", page)
    labels = re.findall(r'(?:aria-label|alt|placeholder|title)="(.*?)"', page)
    text = " ".join([re.sub(r"<[^>]*>|http://[^\s<]+", " ", page), *labels])
    return words_in(html.unescape(text))


def known_words(code):
    """Those of the catalog and of the calendar. Any other on a page has been left in English."""
    only_read = {found[2] for found in extract_from_dir(ROOT / "scorekeeper", keywords=ALSO_READ)}
    said = [text for text in read_catalog(code) if text.id and text.id not in only_read]
    strings = [string for text in said for string in forms(text.string)]
    dates = [date(2026, month, 1) for month in range(1, 13)]
    calendar = [format_date(day, size, code) for day in dates for size in ("full", "medium")]
    return words_in(re.sub(r"%\(\w+\)s", " ", " ".join(strings + calendar)))


@each_catalog
def test_no_english_is_left_on_a_page(app, code):
    names = ["Аня", "Борис", "Вера", "Дима", "Фёдор"]
    cast = Cast(app, names, "Плавники")
    people = ("owner", "member", "tv", "stranger")
    for who in people:
        getattr(cast, who).client.environ_base["HTTP_ACCEPT_LANGUAGE"] = f"{code},en;q=0.5"
    # Xia and Yan are players of the sheet that the walk imports, and UTC is the club's zone.
    known = known_words(code) | {"xia", "yan", "utc"}
    found, pages = {}, 0
    for route, who, response in walk(cast, people):
        if route == "POST /language":  # which has just chosen English
            getattr(cast, who).post("/language", {"language": code})
        elif response.mimetype == "text/html" and not response.location:
            pages += 1
            if words := set(filter(str.isascii, words_on(response.text) - known)):
                found[route, who] = words
    assert pages > 100
    assert found == {}


def test_a_bad_archive_is_refused_in_russian(club):
    archive = club.ok("GET", "/export.json") | {"players": [{"id": 5}]}
    problem = body(club.call("POST", "/import", archive, headers={"Accept-Language": "ru"}))
    assert set(re.findall("[A-Za-z]+", problem["detail"])) == {"players", "id"}


def test_the_api_refuses_in_the_callers_language(club):
    hand = {"hands": [{"round": 2, "seat": 1, "cards": "KC 2H 3D"}]}
    path = f"/games/{club.play(G1)['id']}/hands"
    problem = body(club.call("POST", path, hand, headers={"Accept-Language": "ru"}))
    assert problem["detail"].startswith("Карта KC уже вышла")
