from scorekeeper.game import referee
from scorekeeper.game.game import Change, Game
from scorekeeper.game.log import Wording, log
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Deal, Resolve, Rules, Turn
from scorekeeper.game.sheet import Sheet
from tests.history import journal
from tests.table import BOB, CY, NAMES, G, hands_of


def told(written, *requests, players=4):
    """The sentences of each change. A request makes entries from the sheet as it then is."""
    changes = journal(players, hands_of(written))
    for request in requests:
        changes.append(request(Sheet.read(NAMES[:players], changes)))
    sheet = Sheet.read(NAMES[:players], changes)
    game = Game(
        "", "", "", sheet.names, [Change("", None, None, entries) for entries in changes], sheet
    )
    return [" ".join(map(str, sentences)) for _, sentences in log(game, Wording({}, str, str))]


def sending(number, seat, cards, resolve=None):
    typed = [Typed(Turn(number, seat), cards)]
    return lambda sheet: referee.enter_hands(sheet, typed, sheet.version, resolve)


def test_a_game_from_start_to_end():
    assert told("9 10 J | 8 9 K", players=2) == [
        "The game starts, and Ann deals.",
        "Round 1: Ann lays 9 10 J.",
        "Round 1: Bob lays 8 9 K. Bob is eaten in round 1, on the higher card. Ann wins the game.",
    ]


def test_a_correction_shows_the_cards_before_and_after():
    assert told(G, sending(1, CY, "QS KS AS", Resolve.KEEP))[-1] == (
        "Round 1: Cy’s 4D 5D 7D is corrected to QS KS AS. "
        "Dee stays eaten in round 1, as it was played."
    )


def test_a_replay_names_every_hand_that_it_strikes_out():
    last = told(G, sending(1, CY, "QS KS AS", Resolve.REPLAY))[-1]
    assert last.count("is struck out") == 5
    assert last.endswith(
        "Round 3: Bob’s 2C 7C 10C is struck out for a replay. "
        "Round 1 is open again. Cy is eaten in round 1."
    )


def test_a_hand_taken_back():
    assert told(G, sending(3, BOB, None))[-1] == (
        "Round 3: Bob’s 2C 7C 10C is taken back. Round 3 is open again."
    )


def test_a_tie_that_the_table_settles():
    tie, settled = told(
        "2 3 4", sending(1, BOB, "2 3 4"), lambda s: referee.break_tie(s, 1, 1), players=2
    )[-2:]
    assert tie.endswith("Round 1: Ann and Bob are tied.")
    assert settled == "Ann is eaten in round 1, as the table decided. Bob wins the game."


def test_rules_and_abandoning():
    assert told(
        "",
        lambda sheet: referee.amend(sheet, Rules(Deal.FRESH, jokers=True), True),
        lambda sheet: referee.amend(sheet, Rules(Deal.FRESH), False),
    )[1:] == [
        "Jokers are turned on. The deal is changed to “fresh”. The game is abandoned.",
        "Jokers are turned off. The game is resumed.",
    ]
