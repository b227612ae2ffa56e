"""Sheets and archives for tests, and seeded clubs to export."""

import csv
import io
import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path

from scorekeeper.game import referee
from scorekeeper.game.cards import RANKS, SUITS
from scorekeeper.game.record import Change, Game
from scorekeeper.game.referee import Typed
from scorekeeper.game.refusals import Refusal
from scorekeeper.game.rules import PLAYERS, Place, Resolve, Rules, Status, Ties, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.services import clock
from scorekeeper.services.ids import new_id
from scorekeeper.store import games, players
from scorekeeper.store.players import Player
from tests.table import NAMES, G

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format_1"
HOSTILE_NAMES = ['Lee, "Jr"', "=1+1", "<b>Al</b>", "سارة", "Бабушка 🦈"]
ODD_NAMES = [*HOSTILE_NAMES, "'=quoted", "'Tis", "-", "@a;b|c", "round", "007", "sep=;", "x" * 40]
G_RESULT = "game,place,player,total\n1,1,Ann,39\n1,2,Bob,53\n1,3,Cy,49\n1,4,Dee,30\n"


def rows_of(game=G, names=NAMES[:4], /, **columns):
    """A row for each hand of a game written as in `table.play`, where the last seat leaves."""
    return [
        {**columns, "round": number, "player": name, "cards": hand.strip()}
        for number, hands in enumerate(game.split("/"), 1)
        for name, hand in zip(names, hands.split("|"), strict=False)
        if hand.strip()
    ]


def as_csv(rows, **dialect):
    text = io.StringIO()
    columns = dict.fromkeys(column for row in rows for column in row)
    writer = csv.DictWriter(text, columns, **{"lineterminator": "\n"} | dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def send(club, file, query="", **options):
    """The response to importing text, bytes or an archive's data."""
    kind = "application/json" if isinstance(file, dict) else "text/csv"
    text = json.dumps(file) if isinstance(file, dict) else file
    data = text.encode() if isinstance(text, str) else text
    return club.call(
        "POST", f"/import{query}", data=data, headers={"Content-Type": kind}, **options
    )


def counts(response):
    assert response.status_code == 200, response.text
    answer = json.loads(response.text)
    return answer["added"], answer["skipped"]


def by_name(archive):
    """The archive with names for players' ids, which each club has its own of."""
    names = {player["id"]: player["name"] for player in archive["players"]}
    text = json.dumps(archive)
    for player_id, name in names.items():
        text = text.replace(f'"{player_id}"', json.dumps(name))
    return json.loads(text)


def fill(store, club_id, seed, count, names=ODD_NAMES):
    """Gives the club games of every size and rule, with ties, corrections and rematches."""
    rng = random.Random(seed)
    roster = [Player(new_id(), name, rng.random() < 0.2) for name in [*names, "Never played"]]
    start, last = datetime(2026, 3, 6, 19, tzinfo=UTC), None
    with store.write() as db:
        for player in roster:
            players.add(db, club_id, player)
        for _ in range(count):
            start += timedelta(minutes=rng.choice([0, 5, 2000]))
            seated = rng.sample(roster[:-1], rng.choice(PLAYERS))
            sheet, journal = _random_game(rng, [player.name for player in seated])
            changes = [
                Change(
                    clock.stamp(start + timedelta(seconds=9 * n)), *_author(rng, roster), entries
                )
                for n, entries in enumerate(journal)
            ]
            game = Game(new_id(), club_id, changes[0].at, [p.id for p in seated], changes, sheet)
            games.add(db, game)
            if last and rng.random() < 0.5:
                games.set_next(db, last.id, game.id)
            last = game


def _author(rng, roster):
    return rng.choice([(None, None), (None, 1), (rng.choice(roster).id, rng.randint(1, 5))])


def _random_game(rng, names):
    rules = Rules(rng.choice(deals_for(len(names))), rng.random() < 0.5, rng.choice(list(Ties)))
    journal = [referee.start(names, rules, rng.randint(1, len(names)))]
    sheet = Sheet.read(names, journal)
    while not sheet.is_over and rng.random() > 0.003:
        try:
            entries = _random_request(rng, sheet)
        except Refusal:
            continue
        if entries:
            journal.append(entries)
            sheet = sheet.after(entries)
    return sheet, journal


def _random_request(rng, sheet):
    luck, entered = rng.random(), [place for place, _ in sheet.hands()]
    if luck < 0.003:
        return referee.amend(sheet, sheet.rules, abandoned=True)
    if luck < 0.02:
        return referee.amend(sheet, sheet.rules._replace(jokers=True), abandoned=False)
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
    place = Place(sheet.current.number, rng.choice(sheet.current.waiting_for))
    return referee.enter_hands(sheet, [Typed(place, cards)], sheet.version)
