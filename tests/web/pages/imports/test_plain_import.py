"""An import through the forms that the server draws, by the words on their buttons."""

import io

from tests.clients import words
from tests.formats.files import as_csv, rows_of
from tests.table import HOSTILE_NAMES, G
from tests.web.people import Person


def test_each_step_asks_for_the_file_once_more_and_stores_nothing_unanswered(app, club):
    sheet = as_csv(rows_of(G, HOSTILE_NAMES, date="03/04/2026")).encode()
    phone = Person(app, club).open(f"/clubs/{club.id}/data")

    def send_with(button, **fields):
        return phone.press(button, file=(io.BytesIO(sheet), "games.csv"), **fields).page

    asked = words(send_with("Preview"))
    assert "Row 2" in asked and "April 3, 2026 (day first)" in asked
    preview = words(send_with("Import"))
    for text in ("1 game to add", "Choose the file once more", *HOSTILE_NAMES[:4]):
        assert text in preview
    assert club.ok("GET", "/games")["games"] == []
    send_with("Import", date_order="day-first")
    assert "April 3, 2026" in words(phone.press("See the history").page)
