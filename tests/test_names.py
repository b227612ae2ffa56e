import pytest

from scorekeeper.names import alphabetical, clean_name, close_to, name_key, new_name
from scorekeeper.refusals import Invalid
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


@pytest.mark.parametrize(
    "name",
    ["\u3164", "\u2800 \u2800", "\u115f\u1160", "\uffa0\u200d", "\ufe0f", "\u034f", "\U000e0100"],
)
def test_a_new_name_must_be_visible(name):
    with pytest.raises(Invalid, match="visible"):
        new_name(name)


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "❤\ufe0f", "한", "⠁", "A\u3164", "."])
def test_one_visible_character_is_enough(name):
    assert new_name(name) == name


@pytest.mark.parametrize(
    ("one", "other", "close"),
    [
        ("O’Neil", "O'Neil", True),
        ("Петр", "Пётр", True),
        ("Zoe", "Zoë", True),
        ("Bbo", "Bob", True),
        ("Ann", "Anna", True),
        ("Katia", "Katya", True),
        ("Al", "Ed", False),
        ("Cy", "Jy", False),
        ("Ann", "Dan", False),
        ("Sam 1", "Sam 2", False),
        ("🦈", "🐟", False),
    ],
)
def test_close_names(one, other, close):
    assert close_to(one, other) == close_to(other, one) == close


def test_names_sort_by_their_letters_and_not_their_code_points():
    names = ["Dee", "Émile", "Eve", "Łukasz", "Zoe", "Ева", "Ёжик", "Ия", "Йося", "Яна"]
    assert sorted(set(names), key=alphabetical) == names
