"""How a reader's country writes dates and times, whichever language they read."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from babel import Locale, localedata
from babel.core import get_global

# The Unicode locale data's code for a language as the world at large writes it.
WORLD = "001"
_TAG = re.compile(r"([a-z]{2,3})(?:-[a-z]{4})?(?:-([a-z]{2}|[0-9]{3}))?(?:-.*)?", re.ASCII)


class Region(NamedTuple):
    locale: Locale
    time_format: str

    @property
    def tag(self) -> str:
        """The locale as a browser names it."""
        return str(self.locale).replace("_", "-")


@lru_cache(maxsize=256)
def region_of(language: str, accepted: tuple[str, ...]) -> Region:
    """For a page in `language`, and the tags of Accept-Language with the favourite first."""
    own_language, country = _home(accepted)
    if not country:
        return Region(Locale(language), "short")
    if local := _locale(language, country):
        return Region(local, "short")
    # Nobody has written down English for Russia, say. It is not American, and has Russia's clock.
    at_home = _locale(own_language, country)
    all_day = at_home and "H" in at_home.time_formats["short"].pattern
    return Region(_locale(language, WORLD) or Locale(language), "HH:mm" if all_day else "short")


def _home(accepted: tuple[str, ...]) -> tuple[str, str]:
    """The favourite language and its country. Browsers add en-US wherever they are."""
    tags = list(_parsed(accepted))
    if not tags:
        return "", ""
    favourite = tags[0][0]
    named = (country for language, country in tags if language == favourite and country)
    likeliest = get_global("likely_subtags").get(favourite, "").rpartition("_")[2]
    return favourite, next(named, likeliest)


def _parsed(accepted: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for tag in accepted:
        if found := _TAG.fullmatch(tag.lower().replace("_", "-")):
            yield found[1], (found[2] or "").upper()


def _locale(language: str, country: str) -> Locale | None:
    return Locale(language, country) if localedata.exists(f"{language}_{country}") else None
