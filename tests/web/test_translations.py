import re

import pytest

from scorekeeper.game.notation import read_hand
from tests.catalog import extracted, forms, russian
from tests.clients import Phone, body
from tests.table import G1
from tests.web.cast import Cast
from tests.web.routes import walk

# Names of other things, an option, and the switch to the other language.
NOT_TRANSLATED = r"The Shark Attack\)|BG Stats|Python|Wi-Fi|--host|English|(Asia|Europe)/\w+"


def blanks(text):
    return re.findall(r"%\(\w+\)s", text)


def translates(string, english):
    """It has the same blanks, and is neither empty nor in Latin letters alone."""
    words = re.sub(r"%\(\w+\)s", "", string)
    latin = re.search("[A-Za-z]", words) and not re.search("[\u0400-\u04ff]", words)
    return string and not latin and set(blanks(string)) == set(blanks(english))


def test_every_text_is_translated_with_the_same_blanks():
    catalog, wrong = russian(), []
    for text in filter(lambda each: each.id, extracted()):
        found = catalog.get(text.id, text.context)
        strings = forms(found.string) if found and not found.fuzzy else []
        if len(strings) != (3 if text.pluralizable else 1) or not all(
            translates(string, forms(text.id)[-1]) for string in strings
        ):
            wrong.append(text.id)
    assert not wrong, "run python -m tests.catalog, and translate these"


def test_the_catalog_holds_no_text_that_is_gone():
    texts = extracted()
    assert [each.id for each in russian() if each.id and not texts.get(each.id, each.context)] == []


def test_a_message_inside_another_is_extracted():
    assert "%(name)s in round %(round)s" in extracted()


def test_blanks_that_a_script_fills_keep_their_order():
    assert blanks(russian()["Round %(round)s: %(name)s"].string) == ["%(round)s", "%(name)s"]


def test_the_russian_example_can_be_typed():
    assert read_hand(russian()["7h 10s k"].string) == read_hand("7h 10s k")


@pytest.mark.parametrize(
    ("hand", "points"), [("2 3 5", "1 очко"), ("2 3 7", "3 очка"), ("5 7 8", "11 очков")]
)
def test_russian_plurals(app, club, hand, points):
    game = club.play(f"2 3 4 | {hand}", ["Аня", "Борис"])
    assert f" {points}<" in Phone(app, club.key, "ru").get(f"/games/{game['id']}").text


def english_in(page):
    """The Latin words that a reader or a screen reader would meet."""
    page = re.sub(r'(?s)<select [^>]*translate="no".*?</select>', " ", page)
    labels = re.findall(r'(?:aria-label|alt|placeholder|title)="(.*?)"', page)
    text = " ".join([re.sub(r"<[^>]*>|&\w+;|http://[^\s<]+", " ", page), *labels])
    return set(re.findall(r"\b[A-Za-z][a-z]+\b", re.sub(NOT_TRANSLATED, " ", text)))


def test_no_english_is_left_on_a_russian_page(app):
    cast = Cast(app, ["Аня", "Борис", "Вера", "Дима", "Фёдор"], "Плавники")
    people = ("owner", "member", "tv", "stranger")
    for who in people:
        getattr(cast, who).client.environ_base["HTTP_ACCEPT_LANGUAGE"] = "ru-RU,en;q=0.5"
    found, pages = {}, 0
    for route, who, response in walk(cast, people):
        if route == "POST /language":  # which has just chosen English
            getattr(cast, who).post("/language", {"language": "ru"})
        elif response.mimetype == "text/html" and not response.location:
            pages += 1
            # Two players of the sheet that the walk imports.
            if words := english_in(response.text) - {"Xia", "Yan"}:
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
