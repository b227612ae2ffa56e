"""From a scan to a seat."""

import re
from datetime import timedelta

import pytest

from tests.clients import Club, InProcess, Phone, words
from tests.table import NAMES, G
from tests.web.outbox import Outbox
from tests.web.people import Person, roster, seated

pytestmark = pytest.mark.usefixtures("evening")


def deal_with_a_guest(app, club):
    return club.reread(Outbox(app, club).start([*NAMES[:3], 4])["game"])


def test_a_scan_asks_who_you_are_also_in_the_middle_of_a_game(app, club):
    game, bob = club.play(), Person(app, club)
    assert "now: Ann, Bob, Cy, Dee Your name" in words(bob.page)
    assert bob.press("Bob").game == game
    assert bob.open(f"/join/{club.key}").press("I’m Bob").game == game
    assert Person(app, club).press("Just watch").game == game


def test_a_latecomer_watches_the_game_and_waits_for_a_seat(app, club, outbox):
    game, eve = club.play(), Person(app, club, "Eve")
    assert (eve.game, outbox.here) == (game, NAMES[:5])


def test_before_the_deal_a_guest_sees_who_is_here_and_no_form_or_link(app, club):
    Person(app, club, "Ann")
    bob = Person(app, club, "Bob")
    assert "Waiting for a deal Ann, Bob" in words(bob.page)
    assert club.key not in bob.page.text
    game = club.play()
    assert bob.press("Refresh").game == game


def test_the_script_gets_the_next_question_alone_and_then_its_state(app, club):
    Person(app, club, "Bob")
    phone, headers = Phone(app, club.key), {"Accept": "application/json"}

    def send(**fields):
        return phone.post(f"/clubs/{club.id}/who?back=//evil.test", fields, headers=headers)

    assert (send(name=" ").status_code, "cannot be empty" in send(name=" ").json["html"]) == (
        422,
        True,
    )
    assert re.match(r"<div[^>]*>\s*<h1>Is that you\?", send(name="Rob").json["html"].strip())
    state = send(name="Rob", answer="new").json
    assert (state["me"], state["back"]) == (state["club"]["here"][1]["id"], "/")


@pytest.mark.parametrize("name", ["Reef", None])
def test_another_clubs_invite_says_whose_it_is_and_changes_home_only_after_join(app, club, name):
    def home():
        return re.search(r'action="/clubs/(\w+)/seating"', ann.get("/").text)[1]

    other, ann = Club(InProcess(app), name=name), Person(app, club, "Ann")
    other.play(G, NAMES[4:])
    asked = words(ann.open(f"/join/{other.key}").page)
    assert f"{name or ''} Play The Shark Attack with Eve, Flo, Gus, Hal".strip() in asked
    assert home() == club.id
    ann.press("Join", name="Ann")
    assert home() == other.id


def test_an_invite_that_was_left_open_gets_a_fresh_code(app, club, phone, time_machine):
    def code():
        answer = phone.get(f"/clubs/{club.id}/invite", headers={"Accept": "application/json"})
        return re.search(r'class="code"[^>]*>([^<]+)', answer.json["html"])[1]

    first = code()
    time_machine.shift(timedelta(minutes=16))
    tried = [Phone(app).post("/join", {"code": each}).status_code for each in (first, code())]
    assert tried == [404, 303]


def test_naming_a_guest_changes_that_nights_games_alone(app, club, time_machine):
    last_week = club.go_on(deal_with_a_guest(app, club), G)
    time_machine.shift(timedelta(days=7))
    first = club.go_on(deal_with_a_guest(app, club), G)
    second = club.ok("POST", f"/games/{first['id']}/rematch")
    club.ok("PATCH", f"/players/{second['players'][3]['id']}", {"name": "Dee"})
    fourth = [seated(club.reread(game))[3] for game in (last_week, first, second)]
    assert fourth == ["Player 4", "Dee", "Dee"]


def test_a_typo_is_corrected_only_by_the_answer_that_says_so(app, club):
    bob = Person(app, club, "Bbo").open(f"/clubs/{club.id}/who").press("Join", name="Bob")
    assert roster(club) == ["Bbo"]
    bob.press("Change my name from Bbo to Bob")
    assert roster(club) == ["Bob"]


def test_a_borrowed_phone_asks_whether_its_player_is_here(app, club):
    tom = Person(app, club, "Tim").open(f"/clubs/{club.id}/who").press("Join", name="Tom")
    tom.press("Yes, Tim is playing too")
    assert roster(club) == ["Tim", "Tom"]
    assert "I’m Tom" in words(tom.open(f"/clubs/{club.id}/who").page)


def test_a_phone_with_a_seat_is_asked_what_its_new_name_means(app, club):
    bob = Person(app, club, "Bbo")
    club.play(players=["Ann", "Bbo"])
    bob.open(f"/clubs/{club.id}/who").press("Join", name="Bob")
    assert seated(bob.press("Change my name").game) == roster(club) == ["Ann", "Bob"]


@pytest.mark.parametrize(
    ("known", "typed"), [("Bob", "bob"), ("O'Neil", "O’Neil"), ("Пётр", "Петр")]
)
def test_a_close_or_taken_name_gets_is_that_you(app, club, known, typed):
    Person(app, club, known)
    second = Person(app, club, typed)
    assert f"Is that you? The club already has {known}" in words(second.page)
    second.press("Yes")
    assert f"I’m {known}" in words(second.open(f"/clubs/{club.id}/who").page)
    assert roster(club) == [known]


def test_a_namesake_becomes_a_player_of_their_own(app, club):
    Person(app, club, "Bob")
    Person(app, club, "bob").press("Join", name="Bob B")
    Person(app, club, "Rob").press("No, Rob is someone new")
    assert roster(club) == ["Bob", "Bob B", "Rob"]


def test_a_name_on_a_button_means_the_player_also_after_a_rename(app, club):
    game, phone = club.play(), Person(app, club)
    club.ok("PATCH", f"/players/{game['players'][1]['id']}", {"name": "Robert"})
    assert "I’m Robert" in words(phone.press("Bob").open(f"/clubs/{club.id}/who").page)
    assert "Bob" not in roster(club)


def test_a_name_tapped_by_mistake_does_not_wait_for_a_seat(app, club, time_machine):
    club.play(G)
    time_machine.shift(timedelta(days=7))
    phone = Person(app, club).press("Cy").open(f"/clubs/{club.id}/who").press("Dee")
    phone.press("No, Cy is not here")
    assert "Waiting for a deal Dee Refresh" in words(phone.page)


@pytest.mark.parametrize(
    ("language", "order"), [("en", "Émile Zoe Ёжик Яна"), ("ru", "Ёжик Яна Émile Zoe")]
)
def test_names_are_listed_in_the_languages_own_order(app, club, language, order):
    club.play(players=["Яна", "Zoe", "Ёжик", "Émile"])
    assert order in words(Person(app, club, language=language).page)
