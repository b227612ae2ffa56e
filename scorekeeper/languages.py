"""The languages: English, and one for each catalog in translations/."""

import io
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from babel import Locale
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.support import NullTranslations, Translations

CATALOGS = {
    path.stem: path for path in sorted((Path(__file__).parent / "translations").glob("*.po"))
}
# Each under its own name, as the menu shows it.
LANGUAGES = {code: str(Locale(code).language_name).capitalize() for code in ("en", *CATALOGS)}
NO_WORDS = "-"


@cache
def catalog(code: str) -> NullTranslations:
    """Made from the .po file itself, so that there is no compiled copy to fall behind."""
    if code not in CATALOGS:
        return NullTranslations()
    compiled = io.BytesIO()
    with CATALOGS[code].open("rb") as source:
        write_mo(compiled, read_po(source))
    compiled.seek(0)
    return Translations(compiled)


@cache
def script_texts(code: str) -> dict[str, object]:
    """The translations that the scripts use, keyed as static/js/lib/gettext.js looks them up."""
    if code not in CATALOGS:
        return {}
    with CATALOGS[code].open("rb") as source:
        entries = read_po(source)
    texts: dict[str, object] = {}
    for entry in entries:
        if any(path.startswith("static/") for path, _ in entry.locations):
            english = entry.id if isinstance(entry.id, str) else entry.id[0]
            texts[f"{entry.context}|{english}" if entry.context else english] = entry.string
    return texts


def words_of(code: str, meaning: str) -> list[str]:
    """What people write for `meaning` in one language, in lower case.

    Its entry in the catalog is no text to show, but words to read, parted by commas.
    """
    listed = str(catalog(code).gettext(meaning))
    if listed in (meaning, NO_WORDS):
        return []
    return [word.strip() for word in listed.lower().split(",") if word.strip()]


def also_read(meaning: str) -> list[str]:
    """Every catalog's words for it: a sheet reads the same whoever uploads it."""
    return [word for code in CATALOGS for word in words_of(code, meaning)]


def one_of(english: str, words: Iterable[str]) -> str:
    """A pattern for what `english` matches, and for each of the words."""
    return f"(?:{'|'.join([english, *map(re.escape, sorted(words, key=len, reverse=True))])})"
