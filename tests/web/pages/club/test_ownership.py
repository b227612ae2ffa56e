from tests.clients import Phone
from tests.table import G


def test_naming_the_club_and_setting_its_time_zone(evening, cast):
    cast.owner.post(f"{cast.url}/settings", {"name": " Reef ", "timezone": "Asia/Tokyo"})
    assert (cast.stored().name, cast.stored().timezone) == ("Reef", "Asia/Tokyo")
    assert '"Asia/Tokyo" selected' in cast.owner.get(f"{cast.url}/settings").text
    cast.owner.post(f"{cast.url}/settings", {"name": "", "timezone": "Asia/Tokyo"})
    assert cast.stored().name is None


def test_an_unknown_time_zone_changes_nothing(cast):
    before = cast.stored()
    page = cast.owner.post(f"{cast.url}/settings", {"name": "Reef", "timezone": "../../etc"})
    assert "is not a time zone" in page.text
    assert 'value="Reef"' in page.text
    assert cast.stored() == before


def test_a_new_invite_ends_the_old_key_and_codes_but_keeps_the_phones(cast, app):
    code = cast.code()
    cast.owner.post(f"{cast.url}/new-invite")
    assert cast.club.call("GET", f"/games/{cast.tied['id']}").status_code == 401
    assert Phone(app, cast.club.key).get(f"{cast.url}/roster").status_code == 404
    assert cast.stranger.post("/join", {"code": code}).status_code == 404

    for phone in (cast.member, Phone(app, cast.stored().key)):
        assert phone.get(f"{cast.url}/roster").status_code == 200
    assert cast.stored().owner_key == cast.club.owner_key


def test_deleting_a_game_takes_its_win_and_leaves_the_others(cast):
    game_id = cast.finished["id"]
    cast.owner.post(f"/games/{game_id}/delete")
    assert game_id not in [row[0] for row in cast.sql("SELECT game_id FROM journal")]
    assert not any(row["wins"] for row in cast.club.ok("GET", "/standings")["players"])
    assert "was deleted" in cast.member.get(f"/games/{game_id}").text
    for outsider in (cast.stranger, cast.rival):
        assert "deleted" not in outsider.get(f"/games/{game_id}").text
    assert cast.club.reread(cast.running) == cast.running


def test_a_game_whose_rematch_was_deleted_can_have_another(cast):
    rematch = f"/games/{cast.finished['id']}/rematch"
    cast.owner.post(f"/games/{cast.club.ok('POST', rematch)['id']}/delete")
    assert cast.club.call("POST", rematch).status_code == 201


def test_deleting_the_club_needs_the_tick(cast):
    before = cast.dump()
    assert cast.owner.post(f"{cast.url}/delete").status_code == 422
    assert cast.dump() == before


def test_a_deleted_club_leaves_no_row_and_harms_no_other(cast):
    theirs = cast.other_club.play(G)
    cast.club.ok("POST", f"/games/{cast.finished['id']}/rematch")
    cast.code()
    page = cast.owner.post(f"{cast.url}/delete", {"sure": "on"}, follow_redirects=True)
    assert "Joining friends?" in page.text
    # The news that ended its streams holds nothing but ids.
    rows = [line for line in cast.dump().splitlines() if not line.startswith('INSERT INTO "news"')]
    for trace in (cast.club.id, cast.finished["id"], *cast.ids, "Annabelle", "Friday Fins"):
        assert not [row for row in rows if trace in row]
    assert cast.other_club.reread(theirs) == theirs
