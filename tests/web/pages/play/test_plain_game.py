"""A game through the forms that the server draws, by the words on their buttons."""

import re

from tests.clients import Phone, words
from tests.table import NAMES, G, hands_of
from tests.web.people import Person


def type_hand(phone, cards, button="Save"):
    """Into the one field of the game's page."""
    field = re.search(r'id="plain-hand" name="(.+?)"', phone.page.text)[1]
    return phone.press(button, **{field: cards})


def totals(game):
    return [player["total"] for player in game["players"]]


def test_a_whole_game_is_played_and_corrected(app, club):
    phone = Person(app, club, "Ann").press("Start a game").deal("Ann", *NAMES[1:4])
    assert "Say what the joker counts" in words(type_hand(phone, "2s 3s joker").page, 422)
    assert 'name="hand-1-1" value="2s 3s joker"' in phone.page.text
    phone.press("Check first", **{"hand-1-1": "2s 3s 4s"})
    assert "Read as 2♠ 3♠ 4♠. Points: 9." in words(phone.page)
    assert totals(phone.club.ok("GET", "/games")["games"][0]) == [0, 0, 0, 0]
    phone.press("Save")
    for cards in hands_of(G)[1:]:
        type_hand(phone, cards)
    tv = Phone(app, club.key).get(f"/clubs/{club.id}/tv")
    assert '<meta http-equiv="refresh"' in tv.text
    assert "Ann wins" in words(phone.page) and "Ann wins" in words(tv)

    phone.press("Correct hands").press("Save", **{"hand-1-3": "QS KS AS"}).press("Keep as played")
    assert totals(phone.game) == [39, 53, 73, 30]
    assert totals(phone.press("Play again").game) == [0, 0, 0, 0]
    assert "Ann’s cards" in words(phone.page)


def test_a_stale_hand_sent_with_a_change_of_rules_changes_nothing(app, club):
    game = club.play()
    phone = type_hand(Person(app, club).open(f"/games/{game['id']}"), "2s 3s joker=4")
    entered = club.go_on(game, "5H 6H 7H")
    assert "Someone else entered" in words(phone.press("Turn jokers on").page, 409)
    assert club.reread(game) == entered
