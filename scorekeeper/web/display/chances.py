"""Luck and odds in words. They rest on guesses about the discards, so they are never precise."""

from fractions import Fraction

from flask_babel import format_percent, gettext

STEP = Fraction(5, 100)


def about(chance: Fraction) -> str:
    """To the nearest 5%, and never a certainty. Two chances that make 100% still do."""
    rounded = _rounded(chance)
    if rounded == 0:
        return str(gettext("under %(percent)s", percent=format_percent(float(STEP))))
    if rounded == 1:
        return str(gettext("over %(percent)s", percent=format_percent(float(1 - STEP))))
    return str(gettext("about %(percent)s", percent=format_percent(float(rounded))))


def luck_word(exactly: Fraction) -> str:
    """By the figure that stands beside it, so that one figure never has two words."""
    beats = _rounded(exactly)
    if beats >= Fraction(9, 10):
        return str(gettext("Very lucky"))
    if beats >= Fraction(2, 3):
        return str(gettext("Lucky"))
    if beats > Fraction(1, 3):
        return str(gettext("Middling"))
    if beats > Fraction(1, 10):
        return str(gettext("Unlucky"))
    return str(gettext("Very unlucky"))


def _rounded(chance: Fraction) -> Fraction:
    return round(chance / STEP) * STEP
