"""Sheets and archives for tests, and sending them to be imported."""

import csv
import io
import json
from pathlib import Path

from scorekeeper.services.imports.scoring import score_sheet
from tests.table import NAMES, G

FORMAT_1 = Path(__file__).parent.parent / "fixtures" / "format_1"
G_RESULT = "game,place,player,total\n1,1,Ann,39\n1,2,Bob,53\n1,3,Cy,49\n1,4,Dee,30\n"


def rows_of(game=G, names=NAMES[:4], /, **columns):
    """A row for each hand of a game written as in `table.play`, where the last seat leaves."""
    return [
        {**columns, "round": number, "player": name, "cards": hand.strip()}
        for number, hands in enumerate(game.split("/"), 1)
        for name, hand in zip(names, hands.split("|"), strict=False)
        if hand.strip()
    ]


def as_csv(rows, **dialect):
    text = io.StringIO()
    columns = dict.fromkeys(column for row in rows for column in row)
    writer = csv.DictWriter(text, columns, **{"lineterminator": "\n"} | dialect)
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue()


def places(file, encoding=None):
    return score_sheet(file.encode() if isinstance(file, str) else file, encoding).places


def warnings(file):
    return [str(each) for each in score_sheet(file.encode()).warnings]


def send(club, file, query="", **options):
    """The response to importing text, bytes or an archive's data."""
    kind = "application/json" if isinstance(file, dict) else "text/csv"
    text = json.dumps(file) if isinstance(file, dict) else file
    data = text.encode() if isinstance(text, str) else text
    return club.call(
        "POST", f"/import{query}", data=data, headers={"Content-Type": kind}, **options
    )


def counts(response):
    assert response.status_code == 200, response.text
    answer = json.loads(response.text)
    return answer["added"], answer["skipped"]


def without_faces(archive):
    """As `by_name`. The face that a player is given depends on who was in the club before them."""
    archive = by_name(archive)
    for player in archive["players"]:
        del player["creature"], player["colour"]
    return archive


def by_name(archive):
    """The archive with names for players' ids, which each club has its own of."""
    names = {player["id"]: player["name"] for player in archive["players"]}
    text = json.dumps(archive)
    for player_id, name in names.items():
        text = text.replace(f'"{player_id}"', json.dumps(name))
    return json.loads(text)
