from scorekeeper.game.faces import COLOURS, CREATURES, NO_FACE, Face, distinct, filled_in

OCTOPUS, TURTLE, CRAB = Face("🐙", 1), Face("🐢", 2), Face("🦀", 3)


def test_newcomers_use_up_the_creatures_and_colours_before_any_comes_twice():
    creatures, colours = zip(*filled_in([NO_FACE] * len(CREATURES)), strict=True)
    assert (creatures, colours[: len(COLOURS)]) == (CREATURES, COLOURS)


def test_a_newcomer_shares_a_colour_with_whoever_came_longest_ago():
    latest_first = [Face("🐙", colour) for colour in (1, 2, 8, 4, 5, 6, 7, 3)]
    assert filled_in([NO_FACE], latest_first) == [Face("🐢", 3)]


def test_what_a_newcomer_brings_is_kept_and_given_to_no_other():
    assert filled_in([NO_FACE, Face("🐙", 0), Face("", 1)]) == [
        TURTLE,
        Face("🐙", 3),
        Face("🦀", 1),
    ]


def test_nobody_borrows_what_a_later_seat_owns():
    assert distinct([OCTOPUS, OCTOPUS, TURTLE]) == [OCTOPUS, CRAB, TURTLE]


def test_a_crowd_shares_what_cannot_go_round():
    assert [face.colour for face in distinct([OCTOPUS] * 9)] == [*COLOURS, 1]
