"""A page's script as it is served: one file with all its imports, in one language.

Each further file would cost a phone a round trip and half a kilobyte of headers, and a page
whose modules came only in part would be dead.
"""

import json
import posixpath
import re
from collections.abc import Mapping
from gettext import NullTranslations

from rjsmin import jsmin

_IMPORT = re.compile(r'^import \{[\w\s,]*\} from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export (?=function|async function|const)", re.MULTILINE)
_TEXT = r'("(?:[^"\\]|\\.)*")'
GETTEXT_CALL = re.compile(rf"\b([np]?gettext)\(\s*{_TEXT}(?:,\s*{_TEXT})?")
# Counts that between them call for every plural form of a language.
_SAMPLE_COUNTS = (0, 1, 2, 3, 5, 11, 21, 100)


def joined(sources: Mapping[str, str], entry: str) -> str:
    """The entry after all that it imports, in one scope. Only the entry keeps its exports."""
    parts: list[str] = []
    begun = set()

    def add(name: str) -> None:
        begun.add(name)
        source = sources[name]
        for relative in _IMPORT.findall(source):
            imported = posixpath.normpath(posixpath.join(posixpath.dirname(name), relative))
            if imported not in begun:
                add(imported)
        source = _IMPORT.sub("", source)
        parts.append(source if name == entry else _EXPORT.sub("", source))

    add(entry)
    return str(jsmin("\n".join(parts)))


def translated(script: str, catalog: NullTranslations) -> str:
    """The script, with the literal texts of its gettext calls in another language."""

    def in_language(call: re.Match[str]) -> str:
        function, texts = call[1], texts_of(call)
        if function == "gettext":
            return f"gettext({_literal(catalog.gettext(*texts))}"
        if function == "pgettext":
            return f"gettext({_literal(catalog.pgettext(*texts))}"
        one, many = texts
        form_of = getattr(catalog, "plural", lambda count: int(count != 1))
        forms = {form_of(count): catalog.ngettext(one, many, count) for count in _SAMPLE_COUNTS}
        return f'ngettext({_literal([forms[form] for form in sorted(forms)])},""'

    return GETTEXT_CALL.sub(in_language, script)


def texts_of(call: re.Match[str]) -> tuple[str, ...]:
    return tuple(json.loads(literal) for literal in call.groups()[1:] if literal)


def _literal(value: str | list[str]) -> str:
    return json.dumps(value, ensure_ascii=False)
