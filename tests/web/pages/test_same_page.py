"""A change of language, or a look at the rules, ends on the page where it began."""

from urllib.parse import urljoin

import pytest

from tests.clients import words
from tests.web.pressing import Controls, press
from tests.web.routes import walk


def in_menu(page, label):
    """The attributes and the form of that control."""
    menu = page.text.partition('<details class="menu">')[2].partition("</nav>")[0]
    return next((each[1:] for each in Controls(menu).buttons if each[0].strip() == label), None)


def switch(phone, page, label):
    button, form = in_menu(page, label)
    fields = form["fields"] | {"language": button["value"]}
    answer = phone.client.post(form["action"], data=fields)
    # The test client would follow a 307 without the form.
    if answer.status_code == 307:
        return phone.client.post(answer.location, data=fields)
    return phone.get(answer.location)


def back_from_the_rules(phone, page):
    rules = phone.get(urljoin(page.request.url, in_menu(page, "How to play")[0]["href"]))
    return press(phone, phone.get(in_menu(rules, "How to play")[0]["href"]), "Back")


def test_every_page_that_was_opened_is_come_back_to(cast):
    seen = 0
    for name, _, page in walk(cast, ["owner"]):
        has_menu = page.mimetype == "text/html" and in_menu(page, "How to play")
        if name.startswith("GET") and has_menu and name != "GET /rules":
            seen += 1
            # A page about the invite cuts its own query down.
            part = "path" if "at" in page.request.args else "url"
            for again in (
                switch(cast.owner, page, "English"),
                back_from_the_rules(cast.owner, page),
            ):
                assert getattr(again.request, part) == getattr(page.request, part)
    assert seen > 20


@pytest.mark.parametrize(
    ("who", "path", "fields", "question"),
    [
        ("stranger", "/start", {"installed": "yes"}, "The home-screen app does not"),
        ("owner", "{url}/who", {"name": "Cyprien"}, "Is that you?"),
        ("owner", "{url}/roster", {"name": "Cyprien"}, "The same person?"),
        ("owner", "/games/{running[id]}/seats/1", {"name": "Cyprien"}, "The same person?"),
    ],
)
def test_a_question_is_asked_again_in_the_new_language(cast, who, path, fields, question):
    phone, path, before = getattr(cast, who), path.format_map(vars(cast)), cast.dump()
    asked = phone.post(path, fields)
    assert question in words(asked)
    assert back_from_the_rules(phone, asked).request.path == path
    russian = switch(phone, asked, "Русский")
    assert 'lang="ru"' in russian.text.partition("<head")[0]
    assert words(switch(phone, russian, "English")) == words(asked)
    assert cast.dump() == before


def test_a_refused_form_is_opened_again_and_not_sent_again(cast):
    refused = cast.owner.post(f"{cast.url}/roster", {"name": "Cyprian"})
    again = switch(cast.owner, refused, "English")
    assert (again.status_code, again.request.path) == (200, f"{cast.url}/roster")


def test_an_address_that_only_takes_posts_leads_back_to_its_form(cast):
    move = f"{cast.url}/move?at=http://[::1]:8000"
    page = cast.owner.post(f"{cast.url}/owner-link", headers={"Referer": f"http://localhost{move}"})
    assert in_menu(page, "English")[1]["fields"]["back"] == move


def test_a_form_is_sent_on_only_within_this_site(cast):
    answer = cast.owner.post("/language?again=//a.example/", {"language": "de"})
    assert answer.location == "/"
