"""A large import or deletion goes in batches, and nobody sees it half done."""

from contextlib import contextmanager

import pytest

from scorekeeper.store import game_rows, staging
from tests.clients import Club, InProcess, Phone, body, words
from tests.formats.files import as_csv, counts, rows_of, send
from tests.table import G

GAMES = 6
FILE = as_csv(
    [
        row
        for number in range(1, GAMES + 1)
        for row in rows_of("2 3 4 | 5 6 7", ["Ann", "Newt"], game=number, date=f"2025-05-0{number}")
    ]
)
TABLES = ("clubs", "players", "games", "seats", "journal", "results", "imports", "imported_games")


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(staging, "ROWS_A_BATCH", 1)
    monkeypatch.setattr(staging, "REST_SECONDS", 0)


def sizes(store):
    with store.read() as db:
        return [db.table(table).count for table in TABLES]


@contextmanager
def after_each_commit(store, look):
    """Gives the list of what `look` saw each time. Its own writes are not watched."""
    seen, write = [], store.write

    @contextmanager
    def watched():
        with write() as db:
            yield db
        store.write = write
        seen.append(look())
        store.write = watched

    store.write = watched
    yield seen
    del store.write


@pytest.fixture
def view(app, club):
    """All that the club's members can see of Ann, who has played one game."""
    ann, phone = club.play(G)["players"][0]["id"], Phone(app, club.key)
    calls = ("/export.json", "/standings", "/nights", f"/games?player={ann}")
    page = f"/clubs/{club.id}/players/{ann}"
    return lambda: [words(phone.get(page)), *(club.ok("GET", call) for call in calls)]


def changes_once(seen, before, after):
    old = seen.count(before)
    return before != after and seen == [before] * old + [after] * (len(seen) - old)


def test_an_import_and_its_taking_back_each_show_in_one_step(club, store, view):
    before, empty = view(), sizes(store)
    with after_each_commit(store, view) as seen:
        answer = body(send(club, FILE))
    after = view()
    assert seen.count(before) > GAMES and changes_once(seen, before, after)
    with after_each_commit(store, view) as seen:
        club.ok("DELETE", f"/imports/{answer['import']}", key=club.owner_key)
    assert seen.count(before) > GAMES and changes_once(seen, after, before)
    assert sizes(store) == empty


def test_a_club_is_gone_at_once_while_another_plays_between_the_batches(app, club, store):
    other, owner = Club(InProcess(app)), Phone(app, club.owner_key)
    send(club, FILE)

    def look():
        other.play("2 3 4", ["Xia", "Yan"])
        return club.call("GET", "/games").status_code

    with after_each_commit(store, look) as seen:
        owner.post(f"/clubs/{club.id}/delete", {"sure": "on"})
    assert seen.count(401) > GAMES and changes_once(seen, 200, 401)
    assert sizes(store)[:3] == [1, 2, len(seen)]


def test_a_player_who_joins_meanwhile_is_not_added_twice(club, store):
    def join():
        return club.play(players=["Newt", "Zed"]) if len(seen) == 4 else None

    with after_each_commit(store, join) as seen:
        assert counts(send(club, FILE)) == (GAMES, 0)
    names = [player["name"] for player in club.ok("GET", "/export.json")["players"]]
    assert names == ["Ann", "Newt", "Zed"]


@pytest.mark.parametrize("then", ["sweep", "import"])
def test_what_a_dead_process_left_is_never_seen_and_is_cleared(
    club, store, view, monkeypatch, then
):
    before, empty, add = view(), sizes(store), game_rows.add

    def die_at_the_third(db, *rest):
        if db.table("games").count == 3:
            raise SystemExit
        add(db, *rest)

    with monkeypatch.context() as dying, pytest.raises(SystemExit):
        dying.setattr(game_rows, "add", die_at_the_third)
        dying.setattr(staging.Stage, "clear", lambda stage: None)
        send(club, FILE)
    staging.sweep(store)
    assert view() == before and sizes(store) != empty
    monkeypatch.setattr(staging, "STALE_SECONDS", 0)
    if then == "import":
        assert counts(send(club, FILE)) == (GAMES, 0)
        assert sizes(store)[:3] == [1, 5, 1 + GAMES]
    else:
        staging.sweep(store)
        assert sizes(store) == empty
