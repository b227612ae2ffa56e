"""Fills a club's history with games of any date: written out, or seeded."""

import random
from datetime import UTC, datetime, timedelta

from scorekeeper.game import leaving, referee
from scorekeeper.game.cards import RANKS, SUITS, Card
from scorekeeper.game.game import Change, Game
from scorekeeper.game.journal import Dated, SeatGiven
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import PLAYERS, Resolve, Rules, Status, Ties, Turn, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.names import GuestName
from scorekeeper.refusals import Refusal
from scorekeeper.services import clock
from scorekeeper.services.club import membership
from scorekeeper.services.ids import new_id
from scorekeeper.services.night.attendance import arrive, enrol
from scorekeeper.store import clubs, games, players
from scorekeeper.store.players import Player
from tests.table import HOSTILE_NAMES, hands_of

ODD_NAMES = [*HOSTILE_NAMES, "'=quoted", "'Tis", "-", "@a;b|c", "round", "007", "sep=;", "x" * 40]
FIRST_SEAT_WINS = "2 3 4 | 5 6 7"


def journal(players, hands, rng=random):
    """The entries of each request, for a default game in which these hands are laid in turn."""
    names = [str(seat) for seat in range(players)]
    changes = [referee.start(names, Rules(deals_for(players)[0]), 1)]
    sheet = Sheet.read(names, changes)
    for cards in hands:
        turn = Turn(sheet.current.number, sheet.current.waiting_for[0])
        changes.append(referee.enter_hands(sheet, [Typed(turn, cards)]))
        sheet = sheet.after(changes[-1])
        if sheet.status is Status.TIED:
            changes.append(referee.break_tie(sheet, turn.round, rng.choice))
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
            seated = [arrive(db, found, enrol(db, found, name, at)).id for name in names]
            sheet = Sheet.read(names, journals[written])
            ids.append(new_id())
            games.add(db, Game(ids[-1], found.id, at, seated, changes, sheet))
    return ids


def add_eventful_games(store, club_id, seed, count, names=ODD_NAMES):
    """Adds games of every size and rule, with ties, corrections, leavers, guests and rematches."""
    rng = random.Random(seed)
    roster = [Player(new_id(), name, rng.random() < 0.2) for name in [*names, "Never played"]]
    start, last = datetime(2026, 3, 6, 19, tzinfo=UTC), None
    with store.write() as db:
        club = next(each for each in clubs.every(db) if each.id == club_id)
        for player in roster:
            players.add(db, club_id, player)
        for _ in range(count):
            start += timedelta(minutes=rng.choice([0, 5, 2000]))
            seated = rng.sample(roster[:-1], rng.choice(PLAYERS))
            if rng.random() < 0.2:
                guest = GuestName.numbered(len(seated))
                seated[-1] = enrol(db, club, guest, clock.stamp(start))
            sheet, requests = _eventful_game(rng, [player.name for player in seated])
            if rng.random() < 0.2:
                requests.append([SeatGiven(1, rng.choice(roster[:-1]).id, seated[0].id)])
                requests.append([Dated("2026-03-01T12:00:00Z", clock.stamp(start))])
            changes = [
                Change(
                    clock.stamp(start + timedelta(seconds=9 * n)), *_author(rng, roster), entries
                )
                for n, entries in enumerate(requests)
            ]
            game = Game(new_id(), club_id, changes[0].at, [p.id for p in seated], changes, sheet)
            games.add(db, game)
            if last and rng.random() < 0.5:
                games.set_next(db, last.id, game.id)
            last = game


def _author(rng, roster):
    return rng.choice([(None, None), (None, 1), (rng.choice(roster).id, rng.randint(1, 5))])


def _eventful_game(rng, names):
    rules = Rules(rng.choice(deals_for(len(names))), rng.random() < 0.5, rng.choice(list(Ties)))
    requests = [referee.start(names, rules, rng.randint(1, len(names)))]
    sheet = Sheet.read(names, requests)
    while not sheet.is_over and rng.random() > 0.003:
        try:
            entries = _random_request(rng, sheet)
        except Refusal:
            continue
        if entries:
            requests.append(entries)
            sheet = sheet.after(entries)
    return sheet, requests


def _random_request(rng, sheet):
    luck, entered = rng.random(), [turn for turn, _ in sheet.hands()]
    if luck < 0.003:
        return referee.amend(sheet, sheet.rules, abandoned=True)
    if luck < 0.02:
        return referee.amend(sheet, sheet.rules._replace(jokers=True), abandoned=False)
    if luck > 0.97:
        return leaving.set_left(sheet, [*sheet.left, rng.choice(sheet.seats)])
    if luck > 0.965:
        resolve = rng.choice(list(Resolve))
        return leaving.set_left(sheet, list(sheet.left)[1:], sheet.version, resolve)
    if sheet.status is Status.TIED:
        return referee.break_tie(sheet, sheet.current.number, rng.choice)
    # Few ranks in each round make ties common.
    ranks = RANKS[(sheet.current.number - 1) % 3 * 4 :][:8]
    deck = [rank + suit for rank in ranks for suit in ("", *SUITS)]
    cards = rng.sample([*deck, f"JOKER={rng.randint(1, 15)}"], 3)
    if luck < 0.15 and entered:
        hand = Typed(rng.choice(entered), cards if luck < 0.13 else None)
        resolve = Resolve.KEEP if rng.random() < 0.9 else Resolve.REPLAY
        return referee.enter_hands(sheet, [hand], sheet.version, resolve)
    turn = Turn(sheet.current.number, rng.choice(sheet.current.waiting_for))
    return referee.enter_hands(sheet, [Typed(turn, cards)], sheet.version)
