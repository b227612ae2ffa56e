"""The data page without JavaScript."""

import base64
import io
import json
import random
import re
import zlib

import pytest

from tests.formats.files import as_csv, counts, rows_of, send
from tests.table import G


def upload(phone, club, text):
    return phone.post(f"/clubs/{club.id}/data", {"file": (io.BytesIO(text.encode()), "games.csv")})


def press(phone, club, page, **button):
    hidden = dict(re.findall(r'type="hidden" name="(carried|date_order)" value="(.*?)"', page.text))
    return phone.post(f"/clubs/{club.id}/data", hidden | button)


def test_the_file_is_picked_once_for_the_question_the_preview_and_the_import(phone, club):
    asked = upload(phone, club, as_csv(rows_of(date="03/04/2026")))
    assert "April 3, 2026" in asked.text and "March 4, 2026" in asked.text
    preview = press(phone, club, asked, date_order="month-first")
    assert "1 game to add" in preview.text
    assert club.ok("GET", "/games")["games"] == []
    assert "1 game was added" in press(phone, club, preview, confirm="").text
    assert club.ok("GET", "/games")["games"][0]["played_at"].startswith("2026-03-04")


def test_the_preview_warns_of_games_that_would_be_dated_today(phone, club):
    dated = rows_of(game=3, date="2026-03-06")
    page = upload(phone, club, as_csv(rows_of(game=1) + rows_of(game=2) + dated)).text
    assert "2 games have no date, so they count as today’s." in page
    assert "no date" not in upload(phone, club, as_csv(dated)).text


def test_a_script_gets_lines_of_progress_and_then_the_result(phone, club):
    file = (io.BytesIO(as_csv(rows_of()).encode()), "games.csv")
    asked = {"Accept": "application/json"}
    with phone.post(f"/clubs/{club.id}/data", {"file": file}, headers=asked) as answer:
        *steps, last = map(json.loads, answer.text.splitlines())
    assert [step["done"] for step in steps] == [0, 1]
    assert "1 game to add" in last["html"]


def test_a_file_too_large_to_carry_is_asked_for_again(phone, club):
    noise = random.Random(1).randbytes
    rows = [row | {"note": noise(25_000).hex()} for n in (1, 2) for row in rows_of(game=n)]
    page = upload(phone, club, as_csv(rows)).text
    assert "2 games to add" in page and "choose it once more" in page


BOMB = base64.b64encode(zlib.compress(b"\n" * 5_000_000)).decode()


@pytest.mark.parametrize("fields", [{}, {"carried": "é"}, {"carried": "AAAA"}, {"carried": BOMB}])
def test_without_a_file_the_page_asks_for_one(phone, club, fields):
    page = phone.post(f"/clubs/{club.id}/data", fields)
    assert page.status_code == 422 and "Choose a file first" in page.text


def test_the_downloads_are_those_of_the_api(phone, club):
    club.play(G)
    for name in ("export.csv", "export.json"):
        got = phone.get(f"/clubs/{club.id}/data/{name}")
        assert got.headers["Content-Disposition"].startswith("attachment")
        assert got.data == club.call("GET", f"/{name}").data


def test_a_blank_sheet_with_one_game_filled_in_is_one_game(phone, club):
    blank = phone.get(f"/clubs/{club.id}/data/blank.csv").text
    assert counts(send(club, blank)) == (0, 0)
    for row in rows_of():
        cells = ",".join([row["player"], *row["cards"].split()])
        blank = blank.replace(f"1,,{row['round']},,,,,", f"1,,{row['round']},{cells},", 1)
    assert counts(send(club, blank)) == (1, 0)


def test_page_and_api_share_a_limit_on_imports(phone, club):
    assert {send(club, "", "?dry_run=1").status_code for _ in range(120)} == {422}
    assert send(club, "").status_code == upload(phone, club, "").status_code == 429
