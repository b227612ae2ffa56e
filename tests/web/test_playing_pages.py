import re

from scorekeeper.services import membership
from scorekeeper.web.addresses import ranked
from tests.clients import Phone
from tests.table import G1


def start(app, **fields):
    phone = Phone(app)
    return phone, phone.post("/start", fields).location


def test_a_club_is_made_once_in_the_browsers_time_zone(app, store):
    phone, seating = start(app, timezone="America/Chicago")
    assert phone.post("/start", {"timezone": "Asia/Tokyo"}).location == seating
    key = re.search(r"/join/([\w-]+)", phone.get(seating).text)[1]
    assert membership.with_key(store, key).club.timezone == "America/Chicago"


def test_a_phone_belongs_to_several_clubs(app, club):
    phone, own = start(app)
    phone.get(f"/join/{club.key}")
    assert club.id in phone.post("/start").location
    phone.post(own.replace("seating", "use"))
    assert phone.post("/start").location == own


def test_two_taps_on_deal_make_one_game(app):
    phone, seating = start(app)
    names = {"seats": 2, "player-0": "Ann", "player-1": "Bob"}
    assert phone.post(seating, names).location == phone.post(seating, names).location


def test_a_refused_seating_keeps_the_names(app):
    phone, seating = start(app)
    page = phone.post(seating, {"seats": 3, "player-0": "Ann", "player-1": "Bo", "player-2": "ann"})
    assert (page.status_code, "Ann has two seats" in page.text) == (422, True)
    assert re.findall(r'name="player-\d" value="(\w+)"', page.text) == ["Ann", "Bo", "ann"]


def test_seats_that_were_overtaken_by_play_again_are_kept(app, club):
    game, seating = club.play("2 3 4 | 5 6 7", ["Ann", "Bob"]), f"/clubs/{club.id}/seating"
    club.ok("POST", f"/games/{game['id']}/rematch")
    names = {"seats": 2, "player-0": "Ann", "player-1": "Cy"}
    page = Phone(app, club.key).post(f"{seating}?after={game['id']}", names)
    assert (page.status_code, 'value="Cy"' in page.text) == (409, True)
    assert f'action="{seating}"' in page.text


def test_eight_seats_reshuffle_whatever_the_hidden_choice(app, club):
    seating = f"/clubs/{club.id}/seating"
    Phone(app, club.key).post(seating, {"seats": 8, "deal": "classic"})
    (game,) = club.ok("GET", "/games")["games"]
    assert (game["rules"]["deal"], game["players"][7]["name"]) == ("reshuffle", "Player 8")


def test_a_typed_form_sends_only_the_fields_that_were_touched(app, club):
    game = club.play(G1)
    club.send(game, {(1, 2): "3H 5H 7H"}, seen=game["version"])
    fields = {"was-1-2": "3H 5H 6H", "hand-1-2": "3H 5H 6H", "was-2-1": "", "hand-2-1": "A A A"}
    Phone(app, club.key).post(f"/games/{game['id']}/hands", {"seen": game["version"], **fields})
    assert [player["total"] for player in club.reread(game)["players"]] == [54, 15, 16, 30]


def test_a_page_is_not_sent_a_snapshot_that_it_shows(app, club):
    game, phone = club.play(G1), Phone(app, club.key)
    live = f"/clubs/{club.id}/live?game={game['id']}"
    stamps = "".join(f"&have={stamp}" for stamp in re.findall("id: (.+)", phone.get(live).text))
    assert re.findall("event: (.+)", phone.get(live + stamps).text) == ["alive", "again"]
    club.go_on(game, "2H 6S 7S")
    assert re.findall("event: (.+)", phone.get(live + stamps).text) == ["game", "alive", "again"]


def test_static_files_are_cached_until_they_change(app):
    phone = Phone(app)
    address = re.search(r"/static/\w+/css/base.css", phone.get("/").text)[0]
    assert "immutable" in phone.get(address).headers["Cache-Control"]
    assert "no-cache" in phone.get("/static/older/css/base.css").headers["Cache-Control"]


def test_the_wifi_comes_before_docker_a_vpn_and_a_link_local_address():
    found = [
        ("lo", "127.0.0.1"),
        ("docker9", "172.17.0.1"),
        ("enp9s9", "169.254.3.4"),
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("tun9", "10.8.0.2"),
        ("wlan9", "10.0.0.23"),
    ]
    assert ranked(found) == ["10.0.0.23", "192.168.56.1", "10.8.0.2", "172.17.0.1", "169.254.3.4"]
