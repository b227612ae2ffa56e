from scorekeeper.game.cards import Card
from scorekeeper.message import Message
from scorekeeper.web.language import say, say_in_markup


def test_a_suit_in_a_sentence_is_not_drawn_as_an_emoji(app):
    with app.test_request_context():
        assert say(Message("%(cards)s", cards=[Card("K", "H"), Card("2")])) == "K♥\ufe0e and 2"


def test_a_sentence_keeps_its_names_and_cards_from_a_browsers_translation(app):
    message = Message("<%(names)s: %(card)s %(n)s", names=["Rose", "<i>\0"], card=Card("A"), n=2)
    with app.test_request_context():
        assert say_in_markup(message).replace(' translate="no"', "!") == (
            "&lt;<bdi!>Rose</bdi> and <bdi!>&lt;i&gt;\0</bdi>: <bdi!>A</bdi> 2"
        )
