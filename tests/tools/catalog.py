"""The texts that players see.

`python -m tests.tools.catalog` brings every catalog up to date with the code.
With a language's code, such as `fr`, it also begins that language's catalog.
"""

import ast
import io
import re
import sys

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from scorekeeper.languages import ALSO_READ, CATALOGS, NO_WORDS
from tests.server import ROOT

FOLDER = ROOT / "scorekeeper" / "translations"
# How many of each function's first arguments are text.
TEXTS_TAKEN = {"Message": 1, "gettext": 1, "ngettext": 2, "pgettext": 2, "also_read": 1}
# Babel fills these with a made-up person and address.
UNUSED_HEADERS = r'(?m)^"(Report-Msgid-Bugs-To|Last-Translator|Language-Team|PO-Revision-Date):.*\n'
ADVICE = f"""\
# Entries in the context "{ALSO_READ}" list what people type or write on a score sheet,
# parted by commas. Put {NO_WORDS} where the language has no such word."""


def from_python(source, *_, options):
    """Babel's own extractor misses a message that is made inside the values of another."""
    for call in ast.walk(ast.parse(source.read())):
        name = getattr(call.func, "id", None) if isinstance(call, ast.Call) else None
        if name in TEXTS_TAKEN:
            texts = call.args[: TEXTS_TAKEN[name]]
            if not all(isinstance(text, ast.Constant) for text in texts):
                raise ValueError(f"{source.name}:{call.lineno}: {name} needs a literal text")
            literals = tuple(text.value for text in texts)
            if name == "also_read":
                yield call.lineno, "pgettext", (ALSO_READ, *literals), []
            else:
                yield call.lineno, "gettext" if name == "Message" else name, literals, []


def extracted():
    texts = Catalog()
    for folder, pattern, method in (
        ("scorekeeper", "**.py", from_python),
        ("templates", "**.html", "jinja2"),
        ("static", "js/*/**.js", "javascript"),
    ):
        found = extract_from_dir(
            ROOT / folder,
            [(pattern, method)],
            {pattern: {"trimmed": "true", "silent": "false", "parse_template_string": True}},
        )
        for path, _, text, _, context in sorted(found, key=lambda each: each[:2]):
            texts.add(text, locations=[(f"{folder}/{path}", None)], context=context)
    return texts


def read_catalog(code):
    with (FOLDER / f"{code}.po").open("rb") as source:
        return read_po(source, locale=code)


def russian():
    return read_catalog("ru")


def begin_catalog(code):
    return Catalog(
        locale=code, project="scorekeeper", version="", header_comment=ADVICE, fuzzy=False
    )


def untranslated(catalog):
    return [text for text in catalog if text.id and (text.fuzzy or not all(forms(text.string)))]


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def save(catalog):
    written = io.BytesIO()
    write_po(written, catalog, width=0, ignore_obsolete=True, include_lineno=False)
    text = re.sub(UNUSED_HEADERS, "", written.getvalue().decode())
    (FOLDER / f"{catalog.locale}.po").write_bytes(text.encode())


if __name__ == "__main__":
    texts = extracted()
    for code in sorted({*CATALOGS, *sys.argv[1:]}):
        catalog = read_catalog(code) if code in CATALOGS else begin_catalog(code)
        catalog.update(texts, no_fuzzy_matching=True, update_creation_date=False)
        save(catalog)
        print(f"{code}: {len(untranslated(catalog))} to translate")
