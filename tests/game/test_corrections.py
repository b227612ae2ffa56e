import pytest

from scorekeeper.game import referee
from scorekeeper.game.corrections import ChangesOutcome
from scorekeeper.game.deck import Impossible
from scorekeeper.game.referee import Typed
from scorekeeper.game.rules import Reason, Resolve, Status, Turn
from scorekeeper.refusals import NotPlaying, Stale, Unreadable
from tests.table import ANN, BOB, CY, DEE, G1, G, correct, eaten, play, totals

KEEP, REPLAY = Resolve
CY_LOSES = {(1, CY): "QS KS AS"}


@pytest.mark.parametrize(
    ("change", "resolve", "expected_totals", "expected_eaten"),
    [
        ({(1, BOB): "3H 5H 7H"}, None, [39, 54, 49, 30], [DEE, CY, BOB]),
        ({(1, BOB): "3H 5H 7H"}, REPLAY, [39, 54, 49, 30], [DEE, CY, BOB]),
        ({(3, ANN): "AS AH AD"}, None, [69, 53, 49, 30], [DEE, CY, ANN]),
        ({(3, ANN): "AS AH AD"}, KEEP, [69, 53, 49, 30], [DEE, CY, ANN]),
        ({(3, BOB): None}, None, [39, 34, 49, 30], [DEE, CY]),
        (CY_LOSES, KEEP, [39, 53, 73, 30], [DEE, CY, BOB]),
        (CY_LOSES, REPLAY, [9, 14, 40, 30], [CY]),
        ({(1, ANN): "2S 3S 5H", (1, BOB): "3H 4S 6H"}, None, [40, 52, 49, 30], [DEE, CY, BOB]),
    ],
)
def test_corrections_after_the_end(change, resolve, expected_totals, expected_eaten):
    sheet = correct(play(G), change, resolve)
    assert (totals(sheet), eaten(sheet)) == (expected_totals, expected_eaten)


def test_half_of_a_swap_is_impossible():
    with pytest.raises(Impossible, match="5H is already out: Bob laid it in round 1"):
        correct(play(G), {(1, ANN): "2S 3S 5H"})


def test_another_loser_needs_a_choice_and_says_so_by_name():
    with pytest.raises(ChangesOutcome) as refusal:
        correct(play(G), CY_LOSES)
    assert str(refusal.value) == (
        "Cy would be eaten in round 1 instead of Dee. Ann would no longer be the winner."
    )
    assert {choice: str(text) for choice, text in refusal.value.choices.items()} == {
        KEEP: "The totals are corrected. Still eaten, as it was played: Dee. Ann still wins.",
        REPLAY: "The hands from round 2 on are struck out, to be played again.",
    }


def test_a_preview_also_asks_before_the_winner_changes():
    with pytest.raises(ChangesOutcome, match="Bob would win instead of Ann") as refusal:
        correct(play(G), {(3, ANN): "AS AH AD"}, preview=True)
    assert list(refusal.value.choices) == [REPLAY]


@pytest.mark.parametrize("resolve", [None, KEEP])
def test_only_replay_is_offered_for_a_missing_hand(resolve):
    with pytest.raises(ChangesOutcome, match="open again, with Dee back in") as refusal:
        correct(play(G), {(1, BOB): None}, resolve)
    assert list(refusal.value.choices) == [REPLAY]


def test_a_replayed_round_waits_for_the_new_survivors():
    assert correct(play(G), CY_LOSES, REPLAY).current.waiting_for == [ANN, BOB, DEE]


def test_a_kept_round_is_kept_again_until_the_cards_support_it_or_replay_is_sent():
    kept = correct(play(G), CY_LOSES, KEEP)
    assert correct(kept, {(1, BOB): "3H 5H 7H"}).rounds[0].ruling == (DEE, Reason.AS_PLAYED)
    assert correct(kept, {(1, CY): "4D 5D 7D"}).rounds[0].ruling == (DEE, Reason.HIGHEST)
    assert eaten(correct(kept, {(1, BOB): "3H 5H 7H"}, REPLAY)) == [CY]


def test_nothing_remains_of_an_undone_ruling():
    sheet = correct(play(G1), {(1, DEE): None})
    assert (len(sheet.rounds), sheet.finishing_place(DEE)) == (1, None)
    assert eaten(correct(sheet, {(1, DEE): "2C 3C 4C"})) == [CY]


def test_the_tables_choice_stands_while_that_player_is_among_the_tied():
    tied = play("2 3 4 | 3 5 6 | 9 10 J | 8 9 K", ties="ask")
    sheet = tied.after(referee.break_tie(tied, 1, CY))
    assert correct(sheet, {(1, BOB): "10 10 10"}).rounds[0].ruling == (CY, Reason.TABLE)
    assert correct(sheet, {(1, DEE): "8 9 2"}).rounds[0].ruling == (CY, Reason.HIGHEST)


def test_a_new_tie_goes_to_the_table():
    sheet = correct(play(G1, ties="ask"), {(1, CY): "10D 10S 10H"})
    assert (sheet.status, sheet.current.tied) == (Status.TIED, (CY, DEE))


def send(sheet, seat, cards, seen=None):
    return referee.enter_hands(sheet, [Typed(Turn(1, seat), cards)], seen)


def test_a_place_is_guarded_only_against_its_own_changes():
    sheet = play("2S 3S 4S")
    assert send(sheet, ANN, "4s 3s 2s") == []
    assert len(send(sheet, BOB, "5 6 7", seen=1)) == 1
    for seen in (None, 1):
        with pytest.raises(Stale, match="Someone else entered 2S 3S 4S for Ann"):
            send(sheet, ANN, "5 6 7", seen)


@pytest.mark.parametrize("seen", [1, None])
def test_a_retry_does_not_bring_back_an_undone_hand(seen):
    sheet = play("2S 3S 4S")
    for cards in (None, "5 6 7", None):
        sheet = correct(sheet, {(1, ANN): cards})
        if not cards:
            with pytest.raises(Stale, match="taken back"):
                send(sheet, ANN, "4s 3s 2s", seen)


def test_undone_cards_are_taken_from_whoever_saw_the_undo_or_for_another_seat():
    sheet = correct(play("2S 3S 4S"), {(1, ANN): None})
    assert len(send(sheet, ANN, "2S 3S 4S", seen=sheet.version)) == 1
    assert len(send(sheet, ANN, "2S 3S 5S")) == 1
    assert len(send(sheet, BOB, "2S 3S 4S")) == 1


@pytest.mark.parametrize("cards", ["2S 3S", "", []])
def test_a_missing_card_is_refused_by_name(cards):
    with pytest.raises(Unreadable, match=r"Bob’s cards were not saved\. A hand is three cards"):
        send(play(""), BOB, cards)


def test_the_eaten_lay_no_more():
    with pytest.raises(NotPlaying, match="Dee was eaten before round 2"):
        correct(play(G1), {(2, DEE): "2 3 4"})


def test_an_abandoned_game_takes_no_hand_until_it_is_resumed():
    sheet = play(G1)
    sheet = sheet.after(referee.amend(sheet, sheet.rules, abandoned=True))
    with pytest.raises(NotPlaying, match="abandoned"):
        correct(sheet, {(2, ANN): "2H 6S 7S"})
    sheet = sheet.after(referee.amend(sheet, sheet.rules, abandoned=False))
    assert correct(sheet, {(2, ANN): "2H 6S 7S"}).total(ANN) == 24


@pytest.mark.parametrize("later", [(2, ANN), (3, BOB)])
def test_a_replay_that_struck_out_one_of_its_own_hands_can_be_sent_again(later):
    before = play(G)
    hands = [Typed(Turn(*later), "2D 6C 8S"), Typed(Turn(1, CY), "QS KS AS")]
    after = before.after(referee.enter_hands(before, hands, before.version, REPLAY))
    assert eaten(after) == [CY]
    assert referee.enter_hands(after, hands, before.version, REPLAY) == []
    with pytest.raises((Stale, NotPlaying)):
        referee.enter_hands(after, hands[:1], before.version, REPLAY)
