from tests.clients import Phone, words


def test_the_rules_show_a_round_and_fold_the_variants_away(app):
    page = Phone(app).get("/rules")
    assert "Ann 2 ♠ 3 ♥ 7 ♦ 2 + 3 + 7 12" in words(page)
    assert "Dee is eaten 6 ♠ Q ♦ A ♣ 6 + 12 + 15 33" in words(page)
    in_view, _, folded = page.text.partition("<main")[2].partition("<details")
    for variant in ("joker", "Fresh hands", "In a tie"):
        assert (variant in in_view, variant in folded) == (False, True)
