"""The data page without JavaScript."""

import io
import json
import random
import re

import pytest

from scorekeeper.languages import LANGUAGES
from tests.clients import Phone, body, words
from tests.formats.files import FORMAT_1, as_csv, counts, rows_of, send
from tests.seeded_games import dealt_game, sheet_rows
from tests.services.imports.steps import FIRST, games, rename
from tests.table import NAMES, G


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


def test_the_preview_warns_of_games_with_no_date(phone, club):
    dated = rows_of("2 3 4 | 5 6 7", game=3, date="2026-03-06")
    page = upload(
        phone, club, as_csv(rows_of(game=1) + rows_of("8 9 10 | J Q K", game=2) + dated)
    ).text
    assert "2 games have no date, so they belong to no night." in page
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
    assert send(club, blank).status_code == 422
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


def test_a_file_that_is_not_unicode_shows_the_names_in_each_reading(phone, club):
    file = as_csv(final("2025-05-23", ["Gökçe", "Işıl"])).encode("cp1254")
    said = words(upload(phone, club, file, confirm=""))
    assert "Which names are right?" in said and stored(club) == []
    assert "Gökçe, Iþýl" in said and "Gökçe, Işıl" in said
    upload(phone, club, file, encoding="cp1254", confirm="")
    assert stored(club) == [("2025-05-23", ["Gökçe", "Işıl"])]


def test_other_readings_are_offered_when_the_guess_cannot_read_the_file(phone, club):
    file = as_csv(final("2025-05-23", ["Ян", "Bob"])).replace("2 3 4", "Kч Qп 4")
    assert "Ян, Kч Qп 4" in words(upload(phone, club, file.encode("cp1251")), 422)


def test_a_picture_is_refused_as_one(phone, club):
    png = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))
    said = words(upload(phone, club, png), 422)
    assert "picture" in said and "Which names" not in said
    assert send(club, png).status_code == 422


def test_a_date_out_of_step_is_imported_only_once_it_is_confirmed(phone, club):
    file = as_csv(
        final("2025-05-02")
        + final("2015-05-09", cards="2 3 5 | 8 9 K")
        + final("2025-05-16", cards="4 4 5 | 8 J K")
    )
    assert "Row 4: “2015-05-09”" in words(upload(phone, club, file, confirm=""))
    assert stored(club) == []
    upload(phone, club, file, confirm="", dates="right")
    assert len(stored(club)) == 3


def test_one_date_in_the_other_order_does_not_swap_the_rest(phone, club):
    file = as_csv(final("05/02/2025") + final("05/09/2025") + final("16/05/2025"))
    said = words(upload(phone, club, file, confirm=""))
    assert "Row 6: Because of" in said and "May 2, 2025 (month first)" in said
    upload(phone, club, file, confirm="", date_order="month-first", alike="add")
    assert [date for date, _ in stored(club)] == ["2025-05-02", "2025-05-09", "2025-05-16"]


@pytest.mark.parametrize(("answer", "name"), [("yes", "Noor"), ("no", "Nour")])
@pytest.mark.parametrize("known_from", ["club", "sheet"])
def test_a_close_name_is_offered_as_that_player(phone, club, answer, name, known_from):
    rows = final("2025-05-02") + final("2025-05-09", cards="4 4 5 | 8 J K")
    if known_from == "club":
        send(club, as_csv(rows))
    file = as_csv(rows + final("2025-05-16", ["Mia", "Nour"], "2 3 5 | 8 9 K"))
    asked = upload(phone, club, file, confirm="")
    assert "Is Nour the same person as Noor?" in words(asked) and len(stored(club)) < 3
    upload(phone, club, file, confirm="", **{re.search(r"same-\w+", asked.text)[0]: answer})
    assert stored(club)[-1][1] == ["Mia", name]
    assert len(club.ok("GET", "/export.json")["players"]) == len({"Mia", "Noor", name})


def test_two_who_sat_together_are_not_offered_as_one(phone, club):
    assert "new name" not in words(upload(phone, club, as_csv(final("2025-05-02", ["Jon", "Jan"]))))


def test_a_mended_name_is_offered_as_a_replacement_and_not_as_the_slip(phone, club):
    send(club, as_csv(final("2025-05-02", ["Mia", "Nour"])))
    said = words(upload(phone, club, as_csv(final("2025-05-02")), confirm=""))
    assert "1 game differs from the one you imported before" in said
    assert "Nour → Noor" in said and "the same person" not in said
    done = upload(phone, club, as_csv(final("2025-05-02")), confirm="", similar="replace")
    assert "1 game was updated" in words(done)
    assert stored(club) == [("2025-05-02", ["Mia", "Noor"])]


def test_keeping_the_club_s_version_ends_the_matter(phone, club):
    send(club, FIRST)
    said = words(upload(phone, club, FIRST.replace("KC", "QC"), similar="skip", confirm=""))
    assert "No new games" in said and "Which version" not in said


@pytest.mark.parametrize("leave_out", [[], [0], [1]])
def test_a_game_that_is_there_twice_counts_once_whichever_is_left_out(phone, club, leave_out):
    file = as_csv(rows_of(game=1) + rows_of(game=2))
    upload(phone, club, file, twice="skip", confirm="", leave_out=leave_out)
    assert len(stored(club)) == 1


def test_a_changed_export_is_not_called_an_earlier_import(phone, club):
    club.play(G)
    export = club.call("GET", "/export.csv").text
    said = words(upload(phone, club, export.replace("2S 3S 4S", "2S 3S 4C")))
    assert "1 game differs from the one you played here" in said


def test_the_preview_shows_each_difference(phone, club):
    send(club, FIRST)
    file = FIRST.replace("05-02", "05-09").replace("4H 5S 6D", "AH AS AD").replace("Dee", "Dora")
    said = words(upload(phone, club, file)).replace("\ufe0e", "")
    for difference in (
        "May 2, 2025 → May 9, 2025",
        "Ann, round 3: 4♥ 5♠ 6♦ → A♥ A♠ A♦",
        "Dee → Dora",
        "Winner: Ann → Bob",
    ):
        assert difference in said


def test_each_game_can_be_left_out_with_its_players_and_its_questions(phone, club):
    send(club, FIRST)
    rng, copy = random.Random(0), rows_of(game=0, date="2025-05-09")
    new = [
        row
        for n in range(30)
        for row in sheet_rows(
            dealt_game(rng), [*NAMES[:3], f"No {n}"], game=n + 1, date="2025-06-06"
        )
    ]
    file = as_csv(copy + new)
    assert upload(phone, club, file).text.count('name="leave_out"') == 31
    done = upload(phone, club, file, confirm="", leave_out=",".join(map(str, range(30))))
    assert "1 game was added" in words(done)
    assert stored(club) == [("2025-05-02", NAMES[:4]), ("2025-06-06", [*NAMES[:3], "No 29"])]
    assert len(club.ok("GET", "/export.json")["players"]) == 5


def test_the_example_on_the_page_is_a_sheet_in_every_language(app, club):
    for language in LANGUAGES:
        page = Phone(app, club.key, language).get(f"/clubs/{club.id}/data").text
        rows = re.findall(r"<tr.*?</tr>", page, re.S)
        file = "\n".join(",".join(re.findall(r"<t[dh][^>]*>(.*?)</", row)) for row in rows)
        answer = body(send(club, file, "?dry_run"))
        assert (answer["added"], answer["undated"], answer["warnings"]) == (1, 0, [])


def test_an_import_is_listed_at_once_with_its_file_and_its_sender(app, club):
    owner = Phone(app, club.owner_key)
    owner.post(f"/clubs/{club.id}/who", {"name": "Mia"})
    file = (io.BytesIO(FIRST.encode()), "<b>May.csv")
    asked = {"Accept": "application/json"}
    with owner.post(
        f"/clubs/{club.id}/data", {"file": file, "confirm": ""}, headers=asked
    ) as answer:
        listed = json.loads(answer.text.splitlines()[-1])["earlier"]
    assert "&lt;b&gt;May.csv" in listed and ">Mia<" in listed and "1 game" in listed


def test_taking_back_does_what_its_question_says(app, club):
    rng = random.Random(0)
    rows = [
        row
        for n in range(5)
        for row in sheet_rows(dealt_game(rng), NAMES, game=n, date="2025-05-02")
    ]
    mended = [row | {"date": "2025-05-09"} if row["game"] == 0 else row for row in rows]
    ids = [body(send(club, as_csv(file), "?similar=replace"))["import"] for file in (rows, mended)]
    first, second = (f"/clubs/{club.id}/data/imports/{each}/take-back" for each in ids)
    owner = Phone(app, club.owner_key)

    def promised(page):
        return {"promised": re.findall(r'name="promised" value="(\d+)"', page.text)}

    early, question = owner.get(second), owner.get(first)
    assert "1 game will go back to how it was." in words(early)
    assert "4 games will be deleted. 1 game stays, because a later import changed it." in words(
        question
    )
    owner.post(first, promised(question))
    again = owner.post(second, promised(early))
    assert "1 game will be deleted." in words(again, 409) and len(stored(club)) == 1
    owner.post(second, promised(again))
    assert stored(club) == []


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


@pytest.mark.parametrize("is_taken", [False, True])
@pytest.mark.parametrize(("answer", "winner"), [("yes", "Anna"), ("no", "Ann")])
def test_an_old_name_in_a_new_game_is_a_question(phone, club, is_taken, answer, winner):
    send(club, FIRST)
    rename(club, "Ann", "Anna")
    if is_taken:
        club.play(players=["Ann", "Zed"])
    file = as_csv(rows_of(game=1, date="2025-05-02") + final("2025-05-09", ["Ann", "Bob"]))
    asked = upload(phone, club, file, confirm="")
    assert "Ann in this file is now called Anna." in words(asked)
    upload(phone, club, file, confirm="", **{re.search(r"same-\w+", asked.text)[0]: answer})
    assert [names[0] for _, names in stored(club)[:2]] == ["Anna", winner]


@pytest.mark.parametrize(("answer", "count"), [("skip", 0), ("add", 1)])
def test_a_deleted_game_does_not_come_back_unasked(app, phone, club, answer, count):
    send(club, FIRST)
    Phone(app, club.owner_key).post(f"/games/{games(club)[0]['id']}/delete", {"sure": "on"})
    assert "deleted here before" in words(upload(phone, club, FIRST, confirm=""))
    assert stored(club) == []
    upload(phone, club, FIRST, confirm="", deleted=answer)
    assert len(stored(club)) == count


def test_the_preview_shows_a_stored_game_as_the_club_has_it_or_would(phone, club):
    send(club, FIRST)
    edit = {"played_at": "2025-02-27T19:00:00Z", "seats": [{"seat": 1, "player": "Dan"}]}
    club.ok("PATCH", f"/games/{games(club)[0]['id']}", edit)
    assert "February 27, 2025 · already here 🏆 Dan" in words(upload(phone, club, FIRST))
    said = words(upload(phone, club, FIRST.replace("KC", "QC")))
    assert "February 27, 2025" in said and "May 2" not in said


def test_a_name_without_its_accent_is_asked_about(phone, club):
    send(club, as_csv(final("2025-05-02", ["José", "Mia"])))
    file = as_csv(final("2025-05-09", ["Jose", "Mia"], "8 9 10 | J Q K"))
    assert "Is Jose the same person as José?" in words(upload(phone, club, file))
