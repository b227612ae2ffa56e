import gzip
import json
import re
from urllib.parse import urljoin

import pytest

from scorekeeper.web.assets import FOLDER, static_files, static_path
from tests.clients import Phone

IMPORT = re.compile(r'(?:\bfrom |\bimport\(|^@?import )"(.+?)"', re.MULTILINE)


@pytest.mark.parametrize("name", ["css/base.css", "js/lib/dom.js", "texts/ru.js"])
def test_static_files_are_cached_until_they_change(app, name):
    phone = Phone(app)
    folder = re.search(r"/static/\w+/", phone.get("/").text)[0]
    assert "immutable" in phone.get(folder + name).headers["Cache-Control"]
    older = phone.get(f"/static/older/{name}")
    assert (older.status_code, older.headers["Cache-Control"]) == (404, "private, no-cache")


def test_a_script_is_sent_as_written_and_compressed(app):
    address = f"{static_path()}/js/lib/dom.js"
    sent = app.test_client().get(address, headers={"Accept-Encoding": "gzip, deflate"})
    assert (sent.mimetype, sent.content_encoding) == ("text/javascript", "gzip")
    assert gzip.decompress(sent.data) == (FOLDER / "js/lib/dom.js").read_bytes()


def test_every_import_names_a_file_as_a_browser_finds_it():
    imported = {
        urljoin(name, relative)
        for name in static_files()
        if name.endswith((".js", ".css"))
        for relative in IMPORT.findall((FOLDER / name).read_text("utf-8"))
    }
    assert len(imported) > 50
    assert imported - set(static_files()) == set()


def test_a_languages_module_holds_the_scripts_texts_and_no_others(app):
    module = app.test_client().get(f"{static_path()}/texts/ru.js").text
    texts = json.loads(re.search(r"useTexts\((.+)\);", module)[1])
    assert (texts["Joker"], texts["on a card|J"]) == ("Джокер", "В")
    assert texts["%(num)s win"] == ["%(num)s победа", "%(num)s победы", "%(num)s побед"]
    assert "The request could not be read." not in texts
