from tests.clients import Phone, words


def test_the_rules_show_a_round_and_fold_the_variants_away(app):
    page = Phone(app).get("/rules")
    assert "Ann 2 ♠ 4 ♥ 7 ♣ 2 + 4 + 7 13" in words(page)
    assert "Dee is eaten 6 ♠ Q ♦ A ♣ 6 + 12 + 15 33" in words(page)
    in_view, _, folded = page.text.partition("<main")[2].partition("<details")
    for variant in ("joker", "Fresh hands", "In a tie"):
        assert (variant in in_view, variant in folded) == (False, True)


def test_the_rules_lead_with_three_lines_and_the_practice_game(app):
    page = Phone(app).get("/rules?back=/join")
    lead = page.text.partition("<main")[2].partition("<table")[0]
    assert lead.count("<li>") == 3
    assert 'name="back" value="/join">Try a practice game' in lead
    assert page.text.count('class="face') == 4


def test_the_house_rules_are_marked_and_luck_is_spoken_of_once(app):
    said = words(Phone(app).get("/rules"))
    assert "House rules" in said
    assert (said.count("luck"), said.count("reconstruction")) == (1, 0)
