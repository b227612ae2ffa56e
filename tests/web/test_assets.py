import re

from scorekeeper.languages import catalog
from scorekeeper.web.scripts import joined, translated
from tests.clients import Phone


def test_static_files_are_cached_until_they_change(app):
    phone = Phone(app)
    address = re.search(r"/static/\w+/css/base.css", phone.get("/").text)[0]
    assert "immutable" in phone.get(address).headers["Cache-Control"]
    assert "no-cache" in phone.get("/static/older/css/base.css").headers["Cache-Control"]


def test_a_script_comes_after_its_imports_and_each_of_those_once():
    sources = {
        "pages/a.js": 'import { b } from "../lib/b.js";\nimport {\n  c,\n} from "../lib/c.js";\n'
        "export const a = b + c;",
        "lib/b.js": 'import { c } from "./c.js";\n// A comment.\nexport const b = c;',
        "lib/c.js": "export const c = `\n// no comment`;",
    }
    assert joined(sources, "pages/a.js") == (
        "const c=`\n// no comment`;const b=c;export const a=b+c;"
    )


def test_a_scripts_texts_are_translated_with_all_their_plurals():
    minutes = '"It works for the next %(num)s minute.","It works for the next %(num)s minutes."'
    script = f'gettext("Joker");pgettext("on a card","J");ngettext({minutes},n)'
    plain, in_context, plural = translated(script, catalog("ru")).split(";")
    assert (plain, in_context) == ('gettext("Джокер")', 'gettext("В")')
    assert re.findall(r"минут\w*", plural) == ["минуту", "минуты", "минут"]
