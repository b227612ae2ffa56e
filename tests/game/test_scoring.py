import pytest

from scorekeeper.game import referee
from scorekeeper.game.rules import Deal, Reason, Rules, Ruling, Status
from scorekeeper.refusals import Invalid, NotPlaying, Stale
from scorekeeper.stats.results import Result, results
from tests.table import ANN, BOB, CY, DEE, NAMES, G, correct, eaten, play, totals

TIE = "2 3 4 | 3 5 6 | 9 10 J | 8 9 K"


@pytest.mark.parametrize(
    ("game", "rules", "expected_totals", "expected_eaten"),
    [
        (G, {}, [39, 53, 49, 30], [DEE, CY, BOB]),
        ("2 3 4 | 5 6 7 | K K 2 | A A 2", {}, [9, 18, 28, 32], [DEE]),
        (
            "2 3 4 | 9 9 10 | 2 3 5 | K Q J / 6 7 8 | 2 3 4 | 7 7 8",
            {},
            [30, 37, 32, 36],
            [DEE, BOB],
        ),
        ("JOKER=1 JOKER=15 2 | 3 4 5 | 5 6 6 | 2 3 4", {"jokers": True}, [18, 12, 17, 9], [ANN]),
        ("2 3 4 | 5 6 7 | 8 9 10 / K Q J | 2 3 4", {"players": 3}, [45, 27, 27], [CY, ANN]),
        ("2 3 4 | 5 6 7", {"players": 2}, [9, 18], [BOB]),
    ],
)
def test_the_highest_total_is_eaten(game, rules, expected_totals, expected_eaten):
    sheet = play(game, **rules)
    assert (totals(sheet), eaten(sheet)) == (expected_totals, expected_eaten)


def test_places_follow_the_order_of_leaving_and_not_the_totals():
    sheet = play(G)
    assert sheet.winner == ANN
    assert [sheet.finishing_place(seat) for seat in sheet.seats] == [1, 2, 3, 4]


def test_results():
    assert results(play(G)) == [
        Result(ANN, place=1, total=39, best_hand=9, escape=14, comeback=None),
        Result(BOB, place=2, total=53, best_hand=14, escape=15, comeback=None),
        Result(CY, place=3, total=49, best_hand=16, escape=14, comeback=None),
        Result(DEE, place=4, total=30, best_hand=30, escape=None, comeback=None),
    ]
    assert results(play("2 3 4 | 5 6 7 | 8 9 10 / K Q J | 2 3 4", players=3))[1].comeback == 9


def test_higher_card_loses_a_tie():
    assert play(TIE).rounds[0].ruling == Ruling(eaten=DEE, reason=Reason.HIGH_CARD)


@pytest.mark.parametrize(
    ("game", "ties"), [(TIE, "ask"), ("2 3 4 | 9 10 J | 8 9 K | K 9 8", "high-card")]
)
def test_the_table_decides_among_the_tied(game, ties):
    sheet = play(game, ties=ties)
    assert (sheet.status, sheet.current.tied) == (Status.TIED, (CY, DEE))
    with pytest.raises(NotPlaying, match="Round 2 has not begun"):
        correct(sheet, {(2, ANN): "2 3 4"})
    with pytest.raises(NotPlaying, match="Bob is not in that tie"):
        referee.break_tie(sheet, 1, BOB)
    assert sheet.after(referee.break_tie(sheet, 1, CY)).rounds[0].ruling == (CY, Reason.TABLE)


def test_a_tie_break_can_be_repeated_and_changed_until_a_later_hand():
    tied = play(TIE, ties="ask")
    sheet = tied.after(referee.break_tie(tied, 1, min))
    assert eaten(sheet) == [CY]
    assert referee.break_tie(sheet, 1, CY) == []
    assert referee.break_tie(sheet, 1, max, tied.version) == []
    for seen in (None, tied.version):
        with pytest.raises(Stale):
            referee.break_tie(sheet, 1, DEE, seen)
    sheet = sheet.after(referee.break_tie(sheet, 1, DEE, sheet.version))
    assert sheet.current.seats == (ANN, BOB, CY)
    sheet = correct(sheet, {(2, ANN): "2 3 4"})
    with pytest.raises(NotPlaying, match="Take them back first"):
        referee.break_tie(sheet, 1, CY, sheet.version)


def test_a_round_that_the_cards_decided_has_no_tie():
    with pytest.raises(NotPlaying, match="no tie"):
        referee.break_tie(play(TIE), 1, DEE)


@pytest.mark.parametrize(
    ("names", "deal", "dealer", "cause"),
    [
        (NAMES[:1], Deal.CLASSIC, 1, "2 to 8 players, not 1"),
        ([*NAMES, "Ida"], Deal.RESHUFFLE, 1, "2 to 8 players, not 9"),
        (["Борис", "борис"], Deal.CLASSIC, 1, "борис has two seats"),
        (NAMES[:4], Deal.CLASSIC, 5, "no seat 5"),
        (NAMES[:5], Deal.CLASSIC, 1, "the stock can run out"),
    ],
)
def test_a_game_that_cannot_start(names, deal, dealer, cause):
    with pytest.raises(Invalid, match=cause):
        referee.start(names, Rules(deal), dealer)
