"""A sheet, its mended versions, and what tests do with them."""

from scorekeeper.store.file import checking
from tests.clients import body, refusal
from tests.formats.files import as_csv, rows_of, send

FIRST = as_csv(rows_of(date="2025-05-02"))
MENDS = {
    "date": FIRST.replace("05-02", "05-09"),
    "name": FIRST.replace("Dee", "Dora"),
    "card": FIRST.replace("KC", "QC"),
    "card that changes the winner": FIRST.replace("4H 5S 6D", "AH AS AD"),
    "two cards": FIRST.replace("KC", "QC").replace("10C", "JC"),
    "date and card": FIRST.replace("KC", "QC").replace("05-02", "05-09"),
    "two hands swapped": FIRST.replace("2S 3S 4S", "@")
    .replace("3H 5H 6H", "2S 3S 4S")
    .replace("@", "3H 5H 6H"),
    "two names swapped": FIRST.replace("Ann", "@").replace("Dee", "Ann").replace("@", "Dee"),
    "every name": FIRST.replace("Ann", "Аня")
    .replace("Bob", "Борис")
    .replace("Cy", "Яна")
    .replace("Dee", "Даша"),
    "date and name": FIRST.replace("05-02", "05-09").replace("Dee", "Dora"),
}


def imported(club, file, query=""):
    answer = body(send(club, file, query))
    assert "added" in answer, answer
    return answer


def tally(answer):
    return [answer[count] for count in ("added", "updated", "skipped", "similar")]


def archive(club):
    return club.ok("GET", "/export.json")


def games(club):
    return club.ok("GET", "/games?limit=100")["games"]


def names(club):
    return sorted(player["name"] for player in archive(club)["players"])


def asked(club, file, query=""):
    """The options that would answer the refusal's questions. Nothing is stored."""
    before, response = archive(club), send(club, file, query)
    assert refusal(response) == (409, "needs_answer")
    assert archive(club) == before
    return [question["about"] for question in body(response)["questions"]]


def correct(club, game, hands, **more):
    response = club.send(game, hands, seen=game["version"], **more)
    assert response.status_code == 200, response.text
    return body(response)


def rename(club, old, new):
    club.ok("PATCH", f"/players/{player_id(club, old)}", {"name": new})


def is_sound(store):
    with store.read() as db:
        return not list(checking.faults(db))


def take_back(club, answer, query=""):
    return club.ok("DELETE", f"/imports/{answer['import']}{query}", key=club.owner_key)


def player_id(club, name):
    return next(player["id"] for player in archive(club)["players"] if player["name"] == name)
