"""Starting from Home: one club for one wish, and the way back for an owner."""

import re
import shlex

import pytest

from scorekeeper.cli import main
from tests.clients import Phone, words
from tests.server import ROOT
from tests.web.pressing import press


def count(store, table):
    with store.read() as db:
        return db.table(table).count


@pytest.mark.parametrize("answer_arrives", [True, False])
@pytest.mark.parametrize("button", ["Start a game", "No, start a new club", "Start another club"])
def test_a_double_tap_makes_one_club(app, store, club, button, answer_arrives):
    if button.startswith("No"):
        club.play()
    phone = Phone(app, club.key if button.startswith("Start another") else None)
    page = phone.get("/")
    if button.startswith("No"):
        page = press(phone, page, "Start a game")
    name = app.config["SESSION_COOKIE_NAME"]
    cookie, phones = phone.client.get_cookie(name).value, count(store, "phones")
    first = press(phone, page, button)
    if not answer_arrives:
        phone.client.set_cookie(name, cookie)
    second = press(phone, page, button)
    assert second.request.path == first.request.path
    assert (count(store, "clubs"), count(store, "phones")) == (2, phones + 1)
    assert "You own this club" in words(phone.get(first.request.path.replace("seating", "roster")))


def test_home_opened_again_can_start_another_club(app, store, club):
    phone = Phone(app, club.key)
    for _ in range(2):
        press(phone, phone.get("/"), "Start another club")
    assert count(store, "clubs") == 3


def test_the_form_sent_again_does_not_win_back_a_club_that_was_handed_over(app, store):
    founder, fields = Phone(app), {"key": "one", "new_club": ""}
    url = founder.post("/start", fields).location.removesuffix("/seating")
    with store.read() as db:
        Phone(app, db.execute("SELECT key FROM clubs").fetchone()[0])
    founder.post(f"{url}/phones/2/hand-over")
    founder.post("/start", fields)
    assert founder.get(f"{url}/phones").status_code == 403


def test_a_member_starts_a_game_without_a_post(app, club):
    phone = Phone(app, club.key)
    home = phone.get("/")
    assert f'<form method="get" action="/clubs/{club.id}/seating"' in home.text
    assert press(phone, home, "Start a game").request.path == f"/clubs/{club.id}/seating"


def test_joining_comes_before_a_new_club(app, club):
    club.play()
    asked = words(Phone(app).post("/start"))
    assert asked.index("Join") < asked.index("No, start a new club")


def test_the_command_for_a_service_gives_the_owner_a_link_for_this_address(
    app, store, club, capsys
):
    club.play()
    phone = Phone(app)
    command = shlex.split(re.search("sudo .*", words(phone.post("/start")))[0])
    _, _, user, program, *arguments = command
    folder = arguments[arguments.index("--data-dir") + 1]
    units = (ROOT / "deploy/home.service").read_text()
    for line in (f"User={user}\n", f"ExecStart={program} ", f"SCOREKEEPER_DATA_DIR={folder}\n"):
        assert line in units
    main([str(store.path.parent) if each == folder else each for each in arguments])
    phone.get(re.search(r"Owner: +http://localhost(/\S+)", capsys.readouterr().out)[1])
    assert "You own this club" in words(phone.get(f"/clubs/{club.id}/roster"))


@pytest.mark.parametrize("answer_arrives", [True, False])
def test_a_double_tap_on_restore_makes_one_club(app, store, answer_arrives):
    phone, name = Phone(app), app.config["SESSION_COOKIE_NAME"]
    cookie = phone.client.get_cookie(name).value
    first = phone.post("/restore").location
    if not answer_arrives:
        phone.client.set_cookie(name, cookie)
    assert (phone.post("/restore").location, count(store, "clubs")) == (first, 1)
    assert phone.get(first).status_code == 200


def test_the_command_for_a_container_gives_the_owner_a_link_for_this_address(
    app, store, club, capsys, set_up_as
):
    set_up_as(in_container=True)
    club.play()
    asked = Phone(app).get("/start", base_url="http://nas.local:8080")
    command = re.search("docker compose exec app scorekeeper (.*)", words(asked))[1]
    main([*shlex.split(command), "--data-dir", str(store.path.parent)])
    assert f"Owner:  http://nas.local:8080/join/{club.owner_key}" in capsys.readouterr().out


def test_an_owner_who_came_back_as_a_member_is_shown_the_way(app, club):
    def roster(key):
        return words(Phone(app, key).get(f"/clubs/{club.id}/roster"))

    assert "scorekeeper clubs" in roster(club.key)
    assert "scorekeeper clubs" not in roster(club.owner_key)
