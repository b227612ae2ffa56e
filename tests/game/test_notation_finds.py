"""What tests/tools/fuzz/notation.py has found."""

import pytest

from scorekeeper.game.notation import read_cards
from scorekeeper.refusals import Unreadable


def test_two_readings_of_seventy_cards_are_not_spelt_out():
    with pytest.raises(Unreadable, match="cannot be read") as refusal:
        read_cards("🂷" * 68 + "2♦10")
    assert len(str(refusal.value.message)) < 150
