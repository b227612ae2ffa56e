import pytest

from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.dealing import instruction, stock
from scorekeeper.game.leaving import set_left
from scorekeeper.game.rules import Resolve
from scorekeeper.refusals import Invalid, NotPlaying, Stale
from scorekeeper.stats.chance.luck import luck
from scorekeeper.stats.chance.odds import final_odds
from scorekeeper.stats.results import results
from tests.table import ANN, BOB, CY, DEE, G1, G2, G, correct, eaten, play, totals


def leave(sheet, *left, resolve=None):
    return sheet.after(set_left(sheet, left, sheet.version, resolve))


def reasons(sheet):
    return [played.ruling.reason for played in sheet.rounds if played.ruling]


def test_a_leaver_is_eaten_whatever_the_totals_once_the_others_have_laid():
    sheet = leave(play("2 3 4 | K K Q"), ANN)
    assert sheet.current.waiting_for == [CY, DEE]
    sheet = correct(sheet, {(1, CY): "5 6 7", (1, DEE): "8 9 10"})
    assert (eaten(sheet), reasons(sheet), totals(sheet)) == ([ANN], ["left"], [9, 38, 18, 27])
    assert stock(sheet) == stock(play(G1))
    assert str(instruction(sheet)).startswith("Ann discards.")


def test_the_round_closes_when_only_the_leavers_hand_was_missing():
    assert eaten(leave(play("2 3 4 | K K Q | 5 6 7"), DEE)) == [DEE]


def test_each_leaver_takes_one_round_in_the_order_in_which_they_went():
    sheet = correct(leave(play(""), DEE, BOB), {(1, ANN): "2 3 4", (1, CY): "5 6 7"})
    assert (eaten(sheet), sheet.current.waiting_for) == ([DEE], [ANN, CY])
    with pytest.raises(NotPlaying, match="Bob went home before round 2"):
        correct(sheet, {(2, BOB): "8 8 8"})
    assert eaten(correct(sheet, {(2, ANN): "2 3 4", (2, CY): "5 6 7"})) == [DEE, BOB]


def test_the_last_one_at_the_table_wins_without_a_hand():
    sheet = leave(play(""), BOB, DEE, ANN)
    assert (sheet.winner, eaten(sheet)) == (CY, [BOB, DEE, ANN])
    found = [(each.place, each.best_hand, each.went_home) for each in results(sheet)]
    assert found == [(2, None, True), (4, None, True), (1, None, False), (3, None, True)]


def test_leaving_in_the_final_ends_it_and_is_nobodys_escape():
    sheet = leave(play(G2), ANN)
    assert (sheet.winner, final_odds(sheet)) == (BOB, {})
    assert [each.escape for each in results(sheet)] == [21, 15, 14, None]


def test_leaving_settles_a_tie():
    sheet = leave(play("2 3 4 | 3 5 6 | 9 10 J | 8 9 K", ties="ask"), ANN)
    assert (sheet.status, eaten(sheet)) == ("playing", [ANN])


@pytest.mark.parametrize(
    ("game", "left", "refusal"),
    [
        (G1, [DEE], NotPlaying),
        (G2, [ANN, BOB], NotPlaying),
        (G, [ANN], NotPlaying),
        (G, [BOB], NotPlaying),
        ("", [ANN, ANN], Invalid),
        ("", [5], Invalid),
    ],
)
def test_who_cannot_leave(game, left, refusal):
    with pytest.raises(refusal):
        leave(play(game), *left)


def test_no_change_of_cards_overturns_it():
    sheet = correct(leave(play("2 3 4 | 5 6 7 | 8 9 10"), DEE), {(2, ANN): "2 3 4"})
    assert eaten(correct(sheet, {(1, BOB): "A A A"})) == [DEE]


def test_a_round_before_the_leaving_is_not_forfeited_when_it_is_opened_again():
    sheet = correct(leave(play(G1), ANN), {(1, DEE): None})
    assert eaten(correct(sheet, {(1, DEE): "8C 9C KC"})) == [DEE]


def test_taking_it_back_opens_the_game_again():
    sheet = leave(leave(play(G2), ANN))
    assert (sheet.status, sheet.current.waiting_for) == ("playing", [ANN, BOB])


def test_taking_it_back_under_later_hands_is_a_correction():
    sheet = leave(play("2 3 4"), ANN)
    sheet = correct(sheet, {(1, BOB): "5 6 7", (1, CY): "8 9 10", (1, DEE): "K K Q"})
    sheet = correct(sheet, {(2, BOB): "2 3 4"})
    with pytest.raises(ChangesOutcome, match="Dee would be eaten in round 1 instead of Ann"):
        leave(sheet)
    assert reasons(leave(sheet, resolve=Resolve.KEEP)) == ["as-played"]
    assert eaten(leave(sheet, resolve=Resolve.REPLAY)) == [DEE]


def test_the_list_only_grows_for_a_sender_who_has_not_seen_it():
    sheet = leave(play(""), ANN)
    assert set_left(sheet, [ANN]) == []
    assert set_left(sheet, [ANN, BOB])
    for left, seen in ([], None), ([BOB], None), ([], 1):
        with pytest.raises(Stale):
            set_left(sheet, left, seen)
    with pytest.raises(Stale):
        set_left(leave(sheet), [ANN], seen=1)


@pytest.mark.parametrize("deal", ["classic", "finalists", "fresh", "reshuffle"])
def test_luck_and_odds_do_without_the_leavers_hand(deal):
    sheet = leave(play("2 3 4 | 3 5 6 | 4 5 7", deal=deal), DEE)
    sheet = correct(sheet, {(2, ANN): "2 6 7", (2, BOB): "3 8 9", (2, CY): "10 J Q"})
    sheet = correct(sheet, {(3, ANN): "4 5 6"})
    assert final_odds(sheet)[ANN] > 0.7
    assert list(luck(sheet)) == [turn for turn, _ in sheet.hands()]
