"""Fills a club's history with games of any date, and reads its pages."""

import random
import re
from html import unescape

from scorekeeper.game import referee
from scorekeeper.game.cards import RANKS, SUITS, Card
from scorekeeper.game.record import Change, Game
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Place, Rules, Status, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.services import membership
from scorekeeper.services.arrivals import welcome
from scorekeeper.services.ids import new_id
from scorekeeper.store import games
from tests.table import hands_of

FIRST_SEAT_WINS = "2 3 4 | 5 6 7"


def journal(players, hands, rng=random):
    """The entries of each request, for a default game in which these hands are laid in turn."""
    names = [str(seat) for seat in range(players)]
    changes = [referee.start(names, Rules(deals_for(players)[0]), 1)]
    sheet = Sheet.read(names, changes)
    for cards in hands:
        place = Place(sheet.current.number, sheet.current.waiting_for[0])
        changes.append(referee.enter_hands(sheet, [Typed(place, cards)]))
        sheet = sheet.after(changes[-1])
        if sheet.status is Status.TIED:
            changes.append(referee.break_tie(sheet, place.round, rng.choice))
            sheet = sheet.after(changes[-1])
    return changes


def random_game(rng, players=4):
    """A finished game, written as in `table.play`."""
    deck = [Card(rank, suit) for rank in RANKS for suit in SUITS]
    hands, stock = [], rng.sample(deck, len(deck))
    for still_in in range(players, 1, -1):
        if players > 4:
            stock = rng.sample(deck, len(deck))
        for _ in range(still_in):
            dealt = sorted((stock.pop() for _ in range(5)), key=lambda card: card.points)
            hands.append(" ".join(map(str, dealt[:3])))
    return " | ".join(hands)


def add_games(store, club, played):
    """Stores a game for each `(played_at, names, sheet)`, and returns their ids."""
    found = membership.with_key(store, club.key).club
    journals, ids, rng = {}, [], random.Random(0)
    with store.write() as db:
        for at, names, written in played:
            if written not in journals:
                journals[written] = journal(len(names), hands_of(written), rng)
            changes = [Change(at, None, None, entries) for entries in journals[written]]
            seated = [welcome(db, found, name).id for name in names]
            sheet = Sheet.read(names, journals[written])
            ids.append(new_id())
            games.add(db, Game(ids[-1], found.id, at, seated, changes, sheet))
    return ids


def words(response, status=200):
    """What the main part of a page says, with single spaces, and without its line charts."""
    assert response.status_code == status, response.text
    main = re.sub("(?s)<svg.*?</svg>", "", response.text.partition("<main")[2].partition(">")[2])
    return " ".join(unescape(re.sub("<[^>]*>", " ", main)).split())
