"""Scripts as they are served in each language, against the server and against Node's Intl."""

import json
from itertools import product

import pytest

from scorekeeper.game.notation import read_cards
from scorekeeper.languages import LANGUAGES, catalog, script_texts
from scorekeeper.names import alphabetical
from tests.node import node
from tests.server import ROOT

pytestmark = pytest.mark.parametrize("code", LANGUAGES)
FOLDER = ROOT / "static" / "js"


def evaluated(code, module, expression):
    """The value of an expression that uses `module`, on a page in that language."""
    script = f"""
        import {{ useTexts }} from "{(FOLDER / "lib/gettext.js").as_uri()}";
        globalThis.document = {{ documentElement: {{ lang: "{code}" }} }};
        useTexts({json.dumps(script_texts(code))});
        const module = await import("{(FOLDER / module).as_uri()}");
        console.log(JSON.stringify({expression}));
    """
    return json.loads(node("--input-type=module", input=script))


def test_a_script_picks_the_same_plural_form_as_the_server(code):
    one, many, counts = "%(num)s game", "%(num)s games", [*range(130), 1000, 1_000_000]
    said = evaluated(
        code, "lib/gettext.js", f'{counts}.map((n) => module.ngettext("{one}", "{many}", n))'
    )
    assert said == [catalog(code).ngettext(one, many, num) % {"num": num} for num in counts]


def test_a_phone_reads_no_text_otherwise_than_the_server(code):
    ranks = [*"27JQKABDRSCTВДКТА", "10", "as", "rey", "Dame"]
    cards = map("".join, product(ranks, ["", *"shdcpktпчбт♥", " Herz", " de picas"]))
    texts = [f"{card} {beside}" for card in cards for beside in ("", "7c as", "joker=5")]
    texts.append(catalog(code).pgettext("typed without the server", "7h 10s k"))
    texts.append(" ".join(catalog(code).pgettext("on a card", rank) for rank in "JQKA"))
    read = evaluated(code, "rules/notation.js", f"{json.dumps(texts)}.map(module.readCards)")
    assert len(read[-2]) == 3
    assert read[-1] == list("JQKA")
    for text, found in zip(texts, read, strict=True):
        assert found is None or found == list(map(str, read_cards(text))), text


def test_the_server_sorts_names_as_a_browser_does(code):
    names = ["Zoe", "Яна", "Ñoño", "Nuria", "Émile", "Ёжик", "Егор", "Жора", "Йося", "Ира", "eva"]
    names += ["Özil", "Otto", "Øyvind", "Ärne", "Axel", "Ann B", "Anna", "2Pac", "Łukasz", "Mia"]
    collated = f"{json.dumps(names)}.sort(new Intl.Collator('{code}').compare)"
    alphabet = catalog(code).pgettext(
        "the alphabet that names sort by", "abcdefghijklmnopqrstuvwxyz"
    )
    ordered = sorted(names, key=lambda name: alphabetical(name, alphabet))
    assert ordered == evaluated(code, "lib/gettext.js", collated)
