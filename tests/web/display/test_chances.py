from fractions import Fraction

import pytest

from scorekeeper.web.display.chances import about, luck_word


@pytest.mark.parametrize(
    ("thousandths", "one", "other"),
    [
        (712, "about 70%", "about 30%"),
        (725, "about 70%", "about 30%"),
        (775, "about 80%", "about 20%"),
        (551, "about 55%", "about 45%"),
        (980, "over 95%", "under 5%"),
        (1000, "over 95%", "under 5%"),
    ],
)
def test_two_chances_are_rounded_together_and_never_certain(app, thousandths, one, other):
    chance = Fraction(thousandths, 1000)
    with app.test_request_context():
        assert (about(chance), about(1 - chance)) == (one, other)


def test_one_figure_has_one_word(app):
    with app.test_request_context():
        said = {(about(Fraction(n, 1000)), luck_word(Fraction(n, 1000))) for n in range(1001)}
    assert len(said) == len(dict(said))
    assert dict(said)["about 10%"] == "Very unlucky"
