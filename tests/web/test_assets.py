import re

from tests.clients import Phone


def test_static_files_are_cached_until_they_change(app):
    phone = Phone(app)
    address = re.search(r"/static/\w+/css/base.css", phone.get("/").text)[0]
    assert "immutable" in phone.get(address).headers["Cache-Control"]
    assert "no-cache" in phone.get("/static/older/css/base.css").headers["Cache-Control"]
