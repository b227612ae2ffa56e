import pytest

from scorekeeper.game.notation import read_cards, read_hand
from scorekeeper.refusals import Ambiguous, Unreadable

READINGS = {
    "7H": ["7h", "7♥", "7♥️", "7♡", "♥7", "🂷", "seven of hearts", "7ч", "7 ♥", "7 Hearts"],
    "AS KD 10H": ["A♠K♦10♥", "♠A♦K♥10", "a ♠ k ♦ 10 ♥", "as;kd,10h", "🂡🃎🂺", "Тп\u00a0Кб 10ч"],
    "7H 10S K": ["7h 10s k.", "7h. 10s. K. ", "7h 10s k!", "７ｈ　１０Ｓ　Ｋ", "７♥，１０♠、ｋ。"],
    "J": ["J", "jack", "B", "В", "валет"],
    "Q": ["Q", "queen", "D", "Д", "дама"],
    "K": ["K", "king", "К", "король"],
    "A": ["A", "ace", "Т", "А", "туз"],
    "KD": ["Kd", "king of diamonds"],
    "K Q": ["K d"],
    "AC": ["Тт", "туз треф"],
    "QS 2 3": ["дама пик 2 3", "Queen of Spades, two, three"],
    "JOKER=5": ["joker=5", "Joker (5)", "🃏=5", "джокер=5", "JOKER = 5", "joker(5)"],
    "2 JOKER=5": ["2 joker=5.", "２ ｊｏｋｅｒ＝５"],
    "7H 10S QD": [
        "Herz 7, Pik 10, Karo Dame",
        "herz sieben pik zehn karo d",
        "7 Herz 10 Pik Dame Karo",
        "7herz Pik-10 Karodame",
        "7 de corazones, diez de picas, reina de diamantes",
        "7h 10p qd",
    ],
    "JC KH 7H": ["Вc Кh 7ч"],
    "J K A": ["Bube König Ass", "sota rey a"],
    "AH JOKER=3 2C": ["as de corazones comodín=3 2t", "Herz-Ass Joker=3 Kreuz zwei"],
    # Spanish has other meanings for both, but nothing here is Spanish.
    "AS 7C K": ["as 7c k", "as 7c король"],
    "JOKER=15 2H": ["joker=15 ♥2", "Joker (15), 2h"],
}


@pytest.mark.parametrize(
    ("typed", "expected"), [(typed, cards) for cards, forms in READINGS.items() for typed in forms]
)
def test_readings(typed, expected):
    assert " ".join(map(str, read_cards(typed))) == expected


CAUSES = {
    "could be a ten, as in poker, or an ace": ["T", "th", "T♥", "t of hearts"],
    "as in joker=5": ["joker", "joker 5", "🃏", "joker="],
    "from 1 to 15": ["joker=0", "joker=16", "joker=-1", "joker=5.5", "joker (x)", "joker=٣"],
    "Enter the cards, not points": ["1", "11", "15", "17", "11h"],
    "too long": ["2 " * 101],
}


@pytest.mark.parametrize(
    ("typed", "cause"), [(typed, cause) for cause, forms in CAUSES.items() for typed in forms]
)
def test_a_message_names_the_cause(typed, cause):
    with pytest.raises(Unreadable, match=cause):
        read_cards(typed)


@pytest.mark.parametrize(
    "typed", ["JK", "AKQ", "234", "🂬", "٣", "1⁰", "♥", "7♥♠", "H", "7H♠", "7.5"]
)
def test_a_message_names_what_could_not_be_read(typed):
    with pytest.raises(Unreadable, match=f"“{typed}” cannot be read"):
        read_cards(typed)


def test_a_symbol_between_two_ranks_has_two_readings():
    with pytest.raises(Ambiguous, match="could be 2H 3 4 or 2 3H 4"):
        read_hand("2♥3 4")


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("7k", "“7K” could be 7D or 7C"),
        ("r", "“R” could be Q or K"),
        ("r de picas", "could be QS or KS"),
        ("7p 8c 9d", "“8C” could be 8C or 8H"),
        ("as, rey, 7", "“AS” could be AS or A"),
        ("Herz As", "“AS” could be AS or A"),
        ("7 Pik 10 K", "could be 7S 10 K or 7 10S K"),
    ],
)
def test_a_letter_with_two_readings_is_answered_with_both(typed, readings):
    with pytest.raises(Ambiguous, match=readings):
        read_cards(typed)


def test_a_list_of_cards():
    assert read_hand(["2s", "дама пик", "Joker (5)"]) == read_hand("2S QS JOKER=5")
