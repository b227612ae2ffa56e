"""The phone's rules and the server's give the same answer to every move."""

import json
import random
from collections import Counter
from contextlib import suppress
from itertools import product

from scorekeeper.game import dealing, referee
from scorekeeper.game.cards import RANKS
from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.deck import Impossible
from scorekeeper.game.faces import COLOURS, CREATURES, NO_FACE, Face, distinct, filled_in
from scorekeeper.game.game import Game
from scorekeeper.game.notation import read_cards
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import PLAYERS, Deal, Reason, Rules, Ties, Turn, deals_for
from scorekeeper.game.sheet import Sheet
from scorekeeper.game.verdict import verdict
from scorekeeper.refusals import NotPlaying
from scorekeeper.web.sync.table_data import game_data
from tests.node import node
from tests.table import NAMES

GAMES = 300
# Small tables come twice, since theirs are the deals with something to get wrong.
TABLES = [
    (size, Rules(deal, jokers, ties))
    for size in (*PLAYERS, 3, 4)
    for deal, jokers, ties in product(deals_for(size), (False, True), Ties)
]


def on_phone(**asked):
    return json.loads(node("tests/js/mirror.js", input=json.dumps(asked)))


def as_data(sheet):
    faces = filled_in([NO_FACE] * len(sheet.names))
    return game_data(Game("game", "club", "", list(sheet.names), [], sheet, faces=faces))


def any_hand(sheet, ranks, chance):
    """Cards from a few ranks, so that ties, repeats and fifth kings are common."""
    laid = [str(card) for _, hand in sheet.hands() for card in hand.cards]
    cards = [chance.choice(ranks) + chance.choice(["", *"SHDC"]) for _ in range(3)]
    luck = chance.random()
    if luck < 0.08:
        cards[chance.randrange(3)] = f"JOKER={chance.randint(1, 15)}"
    elif luck < (0.5 if sheet.current.is_final else 0.12) and laid:
        cards[chance.randrange(3)] = chance.choice(laid)
    elif luck > 0.75 and sheet.current.hands:
        rival = chance.choice(list(sheet.current.hands.values()))
        cards = [str(card).rstrip("SHDC") for card in rival.cards]
    return cards


def any_move(sheet, ranks, chance):
    now, luck = sheet.current, chance.random()
    filled = [turn for turn, _ in sheet.hands()]
    chosen = sheet.last_ruled
    if luck < 0.02:
        deal = chance.choice(deals_for(len(sheet.names)))
        return {"kind": "amend", "rules": {"deal": deal, "jokers": chance.random() < 0.7}}
    if now.tied and luck < 0.8:
        return {"kind": "tie", "round": now.number, "eaten": chance.choice(now.tied)}
    if chosen and chosen.ruling.reason is Reason.TABLE and luck < 0.2:
        eaten = chance.choice(verdict(sheet, chosen.number).seats)
        return {"kind": "tie", "round": chosen.number, "eaten": eaten}
    if filled and (luck < 0.15 or not now.waiting_for):
        turns = chance.sample(filled, min(len(filled), chance.choice([1, 1, 1, 2])))
    else:
        turns = [Turn(now.number, chance.choice(now.waiting_for))]
    hands = [turn._asdict() | {"cards": any_hand(sheet, ranks, chance)} for turn in turns]
    if turns[0] in filled and chance.random() < 0.15:
        hands[0]["cards"] = None
    return {"kind": "hands", "hands": hands}


def entries_for(sheet, move, chance):
    """The referee's entries, and the choices that it offered. The one taken is noted in `move`."""
    if move["kind"] == "amend":
        return referee.amend(sheet, sheet.rules._replace(**move["rules"]), False), []
    if move["kind"] == "tie":
        return referee.break_tie(sheet, move["round"], move["eaten"], sheet.version), []
    hands = [Typed(Turn(hand["round"], hand["seat"]), hand["cards"]) for hand in move["hands"]]
    try:
        return referee.enter_hands(sheet, hands, sheet.version, preview=True), []
    except ChangesOutcome as question:
        choices = list(question.choices)
    # Where no later hand is at stake, the phone agrees to the preview by sending no choice.
    with suppress(ChangesOutcome):
        move["resolve"] = "replay"
        return referee.enter_hands(sheet, hands, sheet.version), choices
    move["resolve"] = choices[0] if chance.random() < 0.8 else choices[-1]
    return referee.enter_hands(sheet, hands, sheet.version, move["resolve"]), choices


def summary(sheet):
    data = as_data(sheet)
    return {
        "rules": data["rules"],
        "rounds": data["rounds"],
        "standing": [[sheet.total(seat), sheet.finishing_place(seat)] for seat in sheet.seats],
        "next_dealer": dealing.next_dealer(sheet, len(sheet.names)),
        "instruction": "" if sheet.is_over else str(dealing.instruction(sheet)),
    }


def refereed_game(seed):
    """The game for the phone to play, and what the referee made of each move."""
    chance = random.Random(seed)
    size, rules = TABLES[seed % len(TABLES)]
    names = NAMES[:size]
    sheet = Sheet.read(names, [referee.start(names, rules, chance.randint(1, size))])
    ranks = chance.sample(list(RANKS), chance.randint(min(2 * size + 2, 13), 13))
    game, results = {"sheet": as_data(sheet), "moves": []}, []
    while not sheet.is_over or chance.random() < 0.5:
        move = any_move(sheet, ranks, chance)
        game["moves"].append(move)
        try:
            entries, choices = entries_for(sheet, move, chance)
        except Impossible as clash:
            fixes = [fix._asdict() for fix in clash.fixes]
            blame = {"card": str(clash.card), "turn": clash.turn, "holders": clash.holders}
            results.append({"refused": clash.code, "fixes": fixes, **blame})
        except NotPlaying as refusal:
            results.append({"refused": refusal.code})
        else:
            sheet = sheet.after(entries)
            results.append(summary(sheet) | {"choices": choices, "dimmed": []})
    return game, json.loads(json.dumps(results))


def test_seeded_games_give_the_same_sheets_and_refusals():
    games, refereed = zip(*map(refereed_game, range(GAMES)), strict=True)
    met = Counter()
    for seed, mirrored in enumerate(on_phone(games=games)["games"]):
        for move, ours, theirs in zip(games[seed]["moves"], mirrored, refereed[seed], strict=True):
            assert ours == theirs, f"seed {seed}: {move}"
            reasons = {played["reason"] for played in ours.get("rounds", [])}
            fixes = {fix["deal"] for fix in ours.get("fixes", [])}
            met.update([move["kind"], move.get("resolve"), ours.get("refused"), *reasons, *fixes])
    wanted = ["tie", "amend", "keep", "replay", "impossible", "not_playing", *Reason, *Deal]
    assert [each for each in wanted if met[each] < 20 and each != "left"] == []


def test_the_server_reads_whatever_the_phone_reads_the_same():
    ranks = [*RANKS, *"jqkaвдктВДКТ1t0x", "11", "joker=1", "JOKER=15", "джокер=7", "joker=16"]
    suits = ["", *"shdcSHDC♠♥♦♣пчбтПЧБТ", "♥\ufe0f", "♠\ufe0e", "\ufe0f"]
    words = [rank + suit for rank, suit in product(ranks, suits)]
    chance = random.Random(1)
    gaps = [" ", " ", ", ", ",", ";", "  "]
    hands = [chance.choice(gaps).join(chance.choices(words, k=3)) for _ in range(20_000)]
    texts = [*words, *hands, *map(" ".join, product(ranks, repeat=3))]
    readings = zip(texts, on_phone(texts=texts)["texts"], strict=True)
    read = {text: cards for text, cards in readings if cards}
    assert len(read) > 10_000
    for text, cards in read.items():
        assert [str(card) for card in read_cards(text)] == cards, text


def test_the_phone_and_the_server_lend_the_same_faces():
    chance = random.Random(1)
    tables = [
        [Face(chance.choice(CREATURES), chance.choice(COLOURS)) for _ in range(size)]
        for size in [*range(2, 20)] * 5
    ]
    drawn = on_phone(tables=[[face._asdict() for face in table] for table in tables])["tables"]
    assert [[Face(**face) for face in table] for table in drawn] == list(map(distinct, tables))
