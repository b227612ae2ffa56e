"""The data page without JavaScript."""

import io
import json
import re

import pytest

from tests.clients import Phone, words
from tests.formats.files import FORMAT_1, as_csv, counts, rows_of, send
from tests.table import G


def upload(phone, club, text, **fields):
    file = (io.BytesIO(text.encode() if isinstance(text, str) else text), "games.csv")
    return phone.post(f"/clubs/{club.id}/data", {"file": file} | fields)


def test_the_question_the_preview_and_the_import(phone, club):
    file = as_csv(rows_of(date="03/04/2026"))
    asked = upload(phone, club, file)
    assert "April 3, 2026" in asked.text and "March 4, 2026" in asked.text
    preview = upload(phone, club, file, date_order="month-first")
    assert "1 game to add" in preview.text and "Choose the file once more" in preview.text
    assert club.ok("GET", "/games")["games"] == []
    assert (
        "1 game was added" in upload(phone, club, file, date_order="month-first", confirm="").text
    )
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


def test_without_a_file_the_page_asks_for_one(phone, club):
    page = phone.post(f"/clubs/{club.id}/data")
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


def stored(club):
    games = reversed(club.ok("GET", "/games")["games"])
    return [(game["played_at"][:10], [p["name"] for p in game["players"]]) for game in games]


def final(date, names=("Mia", "Noor"), cards="2 3 4 | 5 6 7"):
    return rows_of(cards, names, game=date.replace("/", "-"), date=date)


def test_the_preview_lists_every_game(phone, club):
    send(club, as_csv(final("2025-01-01")))
    rows = [
        row
        for day in range(1, 29)
        for row in final(f"2025-01-{day:02}", ["Mia", f"No {day}"], "2 3 4 | 5 6 8")
    ]
    said = words(upload(phone, club, as_csv(final("2025-01-01") + rows[2:])))
    assert said.count("🏆") == 28
    assert "January 1, 2025 · already here" in said and "Mia , No 28" in said


def test_a_guessed_encoding_shows_the_names_in_each_reading(phone, club):
    file = as_csv(final("2025-05-23", ["Gökçe", "Işıl"])).encode("cp1254")
    said = words(upload(phone, club, file))
    assert "The encoding is a guess" in said
    assert "Gökçe, Iþýl (Windows-1252)" in said and "Gökçe, Işıl (Windows-1254)" in said
    upload(phone, club, file, encoding="cp1254", confirm="")
    assert stored(club) == [("2025-05-23", ["Gökçe", "Işıl"])]


def test_other_readings_are_offered_when_the_guess_cannot_read_the_file(phone, club):
    file = as_csv(final("2025-05-23", ["Ян", "Bob"])).replace("2 3 4", "Kч Qп 4")
    assert "(Windows-1251)" in words(upload(phone, club, file.encode("cp1251")), 422)


def test_a_date_in_the_future_is_imported_only_once_it_is_confirmed(phone, club):
    file = as_csv(final("2162-05-23"))
    assert "Row 2: “2162-05-23”" in words(upload(phone, club, file, confirm=""))
    assert stored(club) == []
    upload(phone, club, file, confirm="", dates_are_right="on")
    assert stored(club) == [("2162-05-23", ["Mia", "Noor"])]


def test_one_date_in_the_other_order_does_not_swap_the_rest(phone, club):
    file = as_csv(final("05/02/2025") + final("05/09/2025") + final("16/05/2025"))
    said = words(upload(phone, club, file, confirm=""), 422)
    assert "Row 6: Because of" in said and "May 2, 2025 Month first" in said
    upload(phone, club, file, confirm="", date_order="month-first")
    assert [date for date, _ in stored(club)] == ["2025-05-02", "2025-05-09", "2025-05-16"]


@pytest.mark.parametrize(("answer", "name"), [("yes", "Noor"), ("no", "Nour")])
@pytest.mark.parametrize("known_from", ["club", "sheet"])
def test_a_close_name_is_offered_as_that_player(phone, club, answer, name, known_from):
    rows = final("2025-05-02") + final("2025-05-09")
    if known_from == "club":
        send(club, as_csv(rows))
    file = as_csv(rows + final("2025-05-16", ["Mia", "Nour"], "2 3 5 | 8 9 K"))
    asked = upload(phone, club, file, confirm="")
    assert "Is Nour the same player as Noor?" in words(asked) and len(stored(club)) < 3
    upload(phone, club, file, confirm="", **{re.search(r"same-\w+", asked.text)[0]: answer})
    assert stored(club)[-1][1] == ["Mia", name]
    assert len(club.ok("GET", "/export.json")["players"]) == len({"Mia", "Noor", name})


def test_two_who_sat_together_are_not_offered_as_one(phone, club):
    assert "same player" not in words(
        upload(phone, club, as_csv(final("2025-05-02", ["Jon", "Jan"])))
    )


def test_a_mended_name_is_offered_as_a_replacement_and_not_as_the_slip(phone, club):
    send(club, as_csv(final("2025-05-02", ["Mia", "Nour"])))
    said = words(upload(phone, club, as_csv(final("2025-05-02")), confirm=""))
    assert "1 mended game" in said and "mended · was Nour" in said and "same player" not in said
    done = upload(phone, club, as_csv(final("2025-05-02")), confirm="", similar="replace")
    assert "1 game was updated" in words(done)
    assert stored(club) == [("2025-05-02", ["Mia", "Noor"])]


def test_the_owner_takes_an_import_back_from_the_list(app, phone, club):
    upload(phone, club, as_csv(final("2025-05-02")), confirm="")
    assert "take-back" not in phone.get(f"/clubs/{club.id}/data").text
    owner = Phone(app, club.owner_key)
    link = re.search(r'href="([^"]+/take-back)"', owner.get(f"/clubs/{club.id}/data").text)[1]
    assert "Take this import back?" in words(owner.get(link)) and stored(club)
    assert "The import was taken back" in words(owner.post(link, follow_redirects=True))
    assert stored(club) == []


def test_a_new_server_offers_to_restore_from_an_archive(app):
    host = Phone(app)
    assert "Restore from an archive" in words(host.get("/"))
    page = host.post("/restore").location
    assert host.post("/restore").location == page
    file = (io.BytesIO((FORMAT_1 / "archive.json").read_bytes()), "archive.json")
    assert (
        "6 games were added"
        in host.post(page.partition("#")[0], {"file": file, "confirm": ""}).text
    )
    home = host.get("/")
    assert json.loads((FORMAT_1 / "archive.json").read_bytes())["club"]["name"] in home.text
    assert "Restore from" not in home.text + Phone(app).get("/").text
