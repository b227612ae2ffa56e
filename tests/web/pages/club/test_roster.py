import re

import pytest

from scorekeeper.services.club import roster
from scorekeeper.services.club.membership import with_key
from tests.clients import words
from tests.table import G
from tests.web.cast import NAMES
from tests.web.pressing import press
from tests.web.routes import walk


def offered(cast):
    everyone = roster.everyone(cast.store, with_key(cast.store, cast.club.key))
    return [each.name for each in everyone if not each.retired]


def test_adding_someone_without_a_phone(cast):
    page = cast.member.post(f"{cast.url}/roster", {"name": " Granny "}, follow_redirects=True)
    ((granny,),) = cast.sql("SELECT id FROM players WHERE name = 'Granny'")
    assert f'href="{cast.url}/players/{granny}"' in page.text
    assert "Granny" in offered(cast)


def test_a_name_close_to_a_players_is_asked_about_before_it_is_added(cast):
    asked = cast.member.post(f"{cast.url}/roster", {"name": "Cyprien"})
    assert "The club already has Cyprian" in words(asked)
    assert press(cast.member, asked, "Yes, it’s Cyprian").status_code == 200
    assert offered(cast) == NAMES
    press(cast.member, asked, "No, Cyprien is someone new")
    assert "Cyprien" in offered(cast)


@pytest.mark.parametrize("page", ["roster", "players"])
def test_only_a_player_with_no_games_is_offered_for_deleting(cast, page):
    cast.member.post(f"{cast.url}/roster", {"name": "Granny"})
    ((granny,),) = cast.sql("SELECT id FROM players WHERE name = 'Granny'")
    asked = press(cast.member, cast.member.get(f"{cast.url}/{page}/{granny}"), "Delete this")
    for _ in range(2):
        assert press(cast.member, asked, "Delete this").request.path == f"{cast.url}/roster"
    assert granny not in cast.dump()
    # His only game is still running.
    assert "Delete" not in words(cast.member.get(f"{cast.url}/{page}/{cast.ids[4]}"))
    assert "has games" in words(cast.owner.post(f"{cast.url}/roster/{cast.ids[4]}/delete"), 422)


def test_a_refused_name_stays_in_its_field(cast):
    page = cast.member.post(f"{cast.url}/roster", {"name": "cyprian"})
    assert page.status_code == 422
    assert "already has a player named Cyprian" in words(page, 422)
    assert 'value="cyprian"' in page.text


def test_a_taken_name_leads_the_owner_to_merging(cast):
    def rename(phone):
        edit = phone.get(f"{cast.url}/roster/{cast.ids[4]}")
        return press(phone, edit, "Save", {"name": "bartholomew"})

    page = rename(cast.member)
    assert "owner can merge them" in page.text
    assert "/merge?into=" not in page.text
    asked = press(cast.owner, rename(cast.owner), "The same person? Merge them")
    listed = press(cast.owner, asked, "Merge them")
    assert cast.club.reread(cast.running)["players"][1]["id"] == cast.ids[1]
    assert cast.ids[4] not in listed.text
    assert "Bartholomew 1 game" in words(press(cast.owner, listed, "Bartholomew"))


@pytest.mark.parametrize("way_back", ["button", "name"])
def test_retiring_and_coming_back(cast, way_back):
    retire = f"{cast.url}/roster/{cast.ids[2]}/retire"
    cast.member.post(retire)
    assert "Cyprian" not in offered(cast)
    assert cast.club.reread(cast.finished) == cast.finished
    if way_back == "button":
        cast.member.post(retire, {"bring_back": ""})
    else:
        cast.member.post(f"{cast.url}/roster", {"name": "cyprian"})
    assert offered(cast) == NAMES


def test_seats_phones_and_log_authors_follow_a_merge(cast):
    bart, robert = cast.ids[1], cast.ids[4]
    # He enters a hand in a game that he does not sit in.
    hand = {"seen": cast.running["version"], "hand-1-1": "2 3 5"}
    cast.member.post(f"/games/{cast.running['id']}/hands", hand)
    assert cast.sql("SELECT count(*) FROM journal WHERE player_id = ?", bart) == [(1,)]
    cast.member.post(f"{cast.url}/roster/{robert}/retire")

    assert cast.owner.post(f"{cast.url}/roster/{bart}/merge?into={robert}").status_code == 303
    assert bart not in cast.dump()
    for table, rows in {"seats": 3, "phones": 2, "journal": 1}.items():
        assert cast.sql(f"SELECT count(*) FROM {table} WHERE player_id = ?", robert) == [(rows,)]
    assert "Robertson" in offered(cast)


def test_a_merge_that_cannot_be_is_refused_before_asking(cast):
    page = cast.owner.get(f"{cast.url}/roster/{cast.ids[0]}/merge?into={cast.ids[1]}")
    assert page.status_code == 422
    assert "sat in the same game" in page.text


def test_an_erased_name_is_nowhere_and_its_games_stay(cast):
    for player_id in cast.ids[1:3]:
        cast.owner.post(f"{cast.url}/roster/{player_id}/erase")

    answers = {name: response.text for name, _, response in walk(cast, ["owner"])}
    assert "Former player 1" in answers["GET /api/export.csv"]
    assert not [name for name, text in answers.items() if "Bartholomew" in text]
    cast.finished["players"][1]["name"] = "Former player 1"
    cast.finished["players"][2]["name"] = "Former player 2"
    assert cast.club.reread(cast.finished) == cast.finished
    assert cast.sql("SELECT count(player_id) FROM phones") == [(0,)]
    assert offered(cast) == ["Annabelle", "Deirdre", "Robertson"]


def test_a_stand_in_is_translated_on_every_page_also_as_a_label(cast):
    cast.club.play(G, NAMES[:4])
    cast.owner.post(f"{cast.url}/roster/{cast.ids[1]}/erase")
    pages = {}
    for name, _, response in walk(cast, ["owner"], game_id=cast.finished["id"]):
        if response.mimetype == "text/html" and '<html lang="ru"' in response.text:
            # A script's data and the BG Stats link hold a stand-in in English, as exports do.
            data = r"(?s)<script.*?</script>|data-[\w-]+='.*?'|href=\".*?\""
            pages[name] = re.sub(data, "", response.text)
        cast.owner.post("/language", {"language": "ru"})
    assert not [name for name, text in pages.items() if re.search("Forme", text)]
    for charted in ("GET /games/<game_id>/sheet", "GET /clubs/<club_id>/standings"):
        assert ">Бывший игрок 1<" in re.search('(?s)"labels">.*?</div>', pages[charted])[0]


def test_a_stand_in_is_never_offered_as_a_name(cast):
    edit = f"{cast.url}/roster/{cast.ids[1]}"
    cast.owner.post(f"{edit}/erase")
    page = cast.owner.get(edit)
    assert 'name="name" value=""' in page.text
    assert "Bring back" not in words(page) and "Erase the name" not in words(page)
    seat = f"/games/{cast.running['id']}/seats/1"
    for path in (f"{cast.url}/roster/{cast.ids[0]}", seat):
        assert "Former" not in words(cast.owner.get(path))
    before = cast.dump()
    assert "erased" in words(cast.owner.post(f"{edit}/retire", {"bring_back": ""}), 422)
    for path in (f"{cast.url}/roster", edit, seat):
        assert "erased" in words(cast.owner.post(path, {"name": "former player 1"}), 422)
    assert cast.dump() == before

    press(cast.owner, page, "Save", {"name": "Bart"})
    press(cast.owner, cast.owner.get(edit), "Bring back")
    assert "Bart" in offered(cast)


def test_a_merge_into_an_erased_player_does_not_bring_the_stand_in_back(cast):
    bart, robert = cast.ids[1], cast.ids[4]
    cast.owner.post(f"{cast.url}/roster/{robert}/erase")
    assert cast.owner.post(f"{cast.url}/roster/{bart}/merge?into={robert}").status_code == 303
    assert offered(cast) == ["Annabelle", "Cyprian", "Deirdre"]
    assert cast.sql("SELECT count(player_id) FROM phones") == [(0,)]


@pytest.mark.parametrize(("others", "creatures", "colours"), [(0, 9, 5), (4, 5, 5), (9, 9, 5)])
def test_a_face_is_offered_only_if_no_regular_has_it_or_failing_that_nobody_tonight(
    club, phone, others, creatures, colours
):
    game = club.play(G)
    club.ok("PATCH", f"/games/{club.play()['id']}", {"left": [1]})
    for letter in "KLMNOPQRS"[:others]:
        phone.post(f"/clubs/{club.id}/roster", {"name": letter * 5})
    page = phone.get(f"/clubs/{club.id}/roster/{game['players'][1]['id']}").text
    assert (page.count('name="creature"'), page.count('name="colour"')) == (creatures, colours)
    assert 'value="🐙"' not in page
