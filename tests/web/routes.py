"""Every route, who may use it, and a request that succeeds. A new route needs a line here."""

import io
import json
import re
from typing import NamedTuple

from scorekeeper.services import clock
from scorekeeper.web.assets import static_path
from tests.web.cast import PHONES

OWNER = {"owner"}
MEMBERS = OWNER | {"member"}
VIEWERS = MEMBERS | {"tv"}
# Of the history, and of the live night.
READERS = MEMBERS | {"watcher"}
AUDIENCE = VIEWERS | {"watcher"}
# An API call that names nothing is about the club of its key, so the rival gets their own.
KEY_HOLDERS = MEMBERS | {"rival"}
OUTSIDERS = {"stranger", "rival", "removed", "ex_watcher"}
ANYONE = AUDIENCE | OUTSIDERS

SHEET = "round,player,cards\n1,Xia,2 3 4\n1,Yan,5 6 7\n"
MOVE = {"seen": 5, "move": {"kind": "tie", "round": 1, "eaten": 3}}
DEAL = {"key": "new-1", "after": "<game_id>", "players": ["<player_id>", "<into>"]}
DEAL |= {"rules": {}, "dealer": 1, "ago": 60, "latest": 9, "reseated": True, "place": 1}
DEAL |= {"newcomers": {"a": "Zed", "b": 2, "c": 3}, "waiting": ["c"], "gone": ["<into>"]}
DEAL |= {"others": [{"players": ["a", "b"], "rules": {}, "dealer": 2}]}
SEEN = {"games": []}
ERRAND = {"date": "<tonight>", "key": "errand-1"}
WORD = ERRAND | {"target": 3, "word": True}
CLAIM = ERRAND | {"guest": "<player_id>", "mine": True}
PRESENCE = ERRAND | {"player": "<into>", "here": False}
FACE = {"creature": "🐧", "colour": 3}
CLUB, GAME = "/clubs/<club_id>", "/games/<game_id>"


class Route(NamedTuple):
    """`fields` are a form, JSON or a CSV file. <Names> anywhere stand for `values`.

    `refused` are those who are let in, but whom the request itself does not fit. `upload` is
    the text of a form's file.
    """

    allowed: set
    fields: dict | str | None = None
    query: str = ""
    refused: tuple = ()
    upload: str = ""
    is_json: bool = False
    refused_with: tuple = (403, 422)


ROUTES = {
    "GET /": Route(ANYONE),
    "GET /healthz": Route(ANYONE),
    "GET /rules": Route(ANYONE, query="back=/join"),
    "GET /practice": Route(ANYONE, query="back=/join"),
    f"GET {static_path()}/<path:filename>": Route(ANYONE),
    f"GET {static_path()}/texts/<language>.js": Route(ANYONE),
    "POST /language": Route(ANYONE, {"language": "en", "back": "/rules"}),
    "GET /start": Route(ANYONE),
    "POST /start": Route(ANYONE, {"timezone": "Europe/Paris", "new_club": "", "key": ""}),
    "GET /join/<key>": Route(ANYONE),
    "GET /host/<token>": Route(ANYONE),
    # Only for a browser that has used the terminal's link.
    "GET /host": Route(ANYONE, refused=tuple(ANYONE)),
    "POST /host": Route(ANYONE, {"club": "<club_id>"}, refused=tuple(ANYONE)),
    "GET /join": Route(ANYONE),
    "POST /join": Route(ANYONE, {"code": "<code>"}),
    "GET /tv": Route(ANYONE),
    "POST /tv": Route(ANYONE, {"code": "<code>"}),
    # Watching
    "GET /watch/<watch_key>": Route(ANYONE),
    # Where a link that has ended leads.
    "GET /watch": Route(ANYONE, refused=tuple(ANYONE), refused_with=(404,)),
    f"GET {CLUB}/watch-link": Route(MEMBERS, query="at=x"),
    f"GET {CLUB}/live": Route(AUDIENCE, query="live="),
    f"GET {CLUB}/tv": Route(AUDIENCE, query="live="),
    f"GET {CLUB}/qr.svg": Route(VIEWERS, query="at=x"),
    f"GET {CLUB}/events": Route(AUDIENCE, query="game=<game_id>"),
    f"GET {GAME}/odds": Route(AUDIENCE),
    f"GET {CLUB}/table/<game_id>": Route(VIEWERS),
    # Playing
    f"GET {CLUB}/": Route(MEMBERS),
    f"POST {CLUB}/use": Route(MEMBERS),
    f"GET {CLUB}/invite": Route(MEMBERS, query="at=x"),
    f"GET {CLUB}/who": Route(MEMBERS, query="back=/rules"),
    f"POST {CLUB}/who": Route(MEMBERS, {"name": "Zed"}),
    f"GET {CLUB}/lobby": Route(MEMBERS),
    f"GET {CLUB}/guests": Route(MEMBERS),
    f"GET {GAME}/seats": Route(MEMBERS),
    f"POST {GAME}/seats": Route(MEMBERS, {"played_at": "2020-03-06T19:00"}),
    f"GET {GAME}/seats/<int:seat>": Route(MEMBERS, query="given=new"),
    f"POST {GAME}/seats/<int:seat>": Route(MEMBERS, {"name": "Zed", "player": "", "how": ""}),
    f"POST {GAME}/seats/<int:seat>/undo": Route(
        MEMBERS, {"old": "<player_id>", "new": "<into>", "origin": "new"}
    ),
    f"POST {GAME}/seats/<int:seat>/left": Route(MEMBERS, {"back": "", "resolve": ""}),
    f"GET {CLUB}/seating": Route(MEMBERS, query="after=<game_id>"),
    f"POST {CLUB}/seating": Route(
        MEMBERS,
        {"player-0": "Zed", "player-1": "Yan", "key": "one", "jokers": "on", "plays_on": ""}
        | {"spelling": "", "abandons": ""},
        "after=<game_id>",
    ),
    f"GET {CLUB}/tables": Route(MEMBERS),
    f"GET {GAME}": Route(MEMBERS),
    f"GET {GAME}/options": Route(MEMBERS),
    f"GET {GAME}/reading": Route(MEMBERS, query="cards=2+3+4"),
    f"GET {GAME}/hands": Route(MEMBERS),
    f"POST {GAME}/hands": Route(
        MEMBERS, {"seen": "9", "hand-1-1": "2 3 5", "overwrite": "", "resolve": "", "fix": ""}
    ),
    f"POST {GAME}/tiebreak": Route(MEMBERS, {"choice": "1-3-9"}),
    f"POST {GAME}/rules": Route(MEMBERS, {"jokers": "on", "deal": "fresh", "ties": ""}),
    f"GET {GAME}/abandon": Route(MEMBERS, query="resume="),
    f"POST {GAME}/abandon": Route(MEMBERS),
    f"POST {GAME}/again": Route(MEMBERS, {"plays_on": ""}),
    f"POST {CLUB}/table/<game_id>": Route(MEMBERS, MOVE, is_json=True),
    f"POST {CLUB}/table": Route(MEMBERS, DEAL, is_json=True),
    f"POST {CLUB}/seen": Route(MEMBERS, SEEN, is_json=True),
    f"POST {CLUB}/night": Route(MEMBERS, WORD, is_json=True),
    # This player is no guest.
    f"POST {CLUB}/claim": Route(MEMBERS, CLAIM, refused=tuple(MEMBERS), is_json=True),
    f"POST {CLUB}/presence": Route(MEMBERS, PRESENCE, is_json=True),
    f"POST {CLUB}/face": Route(MEMBERS, ERRAND | FACE | {"player": "<into>"}, is_json=True),
    # Playing away from the server
    "GET /worker.js": Route(MEMBERS, query="club=<club_id>&language=ru"),
    "GET /unsent": Route(ANYONE),
    f"GET {CLUB}/table": Route(MEMBERS),
    f"GET {CLUB}/holdings": Route(MEMBERS),
    # History and files
    f"GET {CLUB}/history": Route(
        READERS, query="player=<player_id>&from=2020-01-01&to=2199-01-01&cursor="
    ),
    f"GET {CLUB}/games": Route(READERS, query="player=<player_id>&from=2020-01-01&cursor="),
    f"GET {CLUB}/nights/<date>": Route(READERS),
    f"GET {CLUB}/standings": Route(READERS, query="period=all&from=&to="),
    f"GET {CLUB}/records": Route(READERS),
    f"GET {CLUB}/players/<player_id>": Route(READERS),
    f"GET {GAME}/sheet": Route(READERS),
    f"GET {CLUB}/data": Route(MEMBERS),
    f"POST {CLUB}/data": Route(
        MEMBERS, {"confirm": "", "date_order": "", "encoding": "", "similar": ""}, upload=SHEET
    ),
    f"GET {CLUB}/data/imports/<import_id>/take-back": Route(OWNER),
    f"POST {CLUB}/data/imports/<import_id>/take-back": Route(OWNER),
    "POST /restore": Route(ANYONE),
    f"GET {CLUB}/data/export.csv": Route(MEMBERS),
    f"GET {CLUB}/data/export.json": Route(MEMBERS),
    f"GET {CLUB}/data/blank.csv": Route(MEMBERS),
    # The roster
    f"GET {CLUB}/roster": Route(MEMBERS),
    f"POST {CLUB}/roster": Route(MEMBERS, {"name": "Zed"}),
    f"GET {CLUB}/roster/<player_id>": Route(MEMBERS),
    f"POST {CLUB}/roster/<player_id>": Route(MEMBERS, FACE | {"name": "Zed", "colour": "3"}),
    f"POST {CLUB}/roster/<player_id>/retire": Route(MEMBERS),
    # This player has games.
    f"GET {CLUB}/roster/<player_id>/delete": Route(MEMBERS, refused=tuple(MEMBERS)),
    f"POST {CLUB}/roster/<player_id>/delete": Route(MEMBERS, refused=tuple(MEMBERS)),
    f"GET {CLUB}/move": Route(MEMBERS, query="at=x"),
    f"POST {CLUB}/phones/<int:number>/release": Route(MEMBERS, refused=("owner",)),
    f"GET {CLUB}/leave": Route(VIEWERS),
    f"POST {CLUB}/leave": Route(VIEWERS, refused=("owner",)),
    # The owner's tools
    f"GET {CLUB}/roster/<player_id>/merge": Route(OWNER, query="into=<into>"),
    f"POST {CLUB}/roster/<player_id>/merge": Route(OWNER, query="into=<into>"),
    f"GET {CLUB}/roster/<player_id>/erase": Route(OWNER),
    f"POST {CLUB}/roster/<player_id>/erase": Route(OWNER),
    f"GET {CLUB}/settings": Route(OWNER),
    f"POST {CLUB}/settings": Route(OWNER, {"name": "Reef", "timezone": "Asia/Tokyo"}),
    f"GET {CLUB}/new-invite": Route(OWNER),
    f"POST {CLUB}/new-invite": Route(OWNER),
    f"POST {CLUB}/owner-link": Route(OWNER),
    f"GET {CLUB}/phones": Route(OWNER),
    f"GET {CLUB}/phones/<int:number>/remove": Route(OWNER),
    f"POST {CLUB}/phones/<int:number>/remove": Route(OWNER, {"change_invite": "on"}),
    f"GET {CLUB}/phones/<int:number>/hand-over": Route(OWNER),
    f"POST {CLUB}/phones/<int:number>/hand-over": Route(OWNER),
    f"GET {CLUB}/delete": Route(OWNER),
    f"POST {CLUB}/delete": Route(OWNER, {"sure": "on"}),
    f"GET {GAME}/delete": Route(OWNER),
    f"POST {GAME}/delete": Route(OWNER),
    # The API
    "GET /api/openapi.json": Route(ANYONE),
    "POST /api/clubs": Route(ANYONE, {"name": "Reef", "timezone": "Asia/Tokyo"}),
    "POST /api/watch-link": Route(KEY_HOLDERS),
    "POST /api/games": Route(KEY_HOLDERS, {"players": ["Xia", "Yan"], "dealer": 1}),
    f"GET /api{GAME}": Route(MEMBERS),
    f"PATCH /api{GAME}": Route(MEMBERS, {"abandoned": True, "rules": {"jokers": True}}),
    f"GET /api{GAME}/events": Route(MEMBERS),
    f"POST /api{GAME}/hands": Route(
        MEMBERS, {"hands": [{"round": 1, "seat": 1, "cards": "2 3 5"}], "seen": 9}
    ),
    f"POST /api{GAME}/tiebreak": Route(MEMBERS, {"round": 1, "eaten": 3}),
    f"POST /api{GAME}/rematch": Route(MEMBERS, {"players": ["Xia", "Yan"]}),
    "GET /api/games": Route(KEY_HOLDERS, query="limit=2&cursor=&player="),
    "GET /api/standings": Route(KEY_HOLDERS, query="period=year&from=&to="),
    "GET /api/nights": Route(KEY_HOLDERS, query="limit=2&cursor="),
    "GET /api/nights/<date>": Route(KEY_HOLDERS),
    "PATCH /api/nights/<date>": Route(KEY_HOLDERS, {"target": 3, "ended": True}),
    "GET /api/export.csv": Route(KEY_HOLDERS),
    "GET /api/export.json": Route(KEY_HOLDERS),
    "POST /api/import": Route(
        KEY_HOLDERS, SHEET, "dry_run=0&date_order=day-first&similar=add&encoding="
    ),
    "DELETE /api/imports/<import_id>": Route(OWNER),
    "PATCH /api/players/<player_id>": Route(MEMBERS, {"name": "Zed"}),
    "POST /api/players/<player_id>/merge": Route(OWNER, {"into": "<into>"}),
}


def values(cast):
    return {
        "language": "de",
        "token": "guessed",
        "int:seat": "2",
        "date": "tonight",
        "tonight": clock.night_of(clock.now(), "UTC").isoformat(),
        "path:filename": "img/shark.svg",
        "key": cast.club.key,
        "watch_key": cast.watch_key,
        "code": cast.code(),
        "club_id": cast.club.id,
        "game_id": cast.tied["id"],
        "player_id": cast.ids[1],
        "import_id": cast.import_id,
        "into": cast.ids[4],
        "int:number": str(PHONES["spare"]),
    }


def request_for(cast, who, name, given):
    """Arguments for a test client. The cookie goes to the API too, where it must not count."""

    def fill(text):
        return re.sub(r"<([\w:]+)>", lambda found: given[found[1]], text)

    (method, rule), route = name.split(), ROUTES[name]
    fields = json.loads(fill(json.dumps(route.fields)))
    request = {"path": fill(rule), "method": method, "query_string": fill(route.query)}
    if rule.startswith("/api/"):
        key = {
            "owner": cast.club.owner_key,
            "member": cast.club.key,
            "rival": cast.other_club.owner_key,
            "removed": cast.old_key,
            "watcher": cast.watch_key,
            "ex_watcher": cast.old_watch_key,
        }.get(who)
        request["headers"] = {"Authorization": f"Bearer {key}"} if key else {}
        if isinstance(fields, str):
            request |= {"data": fields, "content_type": "text/csv"}
        elif fields:
            request["json"] = fields
    elif route.is_json:
        request |= {"json": fields, "headers": {"X-CSRFToken": getattr(cast, who).token}}
    elif method == "POST":
        request["data"] = {"csrf_token": getattr(cast, who).token} | (fields or {})
        if route.upload:
            request["data"]["file"] = route.upload
    return request


def send(cast, who, request):
    form = request.get("data")
    if isinstance(form, dict) and "file" in form:
        request = request | {"data": form | {"file": (io.BytesIO(form["file"].encode()), "games")}}
    client = getattr(cast, who).client
    cookie = client.get_cookie(cast.app.config["SESSION_COOKIE_NAME"])
    response = client.open(**request, buffered=True)
    # Only the cookie says who watches, and each visitor must stay what they are.
    client.set_cookie(cookie.key, cookie.value)
    return response


def walk(cast, people, **other_values):
    """(route's name, who, response) for every route and person, each on the same database."""
    given = values(cast) | other_values
    restore = cast.save()
    for name in ROUTES:
        for who in people:
            yield name, who, send(cast, who, request_for(cast, who, name, given))
            restore()
