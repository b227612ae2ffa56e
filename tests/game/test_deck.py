import pytest

from scorekeeper.game import referee
from scorekeeper.game.dealing import stock
from scorekeeper.game.deck import Impossible
from scorekeeper.game.rules import Deal, Rules
from tests.table import ANN, BOB, DEE, G1, G2, G, play


@pytest.mark.parametrize("deal", Deal)
@pytest.mark.parametrize(
    ("before", "entered", "accepted_under"),
    [
        (G1, "2S 6S 7S", "reshuffle"),
        (G2, "2S 5S 6D", "finalists reshuffle"),
        (G2, "3H 5S 6D", "finalists reshuffle"),
        (G2, "KC 5S 6D", "fresh reshuffle"),
        ("7 7 7", "7H 2 3", "classic finalists fresh reshuffle"),
        ("7 7 7", "7H 7 3", ""),
    ],
)
def test_what_can_be_laid_again(before, entered, accepted_under, deal):
    game = f"{before} | {entered}"
    if deal in accepted_under.split():
        assert entered in [str(hand) for _, hand in play(game, deal=deal).hands()]
    else:
        with pytest.raises(Impossible) as refusal:
            play(game, deal=deal)
        assert [fix.deal for fix in refusal.value.fixes] == accepted_under.split()


@pytest.mark.parametrize(
    ("game", "rules", "message", "holders"),
    [
        (G1 + " / KC 2 3", {}, "KC is already out: Dee laid it in round 1.", [(1, DEE)]),
        ("2S 2S 3", {}, "2S is twice in Ann’s hand.", []),
        ("JOKER=3 2 3", {}, "Ann laid a joker, but this game has jokers off.", []),
        (
            "7 7 2 | 7 7 3 | 7H 4 5",
            {},
            "All four 7s are already played, by Ann in round 1 and Bob in round 1. "
            "This 7H would be a fifth.",
            [(1, ANN), (1, BOB)],
        ),
        (
            "JOKER=1 JOKER=1 2 | JOKER=1 3 4",
            {"jokers": True},
            "Both jokers are already played, by Ann in round 1.",
            [(1, ANN)],
        ),
    ],
)
def test_a_refusal_names_the_card_and_leads_to_its_hand(game, rules, message, holders):
    with pytest.raises(Impossible) as refusal:
        play(game, **rules)
    assert (str(refusal.value), refusal.value.holders) == (message, holders)


def test_a_joker_is_offered_jokers_and_no_other_change():
    with pytest.raises(Impossible) as refusal:
        play("JOKER=3 2 3")
    assert refusal.value.fixes == [Rules(jokers=True)]


def test_a_joker_called_seven_is_not_a_seven():
    assert play("7 7 7 | 7 JOKER=7 2", jokers=True).total(BOB) == 16


def test_suits_named_before_and_in_the_final_must_be_in_the_deck_together():
    before = "7S 7H 2 | 2 3 4 | 7 7 K"
    assert play(before + " / 7S 7H 3", players=3, deal="finalists").total(ANN) == 33
    with pytest.raises(Impossible, match="7D would be a fifth"):
        play(before + " / 7D 2 3", players=3, deal="finalists")


def test_rules_change_only_while_every_hand_stays_possible():
    sheet = play(G2 + " / 2S 5S 6D", deal="finalists")
    assert sheet.after(referee.amend(sheet, Rules(Deal.RESHUFFLE), False)).rules.deal == "reshuffle"
    with pytest.raises(Impossible, match="2S is already out"):
        referee.amend(sheet, Rules(Deal.CLASSIC), False)


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("classic", [28, 19, 13]),
        ("finalists", [28, 19, 25]),
        ("fresh", [28, 10, 7]),
        ("reshuffle", [28, 34, 40]),
    ],
)
def test_the_stock(deal, expected):
    assert [stock(play(game, deal=deal)) for game in ("", G1, G2)] == expected
    assert stock(play(G, deal=deal, jokers=True)) == expected[-1] + 2
