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


def test_a_later_hand_is_refused_for_that_reason(club, game):
    hands = [{"round": 3, "seat": CY, "cards": "A A A"}]
    refused = club.call("POST", f"/games/{game['id']}/hands", {"hands": hands})
    assert "Cy went home before round 3." in refused.text
