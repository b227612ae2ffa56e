"""Whoever goes home is never said to be eaten."""

import re

import pytest

from tests.clients import words
from tests.table import G1

CY = 3


@pytest.fixture
def game(club):
    """Cy goes home before laying in round 2, with the lowest total of all."""
    game = club.ok("PATCH", f"/games/{club.play(G1)['id']}", {"left": [CY]})
    return club.go_on(game, "2H 6S 7S | 4H 7H 9H")


def test_the_plain_page_announces_it_and_marks_the_sheet(phone, game):
    text = words(phone.get(f"/games/{game['id']}"))
    assert "Cy went home" in text and "Cy is eaten" not in text
    assert re.search(r"Cy 3rd Round 1: [^A-Za-z]+ went home 16", text)


def test_the_details_and_the_lists_say_so(club, phone, game):
    club.go_on(game, "AS AH AD | KS KH KD")
    details = words(phone.get(f"/games/{game['id']}/sheet"))
    assert re.search(r"Cy 3rd Round 1: [^A-Za-z]+ went home 16", details)
    assert "Cy went home" in details and not re.search("Cy (is )?eaten", details)
    assert "1 9 14 16 30 eaten 2 24 34 went home 3" in details
    assert "3rd Cy went home 4th Dee" in words(phone.get(f"/clubs/{club.id}/games"))


def test_a_later_hand_is_refused_for_that_reason(club, game):
    hands = [{"round": 3, "seat": CY, "cards": "A A A"}]
    refused = club.call("POST", f"/games/{game['id']}/hands", {"hands": hands})
    assert "Cy went home before round 3." in refused.text
