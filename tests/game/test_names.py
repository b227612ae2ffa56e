import pytest

from scorekeeper.game.names import clean_name, name_key
from scorekeeper.game.refusals import Invalid
from tests.table import HOSTILE_NAMES


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "👩‍👧"])
def test_names_stay_as_typed(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Ann  Lee", "Ann\xa0Lee"),
        ("ann ", "Ann"),
        ("борис", "Борис"),
        ("Zoe\u0308", "ZOË"),
        ("\u202eAnn\u202c", "Ann"),
    ],
)
def test_names_of_one_player(one, other):
    assert name_key(clean_name(one)) == name_key(clean_name(other))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "empty"),
        ("\u200d", "empty"),
        ("a" * 41, "too long"),
        ("\x1b[2J", "control character"),
        ("\ud800", "control character"),
    ],
)
def test_names_that_are_refused(name, cause):
    with pytest.raises(Invalid, match=cause):
        clean_name(name)
