"""The texts that players see. `python -m tests.catalog` brings the Russian catalog up to date."""

import ast
import io
import re

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from tests.server import ROOT

RUSSIAN = ROOT / "scorekeeper" / "translations" / "ru.po"
# How many of each function's first arguments are text.
TEXTS_TAKEN = {"Message": 1, "gettext": 1, "ngettext": 2, "pgettext": 2}
# Babel fills these with a made-up person and address.
UNUSED_HEADERS = r'(?m)^"(Report-Msgid-Bugs-To|Last-Translator|Language-Team|PO-Revision-Date):.*\n'


def from_python(source, *_, options):
    """Babel's own extractor misses a message that is made inside the values of another."""
    for call in ast.walk(ast.parse(source.read())):
        name = getattr(call.func, "id", None) if isinstance(call, ast.Call) else None
        if name in TEXTS_TAKEN:
            texts = call.args[: TEXTS_TAKEN[name]]
            if not all(isinstance(text, ast.Constant) for text in texts):
                raise ValueError(f"{source.name}:{call.lineno}: {name} needs a literal text")
            function = "gettext" if name == "Message" else name
            yield call.lineno, function, tuple(text.value for text in texts), []


def extracted():
    texts = Catalog()
    for folder, pattern, method in (
        ("scorekeeper", "**.py", from_python),
        ("templates", "**.html", "jinja2"),
    ):
        found = extract_from_dir(
            ROOT / folder, [(pattern, method)], {pattern: {"trimmed": "true", "silent": "false"}}
        )
        for path, _, text, _, context in sorted(found, key=lambda each: each[:2]):
            texts.add(text, locations=[(f"{folder}/{path}", None)], context=context)
    return texts


def russian():
    with RUSSIAN.open("rb") as source:
        return read_po(source, locale="ru")


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def save(catalog):
    written = io.BytesIO()
    write_po(written, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    RUSSIAN.write_bytes(re.sub(UNUSED_HEADERS, "", written.getvalue().decode()).encode())


if __name__ == "__main__":
    catalog = russian()
    catalog.update(extracted(), no_fuzzy_matching=True, update_creation_date=False)
    save(catalog)
    print(f"{sum(not all(forms(text.string)) for text in catalog)} to translate")
