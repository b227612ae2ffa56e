"""The texts that players see. `python -m tests.catalog` brings the Russian catalog up to date."""

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_dir
from babel.messages.pofile import read_po, write_po

from tests.server import ROOT

RUSSIAN = ROOT / "scorekeeper" / "translations" / "ru.po"


def extracted():
    texts = Catalog()
    for folder, pattern, method in (
        ("scorekeeper", "**.py", "python"),
        ("templates", "**.html", "jinja2"),
    ):
        for path, _, text, _, context in extract_from_dir(
            ROOT / folder,
            [(pattern, method)],
            {pattern: {"trimmed": "true", "silent": "false"}},
            DEFAULT_KEYWORDS | {"Message": (1,)},
        ):
            texts.add(text, locations=[(f"{folder}/{path}", None)], context=context)
    return texts


def russian():
    with RUSSIAN.open("rb") as source:
        return read_po(source, locale="ru")


if __name__ == "__main__":
    catalog = russian()
    catalog.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    with RUSSIAN.open("wb") as target:
        write_po(target, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    print(
        f"{sum(not all(m.string if m.pluralizable else [m.string]) for m in catalog)} to translate"
    )
